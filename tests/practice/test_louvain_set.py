"""Right answers that differ from ours, in style or in the order of their visits."""

import inspect
import random
from collections import Counter

import networkx as nx
import pytest

import course_lib as cl
from course_lib.practice.sets import louvain_versions


def links(G, community, node):
    totals = Counter(dict.fromkeys(community.values(), 0))
    for _, other, w in G.edges(node, data="weight", default=1):
        totals[community[other]] += w * (other != node)
    return totals


def choose(G, community, node):
    candidates = [community[node], *(community[other] for other in G[node])]
    return max(candidates, key=lambda c: round(cl.delta_q(G, community, node, c).total, 12))


def aggregate(G, community):
    H = nx.empty_graph(set(community.values()))
    for u, v, w in nx.relabel_nodes(nx.MultiGraph(G), community).edges(data="weight", default=1):
        H.add_edge(u, v, weight=w + H.get_edge_data(u, v, {"weight": 0})["weight"])
    return H


def shuffled(version, seed):
    def answer(G):
        H = nx.empty_graph(random.Random(seed).sample(list(G), len(G)))
        H.add_edges_from(G.edges(data=True))
        return version(H)

    return answer


@pytest.mark.parametrize("answer", [links, choose, aggregate])
def test_another_style_passes(answer):
    assert cl.check(answer.__name__, answer)


@pytest.mark.parametrize("name", ["phase_one", "louvain"])
@pytest.mark.parametrize("seed", range(6))
def test_another_order_passes(name, seed):
    source = {"__name__": "student"}
    exec(inspect.getsource(louvain_versions), source)
    verdict = cl.check(name, shuffled(source[name], seed))
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("choose", lambda *visit: links(*visit).most_common(1)[0][0], "the most weight"),
        ("louvain", cl.louvain, "calls course_lib's own"),
        ("louvain", nx.community.louvain_communities, "calls networkx's own"),
        ("louvain", lambda G: [set(G)], "Not yet"),
        ("louvain", lambda G: [set(G), set(G)], "no node twice"),
        ("louvain", lambda G: [{"stranger"}], "Not yet"),
        ("aggregate", lambda G, c: nx.DiGraph(aggregate(G, c)), "should return an nx.Graph"),
        ("phase_one", lambda G: [set(G)], "a dict from nodes to labels"),
    ],
)
def test_wrong_answers_fail_and_can_be_shown(name, answer, message):
    verdict = cl.check(name, answer)
    assert not verdict and message in str(verdict) and verdict._repr_html_()
