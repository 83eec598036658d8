"""Whole games and turns under `--on` and `--victim`."""

import random
from fractions import Fraction
from itertools import product

import pytest
from plain_games import best_value, tricet_options
from random_rules import random_rules

from solver import (
    InputError,
    StandOffError,
    Tricet,
    TricetPosition,
    solve_game,
    solve_game_exactly,
    solve_turn,
)
from solver.whole_game.floating import stages


def test_values_from_independent_programs():
    everyone, gain = Tricet(on=["30:others:-1"]), Tricet(on=["30:me:+2"], heal_cap=8)
    turn = Fraction(14547932215330772568720905153, 5069104381839749846807347200)
    assert solve_turn(everyone).value == turn
    start = TricetPosition([8, 6])
    assert solve_game(everyone, start).value == pytest.approx(0.632882119, abs=1e-9)
    assert solve_game(gain, start).value == pytest.approx(0.625591452, abs=1e-9)


def test_what_one_turn_is_played_for():
    rules = Tricet(dice=2, variants="slower", on=["2-3:others:-4", "9:me:+2", "12:me:-1"])
    by_total = {  # from 2 to 12
        "margin": [4, 4, -6, -5, -4, -3, -2, 2, 0, 1, -1],
        "safe": [0, 0, 6, 5, 4, 3, 2, 0, 0, 0, 1],
        "reach": [1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 0],
        "exceed": [0] * 9 + [1, 1],
    }
    assert {name: list(solve_turn(rules, name).worths.values()) for name in by_total} == by_total


@pytest.mark.parametrize("seed", range(12))
def test_each_position_is_the_best_turn_of_a_plain_program(seed):
    dice = random.Random(seed)
    rules = random_rules(Tricet, dice)
    while not (rules.on or rules.victim == "previous") or rules.keep != "any":
        rules = random_rules(Tricet, dice)
    game = solve_game(rules, TricetPosition([3, 3, 3]))

    def win(lives):
        return game.at(TricetPosition(lives)).win

    for lives in [*product((1, 3), repeat=3), (2, 3)]:
        after = {total: tricet_options(rules, lives, total, win) for total in rules.totals}
        worths = {total: max(own for own, *_ in after[total].values()) for total in after}
        assert win(lives)[0] == pytest.approx(best_value(worths, rules.dice), abs=1e-8)


def test_advice_names_the_previous_player_and_offers_nothing_for_an_own_total():
    rules = Tricet(dice=2, victim="previous", on="11:next:-1")
    game = solve_game(rules, TricetPosition([3, 3, 3, 3]))
    assert [(one.choice, one.victim) for one in game.choices(12)] == [("steal", 4)]
    with pytest.raises(InputError, match="--on says what 11 does"):
        game.choices(11)


def test_the_bound_holds_where_players_could_drag_a_game_out(monkeypatch):
    """Only steals cost lives here, and a player who wished to would hardly ever make one."""
    rules, start = Tricet(on="6-29:me:0"), TricetPosition([4, 4])
    game, truth = solve_game(rules, start), solve_game_exactly(rules, start).value
    assert abs(Fraction(game.value) - truth) <= game.error < 1e-10
    monkeypatch.setattr(stages, "_DRAGGED_OUT", 1e99)
    assert solve_game(rules, start, cache=False).error > 1e-8


def test_a_game_that_best_play_hardly_ever_ends_is_a_stand_off():
    with pytest.raises(StandOffError):
        solve_game(Tricet(on="7-36:me:0"), TricetPosition([3, 3]))


def test_a_game_that_only_playing_for_points_hardly_ever_ends_is_solved():
    """Whoever first makes a 6 wins, so the first player has 1 / (2 - p)."""
    rules = Tricet(on=["6:next:-3", "7-36:me:0"])
    p = solve_turn(rules).distribution[6]
    assert solve_game(rules, TricetPosition([3, 3])).value == pytest.approx(1 / (2 - p), abs=1e-12)


def test_a_reason_does_not_hide_what_the_other_keep_takes(solve):
    """Keeping the 4 as well makes 33, which never steals but takes 9 lives for certain."""
    words = solve("advise tricet 666654 --on 33:others:-9 --on 30:me:+9").words
    assert "makes that 9.00 and 0.00" in words
