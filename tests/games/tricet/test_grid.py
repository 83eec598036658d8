"""A grid that has every life as a level is the game itself, whatever the rules."""

import random
from itertools import product

import pytest
from random_rules import each_change, named, random_rules

from solver import Tricet, TricetPosition, estimate_game, solve_game
from solver.games.tricet.whole_game import grid

LIVES = 3


def grids(rules, players, top):
    guide = rules.guide(TricetPosition([top] * players), False, lambda done: None)
    return guide.grids(players, top)


def assert_the_grid_is_the_game(rules, players):
    solved = solve_game(rules, TricetPosition([LIVES] * players))
    *_, ours = grids(rules, players, LIVES)
    every = product(range(1, LIVES + 1), repeat=players)
    games = {lives: solved.at(TricetPosition(lives)) for lives in every}
    # A grid looks for no true equilibrium. Where lives rise it stops after a few replies, and
    # else it is exact only for positions that cannot lead to mixed play.
    tolerance, mixed = 0.02, []
    if not rules.lives_can_rise:
        tolerance, mixed = 2e-4, [sum(lives) for lives in games if is_mixed(games[lives])]
    assert min(mixed, default=99) > players
    for (lives, game), chances in zip(games.items(), ours.chances, strict=True):
        if sum(lives) < min(mixed, default=99):
            assert chances.tolist() == pytest.approx(game.win, abs=tolerance), lives


def is_mixed(game):
    return any(game.values.mixes(game.position))


@pytest.mark.parametrize("rules", list(each_change(Tricet(dice=2))), ids=named)
def test_under_each_option(rules):
    assert_the_grid_is_the_game(rules, 3)


@pytest.mark.parametrize("seed", range(20))
def test_under_random_options(seed):
    dice = random.Random(seed)
    rules = random_rules(Tricet, dice)
    assert_the_grid_is_the_game(rules, 3 if rules.lives_can_rise else 4)


@pytest.mark.parametrize(
    "options",
    [
        {"spill": True, "target": 6},
        {"spill": True, "target": 6, "victim": "previous"},
        {"spill": True, "target": 6, "variants": "spite"},
        {"spill": True, "target": 6, "on": ["5:others:-2", "12:previous:-3"]},
        {"spill": True, "on": ["10:others:-1", "9:me:+1"], "heal_cap": LIVES},
    ],
    ids=str,
)
def test_where_a_turn_changes_several_players(options):
    rules = Tricet(dice=2, **options)
    assert_the_grid_is_the_game(rules, 3 if rules.lives_can_rise else 4)


def test_a_loss_for_all_between_two_levels_keeps_its_mean(monkeypatch):
    """A grid that took it for a whole level, or for nothing, would be several points off."""
    monkeypatch.setitem(grid.LEVELS, 3, 7)
    rules = Tricet(dice=2, variants="slower", on="7-10:others:-1")
    solved = solve_game(rules, TricetPosition([14] * 3))
    *_, (levels, chances) = grids(rules, 3, 14)
    assert len(levels) == 7 and chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    truth = [solved.at(TricetPosition(lives)).value for lives in product(levels, repeat=3)]
    assert abs(chances[:, 0] - truth).mean() < 0.01


@pytest.mark.slow
def test_an_estimate_with_a_spill_and_an_easy_target():
    rules, start = Tricet(target=24, spill=True), TricetPosition([3, 29, 15])
    assert solve_game(rules, start).win[1] == pytest.approx(0.675, abs=0.001)
    assert estimate_game(rules, start).win == pytest.approx(solve_game(rules, start).win, abs=0.005)
