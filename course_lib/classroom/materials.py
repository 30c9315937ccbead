"""Where the course's notebooks are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
START_PAGE = "lectures/00_start_here.ipynb"


def home() -> Path:
    """The folder that holds lectures/: the checkout, or else the copy in the installed package."""
    installed = PACKAGE / "notebooks"
    return installed if (installed / START_PAGE).exists() else PACKAGE.parent


def notebooks() -> dict[str, bytes]:
    """Every notebook of the course, by its path in a working copy."""
    root = home()
    folders = ["lectures", "exercises", "exercises/solutions"]
    paths = (path for folder in folders for path in sorted((root / folder).glob("*.ipynb")))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
