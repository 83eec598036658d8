"""Each source of error has its share in a bound, even where real errors are too small to tell."""

from fractions import Fraction

import numpy as np
import pytest

from solver import Tricet, TricetPosition
from solver.games.tricet.whole_game.graph import TricetGraph
from solver.rules.base import Choice
from solver.whole_game.floating import error_bounds
from solver.whole_game.floating.batch import Batch
from solver.whole_game.floating.error_bounds import confirmed_bound, error_bound, turn_error
from solver.whole_game.floating.stages import solve_floating
from solver.whole_game.graph import Outcomes
from solver.whole_game.values import TIE

ROUNDING = 2.0**-53


def certain_outcomes(rules, choices):
    by_choice = {Choice("steal", victim + 1): {0: Fraction(1)} for victim in range(choices)}
    return Outcomes([by_choice for _ in rules.totals], [[0, 1]])


def test_a_turn_with_no_decision_is_off_by_its_roundings_alone():
    rules = Tricet(dice=1)
    # The payoff has one term and 8 roundings to spare, and the roll six faces and 2 to spare.
    assert turn_error(rules, certain_outcomes(rules, 1)) / ROUNDING == (1 + 8) + (6 + 2)


def test_each_further_choice_may_give_up_a_tie():
    rules = Tricet(dice=1)
    one, three = (turn_error(rules, certain_outcomes(rules, choices)) for choices in (1, 3))
    assert three - one == 2 * (TIE + ROUNDING)


def test_each_keep_may_give_up_two_ties():
    rules = Tricet(dice=4)  # three keeps are decisions
    wide = 1e-3
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(error_bounds, "TIE", wide)
        assert turn_error(rules, certain_outcomes(rules, 1)) == pytest.approx(3 * 2 * wide)


class TenTurns:
    seats = ()

    def finished(self):
        return {}

    def most_turns(self):
        return 10


def test_drift_counts_in_every_turn_and_once_more_in_the_result():
    values = np.array([[0.5, 0.5 - 1e-7, 10]])
    assert error_bound(TenTurns(), values, 1e-6) == pytest.approx(10 * 1e-6 + 11 * 1e-7)


def test_chances_that_seem_to_sum_to_1_may_still_have_drifted():
    assert error_bound(TenTurns(), np.array([[0.5, 0.5, 10]]), 0) >= 11 * ROUNDING


@pytest.fixture
def healing():
    """The batches of a small game with healing, and its solved values."""
    game = TricetGraph(Tricet(dice=2, variants="healing", heal_cap=4), TricetPosition([4, 4]))
    (stage,) = game.stages()
    return [Batch(game, stage.cycles.ravel())], solve_floating(game, lambda done: None).values


def test_a_confirmed_bound_allows_for_rounding_in_every_turn(healing, monkeypatch):
    batches, values = healing
    monkeypatch.setattr(error_bounds, "turn_error", lambda rules, outcomes: 1e-8)
    turns = values[:, 2].max()
    assert turns > 2 and confirmed_bound(batches, values, map, 1e-9) > 0.99 * turns * 1e-8


def test_a_confirmed_bound_adds_the_drift_to_the_bounds_that_it_confirms(healing):
    batches, values = healing
    values[-1, 1] -= 1e-8
    # The bounds allow twice the drift for each turn left, and the other player's chance once more.
    assert confirmed_bound(batches, values, map, 0) > (2 * values[:, 2].max() + 0.99) * 1e-8
