"""The ΔQ board in JupyterLab against an `interact` + `nx.draw` redraw."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.paint import interact_redraw, to_paint
from tests.benchmarks.timing import header, row
from tests.browser.lab import centre, chromium, node, offline_page, running_lab

GRAPHS = {
    34: "cl.load('karate'), cl.truth('karate')",
    500: "cl.planted_partition([100] * 5, 0.08, 0.005)",
    1000: "cl.planted_partition([50] * 20, 0.2, 0.002)",
}


def main():
    header("Nodes", "Pick up", "Aim", "Drop", "`interact`", "Slowest action is faster by")
    with TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab, chromium() as browser:
        for n, graph in GRAPHS.items():
            setup = f"import course_lib as cl\nG, groups = {graph}\n"
            with offline_page(browser) as page:
                lab.run(page, setup + "cl.widgets.DeltaQBoard(G, groups)")
                times = [one_drag(page, source, n - 1) for source in [*range(9), *range(10, 14)]]
            with offline_page(browser) as page:
                peer = interact_redraw(lab, page, setup)
            ours = [median(column) for column in zip(*times, strict=True)]
            row(n, *(f"{ms:.0f} ms" for ms in [*ours, peer]), f"{peer / max(ours):.1f}×")


def one_drag(page, source, target):
    page.mouse.move(*centre(node(page, source)))
    aim = partial(page.mouse.move, *centre(node(page, target)))
    steps = {"pointerdown": page.mouse.down, "pointermove": aim, "pointerup": page.mouse.up}
    return [to_paint(page, event, ".cn-status", action) for event, action in steps.items()]
