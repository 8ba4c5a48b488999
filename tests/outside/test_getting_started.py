"""What a newcomer does, in a copy of the project that has nothing installed."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest

from tests.support.backing import wait_until
from tests.support.server import ROOT, Server, clean_environment, ok


def run(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "tests", "node_modules")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=left_out)


def test_make_run_and_the_readmes_commands(checkout, tmp_path):
    server = Server(tmp_path, secret=None, organiser_key=None, rate_limit=None)
    environment = {name: value for name, value in server.environment.items() if not name.startswith("MAKE")}
    # Python then compiles the modules that are used, rather than pip all of them.
    environment |= {"PIP_COMPILE": "0", "PYTHONDONTWRITEBYTECODE": ""}
    with server.log.open("w") as log:
        command = ["make", "run", f"PORT={server.port}", f"PYTHON={sys.executable}"]
        server.process = subprocess.Popen(
            command, cwd=checkout, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_until(lambda: server.process.poll() is not None or server.ready(), "make run", seconds=600)
        welcome = server.log.read_text()
        assert f"Decklog is at {server.url}" in welcome, welcome
        assert (tmp_path / "data/organiser-key").read_text() in welcome
        game, token = re.search(r"/games/(\w+)#token=(\S+)", welcome).groups()
        demonstration = ok(server.get(f"/v1/games/{game}", token))
        assert (demonstration["status"], demonstration["disputes"][0]["status"]) == ("finished", "upheld")
        assert '"type":"Undone"' in server.get(f"/v1/games/{game}/export", token).text

        script = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
        script = script.replace(":8000", f":{server.port}")
        told = run("sh", "-ec", script, cwd=checkout, env=environment | {"no_proxy": "127.0.0.1"})
        for expected in (
            '"suggested":{"type":"roll_initiative"}',
            '"type":"InitiativeRolled"',
            '"receipt":',
            "\nVALID  ",
            ": 1 turn, ",
        ):
            assert expected in told
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.wait(30)
        assert "Traceback" not in server.log.read_text()
    finally:
        server.kill()


def test_installed_from_a_git_url_as_a_wheel_it_serves_and_plays_a_game(checkout, tmp_path):
    """The test above installs its dependencies from nothing, so this one borrows ours."""
    for words in ("init", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m Test"):
        run("git", *words.split(), cwd=checkout)
    elsewhere = tmp_path / "elsewhere"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", elsewhere]
    run(*pip, f"git+{checkout.as_uri()}", env=clean_environment())
    shutil.rmtree(checkout)
    # Without `site`, the editable install of this checkout is out of sight.
    path = os.pathsep.join([str(elsewhere), sysconfig.get_path("purelib")])
    command = ["env", f"PYTHONPATH={path}", sys.executable, "-S", elsewhere / "bin/decklog"]
    with Server(tmp_path, command=command) as server:
        done = server.run("demo")
        assert re.search(r"Turn 1\n.*(Victory to|A draw)", done.stdout, re.S), done.stderr
        assert len(ok(server.get("/v1/rulesets"))["rulesets"]) == 5
        assert server.get("/static/plot/plot.js").is_success
