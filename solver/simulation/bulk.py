"""Millions of turns, which use their dice exactly as the referee would."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.dice import FACES, as_dice, rolls, spell
from solver.simulation.dice_stream import DiceStream, Faces
from solver.turn.policies import Policy
from solver.whole_game.arrays import Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.progress import Progress


def turns(
    rules: Rules, policy: Policy, dice: DiceStream, trials: int, progress: Progress
) -> Counter[int]:
    """How often a turn played by this policy ended with each total."""
    turn = rules.turn
    every_roll = [roll for size in range(rules.dice + 1) for roll in rolls(size)]
    place = {roll: n for n, roll in enumerate(every_roll)}
    # By roll and face: the roll with that die added. So a roll is looked up a die at a time.
    grown = np.array(
        [[place.get(as_dice((*roll, face)), 0) for face in FACES] for roll in every_roll], np.int64
    )
    # By points banked and roll: the dice kept and their points.
    keeps = np.zeros((6 * rules.dice + 1, len(every_roll), 2), np.int8)
    states = {(rules.dice, 0)}
    for hand in range(rules.dice, 0, -1):
        for banked in [banked for size, banked in states if size == hand]:
            for roll in rolls(hand):
                keep = as_dice(policy(roll, banked))
                if objection := turn.objection(roll, keep):
                    raise InputError(f"cannot keep {spell(keep)} from {spell(roll)}: {objection}")
                keeps[banked, place[roll]] = len(keep), turn.score(keep)
                states.add((hand - len(keep), banked + turn.score(keep)))
    totals = np.zeros(len(keeps), np.int64)
    dice.feed(lambda faces, n: _turns(faces, rules.dice, grown, keeps, n, totals), trials, progress)
    return Counter({total: count for total, count in enumerate(totals.tolist()) if count})


@compiled
def _turns(
    faces: Faces, dice: int, grown: Ints, keeps: NDArray[np.int8], trials: int, totals: Ints
) -> tuple[int, int]:
    """Count `totals` while the faces last, and return the turns done and the faces used."""
    used = 0
    for trial in range(trials):
        at, hand, banked = used, dice, 0
        while hand:
            if at + hand > len(faces):
                return trial, used
            roll = 0
            for die in range(at, at + hand):
                roll = grown[roll, faces[die] - 1]
            at += hand
            hand -= keeps[banked, roll, 0]
            banked += keeps[banked, roll, 1]
        totals[banked] += 1
        used = at
    return trials, used


@compiled
def running_count(faces: Faces, face: int) -> NDArray[np.int32]:
    """How often a face came up before each place, so that a roll's hits are one subtraction."""
    before = np.zeros(len(faces) + 1, np.int32)
    for place in range(len(faces)):
        before[place + 1] = before[place] + (1 if faces[place] == face else 0)
    return before
