"""The picture in a verdict: the failing input, with the student's value beside the right one."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from course_lib.graphs.checking import to_arrays
from course_lib.graphs.partitions import to_partition
from course_lib.plots import palette
from course_lib.plots.figure import Figure, styled
from course_lib.plots.network import MARKERS, draw
from course_lib.practice.exercise import Case, Exercise
from course_lib.practice.shapes import NUMBER, written

SIDES = ["Yours", "Right"]


@styled
def failing_input(exercise: Exercise, case: Case, values: Sequence[Any]) -> Figure:
    """`values` are the student's and the right one; there are none if the function failed."""
    inputs = case.inputs
    marked = [inputs[name] for name in ("node", "u", "v") if name in inputs]
    given: dict = {"communities": inputs.get("communities"), "highlight": marked}
    figure = Figure("the input on which your answer went wrong", 9, 3.7)
    if not values:
        draw(inputs["G"], **given, title="The input", ax=figure.subplots(1, 2)[0])
        figure.axes[1].set_axis_off()
    elif exercise.shape is NUMBER:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        draw(inputs["G"], **given, title="The input", ax=left)
        _bars(right, values)
    else:
        for ax, side, value in zip(figure.subplots(1, 2), SIDES, values, strict=True):
            options = given | (
                exercise.picture(value, *inputs.values()) if exercise.picture else {}
            )
            options["highlight"] = [node for node in options["highlight"] if node in inputs["G"]]
            text = written(value)
            draw(inputs["G"], **options, title=f"{side}: {text}" if len(text) < 34 else side, ax=ax)
    if "communities" in inputs:
        _legend(figure, inputs)
    return figure


def _bars(ax: Axes, values: Sequence[float]) -> None:
    bars = ax.bar(SIDES, values, 0.6, color=[palette.RED, palette.BLUE], hatch=["//", ""])
    ax.bar_label(bars, [f"{value:.4g}" for value in values], padding=3)
    ax.axhline(0, color=palette.INK, lw=1)
    ax.use_sticky_edges = False
    ax.margins(y=0.2)
    ax.set(ylabel="value")


def _legend(figure: Figure, inputs: dict) -> None:
    graph = to_arrays(inputs["G"])
    styles = palette.styles(graph, to_partition(graph, inputs["communities"]).labels)
    keys = [
        Line2D([], [], ls="", ms=11, marker=MARKERS[palette.sides(s)][0], color=palette.colour(s))
        for _, s in sorted(styles.items())
    ]
    names = [f"communities[{c}]" for c in sorted(styles)]
    figure.legend(keys, names, loc="outside lower left", ncols=4, fontsize=11, handletextpad=0)
