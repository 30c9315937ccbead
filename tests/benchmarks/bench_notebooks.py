"""Run All for each lecture: the first time after installing, and later."""

import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat
from nbclient import NotebookClient

from course_lib.classroom import materials
from tests.benchmarks.timing import PEAK, header, row, timed


def run(name):
    notebook = nbformat.read(materials.home() / name, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()
    return int(notebook.cells[-1].outputs[0].text) / 1024


def main():
    header("Notebook", "First run, compiling", "Later runs", "Peak memory, first run")
    for name in materials.notebooks():
        if name.startswith(("lectures", "exercises/solutions")):
            with TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
                (cold, peak), (warm, _) = timed(run, name), timed(run, name)
            row(name, f"{cold:.1f} s", f"{warm:.1f} s", f"{peak:.0f} MB")
