"""Spoil a solve or cut it short, and the stated accuracy must still cover the true error."""

from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from logs import save
from plain_games import best_value, tricet_options

from solver import (
    StandOffError,
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    solve_game,
    solve_game_exactly,
    solve_turn,
    verify_file,
    verify_policy,
)
from solver.games.tricet.whole_game.graph import TricetGraph
from solver.rules.dice import spell
from solver.whole_game.exact import solve_in_fractions
from solver.whole_game.floating import batch, cycle_mixing, error_bounds, policy_iteration, stages


def every(most, players=2):
    return [TricetPosition(each) for each in product(range(1, most + 1), repeat=players)]


def true_error(rough, right, positions):
    return max(abs(rough.at(p).value - right.at(p).value) for p in positions)


def true_gap(game, most):
    """The most that a mover gains by deviating, worked out by the plain program."""
    win, rules = cache(lambda each: game.at(TricetPosition(each)).win), game.rules
    gains = []
    for position in every(most, game.position.players):
        totals = range(rules.dice, 6 * rules.dice + 1)
        options = {t: tricet_options(rules, position.lives, t, win) for t in totals}
        worths = {total: max(row[0] for row in rows.values()) for total, rows in options.items()}
        gains.append(best_value(worths, rules.dice) - win(position.lives)[0])
    return max(gains)


def test_the_error_bound_covers_errors_that_add_up_over_the_turns(monkeypatch):
    rules, start, slip = Tricet(dice=2), TricetPosition([20, 20]), 1e-9
    right, honest = solve_game_exactly(rules, start, cache=False), stages.solve_cycles

    def favouring_the_leader(game, values, cycles):
        settled = honest(game, values, cycles)
        lead = slip * np.sign(cycles - cycles[:, ::-1])
        values[cycles, 0] += lead
        values[cycles, 1] -= lead
        return settled._replace(gap=settled.gap + slip)

    monkeypatch.setattr(stages, "solve_cycles", favouring_the_leader)
    rough = solve_game(rules, start, cache=False)
    assert 3 * slip < true_error(rough, right, every(20)) <= rough.error


def test_the_error_bound_covers_chances_that_do_not_sum_to_one(monkeypatch):
    rules, start = Tricet(dice=2), TricetPosition([5, 5])
    right, honest = solve_game_exactly(rules, start, cache=False), stages.solve_cycles

    def leaking(game, values, cycles):
        settled = honest(game, values, cycles)
        values[cycles, 1] -= 1e-9
        return settled

    monkeypatch.setattr(stages, "solve_cycles", leaking)
    rough = solve_game(rules, start, cache=False)
    assert 1e-9 < true_error(rough, right, every(5)) <= rough.error


@pytest.mark.parametrize(
    ("rules", "start"),
    [(Tricet(dice=4), TricetPosition([6, 6])), (Threes(dice=4), ThreesPosition(rounds=2))],
    ids=repr,
)
def test_the_error_bound_covers_what_a_wide_tolerance_for_ties_gives_up(rules, start, monkeypatch):
    right = solve_game_exactly(rules, start, cache=False)
    for module in (error_bounds, batch):
        monkeypatch.setattr(module, "TIE", 0.02)
    error_bounds.turn_error.cache_clear()
    rough = solve_game(rules, start, cache=False)
    error_bounds.turn_error.cache_clear()
    assert 1e-7 < true_error(rough, right, [start]) <= rough.error


def test_healing_confirms_its_bound_and_does_not_take_the_residual_on_trust(monkeypatch):
    rules, start = Tricet(dice=3, variants="healing", heal_cap=6), TricetPosition([6, 6])
    right, honest = solve_game(rules, start, cache=False), stages.confirmed_bound

    def spoilt_by(slip):
        def bound(batches, values, each, residual):
            values[-2, :2] += slip, -slip
            return honest(batches, values, each, residual)

        monkeypatch.setattr(stages, "confirmed_bound", bound)
        return solve_game(rules, start, cache=False)

    for slip in (1e-8, -1e-8):
        rough = spoilt_by(slip)
        assert 0.9e-8 < true_error(rough, right, every(6)) <= rough.error + right.error
    with pytest.raises(StandOffError):
        spoilt_by(1e-4)


