"""The test of the deep tail, on counts made up for a chain that goes on one time in two."""

from collections import Counter
from fractions import Fraction
from math import exp

import pytest

from solver import Tricet
from solver.evidence import tail as tail_module
from solver.evidence.tail import LEVELS, TailChance, TailFit, split, tail_fit
from solver.games.tricet.referee import Steal
from solver.simulation.dice_stream import DiceStream


def halving(hits):
    return Fraction(1, 2**hits)


def even_levels():
    """With one die, a level either ends where it began or makes one hit and restarts."""
    return [Counter({hits: 500, hits + 1: 500}) for hits in range(LEVELS)]


def test_the_levels_share_the_false_alarms_between_them():
    tail = tail_fit(even_levels(), 1, halving, 0.01)
    # Chernoff's bound for each cell of each level.
    alarms = sum(2 * exp(-level.threshold) for level in tail.levels for _ in level.cells)
    assert alarms == pytest.approx(0.01)


def test_a_deep_estimate_is_the_product_of_the_levels():
    tail = tail_fit(even_levels(), 1, halving, 0.01)
    first, third = tail.at_least(1), tail.at_least(3)
    assert tail.holds and tail.trials == 1000 * LEVELS
    assert (third.seen, third.chance) == (1 / 8, Fraction(1, 8))
    assert (third.low, third.high) == pytest.approx((first.low**3, first.high**3))


@pytest.mark.parametrize(("low", "high"), [(0.2, 0.35), (0.15, 0.3)])
def test_what_could_go_unseen_is_the_further_end_of_an_interval(low, high):
    estimate = TailChance(2, True, 0.25, low, high, Fraction(1, 4))
    assert estimate.relative == pytest.approx(0.4)
    assert TailFit([], [estimate]).unseen == pytest.approx(0.1)


@pytest.mark.parametrize(("chance", "holds"), [(1, False), (2, True), (4, True), (5, False)])
def test_a_claim_must_lie_in_its_interval(chance, holds):
    estimate = TailChance(2, True, 0.3, 0.25, 0.5, Fraction(chance, 8))
    assert TailFit([], [estimate]).holds == holds


def test_the_progress_of_splitting_rises_to_the_whole():
    shares = []
    split(Steal(Tricet(dice=1), 1), DiceStream(1), 200, shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1


def test_one_level_that_misfits_fails_the_tail_though_the_products_fit():
    levels = even_levels()
    levels[-1] = Counter({LEVELS - 1: 400, LEVELS: 600})
    tail = tail_fit(levels, 1, halving, 0.01)
    assert all(e.low < e.chance < e.high for e in tail.estimates) and not tail.holds


def test_so_many_hits_or_more_is_not_taken_for_exactly_so_many():
    exactly, or_more = (
        TailChance(2, more, 0.2, 0.1, 0.3, Fraction(1, 4)) for more in (False, True)
    )
    assert TailFit([], [exactly, or_more]).at_least(2) == or_more


def test_splitting_gives_the_same_counts_where_every_index_is_checked(monkeypatch):
    def levels():
        return split(Steal(Tricet(dice=1), 1), DiceStream(1), 3, lambda done: None)

    compiled = levels()
    for name, function in list(vars(tail_module).items()):
        if hasattr(function, "py_func"):
            monkeypatch.setattr(tail_module, name, function.py_func)
    assert levels() == compiled
