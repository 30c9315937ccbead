"""Record a student's own Louvain as it runs, and show it in the stepper."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple
from unittest.mock import patch

import networkx as nx
import numpy as np

from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import to_arrays
from course_lib.guard import TooSlow, call_with_limit
from course_lib.methods.aggregation import merge, renumber
from course_lib.methods.local_moves import Sweep
from course_lib.methods.modularity import move_gain
from course_lib.methods.trace import Level, Trace
from course_lib.widgets.base import refuse_if_too_large
from course_lib.widgets.stepper import MOST_NODES, LouvainStepper

SECONDS = 30


class Visit(NamedTuple):
    size: int  # of the graph, which shrinks from level to level
    node: Any
    label: Any


def watch(louvain: Callable, choose: Callable, G: nx.Graph) -> LouvainStepper:
    """Run your `louvain(G)`, note each call that it makes to your `choose`, and replay them.

    The functions are those of exercise set 3: `choose(G, community, node)` returns a label, each
    node starts with itself as its label, and the labels become the next level's nodes.
    """
    graph, visits = to_arrays(G), []
    refuse_if_too_large(graph, MOST_NODES)

    def noting(G: nx.Graph, community: dict, node: Any) -> Any:
        visits.append(Visit(len(G), node, choose(G, community, node)))
        return visits[-1].label

    try:
        with patch.dict(louvain.__globals__, {choose.__name__: noting}):
            call_with_limit(louvain, G.copy(), seconds=SECONDS)
    except TooSlow:
        raise ValueError(f"Your louvain was still running after {SECONDS} seconds.") from None
    if not visits:
        raise ValueError(
            f"Your louvain never called {choose.__name__}, so there is nothing to show."
        )

    passes, level, nodes, owner = [], graph, list(graph.nodes), np.arange(graph.n)
    for _, run in groupby(visits, key=lambda visit: visit.size):
        end, sweeps = _replay(level, nodes, list(run))
        passes.append(Level(level, graph.nodes, owner, np.arange(level.n), end, sweeps, 1, "level"))
        nodes, owner = [nodes[c] for c in np.unique(end)], renumber(end)[owner]
        level = merge(level, renumber(end))
    return LouvainStepper(G, trace=Trace(graph, owner, passes))


def _replay(graph: GraphArrays, nodes: list, visits: list[Visit]) -> tuple[np.ndarray, list[Sweep]]:
    index, labels = {node: i for i, node in enumerate(nodes)}, np.arange(graph.n)
    steps = []
    for size, node, label in visits:
        if size != graph.n or node not in index or label not in index:
            raise ValueError(
                "This run cannot be followed. Start phase one with each node as its own label, "
                "make every move that choose returns, and use the labels as the merged graph's "
                "nodes."
            )
        i, target = index[node], index[label]
        steps.append((i, target, move_gain(graph, labels, i, target, 1).total))
        labels[i] = target
    rounds = (steps[first : first + graph.n] for first in range(0, len(steps), graph.n))
    return labels, [Sweep(*map(np.array, zip(*each, strict=True))) for each in rounds]
