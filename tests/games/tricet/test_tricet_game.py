from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from plain_games import best_value, tricet_options
from reference import REFERENCE, starting

from solver import (
    InputError,
    LimitError,
    StandOffError,
    ThreesPosition,
    Tricet,
    TricetPosition,
    solve_game,
    solve_game_exactly,
    solve_turn,
)
from solver.games.tricet.whole_game.graph import TricetGraph
from solver.whole_game.exact import solve_in_fractions
from solver.whole_game.floating import policy_iteration

BY_RULES = REFERENCE["tricet, two players: the first player's chance, by lives each"]
ONE_PROGRAM = REFERENCE["tricet, two players, from one program only"]
DIGITS = 6e-13  # the references have twelve decimals


def lives(*each):
    return TricetPosition(each)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *((miss, Tricet(miss=miss)) for miss in ("discard", "stop", "reroll")),
        ("slower", Tricet(variants="slower")),
        ("stop, healing", Tricet(miss="stop", variants="healing")),
    ],
)
def test_the_reference_duels(name, rules):
    game = solve_game(rules)
    assert 0 < game.error < 1e-10 and game.gap is None
    for each, chance in BY_RULES[name].items():
        assert game.at(lives(int(each), int(each))).value == pytest.approx(chance, abs=DIGITS)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("default rules, healing, 30 lives each", Tricet(variants="healing")),
        ("slower with target 12, 30 lives each", Tricet(variants="slower", target=12)),
    ],
)
def test_more_reference_duels(name, rules):
    assert solve_game(rules).value == pytest.approx(ONE_PROGRAM[name], abs=DIGITS)


@pytest.mark.parametrize("objective", ["margin", "sum"])
def test_the_price_of_simple_play(objective):
    expected = starting("tricet, two players, from one program only", "a fixed turn")[objective]
    found = solve_game(Tricet()).against_best_response(solve_turn(Tricet(), objective).keep)
    assert found == pytest.approx(expected, abs=DIGITS)


@pytest.mark.slow
def test_the_exact_duel_and_the_error_bound_in_every_position():
    exact, rough = solve_game_exactly(Tricet()), solve_game(Tricet())
    expected = ONE_PROGRAM["default rules, 30 lives each"]
    assert int(exact.value * 10**20) == int(expected["first 20 decimals"])
    assert 10**26688 <= exact.value.denominator < 10**26689 and sum(exact.win) == 1
    assert exact.at(lives(1, 1)).value == Fraction(ONE_PROGRAM["default rules, 1 life each"])
    assert exact.turn.value == exact.value and sum(exact.turn.distribution.values()) == 1
    for pair in product(range(1, 31), repeat=2):
        assert abs(float(exact.at(lives(*pair)).value) - rough.at(lives(*pair)).value) < rough.error


def test_the_exact_duel_corrects_a_useless_hint():
    game = TricetGraph(Tricet(), lives(3, 3))
    unaided = solve_in_fractions(game, None, lambda done: None)
    above, below = map(int, unaided.ratio(game.number(lives(3, 3)), 0))
    assert Fraction(above, below) == solve_game_exactly(Tricet(), lives(3, 3)).value


def test_an_exact_duel_meets_a_plain_optimality_equation():
    rules = Tricet(dice=3, target=13, charge_excess=True, miss="reroll")
    game = solve_game_exactly(rules, lives(4, 4))
    win = cache(lambda each: game.at(lives(*each)).win)
    for pair in product(range(1, 5), repeat=2):
        options = {total: tricet_options(rules, pair, total, win) for total in range(3, 19)}
        worths = {total: max(row[0] for row in rows.values()) for total, rows in options.items()}
        assert best_value({t: Fraction(w) for t, w in worths.items()}, 3) == win(pair)[0]


def test_the_reference_games_for_three():
    expected = REFERENCE["tricet, three players, by seat"].values()
    games = [solve_game(Tricet(miss="stop"), lives(3, 3, 3)), solve_game(Tricet(), lives(2, 2, 2))]
    for game, chances in zip(games, expected, strict=True):
        assert game.win == pytest.approx(chances, abs=DIGITS)
        assert game.gap < 1e-12 and game.error is None
    assert games[1].turn.mixed


