"""RolX: group the nodes that look alike, wherever in the network they are."""

import numpy as np

from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import random_source, whole_number
from course_lib.graphs.partitions import to_sets
from course_lib.methods.ties import common_neighbours
from course_lib.progress_bar import progress_bar

ROUNDS, STARTS, STEPS = 2, 4, 150
MOST_ROLES = 21  # the number of features


def roles(G: Graph, k: int, *, seed: int | None = 0) -> list[set]:
    """Up to k structural roles, after Henderson and others (2012). Weights are ignored.

    Each node is described by its degree, its ego network's edges, and its neighbours' values of
    those. The table is factorised into k typical profiles, and each node gets its strongest.

    Examples
    --------
    >>> two_stars = nx.disjoint_union(nx.star_graph(3), nx.star_graph(3))
    >>> roles(two_stars, 2)
    [{1, 2, 3, 5, 6, 7}, {0, 4}]
    """
    if whole_number("k", k, least=1) > MOST_ROLES:
        raise ValueError(f"k can be at most {MOST_ROLES}, the number of features of a node.")
    graph, rng = to_arrays(G, weight=None), random_source(seed)
    if len(graph.neighbour) == 0:
        return to_sets(graph.nodes, np.zeros(graph.n, dtype=int))
    X = features(graph)
    fits = (
        factorise(X, k, rng) for _ in progress_bar(range(STARTS), "Finding roles", total=STARTS)
    )
    W, H = min(fits, key=lambda fit: round(np.linalg.norm(X - fit[0] @ fit[1]), 9))
    return to_sets(graph.nodes, (W * np.linalg.norm(H, axis=1)).round(9).argmax(axis=1))


def features(graph: GraphArrays) -> np.ndarray:
    """A row for each node, with each column scaled to a maximum of 1 and near-copies dropped."""
    A, degree = graph.matrix.copy(), np.diff(graph.start)
    A.data[:] = 1
    u, v, _ = graph.edges()
    shared = common_neighbours(u, v, degree)
    inside = degree + np.bincount(np.r_[u, v], np.r_[shared, shared], graph.n) / 2
    columns = [np.column_stack([degree, inside, degree + A @ degree - 2 * inside])]
    for _ in range(ROUNDS):
        sums = A @ columns[-1]
        columns.append(np.hstack([sums, sums / np.maximum(degree, 1)[:, None]]))
    X = np.hstack(columns)
    X /= np.maximum(X.max(axis=0), 1e-12)
    kept: list[int] = []
    for c in range(X.shape[1]):
        if all(np.abs(X[:, c] - X[:, other]).max() > 0.05 for other in kept):
            kept.append(c)
    return X[:, kept]


def factorise(X: np.ndarray, k: int, rng: np.random.RandomState) -> tuple[np.ndarray, np.ndarray]:
    """Non-negative W and H with W @ H near X, improving one of the k parts at a time."""
    H = rng.rand(k, X.shape[1])
    W = np.asfortranarray(X @ H.T / H.sum())  # equal rows start equal, and so stay equal
    for _ in range(STEPS):
        for part, wanted, other in [(W, X, H), (H.T, X.T, W.T)]:
            pull, gram = wanted @ other.T, other @ other.T
            for r in range(k):
                step = (pull[:, r] - part @ gram[:, r]) / (gram[r, r] + 1e-12)
                part[:, r] = np.maximum(part[:, r] + step, 0)
    return W, H
