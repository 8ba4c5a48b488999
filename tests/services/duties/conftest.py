from contextlib import ExitStack

import pytest

from tests.support.backing import free_port
from tests.support.listeners import Receiver
from tests.support.server import Server


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as started:
        yield started


@pytest.fixture(scope="module", params=["two servers", "two servers, Redis down", "embedded"])
def servers(request, tmp_path_factory, receiver):
    """Two that share a store, or the embedded one twice."""
    folder, variables = tmp_path_factory.mktemp("servers"), {"webhook_hosts": receiver.host}
    with ExitStack() as running:
        if request.param == "embedded":
            yield [running.enter_context(Server(folder, **variables))] * 2
            return
        down = f"redis://127.0.0.1:{free_port()}/0"
        variables["redis_url"] = down if "down" in request.param else request.getfixturevalue("redis").url
        variables["database_url"] = request.getfixturevalue("postgres").new_database()
        yield [running.enter_context(Server(folder, **variables)) for _ in range(2)]
