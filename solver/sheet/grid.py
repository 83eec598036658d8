"""The sheet's *grid*: the value of every state that a keep can lead to."""

from fractions import Fraction
from itertools import pairwise
from math import floor, log10
from typing import Any

from solver.output.language import Language
from solver.report.lessons import lessons
from solver.rules.dice import Dice
from solver.rules.table import State, state_after
from solver.sheet.content import Chart, Section
from solver.sheet.habit_words import faces
from solver.turn.solution import Turn

_EXAMPLE_KEEPS = 3


def grid(turn: Turn[Any], say: Language) -> Section:
    dice = turn.rules.dice
    values = {state: value for state, value in turn.all_values.items() if state.dice < dice}
    cells, unit = _cells(turn, values, say)
    rows = [
        [str(banked), *(cells.get(State(left, banked), "") for left in range(dice))]
        for banked in sorted({state.banked for state in cells})
    ]
    chart = Chart([say("grid.sum"), *map(str, range(dice))], rows, say("grid.left"))
    title = say("grid.title_win" if turn.objective == "win" else "grid.title")
    return Section(title, [_how_to_read(turn, unit, say), _example(turn, cells, say), chart])


def _cells(
    turn: Turn[Any], values: dict[State, Any], say: Language
) -> tuple[dict[State, str], str]:
    """The values as they are printed, and words for their unit if it needs any."""
    largest = max(map(abs, values.values()))
    power = floor(log10(largest)) if largest else 0
    if turn.goal.unit == "chance" and power >= -2:  # smaller ones would all read <0.1
        return {state: say.points(p, 1) for state, p in values.items()}, say("grid.percent")

    if power in (0, 1):  # they read well as they are
        power = 0
    cells = {}
    for state, value in values.items():
        scaled = value / Fraction(10) ** power
        places = 1 if scaled <= -10 else 2  # the widest would run into their neighbours
        cells[state] = say.fixed(scaled, places)
    return cells, say("grid.scaled", power) if power else ""


def _how_to_read(turn: Turn[Any], unit: str, say: Language) -> str:
    rules = turn.rules.turn
    how = [say("grid.how"), say("grid.highest" if turn.goal.sense > 0 else "grid.lowest")]
    merits = [turn.goal.sense * rules.direction * worth for worth in turn.worths.values()]
    further_is_better = all(one <= following for one, following in pairwise(merits))
    if further_is_better and not rules.one_face:
        how.append(say("grid.high" if rules.direction > 0 else "grid.low"))
    how.append(say("grid.figures", what=say(f"value.{turn.objective}"), unit=unit))
    if turn.estimated:
        how.append(say("grid.guesses"))
    if turn.mixed:
        how.append(say("grid.mixed"))
    return " ".join(how)


def _example(turn: Turn[Any], cells: dict[State, str], say: Language) -> str:
    telling = lessons(turn)
    lesson = telling[min(2, len(telling) - 1)]  # the third has some dice set aside
    # The best keep of each size; the first of them is the best of all.
    by_size: dict[int, Dice] = {}
    for option in turn.advise(lesson.roll, lesson.banked):
        by_size.setdefault(len(option.keep), option.keep)

    keeps: list[str] = []
    for keep in list(by_size.values())[:_EXAMPLE_KEEPS]:
        after = state_after(turn.rules.turn, lesson.roll, lesson.banked, keep)
        phrase = "grid.other_keep" if keeps else "grid.best_keep"
        dice = "".join(faces(keep))
        keeps.append(say(phrase, keep=dice, sum=after.banked, left=after.dice, figure=cells[after]))
    is_first_roll = len(lesson.roll) == turn.rules.dice
    rolled = say(
        "grid.first_example" if is_first_roll else "grid.example",
        banked=lesson.banked,
        roll="".join(faces(lesson.roll)),
    )
    return f"{rolled} {'; '.join(keeps)}."
