"""What a cheat sheet says, in one language and in no format yet."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from solver.output.language import Language
from solver.report.heading import heading_words
from solver.report.lessons import lessons
from solver.rules.dice import Dice
from solver.rules.table import State, state_after
from solver.sheet.content import Block, Box, Chart, Section, Sheet, cost_of
from solver.sheet.habit_words import faces, fork_words, how_to_use, sentences
from solver.sheet.habits import ShortRules, TwoWays
from solver.sheet.parts import SheetRules
from solver.turn.solution import Turn
from solver.whole_game.solution import GameSolution

_EXAMPLE_KEEPS = 3


@dataclass
class Findings:
    """All that a sheet puts into words."""

    rules: SheetRules
    turn: Turn[Any]
    habits: ShortRules
    value: Fraction  # of the habits, on the turn's worths
    game: GameSolution[Any] | None = None  # if the sheet is for the turn in this position
    chart: GameSolution[Any] | None = None  # covers the game's chart, if it can be solved
    seats: GameSolution[Any] | None = None  # whose players' chances are shown
    boxes: list[Box] = field(default_factory=list)
    endless: bool = False  # whether a stand-off left the boxes or the seats out


def card(found: Findings, say: Language) -> Sheet:
    turn, position = found.turn, found.game.position if found.game else None
    keeps = _keeps(found, say)
    if turn.objective not in ("win", "payoff"):
        keeps.blocks[-1] = (
            f"{keeps.blocks[-1]} {say(f'habits.ignores_{turn.rules.position.column}')}"
        )
    return Sheet(
        say.code, *heading_words(found.rules, turn.objective, position, say, brief=True), [keeps]
    )


def full_sheet(found: Findings, say: Language) -> Sheet:
    own, position = found.rules.sheet(), found.game.position if found.game else None
    sections = [_keeps(found, say)] + [_box(box, say) for box in found.boxes]
    odds: list[Block] = _seats(found.rules, found.seats, say) if found.seats else []
    if found.game:
        sections += own.after_the_turn(found.game, say)
    elif found.turn.objective != "payoff":
        odds += own.odds(found.turn, found.chart, say)
    odds += [say("odds.endless")] * found.endless
    sections += [Section(say("odds.title"), odds)] * bool(odds)
    return Sheet(
        say.code,
        *heading_words(found.rules, found.turn.objective, position, say),
        sections,
        _grid(found.turn, say),
    )


def lines(habits: ShortRules, say: Language) -> list[str]:
    """The short rules as one list, without any fork."""
    if not isinstance(habits, TwoWays):
        return sentences(habits, say)
    if habits.mirror:
        return sentences(habits.high, say)
    ways = {"high": habits.high, "low": habits.low}
    return [
        f"{say(f'fork.going_{way}')} {line}" for way in ways for line in sentences(ways[way], say)
    ]


def _keeps(found: Findings, say: Language) -> Section:
    turn, habits = found.turn, found.habits
    listed = lines(habits, say)
    how = how_to_use(turn.rules.turn, listed, say)
    blocks: list[Block] = [how, listed]
    if isinstance(habits, TwoWays):
        blocks[0] = f"{fork_words(habits, say)} {how}"
        if not habits.mirror:
            blocks[1:] = [say("fork.going_high"), sentences(habits.high, say)]
            blocks += [say("fork.going_low"), sentences(habits.low, say)]
    kind = (
        "guessed" if turn.estimated else "chance" if turn.goal.wording.unit == "chance" else "mean"
    )
    verdict = say(f"habits.cost_{kind}", **cost_of(turn, found.value, say))
    if type(turn.value)(found.value) == turn.value and not turn.estimated:
        verdict = say("habits.perfect")
    return Section(say("habits.title"), [*blocks, verdict])


def _box(box: Box, say: Language) -> Section:
    players, gain, within = box.price
    title, places = say(f"boxes.{box.name}"), 2 if within < 0.001 else 1
    if gain <= 0:
        return Section(title, [say("boxes.none")], boxed=True)
    figures = f"{say.fixed(100 * gain, places)}\xa0±\xa0{_margin(within, say, places)}"
    blocks: list[Block] = [say(f"boxes.{box.name}_how"), box.lines(say)]
    return Section(title, [*blocks, say(f"boxes.{box.priced}", players, gain=figures)], boxed=True)


def _margin(within: float, say: Language, places: int = 1) -> str:
    """In percentage points, rounded up."""
    return say.decimal(Fraction(ceil(100 * within * 10**places), 10**places), places)


def _seats(rules: SheetRules, game: GameSolution[Any], say: Language) -> list[Block]:
    position, within = game.position, game.within
    chances = [say.points(p, 1) if within is None else say.rough(p, within) for p in game.win]
    header = [say(f"odds.place_{position.column}"), *map(str, range(1, position.players + 1))]
    words = rules.words().standing(position, say) + " " + say("odds.seats")
    if within is not None:
        words += " " + say("odds.estimated", within=_margin(within, say))
    return [words, Chart(header, [[say("odds.wins"), *chances]])]


def _grid(turn: Turn[Any], say: Language) -> Section:
    """The value of every state after a keep, in the objective's own unit."""
    rules = turn.rules.turn
    values = {state: v for state, v in turn.all_values.items() if state.dice < rules.dice}
    power = floor(log10(max(map(abs, values.values())) or 1))
    chance = turn.goal.wording.unit == "chance" and power >= -2  # or per cent would all read <0.1
    power *= not (chance or 0 <= power <= 1)
    cells = {}
    for state, value in values.items():
        scaled = value / Fraction(10) ** power
        places = 1 if scaled <= -10 else 2  # the widest would run into their neighbours
        cells[state] = say.points(value, 1) if chance else say.fixed(scaled, places)

    how = [say("grid.how"), say("grid.highest" if turn.goal.sense > 0 else "grid.lowest")]
    merits = [turn.goal.sense * rules.direction * worth for worth in turn.worths.values()]
    if not rules.one_face and all(a <= b for a, b in pairwise(merits)):
        how.append(say("grid.high" if rules.direction > 0 else "grid.low"))
    unit = say("grid.percent") * chance + say("grid.scaled", power) * bool(power)
    how.append(say("grid.figures", what=say(f"value.{turn.objective}"), unit=unit))
    how += [say("grid.guesses")] * turn.estimated + [say("grid.mixed")] * turn.mixed
    grid = Chart(
        [say("grid.sum"), *map(str, range(rules.dice))],
        [
            [str(points), *(cells.get(State(n, points), "") for n in range(rules.dice))]
            for points in sorted({state.banked for state in cells})
        ],
        say("grid.left"),
    )
    title = say("grid.title_win" if turn.objective == "win" else "grid.title")
    return Section(title, [" ".join(how), _example(turn, cells, say), grid])


def _example(turn: Turn[Any], cells: dict[State, str], say: Language) -> str:
    lesson = lessons(turn)[:3][-1]
    # The best keep of each size; the first of them is the best of all.
    by_size: dict[int, Dice] = {}
    for option in turn.advise(lesson.roll, lesson.banked):
        by_size.setdefault(len(option.keep), option.keep)
    keeps: list[str] = []
    for keep in list(by_size.values())[:_EXAMPLE_KEEPS]:
        after = state_after(turn.rules.turn, lesson.roll, lesson.banked, keep)
        figures: dict[str, Any] = {"sum": after.banked, "left": after.dice, "figure": cells[after]}
        words = "grid.other_keep" if keeps else "grid.best_keep"
        keeps.append(say(words, keep="".join(faces(keep)), **figures))
    first = len(lesson.roll) == turn.rules.dice
    rolled = say(
        "grid.first_example" if first else "grid.example",
        banked=lesson.banked,
        roll="".join(faces(lesson.roll)),
    )
    return f"{rolled} {'; '.join(keeps)}."
