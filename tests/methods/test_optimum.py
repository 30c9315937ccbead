import networkx as nx
import pytest
from hypothesis import given, settings

import course_lib as cl
from tests.oracles import graphs, resolutions


@pytest.mark.parametrize(
    ("name", "weighted", "optimum"),
    [
        ("karate", False, 0.4197896),
        ("karate", True, 0.4449036),
        ("dolphins", False, 0.5285194),
        ("polbooks", False, 0.5272366),
        ("football", False, 0.6045696),
        ("lesmis", False, 0.5600084),
        ("lesmis", True, 0.5666880),
    ],
)
def test_published_optima(name, weighted, optimum):
    G = cl.load(name, weighted=weighted)
    best = cl.best_partition(G, time_limit=250)
    assert cl.modularity(G, best) == pytest.approx(optimum, abs=1e-7)


@settings(max_examples=40)
@given(graphs(most=7), resolutions)
def test_nothing_in_the_full_list_is_better(G, resolution):
    def q(communities):
        return nx.community.modularity(G, communities, resolution=resolution)

    best = cl.best_partition(G, resolution=resolution)
    assert q(best) == pytest.approx(max(map(q, cl.all_partitions(G))), abs=1e-9)


@pytest.mark.parametrize(("n", "bell"), [(0, 1), (1, 1), (4, 15), (8, 4140)])
def test_each_partition_is_listed_once(n, bell):
    listed = [frozenset(map(frozenset, p)) for p in cl.all_partitions(range(n))]
    assert len(listed) == len(set(listed)) == cl.count_partitions(n) == bell


def test_limits():
    with pytest.raises(ValueError, match=r"up to 150 nodes.*cl\.louvain"):
        cl.best_partition(nx.path_graph(151))
    with pytest.raises(ValueError, match="time limit"):
        cl.best_partition(nx.gnm_random_graph(80, 400, seed=0), time_limit=0.3)
    with pytest.raises(ValueError, match="limit is 12"):
        cl.all_partitions(range(13))


def test_nodes_without_edges_stay_alone():
    assert cl.best_partition(nx.empty_graph(2)) == [{0}, {1}]
    assert cl.best_partition(nx.Graph({0: [1], 2: []})) == [{0, 1}, {2}]
