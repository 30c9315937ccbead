"""Graphs with communities put in on purpose."""

from collections.abc import Iterable

import networkx as nx
import numpy as np

from course_lib.graphs.options import number, random_source, whole_number

MOST_EDGES = 20_000_000  # networkx needs about 5 GB for this many


def planted_partition(
    sizes: Iterable[int], p_in: float, p_out: float, *, seed: int | None = 0
) -> tuple[nx.Graph, list[set]]:
    """A random graph with groups of the given sizes, and those groups.

    Two nodes are linked with probability `p_in` if they share a group, and `p_out` if not.
    The time taken grows with the edges, not with the pairs.

    Examples
    --------
    >>> G, groups = planted_partition([3, 2], p_in=1, p_out=0)
    >>> sorted(G.edges), groups
    ([(0, 1), (0, 2), (1, 2), (3, 4)], [{0, 1, 2}, {3, 4}])
    """
    if not isinstance(sizes, Iterable):
        raise TypeError(f"sizes must be a list of group sizes, such as [20, 30], not {sizes!r}.")
    size = np.array([whole_number("A group's size", s, least=1) for s in sizes], dtype=np.int64)
    p_in, p_out = number("p_in", p_in, most=1), number("p_out", p_out, most=1)
    n, pairs_inside = float(size.sum()), float((size * (size - 1.0) / 2).sum())
    refuse_if_too_large(n, p_in * pairs_inside + p_out * (n * (n - 1) / 2 - pairs_inside))

    rng = random_source(seed)
    node, ends = np.arange(size.sum()), np.cumsum(size)
    group_end = np.repeat(ends, size)
    G = nx.empty_graph(len(node))
    for first, stop, p in [(node + 1, group_end, p_in), (group_end, len(node), p_out)]:
        u, v = random_pairs(first, stop - first, p, rng)
        G.add_edges_from(zip(u.tolist(), v.tolist(), strict=True))
    groups = [set(range(end - s, end)) for s, end in zip(size, ends, strict=True)]
    return G, sorted(groups, key=len, reverse=True)


def random_pairs(
    first: np.ndarray, count: np.ndarray, p: float, rng: np.random.RandomState
) -> tuple[np.ndarray, np.ndarray]:
    """Link each node u, with probability p, to each of the `count[u]` nodes from `first[u]` on.

    All those pairs stand in one long row. We jump from one success to the next, since the gaps
    between successes are geometric, and never look at the failures.
    """
    ends = np.cumsum(count)
    pairs, chosen = int(count.sum()), np.array([-1.0])
    while p > 0 and chosen[-1] < pairs:
        with np.errstate(divide="ignore", over="ignore"):
            gaps = 1 + np.floor(rng.exponential(size=int(pairs * p) + 16) / -np.log1p(-p))
        chosen = np.append(chosen, chosen[-1] + np.cumsum(np.minimum(gaps, pairs + 1)))
    chosen = chosen[1:][chosen[1:] < pairs].astype(np.int64)
    u = np.searchsorted(ends, chosen, side="right")
    return u, first[u] + chosen - (ends - count)[u]


def ring_of_cliques(cliques: int, size: int) -> tuple[nx.Graph, list[set]]:
    """A ring of complete graphs, each tied to the next by one edge, and those cliques.

    Examples
    --------
    >>> G, groups = ring_of_cliques(4, 3)
    >>> G.number_of_edges(), groups[1]
    (16, {3, 4, 5})
    """
    cliques, size = whole_number("cliques", cliques, least=2), whole_number("size", size, least=2)
    refuse_if_too_large(cliques * size, cliques * (size * (size - 1) / 2 + 1))
    groups = [set(range(c * size, (c + 1) * size)) for c in range(cliques)]
    G = nx.ring_of_cliques(cliques, size)
    # For drawing: each clique is a small polygon, and their centres are evenly spaced on an oval.
    turn = np.linspace(0, 2 * np.pi, 1000)
    oval = 1.6 * np.cos(turn) + 1j * np.sin(turn)
    length = np.cumsum(np.abs(np.diff(oval, prepend=oval[0])))
    at = np.searchsorted(length, length[-1] * np.arange(cliques) / cliques)
    ahead = (oval[at + 1] - oval[at]) / np.abs(oval[at + 1] - oval[at])
    corners = 1j * np.exp(-2j * np.pi * (np.arange(size) - 0.5) / size)
    points = oval[at, None] + min(0.6, 0.27 * length[-1] / cliques) * ahead[:, None] * corners
    nx.set_node_attributes(
        G, {i: (z.real, z.imag) for i, z in enumerate(points.ravel().tolist())}, "pos"
    )
    return G, groups


def refuse_if_too_large(nodes: float, edges: float) -> None:
    if max(nodes, edges) > MOST_EDGES:
        raise ValueError(
            f"That graph would have {nodes:,.0f} nodes and about {edges:,.0f} edges, and the "
            f"limit is {MOST_EDGES:,} of each. Ask for a smaller or sparser one."
        )
