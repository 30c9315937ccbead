"""The usual ways to get Q and ΔQ wrong, each with what to say about it."""

from collections.abc import Callable
from types import SimpleNamespace

import networkx as nx
import numpy as np

from course_lib.graphs.nodes import Node
from course_lib.methods.modularity import delta_q, modularity
from course_lib.practice.inputs import without_weights

Mistakes = dict[Callable, str]

WEIGHTS = (
    "That is the value with every weight taken as 1. Degrees, edges and m are all sums of weights: "
    'see `G.degree(node, weight="weight")` and `G.size(weight="weight")`.'
)
M_COUNTS_EDGES = (
    "That is what you get if m is the number of edges while the rest uses weights. "
    'Here m is their total weight, `G.size(weight="weight")`.'
)
DEGREES_COUNT_EDGES = (
    "That is what you get if the degrees count edges while the rest uses weights. "
    '`G.degree[node]` ignores weights; `G.degree(node, weight="weight")` adds them up.'
)


def pair_formula(formula: Callable) -> Callable:
    """expected_edges(G, u, v), given a formula in the two degrees and m."""
    return lambda G, u, v: formula(G.degree(u, "weight"), G.degree(v, "weight"), G.size("weight"))


expected_edges = pair_formula(lambda a, b, m: a * b / (2 * m))

EXPECTED_EDGES: Mistakes = {
    pair_formula(lambda a, b, m: a * b / m): (
        "That is twice the right value. How many stubs do m edges have?"
    ),
    pair_formula(lambda a, b, m: a * b / 2 * m): (
        "Python reads `/ 2 * m` as dividing by 2 and then multiplying by m. Write `/ (2 * m)`."
    ),
    pair_formula(lambda a, b, m: a * b / (2 * m - 1)): (
        "You divide by 2m − 1. That is exact for stub matching, but modularity uses the simpler "
        "2m, and so does this exercise."
    ),
    pair_formula(lambda a, b, m: a * b / (2 * m) ** 2): (
        "That is the chance for one single edge to run from u to v. You have divided by 2m twice."
    ),
    pair_formula(lambda a, b, m: min(1, a * b / (2 * m))): (
        "You cap the value at 1, but it is an expected number of edges, not a probability."
    ),
    without_weights(expected_edges): WEIGHTS,
    lambda G, u, v: expected_edges(G, u, v) * G.size("weight") / G.size(): M_COUNTS_EDGES,
    lambda G, u, v: G.degree[u] * G.degree[v] / (2 * G.size("weight")): DEGREES_COUNT_EDGES,
}


def q_formula(formula: Callable) -> Callable:
    """modularity(G, communities), given a formula for the communities' terms."""

    def version(G: nx.Graph, communities: list[set]) -> float:
        def each(value: Callable) -> np.ndarray:
            return np.array([value(c) for c in communities], dtype=float)

        terms = SimpleNamespace(
            m=G.size("weight"),
            L=each(lambda c: G.subgraph(c).size("weight")),
            D=each(lambda c: nx.volume(G, c, "weight")),
            squares=each(lambda c: sum(G.degree(i, "weight") ** 2 for i in c)),
            edges=G.size(),
            edges_inside=each(lambda c: G.subgraph(c).size()),
            edge_ends=each(lambda c: nx.volume(G, c)),
            linked=each(lambda c: sum(expected_edges(G, *edge) for edge in G.subgraph(c).edges)),
        )
        terms.observed, terms.expected = terms.L / terms.m, (terms.D / (2 * terms.m)) ** 2
        return float(np.sum(formula(terms)))

    return version


MODULARITY: Mistakes = {
    q_formula(lambda t: t.observed): (
        "That is the observed share alone. What would chance put inside these communities?"
    ),
    q_formula(lambda t: 2 * t.observed - t.expected): (
        "Your observed share is twice too large. Is each inside edge counted from both ends?"
    ),
    q_formula(lambda t: t.observed / 2 - t.expected): (
        "Your observed share is halved. Edges counted once are divided by m, not 2m."
    ),
    q_formula(lambda t: t.observed - 4 * t.expected): (
        "Your expected share is (D / m)². But the graph has 2m stubs, not m."
    ),
    q_formula(lambda t: t.observed - t.D / (2 * t.m)): (
        "Your expected share is D / 2m, the chance that one end of an edge lands in the community. "
        "Both ends must."
    ),
    q_formula(lambda t: t.observed - (t.D / 2 * t.m) ** 2): (
        "Python reads `D / 2 * m` as dividing by 2 and then multiplying by m. Write `D / (2 * m)`."
    ),
    q_formula(lambda t: t.observed - t.observed**2): (
        "Your degrees count only the edges inside the community. D adds up the members' degrees "
        "in the whole graph, including edges that lead out."
    ),
    q_formula(lambda t: t.observed - t.expected + t.squares / (2 * t.m) ** 2): (
        "You leave out the pairs with i = j. They have no edge, but they do have an expected value."
    ),
    q_formula(lambda t: (t.observed - t.expected + t.squares / (2 * t.m) ** 2) / 2): (
        "You take each pair of different nodes once. The sum is over ordered pairs: (i, j), "
        "(j, i), and also (i, i)."
    ),
    q_formula(lambda t: t.observed - t.linked / t.m): (
        "You subtract the expected value only for pairs that are linked. Unlinked pairs in a "
        "community count too: they are what makes a large community costly."
    ),
    q_formula(lambda t: 2 * t.m * (t.observed - t.expected)): (
        "That is the sum over the pairs. It still has to be divided by 2m."
    ),
    q_formula(lambda t: 2 * (t.observed - t.expected)): (
        "That is twice Q. Ordered pairs meet each edge twice, so their sum is divided by 2m."
    ),
    q_formula(lambda t: (t.observed - t.expected)[0]): (
        "That is the first community's term alone. Q adds up a term for every community. "
        "In code, look for a `return` inside the loop."
    ),
    q_formula(lambda t: (t.observed - t.expected)[-1]): (
        "That is the last community's term alone. Q adds up a term for every community. "
        "In code, look for `=` in place of `+=`."
    ),
    without_weights(modularity): WEIGHTS,
    q_formula(lambda t: t.L / t.edges - (t.D / (2 * t.edges)) ** 2): M_COUNTS_EDGES,
    q_formula(lambda t: t.observed - (t.edge_ends / (2 * t.m)) ** 2): DEGREES_COUNT_EDGES,
    q_formula(lambda t: t.edges_inside / t.m - t.expected): (
        "You count the edges inside a community, while the rest uses weights. Add up their weights."
    ),
}


