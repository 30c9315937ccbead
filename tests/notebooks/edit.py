"""Submissions for tests and benchmarks: the course's own notebooks, with cells changed."""

import nbformat

from course_lib.classroom import materials


def submission(name="02_modularity", solved=True, extra=(), **answers):
    """The notebook's text, with the cells named in `answers` replaced and `extra` put first."""
    folder = "exercises/solutions" if solved else "exercises"
    notebook = nbformat.read(materials.home() / folder / f"{name}.ipynb", as_version=4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    notebook.cells[2:2] = [nbformat.v4.new_code_cell(source) for source in extra]
    return nbformat.writes(notebook)


def worked_solutions(name):
    """The answers that the solutions notebook defines."""
    namespace = {}
    code = [
        c for c in nbformat.reads(submission(name), as_version=4).cells if c.cell_type == "code"
    ]
    for cell in [code[0], *(cell for cell in code if "nbgrader" in cell.metadata)]:
        exec(cell.source, namespace)
    return namespace
