"""What a line costs to remember, so that the search can set that against what the line saves.

Both are measured in standard deviations of the turn's worth, which suits any objective.
"""

from math import inf

from solver.sheet.habits import ANY, Habit

# How many lines a list may have, with the last resort and any line about forced dice.
MOST_LINES = 7
MOST_IN_EACH_DIRECTION = 5
CARD_LINES = 4

PLAIN_LINE = 4e-4
FORK = 2e-3

_BY_CONDITIONS = (PLAIN_LINE, 6e-4, 1.3e-3)  # a line with 0, 1 or 2 of them beside its faces
_ADDING = 1e-4  # more, for adding up dice that are not all kept


def effort(habit: Habit) -> float:
    conditions = habit.conditions
    if habit.left.most == 0:  # "nothing but 5s or 6s" says that no die is left
        conditions -= 1
    if conditions > 2:  # too hard to hold in mind
        return inf
    if habit.left == ANY and habit.points != ANY:
        return _BY_CONDITIONS[conditions] + _ADDING
    return _BY_CONDITIONS[conditions]


def settled(score: float) -> float:
    """Rounded, so that true ties fall the same way on every machine."""
    return round(score, 10)
