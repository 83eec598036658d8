"""The search for tips among sampled turns. They are added one at a time, the best first.

It leaves out the safeguard, which would multiply its work. A tip's price includes it.
"""

from collections.abc import Iterator

import numpy as np

from solver.rules.table import keep_table
from solver.rules.turn import TurnRules
from solver.sheet.habits import ANY, HIGH, ForkedHabits, Habit, ShortRules, Span, picks
from solver.sheet.tips import SheetReader, Situations, Tip, tip_groups
from solver.sheet.when import ALWAYS, best_line
from solver.whole_game.arrays import Floats

_MOST_TIPS = 3
_FURTHEST_BEHIND = 8  # points short of the score to beat, that a tip may name


def find_tips(reader: SheetReader, situations: Situations, worths: Floats) -> list[Tip]:
    """`worths` is (turns, totals), weighted so that they sum to the chance in one game."""
    candidates = _candidates(reader.habits, chasing=situations.to_beat is not None)
    conditions = np.array([tip.habit.conditions for tip in candidates])
    situations, worths = _merged(situations, worths)

    tips: list[Tip] = []
    at_stake = 0.0
    while len(tips) < _MOST_TIPS:
        gains = _gains(reader, tips, candidates, situations, worths)
        if not tips:
            at_stake = float(gains.max(axis=1).clip(0).sum())
        line = best_line(situations.figures, gains, at_stake, conditions)
        if line is None:
            break
        tips.append(candidates[line.option]._replace(when=line.when))
    return tips


def _merged(situations: Situations, worths: Floats) -> tuple[Situations, Floats]:
    """Only the turns that tips are for. Those that look alike are played alike, so are added up."""
    columns = [*situations.figures.values(), situations.to_beat_or_zero]
    described = np.column_stack(columns)[situations.tipped]
    distinct, place_of_turn = np.unique(described, axis=0, return_inverse=True)
    summed = np.zeros((len(distinct), worths.shape[1]))
    np.add.at(summed, place_of_turn.ravel(), worths[situations.tipped])
    *figures, to_beat = distinct.T
    named = dict(zip(situations.figures, figures, strict=True))
    return Situations(named, np.ones(len(distinct), bool), to_beat), summed


def _gains(
    reader: SheetReader,
    tips: list[Tip],
    candidates: list[Tip],
    situations: Situations,
    worths: Floats,
) -> Floats:
    """(turns, candidates): what each would add, if it came after the tips found so far."""
    gains = np.empty((len(worths), len(candidates)))
    for turns, to_beat, habits in tip_groups(tips, situations):
        before = reader.totals_with(habits)
        after = [reader.totals_with((*habits, tip.against(to_beat))) for tip in candidates]
        gains[turns] = worths[turns] @ (np.array(after) - before).T
    return gains


def _candidates(habits: ShortRules, chasing: bool) -> list[Tip]:
    """Every tip that may be given, as yet without a `When`."""
    lists = [habits.high, habits.low] if isinstance(habits, ForkedHabits) else [habits]
    found = (tip for one in lists for tip in _candidates_in_direction(one.rules, chasing))
    return list(dict.fromkeys(found))


def _candidates_in_direction(rules: TurnRules, chasing: bool) -> Iterator[Tip]:
    hands = [ANY] + [Span(most=n) for n in range(2, rules.dice)]
    # Of keeps that do as well, the one with the most faces is the easiest to say.
    for pick in reversed(picks(rules)):
        for hand in hands:
            yield Tip(ALWAYS, Habit(pick, hand))
        for left in (Span(0, 0), Span(most=1)):
            yield Tip(ALWAYS, Habit(pick, left=left))
        for dice_left, bound in _bounds_on_points(rules, chasing):
            points = Span(least=bound) if rules.direction == HIGH else Span(most=bound)
            habit = Habit(pick, left=Span(dice_left, dice_left), points=points)
            yield Tip(ALWAYS, habit, relative=chasing)


def _bounds_on_points(rules: TurnRules, chasing: bool) -> list[tuple[int, int]]:
    """Pairs of dice left and points. In a chase, the points count from the score to beat."""
    if not chasing:
        return [(0, total) for total in keep_table(rules).totals]
    beaten, tied = (0, rules.direction), (0, 0)
    bounds = [beaten, tied]
    for dice_left in range(1, min(rules.dice, 3)):
        shortfalls = range(min(6 * dice_left, _FURTHEST_BEHIND + 1))
        bounds += [(dice_left, -short) for short in shortfalls]
    return bounds
