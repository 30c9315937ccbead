import shutil
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.fixture(scope="session")
def shared():
    """Reference files that belong to other people, and so are not in the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "cases.json").exists():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture
def server(tmp_path, monkeypatch):
    """An empty folder served on loopback, from which `cl.load` downloads into an empty cache."""
    folder, cache = tmp_path / "served", tmp_path / "cache"
    folder.mkdir()
    http = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("COURSE_MIRROR", f"http://127.0.0.1:{http.server_port}")
    monkeypatch.setenv("COURSE_CACHE", str(cache))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def stop():
        http.shutdown()
        http.server_close()

    yield SimpleNamespace(folder=folder, cache=cache, stop=stop)
    stop()


@pytest.fixture
def served(shared, server):
    """The server, with the real files on it."""
    for path in (shared / "data").iterdir():
        shutil.copyfile(path, server.folder / path.name)
    return server
