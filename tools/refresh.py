"""Run notebooks and store their outputs: all of them, or those named on the command line."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_lib.classroom import materials

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    options: dict = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **options).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A stored widget has no kernel behind it, so only its still picture is kept.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_bytes(nbformat.writes(notebook).encode() + b"\n")


if __name__ == "__main__":
    everything = [materials.home() / name for name in materials.notebooks()]
    for path in [Path(name) for name in sys.argv[1:]] or everything:
        print(path.name, flush=True)
        refresh(path)
