"""`course grade` on a zip of 100 submissions, of the usual mixed quality."""

import subprocess
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import header, row, timed
from tests.browser.lab import COURSE
from tests.notebooks.edit import submission


def main():
    kinds = [
        (50, submission()),
        (
            30,
            submission(delta_q="def delta_q(G, communities, node, target): return node == target"),
        ),
        (10, submission(solved=False)),
        (5, submission(modularity="def modularity(G, communities):\n    while True: pass")),
        (2, submission(extra=["while True: pass"])),
        (3, submission()[:999]),
    ]
    with TemporaryDirectory() as scratch:
        batch = Path(scratch, "submissions.zip")
        with zipfile.ZipFile(batch, "w") as archive:
            for i, text in enumerate(text for count, text in kinds for _ in range(count)):
                archive.writestr(f"student{i}_{1000 + i}_{5000 + i}_02_modularity.ipynb", text)
        command = [COURSE, "grade", batch, "--out", Path(scratch, "out"), "--jobs=2"]
        took, done = timed(partial(subprocess.run, command, check=True, capture_output=True))
    header("Submissions", "Time", "Outcome")
    row(100, f"{took:.0f} s", done.stdout.decode().splitlines()[0])
