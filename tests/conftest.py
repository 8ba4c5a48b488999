import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.backing import Postgres, Redis
from tests.support.server import ROOT, Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Games hold many objects and no cycles, so the collector's usual pace takes a tenth of the time and frees little.
gc.set_threshold(50_000, 20, 100)


def pytest_collection_modifyitems(items):
    # These take a minute each, so left until last they would keep one worker going after the others had finished.
    items.sort(key=lambda item: item.path.name != "test_whole_games.py")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _as_users_install_it():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests/support/not_installed"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session", autouse=True)
def _own_data_home(tmp_path_factory):
    """A server notes its key in the user's data folder, and these tests' secret is no secret."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data-home")))
        yield


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as started:
        yield started


@pytest.fixture(scope="session")
def redis():
    with Redis() as started:
        yield started


@pytest.fixture
def urls(postgres, redis):
    """For a server on a database of its own."""
    return {"database_url": postgres.new_database(), "redis_url": redis.url}


@pytest.fixture(scope="session")
def server(tmp_path_factory, postgres, redis):
    with Server(
        tmp_path_factory.mktemp("server"), database_url=postgres.new_database(), redis_url=redis.url
    ) as started:
        yield started


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("embedded")) as started:
        yield started


@pytest.fixture(params=["server", "embedded"])
def either(request):
    """A server on each store."""
    return request.getfixturevalue(request.param)
