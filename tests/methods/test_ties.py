import math
from fractions import Fraction
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import course_lib as cl
from course_lib.graphs.checking import to_arrays
from course_lib.methods.removal import removal_order
from course_lib.methods.roles import features
from tests.oracles import build, graphs, same


def simple(G):
    """No loops, and parallel edges added up, in the order of G.edges."""
    H = nx.empty_graph(G)
    for u, v, w in G.edges(data="weight", default=1):
        if u != v:
            H.add_edge(u, v, weight=w + H.get_edge_data(u, v, {"weight": 0})["weight"])
    return H


def giant(name):
    G = cl.load(name, weighted=True)
    return G.subgraph(max(nx.connected_components(G), key=len)).copy()


def test_overlap_is_not_jaccard_and_a_lone_edge_gets_zero():
    overlap = cl.edge_overlap(build([(0, 1), (0, 2), (1, 2), (0, 3), (1, 4), (5, 6)]))
    assert (overlap[0, 1], overlap[5, 6]) == (1 / 3, 0)
    assert cl.edge_overlap(nx.empty_graph(3)) == cl.local_bridges(nx.Graph()) == {}


@given(graphs(most=12))
def test_overlap_matches_sets_and_follows_the_order_of_the_edges(G):
    found = cl.edge_overlap(G)
    assert list(found) == list(dict.fromkeys((u, v) for u, v in G.edges() if u != v))
    for (u, v), value in found.items():
        a, b = set(G[u]) - {u, v}, set(G[v]) - {u, v}
        assert value == float(Fraction(len(a & b), len(a | b) or 1))


@given(graphs(most=12))
def test_local_bridges_match_networkx(G):
    assert cl.local_bridges(G) == {(u, v): span for u, v, span in nx.local_bridges(simple(G))}


@pytest.mark.parametrize("seed", range(5))
def test_long_spans_match_networkx_also_on_a_sparse_array(seed):
    G = nx.gnm_random_graph(150, 190, seed=seed)
    expected = {(u, v): span for u, v, span in nx.local_bridges(G)}
    assert cl.local_bridges(nx.to_scipy_sparse_array(G)) == expected
    assert max(span for span in expected.values() if span < math.inf) > 6


@given(graphs(), st.sampled_from([1, 2]))
def test_violations_match_brute_force_and_the_theorem_holds(G, strong):
    H = simple(G)
    close = {u: [v for v in H[u] if H[u][v]["weight"] >= strong] for u in H}
    found = cl.closure_violations(G, strong)
    expected = {(u, a, b) for u in H for a, b in permutations(close[u], 2) if b not in H[a]}
    assert {*found, *((u, b, a) for u, a, b in found)} == expected and len(expected) == 2 * len(
        found
    )
    for bridge in cl.local_bridges(G):
        for u, v in permutations(bridge):
            assert v not in close[u] or len(close[u]) < 2 or u in {triple[0] for triple in found}


@given(graphs(), st.sampled_from(["strength", "overlap", "random"]), st.booleans())
def test_a_removal_curve_matches_removing_edges_one_by_one(G, by, lowest_first):
    H, graph = simple(G), to_arrays(G)
    assume(len({w for *_, w in H.edges(data="weight")}) > (by == "strength"))
    curve = cl.removal_curve(G, by, lowest_first)
    order = [
        (graph.nodes[u], graph.nodes[v])
        for u, v in zip(*removal_order(graph, by, lowest_first, 0), strict=True)
    ]
    if by != "random":
        value = cl.edge_overlap(H) if by == "overlap" else nx.get_edge_attributes(H, "weight")
        keys = [round(value.get((u, v), value.get((v, u))), 9) for u, v in order]
        assert keys == sorted(keys, reverse=not lowest_first)
    assert curve.removed == pytest.approx(np.arange(len(order) + 1) / H.number_of_edges())
    for step, share in enumerate(curve.giant):
        pieces = nx.connected_components(nx.restricted_view(H, [], order[:step]))
        assert share == max(map(len, pieces)) / len(H)


def test_what_cannot_be_ranked_is_refused():
    for measure in (cl.removal_curve, cl.overlap_by_strength):
        with pytest.raises(ValueError, match=r"different strengths.*weighted=True"):
            measure(cl.load("karate"))
    with pytest.raises(ValueError, match="by must be"):
        cl.removal_curve(cl.load("karate"), by="weight")
    with pytest.raises(ValueError, match="no ties"):
        cl.removal_curve(nx.empty_graph(3), by="random")


