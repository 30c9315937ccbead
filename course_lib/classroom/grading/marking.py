"""From one student's notebooks to their marks."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

from course_lib.classroom import materials
from course_lib.classroom.editions import UNANSWERED
from course_lib.classroom.grading.notebooks import Notebook, read_notebook
from course_lib.classroom.grading.running import Limits, OutOfTime, run
from course_lib.graphs.options import random_source
from course_lib.guard import describe_error
from course_lib.practice.exercise import ExerciseSet
from course_lib.practice.judge import judge
from course_lib.practice.verdict import Verdict

GRADED, ALSO = "graded", "Also handed in"


@dataclass
class Result:
    """What became of one file. Unless the status is "graded", it has no marks at all."""

    file: str
    status: str
    notes: list[str]
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    writing: dict[str, str] = field(default_factory=dict)

    @property
    def score(self) -> int:
        return sum(map(bool, self.verdicts.values()))


def add_writing(writing: dict[str, str], other: Mapping[str, str], file: str) -> None:
    """Written answers from a version that did not count are still there to be marked."""
    for name, text in other.items():
        if text not in writing[name]:
            writing[name] = f"{writing[name]}\n\n[From {file}]\n{text}".strip()


class Marker:
    """Marks one exercise set, with the same inputs for everyone."""

    def __init__(self, exercises: ExerciseSet, seed: int, limits: Limits) -> None:
        self.exercises, self.limits = exercises, limits
        self.cases = {e.name: e.cases(random_source(seed)) for e in exercises.exercises}
        name = f"exercises/{exercises.name}.ipynb"
        handout = read_notebook(name, (materials.home() / name).read_bytes())
        self.given = {cell.source for cell in handout.cells}

    def mark(self, notebooks: list[Notebook]) -> Result:
        """If several of a student's notebooks answer this set, the best one counts."""
        answers = [n for n in notebooks if n.exercise_set == self.exercises.name]
        if not answers:
            return self._nothing_to_grade(notebooks)
        results = [self._mark_one(notebook) for notebook in answers]
        best = max(results, key=lambda r: (r.status == GRADED, r.score, any(r.writing.values())))
        for other in results:
            if other is not best:
                outcome = f"{other.score} correct" if other.status == GRADED else other.status
                best.notes.append(f"{ALSO}, and not counted: {other.file} ({outcome}).")
                add_writing(best.writing, other.writing, other.file)
        unreadable = [n for n in notebooks if n.status not in ("", "no notebook")]
        best.notes += [f"{ALSO}: {n.name}. {n.problem}" for n in unreadable]
        return best

    def _nothing_to_grade(self, notebooks: list[Notebook]) -> Result:
        nearest = min(notebooks, key=lambda n: (n.status == "no notebook", not n.status))
        if nearest.status:
            return Result(nearest.name, nearest.status, [nearest.problem])
        other = f" It answers {nearest.exercise_set}." if nearest.exercise_set else ""
        note = f"This is not the exercise set {self.exercises.name}.{other}"
        return Result(nearest.name, "wrong notebook", [note])

    def _mark_one(self, notebook: Notebook, retries: int = 1) -> Result:
        code = [cell.source for cell in notebook.cells if cell.kind == "code"]
        needed = {i: source for i, source in enumerate(code, 1) if not self._only_shows(source)}
        try:
            done = run(needed, self.cases, self.limits)
            verdicts: dict[str, Verdict] = {}
            for e in self.exercises.exercises:
                failed = [name for name, verdict in verdicts.items() if not verdict]
                verdicts[e.name] = judge(e, self.cases[e.name], done.outcomes[e.name], failed)
        except OutOfTime:
            note = "The notebook as a whole ran out of time. A higher --time-limit may help."
            return Result(notebook.name, "out of time", [note])
        except Exception as error:  # whatever went wrong, the batch goes on
            if retries:
                return self._mark_one(notebook, retries - 1)
            note = f"The grader failed, so there is no mark yet: {describe_error(error)}"
            return Result(notebook.name, "grader failed", [note])
        notes = [f"Code cell {i} {remark}." for i, remark in sorted(done.remarks.items())]
        return Result(notebook.name, GRADED, notes, verdicts, self._writing(notebook))

    def _only_shows(self, source: str) -> bool:
        """Whether this is one of our own cells, unchanged, that defines nothing: a check, say."""
        return source in self.given and all(isinstance(s, ast.Expr) for s in ast.parse(source).body)

    def _writing(self, notebook: Notebook) -> dict[str, str]:
        """Each question's answer cell or, if that is untouched or gone, all added text."""
        added = [
            (cell.grade_id, cell.source.replace(UNANSWERED, "").strip())
            for cell in notebook.cells
            if cell.source not in self.given and (cell.kind != "code" or cell.grade_id)
        ]
        loose = [text for grade_id, text in added if not grade_id]
        return {
            q.name: "\n\n".join([text for name, text in added if name == q.name and text] or loose)
            for q in self.exercises.questions
        }
