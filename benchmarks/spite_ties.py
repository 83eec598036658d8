"""How much the solved chances with `spite` hang on victims who are nearly equal for the roller.

Everyone plays the solved game, but of victims within half a percentage point of the best, hits the
one who plays soonest. The table has how far that moves the furthest seat's chance, in points.
"""

from random import Random
from unittest.mock import patch

import numpy as np
from estimate_loss import SolvedGuide
from measure import print_table

from solver import Tricet, TricetPosition, solve_game
from solver.whole_game import play_outs
from solver.whole_game.progress import no_progress

POSITIONS, NEARLY = 40, 0.005


def careless_choices(outcomes, after):
    """In place of `best_choices`."""
    worths, choices = [], []
    for by_choice in outcomes.in_floats:
        means = np.array([after[:, list(one)] @ list(one.values()) for one in by_choice.values()])
        choices.append((means >= means.max(axis=0) - NEARLY).argmax(axis=0))
        worths.append(means.max(axis=0))
    return np.column_stack(worths), np.column_stack(choices)


if __name__ == "__main__":
    rules, start, random = Tricet(variants="spite"), TricetPosition([30] * 4), Random(1)
    solved, guide = solve_game(rules, start), SolvedGuide(rules, start, False, no_progress)
    moved = []
    with patch.multiple(play_outs, best_choices=careless_choices, AIM=1, _CHEAP=1e-9):
        for seed in range(POSITIONS):
            position = TricetPosition(random.randint(1, 20) for _ in range(4))
            careless = play_outs.play_out(guide, guide.state(position), [seed], no_progress)
            moved.append(100 * abs(careless.win - solved.at(position).win).max())
    print_table(
        ["Median", "95th percentile"], [[f"{n:.1f}" for n in np.percentile(moved, [50, 95])]]
    )
