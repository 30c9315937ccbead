"""Right answers that are written differently from ours."""

import networkx as nx
import numpy as np
import pytest

import course_lib as cl


def clustering(G, node):
    return nx.density(G.subgraph(G[node]))


def overlap(G, u, v):
    shared = len(nx.common_neighbors(G, u, v))
    return shared and shared / (G.degree[u] + G.degree[v] - 2 - shared)


def span(G, u, v):
    lengths = [len(path) - 1 for path in nx.all_simple_paths(G, u, v) if len(path) > 2]
    return min(lengths, default=np.inf)


def violators(G, strong):
    S = nx.Graph((u, v) for u, v, w in G.edges(data="weight") if w >= strong)
    return [n for n in S if len(S[n]) > 1 and nx.density(G.subgraph(S[n])) < 1]


def giant_share(G):
    return max(len(nx.descendants(G, node)) + 1 for node in G) / len(G)


def weakest_first(G):
    H, shares = nx.create_empty_copy(G), [1 / len(G)]
    for u, v, _ in sorted(G.edges(data="weight"), key=lambda edge: -edge[2]):
        H.add_edge(u, v)
        shares.append(giant_share(H))
    return np.array(shares[::-1])


@pytest.mark.parametrize(
    "answer", [clustering, overlap, span, violators, giant_share, weakest_first]
)
def test_another_style_passes(answer):
    assert cl.check(answer.__name__, answer)
