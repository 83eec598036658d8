"""Whether what an estimate says of its distance holds for rules and positions that are new to it.

First come the rules that were measured beforehand, and then rules drawn at random, each without and
with `--spill`. A distance is the furthest seat's, in percentage points.
"""

import sys
from dataclasses import replace
from random import Random

import numpy as np
from coarse import few_play_outs
from measure import print_table

from solver import InputError, Tricet, TricetPosition, estimate_game, solve_game

RULE_SETS, POSITIONS = 16, 20


def random_rules(random: Random) -> Tricet:
    """No lives rise, since such tables take too long to solve."""
    while True:
        dice = random.randint(3, 6)
        total = random.randint(dice, 6 * dice)
        own = f"{total}:{random.choice(['me', 'next', 'previous', 'others'])}:-2"
        try:
            return Tricet(
                dice=dice,
                target=random.randint(3 * dice, 11 * dice // 2),
                miss=random.choice(["discard", "stop", "reroll"]),
                variants=[name for name in ("slower", "spite") if random.random() < 0.3],
                charge_excess=random.random() < 0.3,
                victim=random.choice(["next", "next", "previous"]),
                on=random.choice([[], [own]]),
            )
        except InputError:
            continue


def distances(rules: Tricet, players: int, count: int, seed: int) -> tuple[list, list]:
    """Over random positions; and the distance that each estimate states."""
    random = Random(seed)
    solved = solve_game(rules, TricetPosition([30] * players), cache=False)
    found, stated = [], []
    for most in random.choices([15, 30], k=count):
        position = TricetPosition(random.randint(1, most) for _ in range(players))
        estimate = estimate_game(rules, position)
        found.append(100 * abs(np.subtract(estimate.win, solved.at(position).win)).max())
        stated.append(100 * estimate.accuracy.from_solved)
    return found, stated


def row(rules: Tricet, players: int, found: list, stated: list) -> list[str]:
    figure, covered = (
        f"{np.median(stated):.2f}",
        f"{np.less_equal(found, stated).sum()} of {len(found)}",
    )
    name = " ".join(["tricet", *rules.spelt()])
    return [name, str(players), f"{np.percentile(found, 90):.2f}", figure, covered]


if __name__ == "__main__":
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 7
    random, header = Random(seed), ["Rules", "Players", "90th percentile", "Stated", "Covered"]
    measured = [Tricet(variants=name) for name in ([], "slower", "faster", "spite", "healing")]
    with few_play_outs():
        tables = [(rules, 3 if rules.lives_can_rise else 4) for rules in measured]
        print_table(header, [row(*one, *distances(*one, 2 * POSITIONS, seed)) for one in tables])

        rows, by_spill, covered = [], {False: [], True: []}, []
        for number in range(RULE_SETS):
            drawn, players = random_rules(random), 3 + number % 2
            for spill in by_spill:
                rules = replace(drawn, spill=spill)
                found, stated = distances(rules, players, POSITIONS, seed + number)
                rows.append(row(rules, players, found, stated))
                by_spill[spill] += found
                covered += list(np.less_equal(found, stated))
        print_table(header, rows)
    print(f"\nCovered: {sum(covered)} of {len(covered)}")
    for spill, found in by_spill.items():
        median, high = np.percentile(found, [50, 90])
        print(
            f"With{'' if spill else 'out'} --spill: median {median:.2f}, 90th percentile {high:.2f}"
        )