@pytest.mark.parametrize(
    ("rules", "players", "most"),
    [
        (Tricet(), 3, 4),
        (Tricet(), 4, 2),
        (Tricet(dice=3, variants="spite"), 4, 3),
        (Tricet(dice=3, low_target=7), 3, 3),
        (Tricet(dice=2, variants=["faster", "slower"], target=6), 5, 2),
        (Tricet(dice=4, variants="healing", heal_cap=5, all_hit="end"), 3, 5),
        (Tricet(dice=3, variants=["healing", "spite"], heal_cap=4, target=12), 3, 4),
    ],
    ids=repr,
)
def test_no_mover_gains_by_deviating_in_any_position(rules, players, most):
    game = solve_game(rules, lives(*[most] * players))
    assert game.gap <= 1e-9
    at = cache(lambda each: game.at(lives(*each)))
    for each in product(range(1, most + 1), repeat=players):
        here = at(each)
        chances = here.turn.distribution
        options = {t: tricet_options(rules, each, t, lambda e: at(e).win) for t in chances}
        worths = {total: max(row[0] for row in rows.values()) for total, rows in options.items()}
        assert best_value(worths, rules.dice) == pytest.approx(here.value, abs=game.gap)
        # The chances must also be those of the play that is advised.
        achieved = [0] * players
        for total, rows in options.items():
            played = {None: 1}
            if None not in rows:
                advice = here.choices(total)
                played = {(a.choice, a.victim): a.weight or 0 for a in advice}
                played |= {} if here.turn.mixed else {(advice[0].choice, advice[0].victim): 1}
            for (option, weight), player in product(played.items(), range(players)):
                achieved[player] += chances[total] * weight * rows[option][player]
        assert achieved == pytest.approx(
            here.win, abs=1e-12 + 1e4 * game.gap * bool(rules.heal_cap)
        )


def test_every_circling_cycle_at_30_lives_is_mixed_to_a_tiny_gap():
    game = solve_game(Tricet(), lives(7, 20, 30))
    assert game.gap < 1e-12 and sum(game.win) == pytest.approx(1, abs=1e-14)


def test_weights_in_a_mixed_position_replay_its_distribution():
    turn = solve_game(Tricet(), lives(2, 2, 2)).turn
    split = [
        advice
        for row in turn.rows()
        if len({part.turn.keep(row.roll, row.banked) for part in turn.parts}) > 1
        and (advice := turn.advise(row.roll, row.banked))
    ]
    assert any(0 < advice[0].weight < 1 for advice in split)
    for advice in split:
        assert sum(option.weight for option in advice) == pytest.approx(1)
        assert max(option.loss for option in advice if option.weight) < 1e-9


def test_the_mean_length_of_a_game_with_one_die():
    # Only a 6 changes nothing, and any other throw ends the game.
    game = solve_game(Tricet(dice=1, target=6), lives(1, 1))
    assert game.mean_turns == pytest.approx(6 / 5) and game.value == pytest.approx(1 / 7)


def test_of_equal_choices_steal_and_hit_the_one_who_plays_soonest():
    rules = Tricet(variants=["healing", "slower"], heal_cap=3)
    first, second = solve_game(rules, lives(1, 1)).choices(31)
    assert (first.choice, first.victim, first.value, first.loss) == ("steal", 2, 1, 0)
    assert (second.choice, second.victim) == ("heal", None) and second.loss > 0
    spite = solve_game(Tricet(variants=["spite", "slower"]), lives(1, 1, 1)).choices(31)
    assert [(choice.victim, choice.loss) for choice in spite] == [(2, 0), (3, 0)]


def test_a_solve_that_runs_out_of_work_gives_no_value(monkeypatch):
    monkeypatch.setattr(policy_iteration, "_PRODUCTS", 36)
    with pytest.raises(StandOffError, match="stand-off"):
        solve_game(Tricet(variants="healing"))


@pytest.mark.parametrize(
    ("rules", "position", "cause"),
    [
        (Tricet(dice=9), lives(3, 3), "8 dice"),
        (Tricet(), lives(501, 3), "500"),
        (Tricet(), lives(*[1] * 13), "12"),
        (Tricet(), lives(*[30] * 6), "6 players fit with up to 17 lives"),
        (Tricet(variants="healing"), lives(3, 3, 3, 3), "3 players"),
        (Tricet(variants="healing", heal_cap=61), lives(3, 3, 3), "60"),
    ],
)
def test_limits(rules, position, cause):
    with pytest.raises(LimitError, match=cause):
        solve_game(rules, position)


def test_a_game_that_does_not_fit_in_free_memory_is_refused(monkeypatch):
    import psutil

    little = psutil.virtual_memory()._replace(available=10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: little)
    with pytest.raises(LimitError, match=r"1\.0 GB is free"):
        solve_game(Tricet(), lives(*[30] * 5))


def test_a_position_must_be_of_the_same_game():
    with pytest.raises(InputError, match="needs a TricetPosition"):
        solve_game(Tricet(), ThreesPosition())
