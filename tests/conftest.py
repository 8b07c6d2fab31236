import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("marked")

from lsp_client import Client
from wordrung.pipeline.analyser import open_analyser
from wordrung.settings import Settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_cache(request):
    """The compiled lexicon and the real model, made once and kept between runs."""
    home = request.config.cache.mkdir("wordrung")
    os.environ["WORDRUNG_HOME"] = str(home)
    analyser = open_analyser(Settings())
    assert analyser.selector.name == "encoder", analyser.notices
    return home / "cache"


@pytest.fixture(autouse=True)
def home(shared_cache, tmp_path_factory, monkeypatch):
    """Each test has its own user data."""
    home = tmp_path_factory.mktemp("home")
    (home / "cache").mkdir()
    for file in shared_cache.glob("*.*"):
        (home / "cache" / file.name).symlink_to(file)
    monkeypatch.setenv("WORDRUNG_HOME", str(home))
    return home


@pytest.fixture
def start_server(tmp_path):
    """Starts real servers, and fails the test if one logs a failure."""
    clients, log = [], tmp_path / "server.log"

    def start(settings=None, capabilities=None):
        with log.open("ab") as errors:
            command = [sys.executable, "-m", "wordrung", "serve"]
            clients.append(Client(command, settings, capabilities, errors))
        return clients[-1]

    start.log = log
    yield start
    for client in clients:
        client.stop()
    assert 'File "' not in log.read_text()


@pytest.fixture
def server(start_server):
    return start_server()
