"""What a line costs to remember, so that the search can set that against what the line saves.

Both are measured in standard deviations of the turn's worth, which suits any objective.
"""

from solver.sheet.habits import ANY, NONE_LEFT, Habit, Habits

# How many lines may come before the last resort. A chart counts as one.
MOST_LINES = 4
MOST_IN_EACH_DIRECTION = 3
CARD_LINES = 2

PLAIN_LINE = 4e-4
FORK = 2e-3

_ADDING = 6e-4  # a line that adds up the dice
_LOOKING_AHEAD = 2e-3  # a line that asks what a keep would leave, which is slow at a table


def effort(line: Habit) -> float:
    if line.left not in (ANY, NONE_LEFT):  # "nothing but 5s or 6s" is seen at a glance
        return _LOOKING_AHEAD
    return PLAIN_LINE if line.points == ANY else _ADDING


def total_effort(habits: Habits) -> float:
    return sum(map(effort, habits.lines + habits.charted))


def settled(score: float) -> float:
    """Rounded, so that true ties fall the same way on every machine."""
    return round(score, 10)
