from collections import Counter
from copy import copy
from fractions import Fraction

import pytest

from solver import Tricet, steal_odds
from solver.evidence.tail import CutOff, split, tail_fit
from solver.games.tricet.referee import Steal
from solver.simulation.dice_stream import DiceStream
from solver.simulation.fit import fit

RULES = Tricet()
AT_LEAST = steal_odds(RULES).at_least


def levels_of(steal, copies=100_000):
    return split(steal, DiceStream(4), copies, lambda done: None)


@pytest.mark.parametrize("miss", ["discard", "stop", "reroll"])
def test_splitting_equals_the_referees_on_the_same_dice(miss):
    start, dice, levels = Steal(Tricet(miss=miss), 1), DiceStream(4), []
    fast = levels_of(start, 2000)
    for goal in range(6, 37, 6):
        copies = [copy(start) for _ in range(2000)]
        for steal in copies:
            while steal.hand and steal.hits < goal:
                steal.play(dice.throw(steal.hand))
        levels.append(Counter(steal.hits for steal in copies))
        start = next(steal for steal in copies if steal.hits == goal)
    assert fast == levels


def test_thirty_hits_are_measured():
    tail = tail_fit(levels_of(Steal(RULES, 1), 500_000), 6, AT_LEAST, 1e-6)
    deep = tail.at_least(30)
    assert tail.holds and 1e-9 < deep.low < deep.seen < deep.high < 2.1e-9


@pytest.mark.parametrize("rounds", [3, 4, 5])
def test_a_cut_off_chain_is_rejected_on_either_side(rounds, monkeypatch):
    monkeypatch.setattr(CutOff, "rounds", rounds)
    cut, whole = levels_of(CutOff(RULES, 1)), levels_of(Steal(RULES, 1))

    def cut_numbers(hits):
        return AT_LEAST(hits) * (hits <= 6 * rounds)

    assert not tail_fit(cut, 6, AT_LEAST, 1e-6).holds
    assert not tail_fit(whole, 6, cut_numbers, 1e-6).holds
    assert tail_fit(cut, 6, cut_numbers, 1e-6).holds


@pytest.mark.parametrize("start", [0, 30])
def test_a_tail_that_is_too_thin_is_rejected(start):
    def thin(hits):
        return AT_LEAST(hits) * (Fraction(1, 2) if hits >= start else 1)

    assert not tail_fit(levels_of(Steal(RULES, 1)), 6, thin, 1e-6).holds


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(1, 300)])
def test_the_accepted_counts_are_those_that_fit(chance):
    def tested(count):
        return fit({0: count, 1: 300 - count}, {0: chance, 1: 1 - chance}, 0.01, pooled=False)

    least, most = tested(0).accepted(tested(0).cells[0])
    assert [n for n in range(301) if tested(n).cells[0].fits] == list(range(least, most + 1))
