"""The exercises of lecture 1."""

import math
from collections.abc import Callable
from functools import partial
from itertools import combinations
from types import SimpleNamespace

import networkx as nx
from numpy.random import RandomState

from course_lib.graphs.nodes import Node
from course_lib.practice.exercise import Case, Exercise, ExerciseSet, Question
from course_lib.practice.inputs import LARGER, ODD_LABELS, WEIGHTED, ladder, pick, slips
from course_lib.practice.shapes import NODES, NUMBERS, SPAN

STEPS = [*((n, "") for n in (4, 4, 5, 5, 6, 6, 7, 7, 8, 8)), (5, ODD_LABELS), (6, ODD_LABELS)]
STEPS += [(16, LARGER)]
ON_PAPER = nx.Graph({0: [1, 2, 3, 4, 5], 1: [2, 3, 4, 6], 2: [3], 6: [7]})


def thin_out(rng: RandomState, G: nx.Graph, share: float) -> None:
    """Drop some edges, so that there are long ways round, bridges and loose ends."""
    G.remove_edges_from([edge for edge in list(G.edges) if rng.rand() < share])


def clustering(
    G: nx.Graph, node: Node, formula: Callable = lambda t, k: t / math.comb(k, 2)
) -> float:
    links = sum(G.has_edge(*pair) for pair in combinations(G[node], 2))
    return formula(links, len(G[node])) if len(G[node]) > 1 else 0


def clustering_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph, lonely: bool = False) -> dict | None:
        nodes = [n for n in G if (len(G[n]) == 1 if lonely else clustering(G, n) and len(G[n]) > 2)]
        return {"node": pick(rng, nodes)} if nodes else None

    lonely = ladder(rng, partial(make, lonely=True), [(5, "the node has only one neighbour")])
    return [*ladder(rng, make, STEPS), *lonely]


def overlap_formula(formula: Callable) -> Callable:
    def version(G: nx.Graph, u: Node, v: Node) -> float:
        a, b = set(G[u]) - {v}, set(G[v]) - {u}
        sizes = SimpleNamespace(both=len(a & b), either=len(a | b), a=len(a), b=len(b))
        return formula(sizes) if a & b else 0

    return version


overlap = overlap_formula(lambda n: n.both / n.either)
OVERLAP = {
    overlap_formula(lambda n: n.both / (n.either + 2)): (
        "You count the two ends themselves among the neighbours. Overlap is about other people."
    ),
    overlap_formula(lambda n: n.both / (n.either + 1)): (
        "You leave out only one of the two ends. Each is the other's neighbour, so both must go."
    ),
    overlap_formula(lambda n: n.both / (n.a + n.b)): (
        "Your denominator counts each shared neighbour twice, once for each end."
    ),
    overlap_formula(lambda n: n.both / (n.a + n.b + 2)): (
        "You divide by the sum of the degrees. That counts the ends, and shared neighbours twice."
    ),
    overlap_formula(lambda n: n.both): "That is the number of shared neighbours. Make it a share.",
    overlap_formula(lambda n: n.both / min(n.a, n.b)): (
        "You divide by one end's neighbours only. Divide by everyone whom either end knows."
    ),
}


def overlap_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph) -> dict | None:
        edges = [edge for edge in G.edges if 0 < overlap(G, *edge) < 1]
        return dict(zip("uv", pick(rng, edges), strict=True)) if edges else None

    none = Case({"G": nx.path_graph(4), "u": 1, "v": 2}, "the ends share no neighbour")
    alone = Case({"G": nx.path_graph(2), "u": 0, "v": 1}, "the ends know nobody else")
    return [*ladder(rng, make, STEPS), none, alone]


def span(
    G: nx.Graph,
    u: Node,
    v: Node,
    extra: int = 0,
    no_path: float = math.inf,
    weight: str | None = None,
) -> float:
    rest = nx.restricted_view(G, [], [(u, v)])
    return (
        nx.shortest_path_length(rest, u, v, weight) + extra if nx.has_path(rest, u, v) else no_path
    )


def span_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph, wanted: float) -> dict | None:
        thin_out(rng, G, 0.15)
        edges = [edge for edge in G.edges if span(G, *edge) == wanted]
        return dict(zip("uv", pick(rng, edges), strict=True)) if edges else None

    steps: list[tuple[float, int, str]] = [
        (3, 5, ""),
        (2, 5, ""),
        (3, 6, ""),
        (4, 7, ""),
        (4, 8, ""),
        (3, 7, ODD_LABELS),
    ]
    steps += [(math.inf, n, "the tie is a true bridge") for n in (5, 7)]
    steps += [(int(rng.randint(2, 6)), 12, WEIGHTED) for _ in range(3)]
    return [ladder(rng, partial(make, wanted=hops), [(n, twist)])[0] for hops, n, twist in steps]


