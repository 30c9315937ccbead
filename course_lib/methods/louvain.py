"""The Louvain method: move nodes while that raises Q, merge each community, and repeat."""

import numpy as np
from scipy import sparse

from course_lib.compiling import compiled
from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import number, random_source
from course_lib.graphs.partitions import to_sets
from course_lib.methods.modularity import community_totals, join_gain

TOLERANCE = 1e-10  # a gain below this share of k_i / m is round-off


def louvain(
    G: Graph, *, weight: str | None = "weight", resolution: float = 1, seed: int | None = 0
) -> list[set]:
    """Communities of high modularity, by the Louvain method.

    Examples
    --------
    >>> louvain(nx.barbell_graph(3, 0))
    [{0, 1, 2}, {3, 4, 5}]
    """
    graph = to_arrays(G, weight)
    labels = louvain_labels(graph, number("resolution", resolution), random_source(seed))
    return to_sets(graph.nodes, labels)


def louvain_labels(graph: GraphArrays, resolution: float, rng: np.random.RandomState) -> np.ndarray:
    labels = np.arange(graph.n)
    while graph.m > 0:
        community = local_moves(graph, resolution, rng)
        if community.max() + 1 == graph.n:
            break
        labels = community[labels]
        graph = aggregate(graph, community)
    return labels


def local_moves(graph: GraphArrays, resolution: float, rng: np.random.RandomState) -> np.ndarray:
    """Phase one: from singletons, move nodes until none wants to move."""
    community, D, order = np.arange(graph.n), graph.degree.copy(), rng.permutation(graph.n)
    edges = graph.start, graph.neighbour, graph.weight
    while sweep(*edges, graph.degree, graph.m, resolution, order, community, D):
        pass
    return np.unique(community, return_inverse=True)[1]


@compiled
def sweep(
    start: np.ndarray,
    neighbour: np.ndarray,
    weight: np.ndarray,
    k: np.ndarray,
    m: float,
    resolution: float,
    order: np.ndarray,
    community: np.ndarray,
    D: np.ndarray,
) -> int:
    k_in, moves = np.zeros(len(k)), 0
    for i in order:
        for e in range(start[i], start[i + 1]):
            k_in[community[neighbour[e]]] += weight[e]
        best = home = community[i]
        D[home] -= k[i]
        best_gain = join_gain(k_in[home], k[i], D[home], m, resolution)
        for e in range(start[i], start[i + 1]):
            c = community[neighbour[e]]
            gain = join_gain(k_in[c], k[i], D[c], m, resolution)
            if gain > best_gain + TOLERANCE * (1 + resolution) * k[i] / m:
                best, best_gain = c, gain
        for e in range(start[i], start[i + 1]):
            k_in[community[neighbour[e]]] = 0
        community[i] = best
        D[best] += k[i]
        moves += best != home
    return moves


def aggregate(graph: GraphArrays, community: np.ndarray) -> GraphArrays:
    """Phase two: each community becomes one node, and its inside weight a self-loop."""
    member = sparse.csr_array((np.ones(graph.n), (np.arange(graph.n), community)))
    merged = (member.T @ graph.matrix @ member).tocsr()
    merged.setdiag(0)
    merged.eliminate_zeros()
    merged.sort_indices()
    loops = community_totals(graph, community)[0]
    start, neighbour = merged.indptr.astype(np.int32), merged.indices.astype(np.int32)
    return GraphArrays(range(len(loops)), start, neighbour, merged.data, loops)
