"""Cut a community that has fallen into pieces. No inside edge is lost, so Q cannot fall."""

import numpy as np

from course_lib.compiling import compiled
from course_lib.graphs.arrays import INDEX, Csr


@compiled
def split_disconnected(graph: Csr, community: np.ndarray) -> np.ndarray:
    """A community's first piece keeps its label, and any other piece gets a new one."""
    root = np.arange(len(community), dtype=INDEX)
    for i in range(len(community)):
        for e in range(graph.start[i], graph.start[i + 1]):
            j = graph.neighbour[e]
            if j > i:  # neighbours are in order, and each edge is needed once
                break
            if (community[j] == community[i]) & (root[j] != root[i]):
                unite(root, i, j)
    piece, fresh = community.copy(), len(community)
    taken = np.zeros(len(community), dtype=np.bool_)
    for i in range(len(community)):
        if root[i] != i:
            piece[i] = piece[root[i]]  # an earlier node of the same piece
        elif taken[community[i]]:
            piece[i], fresh = fresh, fresh + 1
        taken[community[i]] = True
    return piece


@compiled
def unite(root: np.ndarray, i: int, j: int) -> None:
    """Join the sets of i and j. Following `root` from any node leads to its set's first node."""
    a, b = find(root, i), find(root, j)
    root[max(a, b)] = min(a, b)


@compiled
def find(root: np.ndarray, i: int) -> int:
    node = root[i]
    while root[node] != node:
        root[node] = root[root[node]]  # halve the way, for next time
        node = root[node]
    root[i] = node
    return node
