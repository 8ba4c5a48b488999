import pytest

from tests.support.stores import Place


@pytest.fixture(params=["postgres", "sqlite"])
async def place(request, tmp_path):
    on_postgres = request.param == "postgres"
    place = Place(request.getfixturevalue("postgres").new_database() if on_postgres else tmp_path / "decklog.sqlite")
    yield place
    await place.close()


@pytest.fixture
async def store(place):
    store = await place.open()
    assert await store.create("g", "h")
    return store
