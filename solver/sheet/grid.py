"""The sheet's *grid*: the value of the states that a keep can lead to.

It leaves out what nobody looks up. Where the bank adds to every value alike, one row says it all.
Elsewhere hopeless states are left out, and each of those is worse than any that is printed.
"""

from fractions import Fraction
from itertools import accumulate, pairwise, zip_longest
from math import ceil, floor, log10
from typing import Any

from solver.output.language import Language
from solver.report.lessons import Lesson, lessons
from solver.rules.dice import FACES, Dice
from solver.rules.table import State, state_after
from solver.sheet.content import Block, Chart, Section
from solver.sheet.habit_words import faces
from solver.turn.solution import Turn

_EXAMPLE_KEEPS = 3
_ABREAST = 3  # lists, unless that would need more than two tables
_WORST_TURNS = 0.05  # the share of turns that count as hopeless


def is_one_row(turn: Turn[Any]) -> bool:
    return turn.goal.ignores_banked


def grid(turn: Turn[Any], say: Language) -> Section:
    dice = turn.rules.dice
    values = {state: value for state, value in turn.all_values.items() if state.dice < dice}
    title = say("grid.title_win" if turn.objective == "win" else "grid.title")
    if is_one_row(turn):
        return Section(title, _one_row(turn, values, say))

    hopeful = _hopeful(turn, values)
    cells, unit = _cells(turn, hopeful, say)
    how = [say("grid.how"), *_how_to_read(turn, say)]
    if len(hopeful) < len(values):
        how.append(say("grid.blank"))
    how += _on_the_figures(turn, unit, say)
    return Section(title, [" ".join(how), *_example(turn, cells, say), *_lists(cells, say)])


def _lists(cells: dict[State, str], say: Language) -> list[Chart]:
    """For each number of dice left, a list of sums with their figures; a few side by side."""
    width = max(map(len, cells.values()))
    lists: dict[str, list[str]] = {}
    for state in sorted(cells, reverse=True):
        entry = f"{state.banked:>2}: {cells[state]:>{width}}"
        lists.setdefault(say("grid.so_many_left", state.dice), []).append(entry)
    titles, abreast = list(lists), max(_ABREAST, ceil(len(lists) / 2))
    charts = []
    for first in range(0, len(titles), abreast):
        header = titles[first : first + abreast]
        rows = zip_longest(*(lists[title] for title in header), fillvalue="")
        charts.append(Chart(header, list(map(list, rows)), paired=True))
    return charts


def _one_row(turn: Turn[Any], values: dict[State, Any], say: Language) -> list[Block]:
    """By the dice left, the points that they will add."""
    to_come = {state.dice: value - state.banked for state, value in values.items()}
    row = [say("grid.add"), *(say.fixed(points, 2) for points in to_come.values())]
    chart = Chart([say("grid.left"), *map(str, to_come)], [row])
    how = [say("grid.how_to_add"), *_how_to_read(turn, say)]
    if turn.rules.turn.points != FACES:
        how.append(say("grid.threes"))

    lesson = _lesson_for_example(turn)
    sums = []
    for keep in _example_keeps(turn, lesson):
        points = turn.rules.turn.score(keep)
        added = to_come[len(lesson.roll) - len(keep)]
        figure = f"{points} + {say.fixed(added, 2)} = {say.fixed(points + added, 2)}"
        sums.append(say("grid.other_keep", keep="".join(faces(keep)), figure=figure))
    example = say("grid.example_to_add", roll="".join(faces(lesson.roll)), sums="; ".join(sums))
    return [" ".join(how), chart, example]


def _hopeful(turn: Turn[Any], values: dict[State, Any]) -> dict[State, Any]:
    """Without the states that are worth no more than the worst few of the turns played."""
    sense = turn.goal.sense
    worst_first = sorted(turn.worths, key=lambda total: sense * turn.worths[total])
    chances = accumulate(turn.distribution[total] for total in worst_first)
    hopeless = [total for total, p in zip(worst_first, chances, strict=True) if p <= _WORST_TURNS]
    floor_worth = sense * turn.worths[hopeless[-1] if hopeless else worst_first[0]]
    hopeful = {state: value for state, value in values.items() if sense * value > floor_worth}
    return hopeful or values


def _cells(
    turn: Turn[Any], values: dict[State, Any], say: Language
) -> tuple[dict[State, str], str]:
    """The values as they are printed, and words for their unit if it needs any."""
    # A payoff can be too small for a float, but its two whole numbers have logarithms.
    numerator, denominator = max(map(abs, values.values())).as_integer_ratio()
    power = floor(log10(numerator) - log10(denominator)) if numerator else 0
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


def _how_to_read(turn: Turn[Any], say: Language) -> list[str]:
    rules = turn.rules.turn
    how = [say("grid.highest" if turn.goal.sense > 0 else "grid.lowest")]
    merits = [turn.goal.sense * rules.direction * worth for worth in turn.worths.values()]
    further_is_better = all(one <= following for one, following in pairwise(merits))
    if further_is_better and not rules.one_face:
        how.append(say("grid.high" if rules.direction > 0 else "grid.low"))
    return how


def _on_the_figures(turn: Turn[Any], unit: str, say: Language) -> list[str]:
    words = [say("grid.figures", what=say(f"value.{turn.objective}"), unit=unit)]
    if turn.estimated:
        words.append(say("grid.guesses"))
    if turn.mixed:
        words.append(say("grid.mixed"))
    return words


def _lesson_for_example(turn: Turn[Any]) -> Lesson[Any]:
    telling = lessons(turn)
    return telling[min(2, len(telling) - 1)]  # the third has some dice set aside


def _example_keeps(turn: Turn[Any], lesson: Lesson[Any]) -> list[Dice]:
    """The best keep of each size; the first of them is the best of all."""
    by_size: dict[int, Dice] = {}
    for option in turn.advise(lesson.roll, lesson.banked):
        by_size.setdefault(len(option.keep), option.keep)
    return list(by_size.values())[:_EXAMPLE_KEEPS]


def _example(turn: Turn[Any], cells: dict[State, str], say: Language) -> list[str]:
    """One paragraph; or none, if all of its keeps are hopeless."""
    lesson = _lesson_for_example(turn)
    keeps: list[str] = []
    for keep in _example_keeps(turn, lesson):
        after = state_after(turn.rules.turn, lesson.roll, lesson.banked, keep)
        if after not in cells:
            break
        phrase = "grid.other_keep" if keeps else "grid.best_keep"
        dice = "".join(faces(keep))
        keeps.append(say(phrase, keep=dice, sum=after.banked, left=after.dice, figure=cells[after]))
    is_first_roll = len(lesson.roll) == turn.rules.dice
    rolled = say(
        "grid.first_example" if is_first_roll else "grid.example",
        banked=lesson.banked,
        roll="".join(faces(lesson.roll)),
    )
    return [f"{rolled} {'; '.join(keeps)}."] if keeps else []
