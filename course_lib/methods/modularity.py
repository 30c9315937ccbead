"""Modularity Q, and the change ΔQ when one node moves."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from course_lib.compiling import compiled
from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.nodes import Node
from course_lib.graphs.options import number
from course_lib.graphs.partitions import Communities, to_partition
from course_lib.tables import Table, decimals


def modularity(
    G: Graph, communities: Communities, *, weight: str | None = "weight", resolution: float = 1
) -> float:
    """Q: the share of the edge weight inside communities, less the share that chance expects.

    Parameters
    ----------
    G : networkx graph or symmetric sparse array
    communities : collections of nodes, or a {node: label} mapping
        Each node must appear exactly once.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    resolution : float
        γ, which multiplies the expected share. Higher values favour smaller communities.

    Examples
    --------
    >>> two_triangles = nx.barbell_graph(3, 0)
    >>> round(modularity(two_triangles, [{0, 1, 2}, {3, 4, 5}]), 4)
    0.3571
    """
    graph = to_arrays(G, weight)
    return score(graph, to_partition(graph, communities).labels, number("resolution", resolution))


def score(graph: GraphArrays, labels: np.ndarray, resolution: float) -> float:
    """Q = Σ_c [L_c / m − γ (D_c / 2m)²], where node i is in community labels[i]."""
    L, D = community_totals(graph, labels)
    observed = L / graph.m
    expected = resolution * (D / (2 * graph.m)) ** 2
    return float(np.sum(observed - expected))


def community_totals(
    graph: GraphArrays, labels: np.ndarray, count: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The inside weight L_c and total degree D_c of each community (at least `count` of them)."""
    require_edges(graph)
    u, v, w = graph.edges()
    inside = np.bincount(u, w * (labels[u] == labels[v]), graph.n) + graph.loops
    return np.bincount(labels, inside, count), np.bincount(labels, graph.degree, count)


def require_edges(graph: GraphArrays) -> None:
    if graph.m == 0:
        cause = "total weight is zero" if len(graph.neighbour) else "graph has no edges"
        raise ValueError(f"Modularity is a share of the edge weight, and the {cause}.")


def modularity_table(
    G: Graph, communities: Communities, *, weight: str | None = "weight", resolution: float = 1
) -> Table:
    """Each community's observed and expected share of the edges. The last column adds up to Q.

    Examples
    --------
    >>> modularity_table(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}])
    community  nodes  inside L  degree D  observed  expected  adds to Q
            0      3         3         7    0.4286    0.2500     0.1786
            1      3         3         7    0.4286    0.2500     0.1786
    """
    graph = to_arrays(G, weight)
    partition = to_partition(graph, communities)
    count = len(partition.names)
    L, D = community_totals(graph, partition.labels, count)
    observed, expected = L / graph.m, number("resolution", resolution) * (D / (2 * graph.m)) ** 2
    if (L % 1 == 0).all() and (D % 1 == 0).all() and graph.m < 2**50:  # counts look like counts
        L, D = L.astype(int), D.astype(int)
    sizes = np.bincount(partition.labels, minlength=count)
    columns = [column.tolist() for column in (sizes, L, D, observed, expected, observed - expected)]
    return Table(
        ["community", "nodes", "inside L", "degree D", "observed", "expected", "adds to Q"],
        zip(partition.names, *columns, strict=True),
    )


@dataclass(frozen=True)
class DeltaQ:
    """The change in Q for one move: the node leaves its community, then joins another."""

    leave: float
    join: float

    @property
    def total(self) -> float:
        return self.leave + self.join

    def __repr__(self) -> str:
        leave, join, total = (decimals(x, sign="+") for x in (self.leave, self.join, self.total))
        return f"DeltaQ(leave={leave}, join={join}, total={total})"


@compiled
def join_gain(k_in: float, k: float, D: float, m: float, resolution: float) -> float:
    """ΔQ when a lone node of degree k joins a community of total degree D.

    Its edges into the community weigh k_in, and chance expects k·D / 2m.
    """
    return (k_in - resolution * k / (2 * m) * D) / m


def delta_q(
    G: Graph,
    communities: Communities,
    node: Node,
    target: Hashable | None,
    *,
    weight: str | None = "weight",
    resolution: float = 1,
) -> DeltaQ:
    """How Q would change if `node` moved to the community `target`.

    Parameters
    ----------
    target : int, label or None
        An index into `communities` (a label, if that is a mapping). None is a new community.

    Returns
    -------
    DeltaQ
        With the two terms `.leave` and `.join`, and their sum `.total`.

    Examples
    --------
    >>> delta_q(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}], 2, 1)
    DeltaQ(leave=-0.1633, join=-0.0714, total=-0.2347)
    """
    graph = to_arrays(G, weight)
    partition = to_partition(graph, communities)
    label = -1 if target is None else partition.label(target)
    require_edges(graph)
    resolution = number("resolution", resolution)
    return move_gain(graph, partition.labels, graph.position(node), label, resolution)


def move_gain(
    graph: GraphArrays, labels: np.ndarray, i: int, target: int, resolution: float
) -> DeltaQ:
    """ΔQ for node i moving to the community labelled `target`, which may be empty."""
    edges = slice(graph.start[i], graph.start[i + 1])

    def gain(c: int) -> float:
        others = labels == c
        others[i] = False
        k_in = graph.weight[edges][others[graph.neighbour[edges]]].sum()
        D = graph.degree[others].sum()
        return float(join_gain(k_in, graph.degree[i], D, graph.m, resolution))

    return DeltaQ(leave=-gain(labels[i]), join=gain(target))