def test_the_gap_covers_mixing_that_was_cut_short(monkeypatch):
    monkeypatch.setattr(cycle_mixing, "_ROUNDS", 0)
    game = solve_game(Tricet(), TricetPosition([2, 2, 2]), cache=False)
    assert 1e-9 < true_gap(game, 2) <= game.gap


def test_the_gap_covers_healing_that_was_cut_short(monkeypatch):
    monkeypatch.setattr(policy_iteration, "_GOAL", 1e-2)
    rules = Tricet(dice=3, variants="healing", heal_cap=4)
    game = solve_game(rules, TricetPosition([4, 4, 4]), cache=False)
    assert 1e-6 < true_gap(game, 4) <= game.gap


@pytest.mark.parametrize("noise", [1e-3, 0.05, 0.3])
def test_the_exact_duel_is_not_misled_by_its_hint(noise):
    game = TricetGraph(Tricet(dice=3), TricetPosition([7, 7]))
    hint = stages.solve_floating(game, lambda done: None).values
    spoilt = (hint + np.random.default_rng(1).uniform(-noise, noise, hint.shape)).clip(0, 1)
    right, found = (solve_in_fractions(game, one, lambda done: None) for one in (hint, spoilt))
    for place in range(game.size):
        assert Fraction(*map(int, found.ratio(place, 0))) == Fraction(
            *map(int, right.ratio(place, 0))
        )


def slightest_mistake(turn):
    """The first roll and keep that lose least, of those that lose anything."""
    rolls = [row.roll for row in turn.rows() if row.dice == turn.rules.dice]
    return min((a.loss, roll, a.keep) for roll in rolls for a in turn.advise(roll) if a.loss)


def test_a_log_counts_even_a_very_small_mistake(tmp_path):
    rules, start = Tricet(), TricetPosition([30, 1])
    loss, roll, keep = slightest_mistake(solve_game(rules, start).turn)
    path = save(tmp_path / "log.csv", [{"player": "A", "roll": spell(roll), "keep": spell(keep)}])
    (player,) = verify_file(rules, path, objective="win", position=start).players
    assert loss < 1e-3 and player.mistakes == 1 and player.cost == pytest.approx(loss)


def test_a_strategy_is_faulted_for_one_very_small_mistake():
    rules, start = Tricet(), TricetPosition([30, 1])
    turn = solve_game(rules, start).turn
    loss, roll, keep = slightest_mistake(turn)
    verdict = verify_policy(
        rules,
        lambda dice, banked: keep if dice == roll else turn.keep(dice, banked),
        position=start,
    )
    assert loss < 1e-3 and [fault.kind for fault in verdict.faults] == ["mistake"]


@pytest.mark.parametrize("of", ["values", "positions"])
@pytest.mark.parametrize(("slip", "status"), [(1e-13, 0), (1e-9, 1)])
def test_a_win_chance_is_held_to_the_error_of_the_solve(solve, of, slip, status):
    header, first, *rest = solve(f"table tricet --dice 3 --lives 4 --of {of}").out.splitlines()
    where, _, numbers = first.rpartition(",")
    value, *others = numbers.split()
    spoilt = " ".join([f"{where},{float(value) + slip!r}", *others])
    Path("t.csv").write_text("\n".join([header, spoilt, *rest]))
    assert solve("verify tricet --dice 3 --lives 4 t.csv").status == status


def test_a_turn_in_fractions_has_no_tolerance():
    worths = {total: 1 + Fraction(total, 10**30) for total in range(2, 13)}
    assert solve_turn(Tricet(dice=2, variants="faster"), worths).keep("16") == (6,)
