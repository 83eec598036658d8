"""How far an estimate lies from the solved game, over random positions at a small table.

Each figure is a 95th percentile, in percentage points:

- of the furthest seat's distance, by position. It includes the sampling of 1,000 games;
- of the lead that the estimate gives its favourite victim, or keep, where that is not the best.
"""

from random import Random
from unittest.mock import patch

import numpy as np
from coarse import levels_for
from measure import print_table

from solver import Threes, ThreesPosition, Tricet, TricetPosition, estimate_game, solve_game
from solver.whole_game import play_outs

POSITIONS, ROLLS = 60, 40


def wrong_lead(guessed: dict, solved: dict) -> list[float]:
    """From each option's loss: how far the truly best one trails in the estimate, if it does."""
    lead = min(guessed[option] for option in solved if not solved[option])
    return [lead] if lead else []


def measure(rules, solved, positions) -> list[str]:
    random, distances, victims, keeps = Random(2), [], [], []
    for position in positions:
        truth, guess = solved.at(position), estimate_game(rules, position)
        distances.append(max(abs(a - b) for a, b in zip(truth.win, guess.win, strict=True)))
        if len(rules.choices(position.players)) > 1:
            for total in range(rules.target + 1, 6 * rules.dice + 1):
                losses = ({c.as_choice: c.loss for c in g.choices(total)} for g in (guess, truth))
                victims += wrong_lead(*losses)
        for _ in range(ROLLS):
            roll = random.choices(range(1, 7), k=rules.dice)
            losses = ({a.keep: a.loss for a in g.turn.advise(roll)} for g in (guess, truth))
            keeps += wrong_lead(*losses)
    return [
        f"{100 * np.percentile(one, 95):.2f}" if one else "" for one in (distances, victims, keeps)
    ]


def tricet(rules: Tricet, players: int, method: int) -> list[str]:
    random, top = Random(1), rules.heal_cap or 30
    solved = solve_game(rules, TricetPosition([top] * players))
    mosts = random.choices([top // 4, top // 2, top, top], k=POSITIONS)
    positions = [TricetPosition(random.randint(1, most) for _ in range(players)) for most in mosts]
    with levels_for(method):
        figures = measure(rules, solved, positions)
    return [" ".join(["tricet", *rules.spelt()]), str(players), str(method), *figures]


def threes() -> list[str]:
    random, rules = Random(1), Threes()
    solved = solve_game(rules, ThreesPosition([0] * 3, rounds=6))
    positions = [
        ThreesPosition(
            [random.randint(4, 12) for _ in range(3)], seat=seat, rounds=random.randint(1, 5)
        )
        for seat in random.choices([1, 2, 3], k=POSITIONS)
    ]
    return ["threes", "3", "any", *measure(rules, solved, positions)]


if __name__ == "__main__":
    tables = [
        (Tricet(), 4),
        (Tricet(spill=True), 4),
        (Tricet(variants="spite"), 4),
        (Tricet(variants="healing"), 3),
        (Tricet(variants=["spite", "healing"], heal_cap=10), 3),  # a higher cap does not settle
    ]
    with patch.object(play_outs, "AIM", 1), patch.object(play_outs, "_CHEAP", 1e-9):
        rows = [
            tricet(rules, players, method) for rules, players in tables for method in (4, 8, 12)
        ]
        rows.append(threes())
    print_table(["Rules", "Tried on", "Levels for", "Chances", "Victims", "Keeps"], rows)
