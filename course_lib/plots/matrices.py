"""A graph seen as its adjacency matrix."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import random_source
from course_lib.graphs.partitions import Communities, to_partition
from course_lib.methods.modularity import require_edges
from course_lib.plots import palette
from course_lib.plots.figure import Figure, styled

MOST_CELLS_A_SIDE = 200


@styled
def sorted_matrix(G: Graph, communities: Communities, *, noun: str = "node") -> Figure:
    """The adjacency matrix twice: with nodes in random order, and sorted by community."""
    graph = to_arrays(G, weight=None)
    labels = to_partition(graph, communities).labels
    shuffled = random_source(0).permutation(graph.n)
    orders = {
        "In random order": shuffled,
        "Sorted by group": shuffled[np.argsort(labels[shuffled], kind="stable")],
    }
    figure = Figure("the adjacency matrix in random order, and sorted by group", 9.5, 4.9)
    for ax, (title, order) in zip(figure.subplots(1, 2), orders.items(), strict=True):
        rows, columns = graph.matrix[order][:, order].nonzero()
        dot = max(240 / max(graph.n, 1), 0.7)
        ax.scatter(columns, rows, s=dot**2, marker="s", color=palette.INK, linewidths=0)
        limits = (-0.5, graph.n - 0.5)
        ax.set(title=title, xlabel=noun, ylabel=noun, xlim=limits, ylim=limits[::-1], aspect=1)
        ax.spines[:].set_visible(True)
    _outline_blocks(ax, labels, palette.RED)
    return figure


@styled
def modularity_matrices(G: Graph, communities: Communities) -> Figure:
    """Observed edges, expected edges and their difference, with the communities outlined."""
    graph = to_arrays(G)
    require_edges(graph)
    if graph.n > MOST_CELLS_A_SIDE:
        raise ValueError(f"This figure takes up to {MOST_CELLS_A_SIDE} nodes; use sorted_matrix.")
    labels = to_partition(graph, communities).labels
    order = np.argsort(labels, kind="stable")
    observed = graph.matrix.toarray() + np.diag(2 * graph.loops)
    expected = np.outer(graph.degree, graph.degree / (2 * graph.m))
    panels = {"Observed": observed, "Expected": expected, "Difference": observed - expected}
    figure = Figure("observed edges, expected edges, and their difference", 10.5, 3.9)
    top = 1.5 * observed.max()
    for ax, (title, matrix) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        _cells(ax, graph, matrix[np.ix_(order, order)], order, top)
        ax.set_title(title)
        _outline_blocks(ax, labels, "black")
    return figure


def _cells(ax: Axes, graph: GraphArrays, matrix: np.ndarray, order: np.ndarray, top: float) -> None:
    ax.imshow(matrix, cmap="RdBu", vmin=-top, vmax=top)
    ax.set(xlabel="node j", ylabel="node i", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    if graph.n <= 8:
        names = [str(graph.nodes[i]) for i in order]
        ax.set_xticks(range(graph.n), names)
        ax.set_yticks(range(graph.n), names)
        for (i, j), value in np.ndenumerate(matrix):
            text = f"{value:.0f}" if (matrix % 1 == 0).all() else f"{value:.2f}".replace("0.", ".")
            ink = "white" if abs(value) > 0.6 * top else "black"
            ax.text(j, i, text.replace("-", "−"), ha="center", va="center", size=11.5, color=ink)


def _outline_blocks(ax: Axes, labels: np.ndarray, colour: str) -> None:
    for a, b in pairwise(np.cumsum([0, *np.bincount(labels)]) - 0.5):
        ax.plot([a, b, b, a, a], [a, a, b, b, a], color=colour, lw=2, clip_on=False)
