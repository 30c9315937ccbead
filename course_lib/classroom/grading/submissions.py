"""Find the students and their notebooks in a folder or zip that a learning platform exported."""

import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from bs4 import UnicodeDammit

from course_lib.classroom.grading.notebooks import Notebook, read_notebook
from course_lib.practice.sets import SETS

MOST_BYTES = 50_000_000  # for one notebook, or for a zip that a student handed in
NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)  # browsers add those endings
CANVAS = re.compile(r"(?P<name>[^_]+)(_(LATE|late))?_(?P<id>\d{3,})_\d{3,}_")
BLACKBOARD = re.compile(rf"(.*(?:{'|'.join(SETS)})|[^_]+)_(?P<name>.+)_attempt_\d+-(?P<id>)")
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")  # a folder or a file
NOT_A_STUDENT = {"exercises", "solutions", "lectures", "my-course"}


@dataclass(frozen=True, order=True)
class Student:
    name: str
    id: str = ""


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def find_submissions(source: Path, ignore: Path) -> dict[Student, list[Notebook]]:
    """Each student's notebooks. One that cannot be read is listed too, with its problem."""
    if source.is_dir():
        files = list(_in_folder(source, ignore))
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            return _by_student(list(_in_zip(archive, PurePosixPath())), source.stem)
    elif NOTEBOOK.search(source.name):
        files = [File(PurePosixPath(source.name), source.stat().st_size, source.read_bytes)]
    else:
        raise ValueError(f"{source} is not a folder, a readable zip file or a notebook.")
    return _by_student(files, source.stem)


def _in_folder(folder: Path, ignore: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if ignore in path.parents or path == ignore or _is_clutter(name):
            continue
        if path.is_file():
            yield File(name, path.stat().st_size, path.read_bytes)
        elif len(name.parts) == 1 and path.is_dir() and not any(path.iterdir()):
            yield File(name / "(an empty folder)", 0, bytes)


def _in_zip(archive: zipfile.ZipFile, inside: PurePosixPath) -> Iterator[File]:
    """Nothing is unpacked to disk, so a name in the archive cannot lead anywhere."""
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800:  # not marked as UTF-8, though macOS's are
            name = UnicodeDammit(name.encode("cp437"), ["utf-8", "cp437"]).unicode_markup or name
        path = inside / name.replace("\\", "/").lstrip("/")
        if not entry.is_dir() and not _is_clutter(path):
            yield File(path, entry.file_size, partial(archive.read, entry))


def _is_clutter(path: PurePosixPath) -> bool:
    hidden = any(
        part.startswith((".", "__MACOSX", "__pycache__")) and part != ".." for part in path.parts
    )
    return hidden or path.name.lower() in ("thumbs.db", "desktop.ini")


def _by_student(files: list[File], batch: str) -> dict[Student, list[Notebook]]:
    work = [
        f.path for f in files if NOTEBOOK.search(f.path.name) or f.path.suffix.lower() == ".zip"
    ]
    if not work:
        raise ValueError(f"There are no notebooks in {batch}.")
    wrapper = _wrapper(work, [file.path for file in files])
    # A folder such as late/ holds several students, where a student's own folder holds one.
    inside = defaultdict(set)
    for folder, *rest in (_parts(path, wrapper) for path in work):
        inside[folder].add(_within(rest))
    shared = {folder for folder, names in inside.items() if len(names - {""}) > 1}
    found: dict[Student, list[Notebook]] = defaultdict(list)
    for file in files:
        found[_student(file.path, wrapper, shared, alone=len(work) == 1)] += _notebooks(file)
    return dict(sorted(found.items()))


def _wrapper(work: list[PurePosixPath], everything: list[PurePosixPath]) -> tuple[str, ...]:
    """The folders that wrap the whole batch, and so name no student."""
    # With all notebooks in one folder, only the other files can show that it is a student's.
    paths = work if len({path.parent for path in work}) > 1 else everything
    depth = 0
    while all(len(path.parts) > depth + 1 for path in work):
        if len({path.parts[: depth + 1] for path in paths if len(path.parts) > depth + 1}) > 1:
            break
        depth += 1
    return work[0].parts[:depth]


def _parts(path: PurePosixPath, wrapper: tuple[str, ...]) -> list[str]:
    parts = path.parts[len(wrapper) if path.parts[: len(wrapper)] == wrapper else 0 :]
    return [unicodedata.normalize("NFC", part) for part in parts]


def _within(parts: list[str]) -> str:
    """The name that a path inside a folder suggests: a subfolder, or jane in jane_SET.ipynb."""
    if len(parts) > 1:
        return "" if parts[0] in NOT_A_STUDENT else parts[0]
    return _name_in(parts[0]) if parts and any(name in parts[0] for name in SETS) else ""


def _name_in(file: str) -> str:
    stem = PurePosixPath(NOTEBOOK.sub(".ipynb", file)).stem
    extras = "|".join([*SETS, r"\s*\(\d+\)$", r"-Copy\d+$", r"-new\d*$"])
    return re.sub(extras, "", stem, flags=re.IGNORECASE).strip("_- ")


def _student(path: PurePosixPath, wrapper: tuple[str, ...], shared: set, alone: bool) -> Student:
    *folders, file = _parts(path, ())
    matches = [*map(MOODLE.match, folders), *(p.match(file) for p in (MOODLE, CANVAS, BLACKBOARD))]
    if match := next(filter(None, matches), None):
        return Student(match["name"], match["id"])
    first, *rest = _parts(path, wrapper)
    if rest:
        return Student(f"{first}/{_within(rest)}".rstrip("/") if first in shared else first)
    # If the file has just the course's own name, a folder names its student only if it is alone.
    outer = [folder for folder in wrapper if alone and folder not in NOT_A_STUDENT]
    return Student(_name_in(first) or (outer[-1] if outer else PurePosixPath(first).stem))


def _notebooks(file: File, nested: bool = False) -> list[Notebook]:
    name, is_zip = str(file.path), file.path.suffix.lower() == ".zip" and not nested
    if not (is_zip or NOTEBOOK.search(name)):
        return [Notebook(name, status="no notebook", problem="This is not a notebook (.ipynb).")]
    if file.size > MOST_BYTES:
        problem = f"The file has {file.size / 1e6:,.0f} MB, and the limit is {MOST_BYTES // 10**6}."
        return [Notebook(name, status="too large", problem=problem)]
    try:
        content = file.read()
        if is_zip:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                inner = [n for f in _in_zip(archive, file.path) for n in _notebooks(f, nested=True)]
            return inner or [Notebook(name, status="empty", problem="The zip file is empty.")]
    except Exception as error:  # each kind of compression has its own errors
        return [Notebook(name, status="corrupt", problem=f"The file cannot be read: {error}")]
    return [read_notebook(name, content)]
