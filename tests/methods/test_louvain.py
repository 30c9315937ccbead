import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_lib as cl
from tests.oracles import exact_modularity, graphs, resolutions


@given(graphs(), resolutions, st.integers(0, 99))
def test_the_result_is_a_partition_no_worse_than_singletons(G, resolution, seed):
    found = cl.louvain(G, resolution=resolution, seed=seed)
    assert nx.community.is_partition(G, found)
    alone = exact_modularity(G, [[node] for node in G], resolution)
    assert exact_modularity(G, found, resolution) >= alone


def test_some_seed_finds_the_karate_optimum():
    G = cl.load("karate")
    best = max(cl.modularity(G, cl.louvain(G, seed=seed)) for seed in range(30))
    assert best == pytest.approx(0.4197896, abs=1e-7)
