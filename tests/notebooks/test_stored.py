"""What nbval does not check about the notebooks as they are committed."""

import re

import nbformat
import pytest

from course_lib.classroom import materials


@pytest.fixture(params=materials.notebooks())
def path(request):
    return materials.home() / request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def test_every_cell_has_been_run_in_order_without_complaint(notebook):
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


def test_a_widget_is_stored_as_a_picture_and_its_numbers(notebook):
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            assert not any("widget" in kind for kind in data)
            if re.match(r"<.*Q = ", data.get("text/plain", "")):
                assert "image/png" in data


def test_nothing_hides_from_nbval(notebook):
    """`interact` swallows its callback's errors and results, and nbval's markers skip cells."""
    for cell in notebook.cells:
        assert not re.search(r"\binteract\w*\(|@interact|NBVAL_", cell.source)
        assert not any("nbval" in tag for tag in cell.metadata.get("tags", []))


def test_links_lead_somewhere(path, notebook):
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\(([^)#:]+\.\w+)\)", prose):
        assert (path.parent / link).exists(), link


def test_no_path_of_the_machine_that_ran_it(path):
    assert not re.search(r"/(home|Users|root|tmp)/\w+[/.]|site-packages", path.read_text("utf-8"))
