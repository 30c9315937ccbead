import json
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.wheel import WheelBuilder

from course_lib.classroom import materials
from tests.browser.lab import running_lab

fetch = build_opener(ProxyHandler({})).open


def test_the_course_starts_on_loopback_with_a_token_whatever_the_users_settings(tmp_path):
    settings = tmp_path / "JUPYTER_CONFIG_DIR"
    settings.mkdir()
    elsewhere = {"ServerApp": {"ip": "127.0.0.2", "root_dir": str(settings)}}
    (settings / "jupyter_server_config.json").write_text(json.dumps(elsewhere))
    with running_lab(tmp_path) as lab:
        assert lab.address.startswith("http://127.0.0.1:") and materials.START_PAGE in lab.address
        page = f"{lab.base}/api/contents/{materials.START_PAGE}"
        assert json.load(fetch(f"{page}?{lab.query}"))["type"] == "notebook"
        with pytest.raises(HTTPError, match="403"):
            fetch(page)


def test_a_wheel_carries_the_whole_course(tmp_path):
    (wheel,) = WheelBuilder(str(materials.home())).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = """
import course_lib as cl
from course_lib.classroom import materials
assert "site" in materials.home().parts
assert (materials.PACKAGE / "classroom/jupyter/labconfig/page_config.json").exists()
cl.widgets.DeltaQBoard(cl.load("dolphins"), best=0).page()
print(*materials.notebooks())
"""
    names = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path / "site", text=True
    )
    assert names.split() == list(materials.notebooks())
