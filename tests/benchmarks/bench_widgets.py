"""The other widgets in JupyterLab, against an `interact` + `nx.draw` redraw of the same graph."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.paint import interact_redraw, to_paint
from tests.benchmarks.timing import header, row
from tests.browser.lab import chromium, offline_page, python, running_lab

# The widget, its graph, and the text that changes when its slider moves.
CASES = [
    ("LouvainStepper", "karate", ".cn-stepper"),
    ("LouvainStepper", "football", ".cn-stepper"),
    ("ResolutionDial", "karate", "[data-readout=resolution]"),
    ("ResolutionDial", "football", "[data-readout=resolution]"),
]
BUILD = "import timeit; print(min(timeit.repeat(lambda: make()._repr_mimebundle_(), number=1)))"


def main():
    header("Widget", "Graph", "To build, with its still", "One step", "`interact`", "Faster by")
    with TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab, chromium() as browser:
        for widget, graph, watched in CASES:
            setup = f"import course_lib as cl\nG = cl.load({graph!r})\n"
            with offline_page(browser) as page:
                lab.run(page, f"{setup}make = lambda: cl.widgets.{widget}(G)\nmake()")
                page.locator(".cn input").focus()
                step = partial(page.keyboard.press, "ArrowRight")
                ours = median(to_paint(page, "keydown", watched, step) for _ in range(11))
                build = 1000 * float(python(page, BUILD))
            with offline_page(browser) as page:
                peer = interact_redraw(lab, page, setup)
            row(
                widget,
                graph,
                *(f"{ms:.0f} ms" for ms in (build, ours, peer)),
                f"{peer / ours:.1f}×",
            )
