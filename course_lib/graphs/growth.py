"""Let a network grow by triadic closure: friends of friends become friends."""

from itertools import combinations

import networkx as nx
import numpy as np

from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.generators import refuse_if_too_large
from course_lib.graphs.options import number, random_source, whole_number

TRIES = 200


def close_triads(G: Graph, ties: int, *, closure: float = 1, seed: int | None = 0) -> nx.Graph:
    """An unweighted copy of G with `ties` more edges, or fewer if no pair is left to link.

    With probability `closure`, a random person introduces two of their friends. Otherwise two
    random strangers meet. With one seed, a longer growth continues a shorter one.

    Examples
    --------
    >>> close_triads(nx.path_graph(3), 5).number_of_edges()
    3
    """
    graph, rng = to_arrays(G, weight=None), random_source(seed)
    closure, ties = number("closure", closure, most=1), whole_number("ties", ties)
    refuse_if_too_large(graph.n, len(graph.neighbour) / 2 + ties)
    H = graph.numbered()
    for _ in range(ties if graph.n else 0):
        pair = _strangers(H, rng, introduced=rng.rand() < closure)
        if pair is None:
            break
        H.add_edge(*pair)
    return nx.relabel_nodes(H, dict(enumerate(graph.nodes)))


def _strangers(H: nx.Graph, rng: np.random.RandomState, introduced: bool) -> tuple | None:
    """Two unlinked nodes. We try at random, and list them all only if that keeps failing."""
    for _ in range(TRIES):
        circle = list(H[rng.randint(len(H))]) if introduced else range(len(H))
        if circle:
            u, v = (circle[i] for i in rng.randint(len(circle), size=2))
            if u != v and not H.has_edge(u, v):
                return u, v
    circles = H.adj.values() if introduced else [H]
    left = [pair for each in circles for pair in combinations(each, 2) if not H.has_edge(*pair)]
    return left[rng.randint(len(left))] if left else None
