import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_lib as cl
from tests.oracles import (
    HALVES,
    TRIANGLES,
    build,
    exact_modularity,
    moved,
    partitioned_graphs,
    resolutions,
)


def test_a_self_loop_counts_twice_in_a_degree():
    G = build([*TRIANGLES, (0, 0, 2)])
    assert cl.modularity(G, HALVES) == pytest.approx(59 / 162)
    assert cl.modularity(nx.to_scipy_sparse_array(G), HALVES) == pytest.approx(59 / 162)


def test_parallel_edges_add_up():
    edges = [(0, 1, 3), (1, 2, 3), (0, 2, 3), (0, 1, 2), (2, 3, 1)]
    edges += [(3, 4, 2), (4, 5, 2), (3, 5, 2), (3, 5, 2)]
    assert cl.modularity(build(edges, nx.MultiGraph), HALVES) == pytest.approx(351 / 800)


def test_q_is_undefined_without_weight():
    with pytest.raises(ValueError, match="graph has no edges"):
        cl.modularity(nx.empty_graph("abc"), [["a"], ["b"], ["c"]])
    with pytest.raises(ValueError, match="total weight is zero"):
        cl.modularity(build([(0, 1, 0), (1, 2, 0), (2, 3, 0)]), [[0, 1], [2, 3]])


def test_textbook_values():
    G, clubs = cl.load("karate"), cl.truth("karate")
    assert cl.modularity(G, clubs) == pytest.approx(1453 / 4056)
    assert cl.modularity(nx.karate_club_graph(), clubs) == pytest.approx(13925 / 35574)
    assert cl.modularity(G, moved(clubs, 8, 1)) == pytest.approx(565 / 1521)
    assert cl.modularity(G, [G]) == 0
    assert cl.modularity(G, [[node] for node in G]) == pytest.approx(-0.0498, abs=5e-5)
    davis = cl.load("davis")
    assert cl.modularity(davis, dict(davis.nodes(data="bipartite"))) == -0.5


@given(partitioned_graphs(), resolutions)
def test_q_matches_exact_fractions_and_networkx(case, resolution):
    G, communities = case
    q = cl.modularity(G, communities, resolution=resolution)
    assert q == pytest.approx(exact_modularity(G, communities, resolution), abs=1e-12)
    assert q == pytest.approx(nx.community.modularity(G, communities, resolution=resolution))
    table = cl.modularity_table(G, communities, resolution=resolution)
    assert sum(table["observed"]) - sum(table["expected"]) == pytest.approx(q)
    assert resolution != 1 or -0.5 - 1e-12 <= q < 1


@given(partitioned_graphs(), resolutions, st.data())
def test_each_term_of_delta_q_is_a_difference_of_two_qs(case, resolution, data):
    G, communities = case
    node = data.draw(st.sampled_from(list(G)))
    target = data.draw(st.sampled_from([None, *range(len(communities))]))
    stages = [communities, moved(communities, node, None), moved(communities, node, target)]
    before, alone, after = (exact_modularity(G, c, resolution) for c in stages)
    change = cl.delta_q(G, communities, node, target, resolution=resolution)
    assert change.leave == pytest.approx(alone - before, abs=1e-12)
    assert change.join == pytest.approx(after - alone, abs=1e-12)
    assert change.total == pytest.approx(after - before, abs=1e-12)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_scaling_every_weight_changes_nothing(scale):
    G = build([(*edge, scale) for edge in TRIANGLES])
    assert cl.modularity(G, HALVES) == pytest.approx(5 / 14)
    assert cl.delta_q(G, HALVES, 2, 1).total == pytest.approx(-23 / 98)


def test_a_mappings_target_is_a_label():
    G, sides = build(TRIANGLES), {n: "left" if n < 3 else "right" for n in range(6)}
    assert cl.delta_q(G, sides, 2, "right") == cl.delta_q(G, HALVES, 2, 1)
    with pytest.raises(ValueError, match=r"no community 1\. Choose one of 'left', 'right'"):
        cl.delta_q(G, sides, 2, 1)


@pytest.mark.parametrize(("node", "target"), [(2, 2), (2, -1), (2, {3, 4, 5}), (9, 0), ([2], 0)])
def test_an_impossible_move_is_refused(node, target):
    with pytest.raises(ValueError, match=r"no community|not in the graph"):
        cl.delta_q(build(TRIANGLES), HALVES, node, target)
