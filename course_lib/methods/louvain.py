"""The Louvain method: move nodes while that raises Q, merge each community, and repeat."""

from collections.abc import Callable

import networkx as nx
import numpy as np

from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import number, random_source
from course_lib.graphs.partitions import Communities, to_partition, to_sets
from course_lib.methods.aggregation import merge, renumber
from course_lib.methods.connectedness import split_disconnected
from course_lib.methods.local_moves import move_nodes, visiting_order
from course_lib.methods.modularity import score


def louvain(
    G: Graph,
    *,
    weight: str | None = "weight",
    resolution: float = 1,
    seed: int | None = 0,
    polish: bool = True,
) -> list[set]:
    """Communities of high modularity, by the Louvain method.

    Parameters
    ----------
    G : networkx graph or symmetric sparse array
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    resolution : float
        γ. Higher values give smaller communities.
    seed : int or None
        Fixes the order in which nodes are visited.
    polish : bool
        End with two steps that can only raise Q: run phase one once more on the original nodes,
        and cut any community that is not connected. False gives the method as it was published,
        which now and then returns such a community.

    Examples
    --------
    >>> louvain(nx.barbell_graph(3, 0))
    [{0, 1, 2}, {3, 4, 5}]
    """
    graph, resolution = to_arrays(G, weight), number("resolution", resolution)
    return to_sets(graph.nodes, louvain_labels(graph, resolution, random_source(seed), polish))


def louvain_labels(
    graph: GraphArrays,
    resolution: float,
    rng: np.random.RandomState,
    polish: bool = True,
    phase_one: Callable[..., np.ndarray] = move_nodes,
) -> np.ndarray:
    """Each node's community. `louvain_trace` passes a `phase_one` that takes notes."""
    level, labels = graph, np.arange(graph.n)
    while graph.m > 0:
        alone = np.arange(level.n)
        community = renumber(phase_one(level, alone, resolution, visiting_order(level.n, rng)))
        if community.max() + 1 == level.n:  # nothing moved
            break
        labels = community[labels]
        level = merge(level, community)  # phase two
    if polish and level is not graph:
        labels = phase_one(graph, labels, resolution, visiting_order(graph.n, rng))
        labels = split_disconnected(graph.csr, labels)
    return labels


def best_of(runs: int, graph: GraphArrays, resolution: float, seed: int | None = 0) -> np.ndarray:
    """The labels from whichever of several runs has the highest Q."""
    rng = random_source(seed)
    found = (louvain_labels(graph, resolution, rng) for _ in range(runs))
    return max(found, key=lambda labels: round(score(graph, labels, resolution), 12))


def local_moves(
    G: Graph,
    communities: Communities | None = None,
    *,
    weight: str | None = "weight",
    resolution: float = 1,
    seed: int | None = 0,
) -> list[set]:
    """Louvain's phase one alone, starting from `communities` or with every node by itself.

    Each node moves to the neighbouring community of largest positive ΔQ. It is visited again
    whenever a neighbour moves to a community other than its own.

    Examples
    --------
    >>> local_moves(nx.barbell_graph(3, 0), [{0, 1}, {2, 3, 4, 5}])
    [{0, 1, 2}, {3, 4, 5}]
    """
    graph, resolution = to_arrays(G, weight), number("resolution", resolution)
    labels = np.arange(graph.n) if communities is None else to_partition(graph, communities).labels
    order = visiting_order(graph.n, random_source(seed))
    if graph.m > 0:
        labels = move_nodes(graph, renumber(labels), resolution, order)
    return to_sets(graph.nodes, labels)


def aggregate(G: Graph, communities: Communities, *, weight: str | None = "weight") -> nx.Graph:
    """Louvain's phase two alone: a graph with one node for each community.

    Nodes are the communities' indices (or labels), and each has its "members". An edge weighs
    as much as all those between two communities, and a self-loop as all those inside one.

    Examples
    --------
    >>> list(aggregate(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]).edges(data="weight"))
    [(0, 0, 3.0), (0, 1, 1.0), (1, 1, 3.0)]
    """
    graph = to_arrays(G, weight)
    partition = to_partition(graph, communities)
    H = nx.Graph()
    H.add_nodes_from((name, {"members": set()}) for name in partition.names)
    for node, c in zip(graph.nodes, partition.labels.tolist(), strict=True):
        H.nodes[partition.names[c]]["members"].add(node)
    names = [name for name, members in H.nodes(data="members") if members]
    merged = merge(graph, renumber(partition.labels))
    loops = [(c, c, inside) for c, inside in enumerate(merged.loops.tolist()) if inside]
    edges = zip(*(column.tolist() for column in merged.edges()), strict=True)
    H.add_weighted_edges_from((names[a], names[b], w) for a, b, w in sorted([*loops, *edges]))
    return H
