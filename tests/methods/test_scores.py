from itertools import permutations, zip_longest

import pytest
from hypothesis import given
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

import course_lib as cl
from tests.oracles import LABELS, moved, partitions


@given(partitions(LABELS), partitions(LABELS))
def test_scores_match_scikit_learn_and_brute_force(a, b):
    x, y = ([next(c for c, g in enumerate(p) if node in g) for node in LABELS] for p in (a, b))
    assert cl.nmi(a, b) == pytest.approx(normalized_mutual_info_score(x, y), abs=1e-12)
    assert cl.ari(a, b) == pytest.approx(adjusted_rand_score(x, y), abs=1e-12)
    left, right = zip(*zip_longest(a, b, fillvalue=set()), strict=True)
    kept = max(sum(map(len, map(set.intersection, left, p))) for p in permutations(right))
    assert cl.misplaced(a, b) == cl.misplaced(b, a) == len(LABELS) - kept


def test_the_two_karate_truths():
    clubs = cl.truth("karate")
    other = moved(clubs, 8, 1)
    assert cl.nmi(clubs, other) == pytest.approx(0.8371694628777812)
    assert cl.ari(clubs, other) == pytest.approx(2720 / 3083)
    assert cl.misplaced(clubs, other) == 1


@pytest.mark.parametrize("partition", [[range(5)], [[0]], [[0], [1], [2]]])
def test_equal_trivial_partitions_agree_fully(partition):
    scores = [score(partition, partition) for score in (cl.nmi, cl.ari, cl.misplaced)]
    assert scores == [1, 1, 0]


def test_singletons_earn_nmi_but_no_ari():
    halves, alone = [range(4), range(4, 8)], [[node] for node in range(8)]
    assert (cl.nmi(halves, alone), cl.ari(halves, alone)) == pytest.approx((0.5, 0))


@pytest.mark.parametrize("score", [cl.nmi, cl.ari, cl.misplaced])
def test_partial_truth_is_refused(score):
    with pytest.raises(ValueError, match="Only the first has 3, 6, 7"):
        score([range(4), range(4, 8)], [[0, 1, 2], [4, 5]])
    with pytest.raises(ValueError, match="empty"):
        score([], [])


def test_many_small_groups_need_no_dense_table():
    n = 60_000
    assert cl.misplaced({i: i // 2 for i in range(n)}, {i: i // 3 for i in range(n)}) == n // 3
