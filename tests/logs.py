"""Honest game logs, to be spoilt by the tests."""

import csv
import random

from solver import Tricet, solve_turn
from solver.rules.dice import spell

NAMES = ["Jiří", "Šárka", "Olga", "Pavel", "Věra", "Ota"]


def play(rules, start, games=1, seed=1, weights=None, policy=None):
    """Rows as dicts. Choices are made at random."""
    dice, policy, rows = random.Random(seed), policy or solve_turn(rules).keep, []
    column = "lives" if isinstance(rules, Tricet) else "scores"
    for game in range(1, games + 1):
        referee = rules.referee(start)
        while referee.phase != "over":
            roll = tuple(sorted(dice.choices(range(1, 7), weights, k=referee.hand)))
            stealing = referee.phase == "steal"
            keep = referee.steal.keep_from(roll) if stealing else policy(roll, referee.banked)
            row = {
                "game": game,
                "player": NAMES[referee.mover],
                "roll": spell(roll),
                "keep": spell(keep),
                "choice": "",
            }
            referee.play(roll, keep)
            if referee.phase == "choice":
                choice = dice.choice(referee.choices)
                if referee.choices[1:]:
                    row["choice"] = NAMES[referee.alive[choice.player]] if choice.player else "heal"
                referee.choose(choice)
            rows.append(row | {column: spell(referee.standing)})
    return rows


def save(path, rows, without=()):
    with open(path, "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
        names = [name for name in rows[0] if name not in without]
        writer = csv.DictWriter(file, names, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path
