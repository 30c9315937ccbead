from pathlib import Path

import networkx as nx
import pytest

import course_lib as cl
from course_lib.graphs import datasets


@pytest.mark.parametrize(
    "row", [row for row in cl.datasets() if row["where"] == "bundled"], ids=lambda row: row["name"]
)
def test_the_catalogue_describes_each_network(row):
    G = cl.load(row["name"])
    assert (len(G), G.number_of_edges()) == (row["nodes"], row["edges"])
    assert not nx.get_edge_attributes(G, "weight") and not nx.number_of_selfloops(G)
    assert row["name"] in (Path(datasets.__file__).parent / "data/NOTICE.md").read_text()
    if row["weights"]:
        weights = {w for *_, w in cl.load(row["name"], weighted=True).edges(data="weight")}
        assert len(weights) > 1 and all(0 < w < 1000 for w in weights)
    if row["known groups"]:
        assert set().union(*cl.truth(row["name"])) <= set(G)


def test_known_groups():
    counts = {"karate": 2, "davis": 14, "football": 12, "polbooks": 3, "polblogs": 2, "aucs": 8}
    assert {name: len(cl.truth(name)) for name in counts} == counts
    assert {0, 8} <= cl.truth("karate")[0]
    in_two = [node for node in cl.load("aucs") if sum(node in g for g in cl.truth("aucs")) == 2]
    assert in_two == ["U4", "U123"]
    assert max(map(len, nx.connected_components(cl.load("polblogs")))) == 1222


@pytest.mark.parametrize("name", ["football", "polbooks"])
def test_bundled_copies_match_the_original_files(shared, name):
    original = nx.read_gml(shared / "formats" / f"{name}.gml")
    assert nx.utils.edges_equal(cl.load(name).edges, original.edges)
    assert cl.nmi(cl.truth(name), dict(original.nodes(data="value"))) == 1


def test_each_load_is_fresh():
    cl.load("dolphins").clear()
    assert len(cl.load("dolphins")) == 62


def test_what_is_not_there_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'karate'"):
        cl.load("Karat")
    with pytest.raises(ValueError, match=r"no known groups.*football"):
        cl.truth("dolphins")
    with pytest.raises(ValueError, match=r"no weights.*lesmis"):
        cl.load("football", weighted=True)
