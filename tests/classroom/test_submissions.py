import json
import zipfile

import pytest

from course_lib.classroom.grading import submissions
from course_lib.classroom.grading.notebooks import read_notebook
from course_lib.classroom.grading.submissions import find_submissions
from tests.notebooks.edit import submission

WORK = submission(solved=False).encode()
FILE = "02_modularity.ipynb"


def students(tmp_path, names, packed):
    source = tmp_path / "batch"
    if packed:
        with zipfile.ZipFile(source, "w") as archive:
            for name in names:
                archive.writestr(name, WORK)
    else:
        for name in names:
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(WORK)
    found = find_submissions(source, ignore=tmp_path / "out")
    return {f"{student.name} {student.id}".strip(): len(work) for student, work in found.items()}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["doejane_12345_678_02_modularity (1).ipynb", f"doejane_LATE_99999_679_{FILE}"],
            {"doejane 12345": 1, "doejane 99999": 1},
        ),
        (
            [f"doejane_12345_678_{FILE}", "doejane_12345_679_notes.pdf", "roe_123_456_work.pdf"],
            {"doejane 12345": 2, "roe 123": 1},
        ),
        ([f"Zoë Oak_77_assignsubmission_file_/{FILE}"], {"Zoë Oak 77": 1}),
        ([f"Set 2_aoak_attempt_2027-01-01-10-00-00_{FILE}"], {"aoak": 1}),
        ([f"week 2/ann/{FILE}", f"week 2/bo/exercises/{FILE}"], {"ann": 1, "bo": 1}),
        ([f"week 2/ann/{FILE}", "week 2/bo/work.pdf"], {"ann": 1, "bo": 1}),
        (
            [f"{title}_doe_attempt_2027-01-01_{FILE}" for title in ("HW_jo", "02_modularity_al")],
            {"jo_doe": 1, "al_doe": 1},
        ),
        (
            [f"work/ann/{FILE}", f"work/bo/{FILE}", "admin/list.csv"],
            {"ann": 1, "bo": 1, "admin": 1},
        ),
        (
            [f"ann_{FILE}", f"late/bo_{FILE}", f"late/cy_{FILE}"],
            {"ann": 1, "late/bo": 1, "late/cy": 1},
        ),
        (
            [f"a/ann/{FILE}", f"a/bo/{FILE}", f"cy/{FILE}", "cy/draft.ipynb"],
            {"a/ann": 1, "a/bo": 1, "cy": 2},
        ),
        ([f"set_2027_0102_all/{name}/{FILE}" for name in ("ann", "bo")], {"ann": 1, "bo": 1}),
        ([f"ann/{FILE}", "bo/work.pdf"], {"ann": 1, "bo": 1}),
        (["ann/homework.ipynb", "bo/homework.ipynb"], {"ann": 1, "bo": 1}),
        ([f"ann/{FILE}", f"ann/.ipynb_checkpoints/{FILE}", f"__MACOSX/ann/._{FILE}"], {"ann": 1}),
        ([f"all/ann_{FILE}", "all/02_modularity-bo (2).IPYNB.txt"], {"ann": 1, "bo": 1}),
        ([FILE, "02_modularity (1).ipynb"], {"02_modularity": 1, "02_modularity (1)": 1}),
        (
            [f"all/{FILE}", "all/02_modularity (1).ipynb"],
            {"02_modularity": 1, "02_modularity (1)": 1},
        ),
    ],
)
def test_students_are_told_apart(tmp_path, names, expected, packed):
    assert students(tmp_path, names, packed) == expected


def test_a_students_own_zip_is_opened(tmp_path):
    with zipfile.ZipFile(tmp_path / "ann_123_456_work.zip", "w") as archive:
        archive.writestr(f"exercises/{FILE}", WORK)
    (tmp_path / "bo_124_457_work.zip").write_bytes(b"PK cut short")
    ann, bo = find_submissions(tmp_path, tmp_path / "out").values()
    assert (ann[0].exercise_set, bo[0].status) == ("02_modularity", "corrupt")


def test_a_file_past_the_limit_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_BYTES", 10)
    (tmp_path / FILE).write_bytes(WORK)
    ((notebook,),) = find_submissions(tmp_path, tmp_path / "out").values()
    assert notebook.status == "too large"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_notebook_reads_the_same_in_any_encoding(encoding):
    text = json.dumps(
        {"cells": [{"cell_type": "code", "source": ["a = 'é'\r\n", "b = 1"]}]}, ensure_ascii=False
    )
    assert read_notebook("", text.encode(encoding)).cells[0].source == "a = 'é'\nb = 1"


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"", "empty"),
        (b'{"cells": []}', "empty"),
        (WORK[:900], "corrupt"),
        (b"[1]", "corrupt"),
        (b"%PDF\xff\x00", "corrupt"),
        (b'{"cells": [3]}', "corrupt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files_say_why(content, status):
    assert read_notebook("", content).status == status