def move_formula(formula: Callable, stays: bool = True) -> Callable:
    """delta_q(...), given a formula in the terms for the old community a and the new one b."""

    def version(G: nx.Graph, communities: list[set], node: Node, target: int) -> float:
        if stays and node in communities[target]:
            return 0
        a, b = next(c for c in communities if node in c) - {node}, communities[target]
        m, k = G.size("weight"), G.degree(node, "weight")
        k_a, k_b = (nx.cut_size(G, {node}, c - {node}, "weight") for c in (a, b))
        D_a, D_b = (nx.volume(G, c, "weight") for c in (a, b))
        terms = SimpleNamespace(m=m, k=k, edges=k_b - k_a, degrees=k * (D_b - D_a), count=G.size())
        terms.leave = -(k_a / m - k * D_a / (2 * m**2))
        terms.join = k_b / m - k * D_b / (2 * m**2)
        terms.links = len(b.intersection(G[node])) - len(a.intersection(G[node]))
        return formula(terms)

    return version


def true_delta_q(G: nx.Graph, communities: list[set], node: Node, target: int) -> float:
    return delta_q(G, communities, node, target).total


join_only = move_formula(lambda t: t.join)
edges_only = move_formula(lambda t: t.edges / t.m)

DELTA_Q: Mistakes = {
    join_only: (
        "That is exactly the gain from joining. What changes in the node's old community"
        " when it leaves?"
    ),
    move_formula(lambda t: t.leave): (
        "That is the change from leaving, which leaves the node alone. It still has to join."
    ),
    move_formula(lambda t: t.leave + t.join + t.k**2 / (2 * t.m**2)): (
        "You count the node's own degree in its old community's total. D′ is the total degree of "
        "the other members."
    ),
    move_formula(lambda t: t.leave + t.join - t.k**2 / (2 * t.m**2)): (
        "You count the node's own degree in its new community's total. D′ is the total degree of "
        "the members before it arrives."
    ),
    move_formula(lambda t: t.join - t.leave): (
        "Your leave term has the wrong sign. Leaving gives back the gain from joining the old "
        "community, so that gain is subtracted."
    ),
    move_formula(lambda t: -t.leave - t.join): (
        "The size is right, but the sign is not. ΔQ is Q after the move, less Q before it."
    ),
    edges_only: ("That is the change in the observed share alone. The expected share changes too."),
    move_formula(lambda t: t.edges / t.m - t.degrees / (2 * t.m) ** 2): (
        "Your expected part is divided by (2m)². It should be 2m², which is `2 * m**2`."
    ),
    move_formula(lambda t: t.edges / t.m - t.degrees / 2 * t.m**2): (
        "Python reads `/ 2 * m**2` as dividing by 2 and then multiplying. Write `/ (2 * m**2)`."
    ),
    lambda G, sets, node, target: true_delta_q(G, sets, node, target) if sets[target] else 0: (
        "Joining an empty set gains nothing, but the node still leaves its old community."
    ),
    move_formula(lambda t: t.edges / (2 * t.m) - t.degrees / (2 * t.m**2)): (
        "You divide the node's edges by 2m. Each is counted once here, so divide by m."
    ),
    move_formula(lambda t: (t.leave + t.join) / 2): (
        "That is exactly half of ΔQ. Check the denominators: they are m and 2m²."
    ),
    move_formula(lambda t: t.leave + t.join, stays=False): (
        "The node is already in that community, so nothing changes. Leave it out of the target's "
        "total degree too, or return 0 at once."
    ),
    lambda G, communities, *move: (
        modularity(G, communities) + true_delta_q(G, communities, *move)
    ): ("That is Q after the move. The exercise asks by how much Q changes."),
    without_weights(true_delta_q): WEIGHTS,
    move_formula(lambda t: t.edges / t.count - t.degrees / (2 * t.count**2)): M_COUNTS_EDGES,
    move_formula(lambda t: t.links / t.m - t.degrees / (2 * t.m**2)): (
        "You count the node's neighbours in a community, while the rest uses weights. Add up the "
        "weights of its edges to them."
    ),
}