def violators(G: nx.Graph, strong: float, slip: str = "") -> set:
    def is_strong(u: Node, v: Node) -> bool:
        weight = G[u][v]["weight"] if G.has_edge(u, v) else 0
        return weight > strong if slip == "above" else weight >= strong or slip == "any ties"

    closed = is_strong if slip == "closed strongly" else G.has_edge
    found = set()
    for node in G:
        pairs = list(combinations([other for other in G[node] if is_strong(node, other)], 2))
        gaps = [pair for pair in pairs if not closed(*pair)]
        if gaps and (slip != "all pairs" or gaps == pairs):
            found |= set().union(*gaps) if slip == "ends" else {node}
    return found


def violator_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph) -> dict | None:
        nx.set_edge_attributes(G, {edge: int(rng.randint(1, 6)) for edge in G.edges}, "weight")
        strong = int(rng.randint(2, 5))
        return {"strong": strong} if violators(G, strong) else None

    return ladder(rng, make, STEPS)


def giant_share(G: nx.Graph, measure: Callable = lambda sizes: max(sizes) / sum(sizes)) -> float:
    return measure([len(piece) for piece in nx.connected_components(G)])


def giant_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph) -> dict | None:
        thin_out(rng, G, 0.55)
        return {} if G.number_of_edges() and not nx.is_connected(G) else None

    return ladder(rng, make, STEPS)


def weakest_first(G: nx.Graph, slip: str = "") -> list[float]:
    edges = sorted(G.edges, key=lambda edge: G.edges[edge]["weight"], reverse=slip == "strongest")
    edges = list(G.edges) if slip == "unsorted" else edges
    gone = ([edge] if slip == "puts back" else edges[: i + 1] for i, edge in enumerate(edges))
    shares = [giant_share(G), *(giant_share(nx.restricted_view(G, [], each)) for each in gone)]
    return {"no start": shares[1:], "no end": shares[:-1]}.get(slip, shares)


def removal_cases(rng: RandomState) -> list[Case]:
    def make(G: nx.Graph) -> dict | None:
        if len(G) == 7:
            G.remove_edges_from(list(G.edges(pick(rng, list(G)))))  # in pieces from the start
        weights = (rng.permutation(G.number_of_edges()) + 1).tolist()
        nx.set_edge_attributes(G, dict(zip(G.edges, weights, strict=True)), "weight")
        return {}

    return ladder(rng, make, STEPS)


