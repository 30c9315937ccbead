"""Start JupyterLab on a working copy: on loopback, with its token, and with no calls home."""

import os
from collections.abc import Sequence
from pathlib import Path

from jupyter_server.serverapp import flags as server_flags
from jupyterlab.labapp import LabApp

from course_lib.classroom.materials import START_PAGE


def split_arguments(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Tell folders from JupyterLab's options and their values.

    >>> split_arguments(["--port", "8899", "--no-browser", "work", "--ip=::1"])
    (['work'], ['--port', '8899', '--no-browser', '--ip=::1'])
    """
    folders, options, wants_value = [], [], False
    flags = LabApp.flags.keys() | server_flags.keys()
    for word in arguments:
        is_option = word.startswith("-")
        if is_option or wants_value:
            options.append(word)
        else:
            folders.append(word)
        wants_value = is_option and "=" not in word and word.lstrip("-") not in flags
    return folders, options


def launch(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. `options` override the course's settings."""
    settings = str(Path(__file__).parent / "jupyter")  # turns off the news pop-up
    paths = [settings, os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel that has course_lib

    # As command-line options, these outrank whatever the user's own Jupyter files say.
    ours = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "DEBUG" if "--debug" in options else "WARN",  # the address shows
        "MappingKernelManager.transport_encryption": "auto",
        "ContentsManager.pre_save_hook": "course_lib.classroom.stills.before_saving",
        "LabApp.log_level": "WARN",
        "LabApp.default_url": f"/lab/tree/{START_PAGE}",
        "LabApp.extension_manager": "readonly",
    }
    # Jupyter refuses a setting that is given twice.
    theirs = {word.split("=")[0].split(".")[-1].lstrip("-").replace("-", "_") for word in options}
    kept = [f"--{key}={value}" for key, value in ours.items() if key.split(".")[1] not in theirs]
    LabApp.launch_instance(argv=[*kept, *options])
