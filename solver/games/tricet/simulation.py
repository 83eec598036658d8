"""Millions of steal chains. They use their dice exactly as the referee would."""

from collections import Counter

import numpy as np

from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import steal_odds
from solver.simulation.bulk import running_count
from solver.simulation.dice_stream import DiceStream, Faces
from solver.simulation.experiment import Experiment, experiment
from solver.simulation.samples import Sample
from solver.whole_game.arrays import Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.progress import Progress, no_progress


def simulate_steals(
    rules: TricetRules, *, chains: int = 100_000, seed: int | None = None
) -> Experiment:
    """Play whole steal chains with random dice, and count their hits."""
    steal_odds(rules)  # which refuses rules that have none
    return experiment(
        "chains", chains, seed, lambda dice, trials: chain_sample(rules, dice, trials, no_progress)
    )


def chain_sample(rules: TricetRules, dice: DiceStream, trials: int, progress: Progress) -> Sample:
    return hits_sample(rules, chains(rules, 1, dice, trials, progress))


def hits_sample(rules: TricetRules, counts: Counter[int]) -> Sample:
    """Counts of hits beside the chain of these rules, whose tail is one more outcome."""
    odds, tail = steal_odds(rules), max(60, max(counts) + 1)
    chances = {hits: odds.exactly(hits) for hits in range(tail)} | {tail: odds.at_least(tail)}
    return Sample("hits", counts, chances)


def chains(
    rules: TricetRules, number: int, dice: DiceStream, trials: int, progress: Progress
) -> Counter[int]:
    """How often a steal of this number ended with each number of hits."""
    found: Counter[int] = Counter()
    reading = (rules.miss == "discard", rules.miss == "stop", rules.all_hit == "repeat")

    def loop(faces: Faces, wanted: int) -> tuple[int, int]:
        hits = np.empty(min(wanted, len(faces)), np.int64)
        done, used = _chains(faces, number, rules.dice, *reading, hits)
        found.update(
            {n: count for n, count in enumerate(np.bincount(hits[:done]).tolist()) if count}
        )
        return done, used

    dice.feed(loop, trials, progress)
    return found


@compiled
def _chains(
    faces: Faces, number: int, dice: int, discard: bool, stop: bool, repeat: bool, hits: Ints
) -> tuple[int, int]:
    """Fill in `hits` while the faces last, and return the chains done and the faces used."""
    used = 0
    before = running_count(faces, number)
    for trial in range(len(hits)):
        at, hand, rolls_left, to_hit = used, dice, dice, dice
        while hand and rolls_left:
            if at + hand > len(faces):
                return trial, used
            new = before[at + hand] - before[at]
            at += hand
            to_hit -= new
            rolls_left -= 1
            aside_on_a_miss = hand if stop else 1 if discard else 0
            hand -= new if new else aside_on_a_miss
            if repeat and not to_hit:
                hand = rolls_left = to_hit = dice
        hits[trial], used = before[at] - before[used], at
    return len(hits), used
