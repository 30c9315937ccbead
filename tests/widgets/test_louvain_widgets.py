import networkx as nx
import pytest
from hypothesis import given, settings

import course_lib as cl
from tests.notebooks.edit import worked_solutions
from tests.oracles import BLONDEL, FALLS_APART, graphs, same


def check_every_step(stepper, G):
    for step, frame in enumerate(stepper.frames):
        stepper.step = step
        q = nx.community.modularity(G, stepper.communities)
        assert (stepper.q, frame["q"]) == pytest.approx((q, q), abs=1e-12)


@settings(max_examples=15)
@given(graphs())
def test_the_stepper_replays_louvains_own_run(G):
    stepper = cl.widgets.LouvainStepper(G, seed=4)
    check_every_step(stepper, G)
    assert stepper.communities == cl.louvain(G, seed=4)


@pytest.mark.parametrize(("G", "last"), [(FALLS_APART, "split"), (cl.load("karate"), "polish")])
def test_the_polish_is_shown_when_it_matters(G, last):
    stepper = cl.widgets.LouvainStepper(G)
    check_every_step(stepper, G)
    assert stepper.passes[-1]["kind"] == last and stepper.communities == cl.louvain(G)


def test_any_step_opens_on_the_board():
    stepper = cl.widgets.LouvainStepper(BLONDEL)
    for step in [0, 9, 32, 34, stepper.last]:
        stepper.step = step
        board = stepper.board()
        assert board.q == pytest.approx(stepper.q)
        assert len(board.communities) == len(stepper.communities)


def test_limits():
    with pytest.raises(ValueError, match="up to 300 nodes"):
        cl.widgets.LouvainStepper(nx.path_graph(301))
    with pytest.raises(ValueError, match="from 0 to 40"):
        cl.widgets.LouvainStepper(BLONDEL).step = 41


def test_the_dial_separates_the_cliques_where_the_formula_says():
    G, cliques = cl.ring_of_cliques(30, 5)
    dial = cl.widgets.ResolutionDial(G, cliques, resolutions=[1, 1.36, 1.37])
    assert 15 <= len(dial.communities) <= 20
    for resolution in (1.36, 1.37):
        dial.resolution = resolution
        assert same(dial.communities, cliques) == (dial.resolution > 15 / 11)
        q = nx.community.modularity(G, dial.communities, resolution=dial.resolution)
        assert dial.q == pytest.approx(q)
    dial.reset()
    assert dial.resolution == 1


@pytest.mark.parametrize("name", ["karate", "dolphins"])
def test_a_students_louvain_is_replayed_and_left_as_it_was(name):
    theirs, G = worked_solutions("03_louvain"), cl.load(name)
    choose = theirs["choose"]
    stepper = cl.watch(theirs["louvain"], choose, G)
    check_every_step(stepper, G)
    assert same(stepper.communities, theirs["louvain"](G)) and theirs["choose"] is choose


def test_a_run_that_never_chooses_is_explained():
    with pytest.raises(ValueError, match="never called choose"):
        cl.watch(lambda G: [set(G)], worked_solutions("03_louvain")["choose"], BLONDEL)
