import pytest

import course_lib as cl
from course_lib.progress_bar import progress_bar


def test_source_keeps_the_code_and_the_summary_but_not_the_reference_sections():
    code = str(cl.show_source(cl.modularity))
    assert "share of the edge weight inside" in code and "return score(" in code
    assert "Parameters" not in code and ">>>" not in code
    compile(code, "shown", "exec")


def test_source_of_a_compiled_function_is_its_python():
    assert cl.show_source(cl.join_gain)._repr_markdown_().startswith("```python\n@compiled\ndef")


def test_source_needs_a_function():
    with pytest.raises(TypeError, match="without calling it"):
        cl.show_source(0.35)


def test_a_tables_text_stays_text():
    page = cl.Table(["<i>"], [["<script>alert(1)</script>"]])._repr_html_()
    assert "<script>" not in page and "<i>" not in page and "&lt;script&gt;" in page


def test_every_public_name_exists_and_is_documented():
    for module in (cl, cl.plots, cl.widgets):
        assert all(getattr(module, name).__doc__ for name in module.__all__)


@pytest.mark.parametrize("delay", [0, 1000])
def test_a_progress_bar_loses_no_step_and_shows_only_after_its_delay(capsys, delay):
    assert list(progress_bar(range(5), "Counting", delay)) == [0, 1, 2, 3, 4]
    assert ("Counting" in capsys.readouterr().err) == (delay == 0)
