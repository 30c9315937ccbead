"""grades.csv, and the record that lets a regrade keep whatever the instructor typed into it."""

import csv
import io
import json
import re
from pathlib import Path

from course_lib.classroom.grading.notebooks import decode
from course_lib.classroom.working_copy import write_whole

GRADES, RECORD, FORMAT = "grades.csv", "grading.json", 1
KEY = "feedback"  # a row is known by its page's name, which no spreadsheet reformats
BEFORE, AFTER = (
    ["student", "id", "status"],
    ["total", "out_of", "comment", "notes", "file", "revision", KEY],
)
UNMARKED = "needs marking"


class Gradebook:
    """The record holds what the grader found, and every revision of each row that it has written.

    A cell that differs from its revision is the instructor's, and stands. So saving a sheet that
    was open during a regrade does not turn its old marks into edits.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record: dict = {"format": FORMAT, "set": None, "seed": None, "students": {}}
        if (folder / RECORD).exists():
            self.record = _read_record(folder / RECORD)
        elif (folder / GRADES).exists():
            raise ValueError(
                f"{folder / GRADES} exists without its {RECORD}, so it is left alone. "
                "Choose another --out folder."
            )

    def read_edits(self, points: dict[str, int]) -> tuple[dict[str, dict], list[dict]]:
        """What the instructor typed, for each student; and any rows that they added."""
        path, students = self.folder / GRADES, self.record["students"]
        edits = {key: dict(student["typed"]) for key, student in students.items()}
        added, seen = [], set()
        for line, row in _rows(path, list(points)) if path.exists() else []:
            key = row[KEY].strip()
            if key not in students:
                added.append(row)
                continue
            if key in seen:
                raise ValueError(f"{path}, line {line}: {students[key]['student']} has two rows.")
            seen.add(key)
            revisions = students[key]["revisions"]
            shown = revisions.get(row.get("revision", "").strip(), revisions[str(len(revisions))])
            for column, text in row.items():
                where = f"{path}, line {line}, column {column}"
                if column in points:
                    mark = _mark(text, points[column], where)
                    if mark != _mark(shown[column], points[column], where):
                        edits[key][column] = mark
                elif column not in {*BEFORE, *AFTER} - {"comment"} and text != shown.get(column):
                    edits[key][column] = text
        return {k: {c: v for c, v in e.items() if v is not None} for k, e in edits.items()}, added

    def save(self, found: dict[str, dict], points: dict[str, int]) -> list[dict]:
        """Add this run's students, write both files, and return the rows."""
        edits, added = self.read_edits(points)
        students = self.record["students"]
        for key, student in (students | found).items():
            typed, before = edits.get(key, {}), students.get(key, student)
            # The text that each hand mark was given for.
            marked = {
                name: before.get("marked", {}).get(name, text)
                if typed[name] == before.get("typed", {}).get(name)
                else text
                for name, text in before["writing"].items()
                if name in typed
            }
            kept = {"typed": typed, "marked": marked, "revisions": before.get("revisions", {})}
            students[key] = student | kept
        rows = [_row(key, student, points) for key, student in students.items()]
        rows.sort(key=lambda row: (row["student"].casefold(), row["id"]))
        ours = [*BEFORE, *points, *AFTER]
        text = io.StringIO()
        writer = csv.DictWriter(
            text, list(dict.fromkeys(ours + [c for r in rows + added for c in r]))
        )
        writer.writeheader()
        for row in rows:
            writer.writerow(row | {c: _as_text(row[c]) for c in ("student", "notes", "file")})
        writer.writerows(added)
        record = json.dumps(self.record, indent=1).encode()
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / RECORD).exists():
            write_whole(self.folder / RECORD, record)
        write_whole(self.folder / GRADES, text.getvalue().encode("utf-8-sig", "replace"))  # Excel
        write_whole(self.folder / RECORD, record)
        return rows


def _row(key: str, student: dict, points: dict[str, int]) -> dict:
    typed, notes = student["typed"], list(student["notes"])
    marks = {name: typed.get(name, student["marks"].get(name)) for name in points}
    for name, mark in student["marks"].items():
        if marks[name] != mark:
            notes.append(f"{name} was marked by hand; the checks gave {mark}.")
    for name, text in student["writing"].items():
        if student["marked"].get(name, text) != text:
            notes.append(f"The answer to {name} has changed since it was marked.")
    given = [mark for mark in marks.values() if mark is not None]
    status = student["status"]
    if status == "graded" and len(given) < len(points):
        status = UNMARKED
    editable = (
        {"comment": ""} | typed | {n: "" if m is None else f"{m:g}" for n, m in marks.items()}
    )
    revisions = student["revisions"]
    if editable != revisions.get(str(len(revisions))):
        revisions[str(len(revisions) + 1)] = editable
    return {
        **editable,
        "revision": len(revisions),
        **{column: student[column] for column in ("student", "id", "file")},
        "status": status,
        "total": f"{sum(given):g}" if given else "",
        "out_of": sum(points.values()),
        "notes": " ".join(notes),
        KEY: key,
    }


def _as_text(text: str) -> str:
    """Keep a spreadsheet from running a name as a formula, even if it splits at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", re.sub(r"[\x00-\x1f]", " ", text))


def _mark(text: str, most: int, where: str) -> float | None:
    text = text.strip()
    if not text:
        return None
    if not re.fullmatch(r"\d*[.,]?\d+", text) or float(text.replace(",", ".")) > most:
        raise ValueError(f"{where}: {text!r} is not a mark from 0 to {most}. Nothing was changed.")
    return float(text.replace(",", "."))


def _rows(path: Path, marks: list[str]) -> list[tuple[int, dict[str, str]]]:
    """The rows under the header, with their line numbers, however a spreadsheet saved them."""
    text = decode(path.read_bytes())
    ours = {name: name for name in [*BEFORE, *marks, *AFTER]}
    for delimiter in ",;\t":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        names = (
            [ours.get(re.sub(r"\W", "_", c.strip().lower()), c) for c in row] for row in reader
        )
        if header := next((row for row in names if KEY in row), None):
            break
    else:
        raise ValueError(f"{path} has lost its {KEY!r} column, which tells its rows apart.")
    if lost := [name for name in marks if header.count(name) != 1]:
        raise ValueError(f"{path} must have exactly one column called {lost[0]!r}.")
    rows = []
    for cells in reader:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise ValueError(
                f"{path}, line {reader.line_num}: there are more cells than headings. "
                "Give each column a heading, and write 2,5 as 2.5 or in quotes."
            )
        if any(cell.strip() for cell in cells):
            cells += [""] * (len(header) - len(cells))
            named = zip(header, cells, strict=False)
            row = {
                name
                if name.strip() and header.index(name) == i
                else f"{name} (column {i + 1})": cell
                for i, (name, cell) in enumerate(named)
                if name.strip() or cell.strip()
            }
            rows.append((reader.line_num, row))
    return rows


def _read_record(path: Path) -> dict:
    try:
        record = json.loads(path.read_bytes())
        version = record["format"]
    except (ValueError, LookupError, TypeError):
        raise ValueError(
            f"{path} is damaged. Restore it, or choose another --out folder."
        ) from None
    if version != FORMAT:
        raise ValueError(f"{path} was written by a newer version of the course. Please upgrade.")
    return record
