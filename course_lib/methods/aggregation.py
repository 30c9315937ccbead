"""Phase two of Louvain and Leiden: each community becomes one node."""

import numpy as np

from course_lib.compiling import compiled
from course_lib.graphs.arrays import INDEX, Csr, GraphArrays
from course_lib.methods.local_moves import scratch, tally


def renumber(community: np.ndarray) -> np.ndarray:
    """The same communities, labelled 0, 1, 2, ... with no gaps.

    >>> renumber(np.array([7, 2, 7])).tolist()
    [1, 0, 1]
    """
    return (np.cumsum(np.bincount(community) > 0) - 1).astype(INDEX)[community]


def merge(graph: GraphArrays, community: np.ndarray) -> GraphArrays:
    """The graph of the communities, which must be numbered with no gaps. Q does not change.

    A super-node's degree is its members' total, and the weight inside it becomes a self-loop.
    """
    degree = np.bincount(community, graph.degree)
    loops = np.bincount(community, graph.loops)
    size = len(graph.neighbour)  # the new graph cannot have more edges
    start, neighbour, weight = (
        np.zeros(len(degree) + 1, INDEX),
        np.empty(size, INDEX),
        np.empty(size),
    )
    merge_edges(graph.csr, community, Csr(start, neighbour, weight, degree, graph.m), loops)
    edges = neighbour[: start[-1]].view(np.int32), weight[: start[-1]]
    return GraphArrays(range(len(degree)), start.view(np.int32), *edges, loops, degree)


@compiled
def merge_edges(graph: Csr, community: np.ndarray, merged: Csr, loops: np.ndarray) -> None:
    """Fill in the edges of `merged`, and add the weight inside each community to `loops`."""
    first, following = chains(community, len(loops))
    k_in, near = scratch(len(loops))
    e = 0
    for c in range(len(loops)):
        found, i = 0, first[c]
        while i >= 0:
            found = tally(graph, i, community, k_in, near, found)
            i = following[i]
        for x in range(found):
            other = near[x]
            if other == c:
                loops[c] += k_in[c] / 2  # each inside edge was seen from both ends
            else:
                merged.neighbour[e], merged.weight[e] = other, k_in[other]
                e += 1
            k_in[other] = 0
        merged.start[c + 1] = e


@compiled
def chains(community: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each community's first member, and the member after each node; -1 ends a chain."""
    first, following = np.full(count, -1, np.int32), np.empty(len(community), np.int32)
    for i in range(len(community) - 1, -1, -1):
        following[i] = first[community[i]]
        first[community[i]] = i
    return first, following
