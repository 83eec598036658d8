from fractions import Fraction

import brute_force
import pytest
from reference import REFERENCE, exact

from solver import Tricet, solve_turn, steal_odds, swing
from solver.games.tricet.steal import mean_swing

MISSES = list(REFERENCE["steal"])


@pytest.mark.parametrize("miss", MISSES)
def test_the_reference_odds(miss):
    odds, expected = steal_odds(Tricet(miss=miss)), REFERENCE["steal"][miss]
    assert list(odds.round) == [exact(chance) for chance in expected["round"]]
    assert odds.mean == exact(expected["mean"])


@pytest.mark.parametrize("miss", MISSES)
@pytest.mark.parametrize("dice", [1, 2, 4])
def test_a_round_is_what_ordered_rolls_give(dice, miss):
    assert list(steal_odds(Tricet(dice=dice, miss=miss)).round) == brute_force.steal_round(
        dice, miss
    )


@pytest.mark.parametrize("all_hit", ["repeat", "end"])
def test_the_tail_is_all_the_rest(all_hit):
    odds = steal_odds(Tricet(all_hit=all_hit))
    for hits in range(40):
        assert sum(map(odds.exactly, range(hits))) + odds.at_least(hits) == 1


def test_one_die_gives_a_geometric_chain():
    odds = steal_odds(Tricet(dice=1))
    assert (odds.exactly(500), odds.mean) == (Fraction(5, 6**501), Fraction(1, 5))


@pytest.mark.parametrize(
    "options", [{}, {"charge_excess": True}, {"target": 22}, {"variants": "slower"}]
)
def test_the_swing_of_a_bounded_steal_has_the_margin_as_its_mean(options):
    rules = Tricet(all_hit="end", **options)
    turn = solve_turn(rules)
    chances = swing(rules, turn.distribution, cap=50)
    assert sum(chances.values()) == 1 and chances[50] == 0
    assert sum(lives * chance for lives, chance in chances.items()) == turn.value


def test_the_excess_is_charged_once_and_only_with_a_steal_round():
    plain, charged = Tricet(target=24), Tricet(target=24, charge_excess=True)
    assert mean_swing(charged, 28) == mean_swing(plain, 28) + 4
    assert mean_swing(charged, 31) == mean_swing(plain, 31) == 7
