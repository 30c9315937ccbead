from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_lib as cl
from tests.oracles import graphs


def test_every_pair_is_planted_with_its_own_probability():
    runs = 2000
    seen = Counter(
        e for s in range(runs) for e in cl.planted_partition([3, 1, 2], 0.7, 0.2, seed=s)[0].edges
    )
    group = [0, 0, 0, 1, 2, 2]
    for u, v in combinations(range(6), 2):
        assert seen[u, v] / runs == pytest.approx(0.7 if group[u] == group[v] else 0.2, abs=0.04)


def test_extreme_probabilities():
    assert cl.planted_partition([4, 3], 1, 1)[0].number_of_edges() == 21
    assert cl.planted_partition([4, 3], 0, 1e-320)[0].number_of_edges() == 0
    assert len(cl.planted_partition([], 0.5, 0.5)[0]) == 0


def test_impossible_requests_are_refused():
    with pytest.raises(ValueError, match="limit is 20,000,000"):
        cl.planted_partition([10**6], 0.5, 0)
    with pytest.raises(ValueError, match="limit is 20,000,000"):
        cl.ring_of_cliques(10, 10**5)
    with pytest.raises(ValueError, match="p_in must be from 0 to 1"):
        cl.planted_partition([5], 30, 0)


def test_ring_of_cliques_has_the_textbook_modularity():
    G, cliques = cl.ring_of_cliques(30, 5)
    assert cl.modularity(G, cliques) == pytest.approx(0.875758, abs=1e-6)


@given(graphs(), st.integers(0, 99))
def test_stub_matching_keeps_every_degree(G, seed):
    assert dict(cl.stub_matching(G, seed=seed).degree) == dict(G.degree)


@given(graphs(multi=False), st.integers(0, 99))
def test_rewiring_keeps_every_degree_and_stays_simple(G, seed):
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    H = cl.rewire(G, seed=seed)
    assert dict(H.degree) == dict(G.degree) and nx.number_of_selfloops(H) == 0
    assert nx.utils.edges_equal(H.edges, cl.rewire(G, seed=seed).edges)


def test_rewiring_is_uniform():
    """Six nodes of degree two make 70 graphs: 60 hexagons and 10 pairs of triangles."""
    seen = Counter(frozenset(cl.rewire(nx.cycle_graph(6), seed=s).edges) for s in range(3500))
    assert len(seen) == 70 and min(seen.values()) > 25 and max(seen.values()) < 80


def test_the_two_null_models_differ_on_the_karate_leaders():
    G = cl.load("karate")
    for null, mean in [(cl.stub_matching, 16 * 17 / 155), (cl.rewire, 0.92)]:
        edges = [null(G, seed=s).number_of_edges(0, 33) for s in range(1500)]
        assert sum(edges) / len(edges) == pytest.approx(mean, rel=0.05)


def test_rewiring_refuses_what_it_cannot_keep():
    with pytest.raises(ValueError, match="self-loops or parallel edges"):
        cl.rewire(nx.Graph([(0, 0), (0, 1)]))
