"""The Leiden method: Louvain, with each community broken into connected pieces before merging."""

import numpy as np

from course_lib.compiling import compiled
from course_lib.graphs.arrays import INDEX, Csr, GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import number, random_source, whole_number
from course_lib.graphs.partitions import to_sets
from course_lib.methods.aggregation import merge, renumber
from course_lib.methods.local_moves import (
    best_community,
    move_nodes,
    scratch,
    tally,
    visiting_order,
)


def leiden(
    G: Graph,
    *,
    weight: str | None = "weight",
    resolution: float = 1,
    seed: int | None = 0,
    iterations: int = 2,
) -> list[set]:
    """Communities of high modularity, each of them connected, by the Leiden method.

    Our refinement is greedy, where Traag, Waltman and van Eck's is random and has a further test
    on each piece. It guarantees connected communities, but not their stronger properties.

    Parameters
    ----------
    weight, resolution, seed
        As for `louvain`.
    iterations : int
        How many times to run the method, each from the last one's result. Q never falls.

    Examples
    --------
    >>> leiden(nx.barbell_graph(3, 0))
    [{0, 1, 2}, {3, 4, 5}]
    """
    graph, resolution = to_arrays(G, weight), number("resolution", resolution)
    labels, rng = np.arange(graph.n), random_source(seed)
    for _ in range(whole_number("iterations", iterations, least=1)):
        labels = leiden_labels(graph, labels, resolution, rng)
    return to_sets(graph.nodes, labels)


def leiden_labels(
    graph: GraphArrays, community: np.ndarray, resolution: float, rng: np.random.RandomState
) -> np.ndarray:
    """One iteration. Every super-node is connected, and in the end they are the communities."""
    labels = np.arange(graph.n)
    while graph.m > 0:
        order = visiting_order(graph.n, rng)
        community = renumber(move_nodes(graph, community, resolution, order))
        piece = renumber(refine(graph.csr, community, resolution, order))
        if piece.max() + 1 == graph.n:  # no two nodes of a community gain from being together
            break
        labels, graph = piece[labels], merge(graph, piece)
        # Each piece starts the next level in the community that it came from.
        origin = np.empty(graph.n, dtype=INDEX)
        origin[piece] = community
        community = origin
    return labels


@compiled
def refine(graph: Csr, community: np.ndarray, resolution: float, order: np.ndarray) -> np.ndarray:
    """Regrow each community from single nodes, which join only pieces that they have an edge to."""
    piece, D = np.arange(len(order), dtype=INDEX), graph.degree.copy()
    alone = np.ones(len(order), dtype=np.bool_)
    k_in, near = scratch(len(order))
    for i in order:
        if alone[i]:  # a node never leaves a piece, so it cannot cut one in two
            found = tally(graph, i, piece, k_in, near, 0)
            for x in range(found):  # a piece is named after its first node
                k_in[near[x]] *= community[near[x]] == community[i]
            k = graph.degree[i]
            D[i] = 0
            best, _ = best_community(i, near, found, k_in, k, D, graph.m, resolution)
            D[best] += k
            piece[i], alone[best] = best, best == i
    return piece
