import networkx as nx
import pytest

import course_lib as cl


def test_added_ties_change_the_explorers_copy_and_can_be_undone():
    G = cl.load("dolphins")
    explorer = cl.widgets.TieExplorer(G)
    explorer.add("Zig", "Beak")
    grown = nx.Graph([*G.edges, ("Zig", "Beak")])
    assert nx.utils.edges_equal(explorer.network.edges, grown.edges) and G.size() == 159
    assert explorer.clustering == pytest.approx(nx.average_clustering(grown))
    with pytest.raises(ValueError, match="have a tie already"):
        explorer.add("Beak", "Zig")
    explorer.undo()
    assert explorer.clustering == pytest.approx(nx.average_clustering(G))
    assert explorer.picture().png()


def test_the_slider_shows_the_librarys_curves():
    G = cl.load("karate", weighted=True)
    slider = cl.widgets.RemovalSlider(G, seed=3)
    slider.by, slider.step = "overlap", 30
    curves = (cl.removal_curve(G, "overlap", lowest, seed=3) for lowest in (True, False))
    assert slider.giant == tuple(curve.giant[30] for curve in curves)


def test_a_graph_without_strengths_offers_only_overlap():
    slider = cl.widgets.RemovalSlider(cl.load("karate"))
    with pytest.raises(ValueError, match="by must be 'overlap'"):
        slider.by = "strength"


@pytest.mark.parametrize("widget", ["TieExplorer", "RemovalSlider"])
@pytest.mark.parametrize(
    ("G", "message"), [(nx.empty_graph(3), "no ties"), (nx.path_graph(600), "up to")]
)
def test_unsuitable_graphs_are_refused(widget, G, message):
    with pytest.raises(ValueError, match=message):
        getattr(cl.widgets, widget)(G)
