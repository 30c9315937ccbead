import random
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_lib as cl
from course_lib.methods.local_moves import visiting_order
from tests.oracles import (
    BLONDEL,
    FALLS_APART,
    HALVES,
    TRIANGLES,
    build,
    exact_modularity,
    graphs,
    partitioned_graphs,
    resolutions,
    same,
)

methods = pytest.mark.parametrize("find", [cl.louvain, cl.leiden], ids=["louvain", "leiden"])
seeds = st.integers(0, 99)


def connected(G, communities):
    return all(nx.is_connected(G.subgraph(c)) for c in communities)


@methods
@given(graphs(most=12), resolutions, seeds)
def test_the_result_is_a_connected_partition_no_worse_than_singletons(find, G, resolution, seed):
    found = find(G, resolution=resolution, seed=seed)
    assert nx.community.is_partition(G, found) and connected(G, found)
    assert sorted(found, key=len, reverse=True) == found
    alone = exact_modularity(G, [[node] for node in G], resolution)
    assert exact_modularity(G, found, resolution) >= alone


@methods
@given(graphs(most=12, multi=False), seeds, st.sampled_from([1e-150, 0.1, 3, 1e150]))
def test_scaling_every_weight_changes_nothing(find, G, seed, scale):
    H = nx.create_empty_copy(G)
    H.add_weighted_edges_from((u, v, scale * w) for u, v, w in G.edges(data="weight"))
    assert find(H, seed=seed) == find(G, seed=seed)


@given(graphs(most=12), resolutions, seeds)
def test_every_recorded_move_raises_q_by_its_recorded_amount(G, resolution, seed):
    trace = cl.louvain_trace(G, resolution=resolution, seed=seed)
    assert trace.communities == cl.louvain(G, resolution=resolution, seed=seed)
    for level in trace.passes:
        label = dict(zip(level.original, level.start[level.owner].tolist(), strict=True))

        def q(label=label):
            groups = nx.utils.groups(label).values()
            return exact_modularity(G, groups, resolution)

        for move in level.moves:
            before = q()
            assert {label[node] for node in move.nodes} == {move.source}
            label.update(dict.fromkeys(move.nodes, move.target))
            assert move.delta_q > 0 and q() - before == pytest.approx(move.delta_q, abs=1e-12)
        assert level.kind == "split" or same(level.communities, nx.utils.groups(label).values())
        assert level.q == pytest.approx(
            exact_modularity(G, level.communities, resolution), abs=1e-12
        )


@given(partitioned_graphs(), resolutions)
def test_aggregation_leaves_q_and_the_degrees_unchanged(case, resolution):
    G, communities = case
    H = cl.aggregate(G, communities)
    merged = exact_modularity(H, [[c] for c in H], resolution)
    assert merged == pytest.approx(exact_modularity(G, communities, resolution), abs=1e-12)
    for c, members in H.nodes(data="members"):
        assert members == communities[c]
        assert H.degree(c, "weight") == pytest.approx(nx.volume(G, members, "weight"))


@given(partitioned_graphs(), seeds)
def test_phase_one_rests_only_where_no_neighbour_is_better(case, seed):
    G, communities = case
    while (moved := cl.local_moves(G, communities, seed=seed)) != communities:
        communities = moved
    for u, v in G.edges():
        for node, other in [(u, v), (v, u)]:
            target = next(c for c, members in enumerate(communities) if other in members)
            assert cl.delta_q(G, communities, node, target).total < 1e-9


def test_the_sixteen_node_example():
    first, second = cl.louvain_trace(BLONDEL).levels
    assert same(first.communities, [{0, 1, 2, 4, 5}, {3, 6, 7}, {8, 9, 10, 12, 14, 15}, {11, 13}])
    assert (first.q, second.q) == pytest.approx((0.346301, 0.392219), abs=1e-6)


@methods
@pytest.mark.parametrize(
    ("pairs", "weight", "most"),
    [
        ("01 02 05 12 14 23 25 26 35 56", 1, 31 / 200),
        ("03 06 13 14 15 16 23 26 34 35 36 56", 0.1, 5 / 96),
    ],
)
def test_tied_gains_do_not_cycle(find, pairs, weight, most):
    G = build([(int(u), int(v), weight) for u, v in pairs.split()])
    assert all(-1e-12 <= cl.modularity(G, find(G, seed=s)) <= most + 1e-12 for s in range(200))


