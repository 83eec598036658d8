"""The quick players of a simulation play as the advice does."""

import random

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition, estimate_game, solve_game
from solver.simulation.kernel_play import kernel_players

BOTH = Tricet(dice=3, variants=["spite", "healing"], heal_cap=4)


@pytest.mark.parametrize(
    ("solve", "rules", "start"),
    [
        (solve_game, Tricet(dice=3, variants="spite"), TricetPosition([6, 3, 5])),
        (solve_game, BOTH, TricetPosition([4, 4, 4])),
        (solve_game, Threes(dice=3, moon="win"), ThreesPosition([0] * 3, rounds=2)),
        (estimate_game, BOTH, TricetPosition([4] * 4)),
        (estimate_game, Threes(dice=3), ThreesPosition([0] * 3, rounds=2)),
    ],
)
def test_no_keep_or_choice_loses_anything(solve, rules, start):
    game, dice, asked = solve(rules, start), random.Random(1), []
    players = kernel_players(game.values)

    class Watched:
        def __init__(self, position):
            self.here, self.quick = game.at(position), players(position, ())
            assert (self.quick is None) == self.here.turn.mixed

        def keep(self, roll, banked):
            losses = {one.keep: one.loss for one in self.here.turn.advise(roll, banked)}
            keep = (self.quick or self.here.turn).keep(roll, banked)
            asked.append(losses[keep])
            return keep

        def choose(self, total):
            losses = {one.as_choice: one.loss for one in self.here.choices(total)}
            choice = self.quick.choose(total) if self.quick else next(iter(losses))
            asked.append(losses[choice])
            return choice

    def throw(hand):
        return tuple(sorted(dice.choices(range(1, 7), k=hand)))

    for _ in range(8):
        referee = rules.referee(start)
        while referee.phase != "over":
            referee.play_turn(throw, Watched(referee.position))
    assert len(asked) > 50 and max(asked) < 1e-9
