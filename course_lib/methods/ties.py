"""How deeply a tie is embedded: overlap, local bridges and strong triadic closure."""

import math
from itertools import combinations

import numpy as np

from course_lib.compiling import compiled
from course_lib.graphs.arrays import INDEX, Csr
from course_lib.graphs.checking import Graph, to_arrays, to_ties
from course_lib.graphs.options import number
from course_lib.progress_bar import progress_bar

BATCH = 20_000  # nodes for one call of compiled code, which cannot be interrupted
MOST_TRIADS = 5_000_000


def edge_overlap(G: Graph) -> dict[tuple, float]:
    """For each edge, the share of its ends' other neighbours that they have in common.

    An edge whose ends have no other neighbours gets 0. Weights and self-loops are ignored.

    Examples
    --------
    >>> edge_overlap(nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)]))
    {(0, 1): 1.0, (0, 2): 0.5, (1, 2): 0.5, (2, 3): 0.0}
    """
    ties = to_ties(G)
    return dict(zip(ties.pairs(), overlaps(ties.u, ties.v).tolist(), strict=True))


def overlaps(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """The overlap of each edge (u[e], v[e]), given all the edges of a graph."""
    k = np.bincount(np.concatenate([u, v]))
    shared = common_neighbours(u, v, k)
    either = (k[u] - 1) + (k[v] - 1) - shared
    return shared / np.maximum(either, 1)


def common_neighbours(u: np.ndarray, v: np.ndarray, k: np.ndarray) -> np.ndarray:
    """The number of triangles that each edge is in, where k holds the degrees.

    Each edge points from its lower-degree end to its higher. Then even a hub has few edges
    leading out, and each triangle is found once, from its lowest corner.
    """
    start, head, edge = _point_upwards(u.astype(INDEX), v.astype(INDEX), k)
    triangles = np.zeros(len(u) + 1, dtype=np.int32)
    for first in progress_bar(range(0, len(k), BATCH), "Counting triangles"):
        _count_triangles(start, head, first, min(first + BATCH, len(k)), triangles)
    return triangles[edge]


@compiled
def _point_upwards(u: np.ndarray, v: np.ndarray, k: np.ndarray) -> tuple[np.ndarray, ...]:
    """The upward edges in CSR form, and the position there of each of the given edges."""
    tail = np.empty(len(u), dtype=INDEX)
    start = np.zeros(len(k) + 2, dtype=INDEX)
    for e in range(len(u)):
        tail[e] = u[e] if (k[u[e]], u[e]) < (k[v[e]], v[e]) else v[e]
        start[tail[e] + 2] += 1
    for i in range(len(k)):
        start[i + 2] += start[i + 1]
    head, edge = np.empty(len(u), dtype=INDEX), np.empty(len(u), dtype=INDEX)
    for e in range(len(u)):
        edge[e] = start[tail[e] + 1]  # the next free place in that node's row
        start[tail[e] + 1] += 1
        head[edge[e]] = v[e] if tail[e] == u[e] else u[e]
    return start, head, edge


@compiled
def _count_triangles(
    start: np.ndarray, head: np.ndarray, first: int, last: int, triangles: np.ndarray
) -> None:
    edge_to = np.full(len(start), -1, dtype=np.int32)  # from the corner a, if there is one
    for a in range(first, last):
        for ab in range(start[a], start[a + 1]):
            edge_to[head[ab]] = ab
        for ab in range(start[a], start[a + 1]):
            b = head[ab]
            for bc in range(start[b], start[b + 1]):
                ac = edge_to[head[bc]]
                if ac >= 0:
                    triangles[ab] += 1
                    triangles[bc] += 1
                    triangles[ac] += 1
        for ab in range(start[a], start[a + 1]):
            edge_to[head[ab]] = -1


def local_bridges(G: Graph) -> dict[tuple, float]:
    """The edges whose ends have no neighbour in common, each with its span.

    The span is the number of hops between the ends without that edge: `inf` for a true bridge.

    Examples
    --------
    >>> local_bridges(nx.Graph([(0, 1), (1, 2), (2, 3), (3, 0), (3, 4)]))
    {(0, 1): 3, (0, 3): 3, (1, 2): 3, (2, 3): 3, (3, 4): inf}
    """
    ties, graph = to_ties(G), to_arrays(G, weight=None)
    pairs = list(ties.pairs(overlaps(ties.u, ties.v) == 0))
    side, queues = np.zeros(graph.n, dtype=np.int8), np.empty((2, graph.n), dtype=INDEX)
    csr, index = graph.csr, graph.index
    return {
        (u, v): _span(csr, index[u], index[v], side, queues) or math.inf
        for u, v in progress_bar(pairs, "Measuring spans", total=len(pairs))
    }


@compiled
def _span(graph: Csr, u: int, v: int, side: np.ndarray, queues: np.ndarray) -> int:
    """Search outwards from both ends until the searches meet; 0 if they never do."""
    queues[0, 0], queues[1, 0], side[u], side[v] = u, v, 1, 2
    done, reached, hops, met = [0, 0], [1, 1], 0, False
    while not met and done[0] < reached[0] and done[1] < reached[1]:
        s = 0 if reached[0] <= reached[1] else 1  # the smaller search takes one more step
        frontier, done[s] = queues[s, done[s] : reached[s]], reached[s]
        hops += 1
        for i in frontier:
            for j in graph.neighbour[graph.start[i] : graph.start[i + 1]]:
                if side[j] == 0:
                    queues[s, reached[s]], side[j] = j, s + 1
                    reached[s] += 1
                elif side[j] != s + 1 and (min(i, j), max(i, j)) != (min(u, v), max(u, v)):
                    met = True
            if met:
                break
    for s in range(2):
        for i in queues[s, : reached[s]]:
            side[i] = 0
    return hops if met else 0


def closure_violations(G: Graph, strong: float, *, weight: str | None = "weight") -> list[tuple]:
    """Each (node, u, v) in which node has strong ties to u and v, and they have no tie at all.

    A tie is strong if it weighs at least `strong`.

    Examples
    --------
    >>> G = nx.Graph([("me", "x", {"weight": 5}), ("me", "y", {"weight": 4}), ("me", "z")])
    >>> closure_violations(G, strong=3)
    [('me', 'x', 'y')]
    """
    graph, strong = to_arrays(G, weight), number("strong", strong)
    rows = [slice(*graph.start[i : i + 2]) for i in range(graph.n)]
    close = [graph.neighbour[row][graph.weight[row] >= strong].tolist() for row in rows]
    if (triads := sum(math.comb(len(friends), 2) for friends in close)) > MOST_TRIADS:
        raise ValueError(
            f"There are {triads:,} pairs of strong ties to look at, and the limit is "
            f"{MOST_TRIADS:,}. Raise `strong`, or use a subgraph."
        )
    nodes, known = graph.nodes, [set(graph.neighbour[row].tolist()) for row in rows]
    return [
        (nodes[i], nodes[u], nodes[v])
        for i, friends in enumerate(close)
        for u, v in combinations(friends, 2)
        if v not in known[u]
    ]