@pytest.mark.parametrize(
    ("name", "spearman", "bridges", "heights"),
    [
        ("karate", 0.45, 11, [0.646, 0.716, 0.558, 0.685]),
        ("lesmis", 0.41, 22, [0.609, 0.685, 0.326, 0.778]),
        ("aucs", 0.31, 5, [0.806, 0.863, 0.655, 0.847]),
        ("enron", 0.21, 5190, [0.543, 0.690, 0.348, 0.766]),
        ("copenhagen-sms", 0.12, 409, [0.361, 0.444, 0.323, 0.436]),
        ("netscience", -0.41, 37, [0.551, 0.378, 0.154, 0.686]),
        ("cond-mat", -0.40, 2359, [0.648, 0.454, 0.324, 0.704]),
    ],
)
def test_reference_values(request, name, spearman, bridges, heights):
    if name in ("enron", "copenhagen-sms"):
        request.getfixturevalue("served")
    G = giant(name)
    found = cl.overlap_by_strength(G, shuffles=20)
    strengths = [w for *_, w in G.edges(data="weight")]
    assert found.spearman == pytest.approx(
        spearmanr(strengths, list(cl.edge_overlap(G).values()))[0]
    )
    assert (round(found.spearman, 2), len(cl.local_bridges(G))) == (spearman, bridges)
    seeds = range(40 if len(G) < 1000 else 2)
    rankings = [(by, lowest) for by in ("strength", "overlap") for lowest in (True, False)]
    means = [np.mean([cl.removal_curve(G, *how, seed=s).mean for s in seeds]) for how in rankings]
    assert means == pytest.approx(heights, abs=0.015)


def test_strength_groups_hold_the_right_means_and_the_control_is_flat():
    G = cl.load("lesmis", weighted=True)
    found, overlap = cl.overlap_by_strength(G, shuffles=1000), cl.edge_overlap(G)
    for low, high, mean in zip(found.weakest, found.strongest, found.overlap, strict=True):
        inside = [overlap[u, v] for u, v, w in G.edges(data="weight") if low <= w <= high]
        assert mean == pytest.approx(np.mean(inside))
    assert found.shuffled.mean(axis=0) == pytest.approx(np.mean(list(overlap.values())), abs=0.01)


def test_spreading_matches_exact_chances():
    """From an end of a path of three, 1 + p + p² people hear; from the middle, 1 + 2p."""
    story = cl.spread(nx.path_graph("abc"), 0.5, runs=20_000)
    assert story.reach == pytest.approx((2 * 1.75 + 2) / 9, abs=0.01)
    assert story.news == story.tellings  # in a tree, nothing is heard twice
    G = build([("b", "a", 1), ("b", "c", 9)])
    assert cl.spread(G, lambda w: float(w > 5), runs=50).tellings["b", "a"] == 0


def test_embedded_ties_carry_less_news():
    G = cl.load("lesmis")
    story, overlap = cl.spread(G, runs=3000), cl.edge_overlap(G)
    ranked = sorted(overlap, key=overlap.get)
    shares = story.news_share(ranked[:63]), story.news_share(ranked[-63:])
    assert shares == pytest.approx((0.58, 0.14), abs=0.04)


@given(graphs(), st.integers(0, 12))
def test_each_new_tie_closes_a_triad_until_none_is_open(G, ties):
    before, after = cl.close_triads(G, ties), cl.close_triads(G, ties + 1)
    assert set(after) == set(G) and all(after.has_edge(*edge) for edge in before.edges)
    if new := [edge for edge in after.edges if not before.has_edge(*edge)]:
        assert len(new) == 1 and nx.common_neighbors(before, *new[0])
    else:
        assert all(
            before.degree[n] == len(c) - 1 for c in nx.connected_components(before) for n in c
        )


def test_role_features_are_ego_network_counts():
    G = cl.load("karate")
    egos = [nx.ego_graph(G, node) for node in G]
    counts = np.array([[len(ego) - 1, ego.size(), nx.cut_size(G, ego)] for ego in egos])
    assert features(to_arrays(G))[:, :3] == pytest.approx(counts / counts.max(axis=0))


def test_roles_are_stable_and_are_not_communities():
    G = giant("netscience")
    first, *others = (cl.roles(G, 3, seed=seed) for seed in range(4))
    assert len(first) == 3 and cl.nmi(first, cl.louvain(G)) < 0.15
    assert min(cl.nmi(first, other) for other in others) > 0.9


@given(graphs(most=6), st.integers(1, 4))
def test_nodes_that_look_exactly_alike_share_a_role(G, k):
    twins = nx.disjoint_union(G, G)
    found = cl.roles(twins, k)
    assert nx.community.is_partition(twins, found) and len(found) <= k
    assert same(found, [{(node + len(G)) % len(twins) for node in role} for role in found])


@pytest.mark.parametrize(
    "take",
    [cl.edge_overlap, cl.local_bridges, cl.spread, cl.removal_curve, lambda G: cl.roles(G, 2)],
)
def test_a_directed_graph_is_refused(take):
    with pytest.raises(ValueError, match="directed"):
        take(nx.DiGraph([(0, 1)]))