@methods
def test_insertion_order_does_not_choose_among_tied_optima(find):
    edges = list(nx.cycle_graph(8).edges)
    shuffled = (nx.Graph(random.Random(s).sample(edges, 8)) for s in range(20))
    assert len({tuple(map(frozenset, find(G))) for G in shuffled}) == 1


@methods
def test_a_higher_resolution_gives_smaller_communities(find):
    G = build(TRIANGLES)
    assert find(G, resolution=0.1) == [set(G)]
    assert find(G) == HALVES
    assert find(G, resolution=4) == [{node} for node in range(6)]


@methods
def test_mixed_labels_and_an_isolated_node(find):
    G = nx.relabel_nodes(build(TRIANGLES), dict(enumerate(["ann", 1, "1", 2.5, "zed", 7])))
    G.add_node("alone")
    assert same(find(G), [["ann", 1, "1"], [2.5, "zed", 7], ["alone"]])


@pytest.mark.parametrize(
    "find", [cl.louvain, cl.leiden, cl.local_moves, lambda G: cl.louvain_trace(G).communities]
)
def test_without_weight_everyone_is_alone(find):
    assert find(nx.Graph()) == []
    assert find(nx.empty_graph("abc")) == [{"a"}, {"b"}, {"c"}]
    assert find(build([(0, 1, 0), (1, 2, 0)])) == [{0}, {1}, {2}]
    assert find(build([(0, 1, 1), (1, 2, 0), (0, 2, 0)])) == [{0, 1}, {2}]


@methods
def test_a_sparse_array_gives_the_same_as_its_graph(find):
    G = nx.convert_node_labels_to_integers(cl.load("lesmis", weighted=True))
    G.add_edge(3, 3, weight=20)
    assert find(nx.to_scipy_sparse_array(G)) == find(G) != find(G, weight=None)


def test_only_the_published_method_leaves_a_community_in_pieces():
    edges = [(0, 21, 9), (1, 14, 3), (2, 9, 9), (3, 12, 2), (4, 11, 9), (4, 16, 5), (5, 8, 1)]
    edges += [(5, 12, 2), (5, 21, 3), (6, 17, 9), (7, 20, 1), (7, 25, 3), (8, 24, 2), (10, 23, 5)]
    edges += [(12, 15, 1), (13, 22, 9), (18, 19, 9), (18, 21, 9)]
    for G in [build(edges), FALLS_APART]:
        assert not all(connected(G, cl.louvain(G, seed=s, polish=False)) for s in range(200))
        assert all(connected(G, f(G, seed=s)) for f in (cl.louvain, cl.leiden) for s in range(200))


@methods
def test_a_large_real_network_comes_out_connected(find):
    G = cl.load("cond-mat")
    assert connected(G, find(G))


def test_saved_levels_do_not_change_as_later_ones_run():
    G, triangles = cl.ring_of_cliques(12, 3)
    levels = cl.louvain_trace(G).levels
    assert same(levels[0].communities, triangles) and levels[0].q == pytest.approx(2 / 3)
    assert len(levels) > 1 and all(a.q < b.q <= 17 / 24 + 1e-12 for a, b in pairwise(levels))


@given(graphs(most=12), seeds)
def test_another_leiden_iteration_never_lowers_q(G, seed):
    q = [cl.modularity(G, cl.leiden(G, seed=seed, iterations=i)) for i in (1, 2, 3)]
    assert all(a <= b + 1e-12 for a, b in pairwise(q))


@pytest.mark.parametrize("n", [0, 1, 5000, 300_001])
def test_every_node_gets_a_turn(n):
    assert np.array_equal(np.sort(visiting_order(n, np.random.RandomState(0))), np.arange(n))


@pytest.mark.timeout(120)  # networkx's Louvain can loop for ever
@pytest.mark.parametrize(
    ("name", "runs"),
    [("karate", 200), ("lesmis", 100), ("dolphins", 100), ("polbooks", 100)],
)
def test_mean_q_is_at_least_networkxs(name, runs):
    """The benchmark covers the other graphs, which need more time or more seeds."""
    G = cl.load(name)
    ours, leiden, theirs = (
        np.mean([cl.modularity(G, find(G, seed=seed)) for seed in range(runs)])
        for find in (cl.louvain, cl.leiden, nx.community.louvain_communities)
    )
    assert min(ours, leiden) >= theirs