EXERCISES = [
    Exercise(
        name="overlap_by_hand",
        title="Overlap by hand",
        hints=(
            "List the neighbours of 0, leaving out 1, and the neighbours of 1, leaving out 0.",
            "How many people are on both lists? How many different people are on either?",
            "The lists are {2, 3, 4, 5} and {2, 3, 4, 6}. Node 7 is on neither.",
        ),
        cases=lambda rng: [Case({"G": ON_PAPER, "u": 0, "v": 1})],
        solution=overlap,
        mistakes=OVERLAP,
        by_hand=True,
    ),
    Exercise(
        name="clustering",
        title="The clustering coefficient",
        hints=(
            "Look at every pair of the node's neighbours, and count the pairs that have an edge.",
            "`itertools.combinations(G[node], 2)` gives each pair once, and `G.has_edge(a, b)` "
            "tests it.",
            "Make the list of pairs. If it is empty, return 0. Otherwise divide the number of "
            "linked pairs by the length of the list.",
        ),
        cases=clustering_cases,
        solution=clustering,
        mistakes={
            partial(clustering, formula=lambda t, k: t / (k * (k - 1))): (
                "That is half the right value. There are k(k − 1)/2 pairs, if you count each once."
            ),
            partial(clustering, formula=lambda t, k: 2 * t / math.comb(k, 2)): (
                "That is twice the right value. Is each linked pair counted as both (a, b) and "
                "(b, a)?"
            ),
            partial(clustering, formula=lambda t, k: t / k): (
                "You divide by the number of neighbours. Divide by the number of pairs of them."
            ),
            partial(clustering, formula=lambda t, k: 2 * t / k**2): (
                "Your pairs include each neighbour with itself."
            ),
            partial(
                clustering, formula=lambda t, k: t
            ): "That is the number of linked pairs. Make it a share.",
        },
        story=lambda G, node: f"The clustering coefficient of node {node!r} is",
        shortcuts=["networkx.algorithms.cluster.clustering"],
    ),
    Exercise(
        name="overlap",
        title="Overlap",
        hints=(
            "Sets make this short: `&` keeps what is in both, and `|` what is in either.",
            "`set(G[u]) - {v}` is u's neighbours without v.",
            "Make the two sets. If their union is empty, return 0. Otherwise divide the size of "
            "their intersection by the size of their union.",
        ),
        cases=overlap_cases,
        solution=overlap,
        mistakes=OVERLAP,
        story=lambda G, u, v: f"The overlap of the tie between {u!r} and {v!r} is",
        shortcuts=["course_lib.methods.ties.edge_overlap"],
    ),
    Exercise(
        name="span",
        title="The span of a tie",
        hints=(
            "Take the tie out of a copy of the graph, and measure the distance between its ends.",
            "`nx.shortest_path_length` fails if there is no path. Ask `nx.has_path` first.",
            "`H = G.copy()`, then `H.remove_edge(u, v)`. Return the length of the shortest path "
            "in H if there is one, and `math.inf` if not.",
        ),
        cases=span_cases,
        solution=span,
        mistakes={
            lambda G, u, v: 1: "That is the distance along the tie itself. Take the tie out first.",
            partial(span, extra=1): "You count the nodes on the path. Count its steps, one fewer.",
            partial(span, extra=-1): "You count the people in between. Count the steps, one more.",
            partial(span, weight="weight"): "You add up the weights on the path. Count its steps.",
            partial(
                span, no_path=0
            ): "With no other path, the span is infinite: return `math.inf`.",
        },
        story=lambda G, u, v: f"The span of the tie between {u!r} and {v!r} is",
        shape=SPAN,
        shortcuts=[
            "course_lib.methods.ties.local_bridges",
            "networkx.algorithms.bridges.local_bridges",
        ],
    ),
    Exercise(
        name="violators",
        title="Strong triadic closure",
        hints=(
            "For each node, first list the neighbours to whom its tie is strong.",
            "Then look at each pair from that list. One pair with no tie at all is enough.",
            'For each node: `close = [x for x in G[node] if G[node][x]["weight"] >= strong]`. '
            "Add the node to your set if any pair in `combinations(close, 2)` has no edge.",
        ),
        cases=violator_cases,
        solution=violators,
        mistakes=slips(
            violators,
            {
                "above": "Your test is `> strong`. A weight equal to `strong` counts.",
                "any ties": "You look at all of a node's ties. Only pairs of strong ones matter.",
                "closed strongly": "Your code needs the third tie to be strong. Any tie will do.",
                "all pairs": "Your code needs every pair to be unlinked. One is enough.",
                "ends": "Those are the strangers. Return the node in the middle, who knows both.",
            },
        ),
        story=lambda G, strong: f"With ties strong from weight {strong}, the violators are",
        shape=NODES,
        shortcuts=["course_lib.methods.ties.closure_violations"],
    ),
    Exercise(
        name="giant_share",
        title="The largest piece",
        hints=(
            "`nx.connected_components(G)` gives the pieces, as sets of nodes.",
            "They do not come in order of size.",
            "Take the `max` of the pieces' lengths, and divide it by `len(G)`.",
        ),
        cases=giant_cases,
        solution=giant_share,
        mistakes={
            partial(
                giant_share, measure=max
            ): "That is a number of nodes. Divide it by the number in the graph.",
            partial(giant_share, measure=lambda sizes: sizes[0] / sum(sizes)): (
                "That is the first piece, which need not be the largest. (Nor does `max` of some "
                "sets find the largest, unless you give it `key=len`.)"
            ),
            partial(
                giant_share, measure=lambda sizes: max(sizes) / sum(s for s in sizes if s > 1)
            ): ("You leave out the nodes that have no ties. They are still in the graph."),
            partial(
                giant_share, measure=lambda sizes: min(sizes) / sum(sizes)
            ): "That is the smallest piece.",
        },
        story=lambda G: "The largest piece's share of the nodes is",
    ),
    Exercise(
        name="weakest_first",
        title="The removal experiment",
        hints=(
            "Sort the edges once. Then remove them from a copy, one at a time, measuring as you "
            "go.",
            '`sorted(G.edges, key=lambda edge: G.edges[edge]["weight"])` puts the weakest first.',
            "Copy G, and start the list with its `giant_share`. For each sorted edge, remove it "
            "from the copy and append the copy's `giant_share`.",
        ),
        cases=removal_cases,
        solution=weakest_first,
        mistakes=slips(
            weakest_first,
            {
                "strongest": "You remove the strongest ties first.",
                "unsorted": "You remove the ties in the order of `G.edges`. Sort them by weight.",
                "no start": "The first value is missing: the share before any tie is removed.",
                "no end": "The last value is missing: the share after every tie is removed.",
                "puts back": "Each tie comes back before the next goes. Copy G only once.",
            },
        ),
        story=lambda G: "Removing the weakest ties first gives the shares",
        shape=NUMBERS,
        shortcuts=["course_lib.methods.removal.removal_curve"],
    ),
]

SET = ExerciseSet("01_weak_ties", EXERCISES, [Question("department", "Ties in a department", 3)])
