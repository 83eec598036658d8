"""How far an estimate lies from the solved game, over random positions at a small table.

Each figure is a 95th percentile, in percentage points:

- of the furthest seat's distance, by position. It includes the sampling of 1,000 games;
- of the lead that the estimate gives its favourite victim, or keep, where that is not the best.
"""

from random import Random

import numpy as np
from coarse import few_play_outs, levels_for
from measure import print_table

from solver import Threes, ThreesPosition, Tricet, TricetPosition, estimate_game, solve_game

POSITIONS, ROLLS = 300, 30
MOST_LIVES = 40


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
            for total in filter(rules.offers_a_choice, rules.totals):
                losses = ({c.as_choice: c.loss for c in g.choices(total)} for g in (guess, truth))
                victims += wrong_lead(*losses)
        for _ in range(ROLLS):
            roll = random.choices(range(1, 7), k=rules.dice)
            losses = ({a.keep: a.loss for a in g.turn.advise(roll)} for g in (guess, truth))
            keeps += wrong_lead(*losses)
    return [
        f"{100 * np.percentile(one, 95):.2f}" if one else "" for one in (distances, victims, keeps)
    ]


def tricet(rules: Tricet, players: int) -> list[list[str]]:
    random, top = Random(1), rules.heal_cap or MOST_LIVES
    solved = solve_game(rules, TricetPosition([top] * players), cache=False)
    mosts = random.choices([15, 30, 30, top], k=POSITIONS)
    positions = [TricetPosition(random.randint(1, most) for _ in range(players)) for most in mosts]
    rows = []
    for method in (4, 8, 12):
        with levels_for(method):
            figures = measure(rules, solved, positions)
        rows.append([" ".join(["tricet", *rules.spelt()]), str(players), str(method), *figures])
    return rows


def threes(rules: Threes) -> list[str]:
    random = Random(1)
    solved = solve_game(rules, ThreesPosition([0] * 3, rounds=6))
    positions = [
        ThreesPosition(
            [random.randint(4, 12) for _ in range(3)], seat=seat, rounds=random.randint(1, 5)
        )
        for seat in random.choices([1, 2, 3], k=POSITIONS)
    ]
    return [" ".join(["threes", *rules.spelt()]), "3", "any", *measure(rules, solved, positions)]


if __name__ == "__main__":
    at_four = [
        Tricet(),
        Tricet(variants="slower"),
        Tricet(variants="faster"),
        Tricet(variants="spite"),
    ]
    with few_play_outs():
        rows = [row for rules in at_four for row in tricet(rules, 4)]
        rows += tricet(Tricet(variants="healing"), 3)
        rows += map(threes, [Threes(), Threes(mode="high")])
    print_table(["Rules", "Tried on", "Levels for", "Chances", "Victims", "Keeps"], rows)
