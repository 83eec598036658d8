"""Search a small vocabulary for the few habits that lose least against the best play.

`list_search.py` finds one list of habits. Where the best play goes now high and now low,
`fork_search.py` finds one for each direction, and those are taken if they are worth the effort.

The search uses floats. The cost that a sheet prints is worked out exactly afterwards.
"""

from typing import Any

import numpy as np

from solver.rules.dice import FACES, rolls
from solver.sheet.decisions import Decisions
from solver.sheet.effort import CARD_LINES, MOST_LINES
from solver.sheet.fork_search import ForkSearch
from solver.sheet.habits import ShortRules
from solver.sheet.list_search import ListSearch
from solver.turn.solution import Turn
from solver.whole_game.arrays import Floats

_RARELY = 0.01  # a direction that the best play takes no more often is not searched


def find_habits(turn: Turn[Any], *, card: bool = False) -> ShortRules:
    """A policy of a few lines. For a `card`, they are fewer."""
    rules = turn.rules.turn
    rows = Decisions(rules, counts_banked=not turn.goal.ignores_banked)
    values = _scaled_values(turn)
    against = _share_against_the_game(turn)

    direction = -rules.direction if against > 0.5 else rules.direction
    search = ListSearch(rows, values, direction)
    habits = search.best(CARD_LINES if card else MOST_LINES)

    both_ends_pay = _RARELY < against < 1 - _RARELY
    can_be_mirrored = rules.points == FACES
    if both_ends_pay and (can_be_mirrored or not card):
        forked, burden = ForkSearch(rows, values, card).best()
        if burden < search.burden(habits):
            return forked
    return habits


def _scaled_values(turn: Turn[Any]) -> Floats:
    """By state, in standard deviations of the turn's worth, and signed so that more is better."""
    # Scaled while still exact, since a payoff can be too small for a float.
    unit = max(abs(worth) for worth in turn.worths.values()) or 1
    worths = np.array([float(worth / unit) for worth in turn.worths.values()])
    chances = np.array([float(chance) for chance in turn.distribution.values()])
    variance = (chances * (worths - float(turn.value / unit)) ** 2).sum()
    scale = np.sqrt(variance) or np.ptp(worths) or 1  # the result may be certain
    return np.array(
        [turn.goal.sense * float(value / unit) / scale for value in turn.all_values.values()]
    )


def _share_against_the_game(turn: Turn[Any]) -> float:
    """How often the best first keep goes low in a game that is played high, or the reverse.

    A keep goes low if its dice average less than the roll's. Forced dice are not counted.
    """
    rules = turn.rules.turn
    against = leaning = 0
    for roll, ways in rolls(rules.dice).items():
        keep = [face for face in turn.keep(roll) if face not in rules.forced]
        free = [face for face in roll if face not in rules.forced]
        # The difference of the two averages, times both counts.
        lean = rules.score(keep) * len(free) - rules.score(free) * len(keep)
        if lean != 0:
            leaning += ways
        if lean * rules.direction < 0:
            against += ways
    return against / leaning if leaning else 0.0
