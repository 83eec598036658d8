"""What a cheat sheet says, in one language and in no format yet."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Any

from solver.output.language import Language
from solver.output.numbers import Number
from solver.report.heading import sheet_heading
from solver.rules import Position
from solver.sheet.content import Block, Chart, Section, Sheet
from solver.sheet.cost_words import cost_blanks
from solver.sheet.game_sheet import Box
from solver.sheet.grid import grid
from solver.sheet.habit_words import fork_words, how_to_use, sentences
from solver.sheet.habits import ForkedHabits, ShortRules
from solver.sheet.parts import SheetRules
from solver.turn.solution import Turn
from solver.whole_game.solution import GameSolution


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

    @property
    def position(self) -> Position | None:
        return self.game.position if self.game else None

    @property
    def shown_value(self) -> Number:
        """`value`, which is exact only if the turn's worths are."""
        return self.value if isinstance(self.turn.value, Fraction) else float(self.value)


def card(found: Findings, say: Language) -> Sheet:
    turn = found.turn
    cost = _cost(found, say)
    if turn.objective not in ("win", "payoff"):
        cost += " " + say(f"habits.ignores_{turn.rules.position.column}")
    title, rules = sheet_heading(found.rules, turn.objective, found.position, say, brief=True)
    return Sheet(say.code, title, rules, [_keeps(found, cost, say)])


def full_sheet(found: Findings, say: Language) -> Sheet:
    own = found.rules.sheet()
    sections = [_keeps(found, _cost(found, say), say)]
    sections += [_box(box, say) for box in found.boxes]
    odds: list[Block] = _seats(found.rules, found.seats, say) if found.seats else []
    if found.game:
        sections += own.after_the_turn(found.game, say)
    elif found.turn.objective != "payoff":
        odds += own.odds(found.turn, found.chart, say)
    if found.endless:
        odds.append(say("odds.endless"))
    if odds:
        sections.append(Section(say("odds.title"), odds))
    title, rules = sheet_heading(found.rules, found.turn.objective, found.position, say)
    return Sheet(say.code, title, rules, sections, grid(found.turn, say))


def lines(habits: ShortRules, say: Language) -> list[str]:
    """The short rules as one list, without any fork."""
    if not isinstance(habits, ForkedHabits):
        return sentences(habits, say)
    if habits.mirror:
        return sentences(habits.high, say)
    high = [f"{say('fork.going_high')} {line}" for line in sentences(habits.high, say)]
    low = [f"{say('fork.going_low')} {line}" for line in sentences(habits.low, say)]
    return high + low


def _keeps(found: Findings, cost: str, say: Language) -> Section:
    habits = found.habits
    listed = lines(habits, say)
    how = how_to_use(found.turn.rules.turn, listed, say)
    lists: list[Block] = [listed]
    if isinstance(habits, ForkedHabits):
        how = f"{fork_words(habits, say)} {how}"
        if not habits.mirror:
            lists = [say("fork.going_high"), sentences(habits.high, say)]
            lists += [say("fork.going_low"), sentences(habits.low, say)]
    return Section(say("habits.title"), [how, *lists, cost])


def _cost(found: Findings, say: Language) -> str:
    turn = found.turn
    if turn.estimated:
        phrase = "habits.cost_guessed"
    elif found.shown_value == turn.value:
        phrase = "habits.perfect"
    elif turn.goal.unit == "chance":
        phrase = "habits.cost_chance"
    else:
        phrase = "habits.cost_mean"
    return say(phrase, **cost_blanks(turn, found.value, say))


def _box(box: Box, say: Language) -> Section:
    players, gain, within = box.price
    title = say(f"boxes.{box.name}")
    if gain <= 0:
        return Section(title, [say("boxes.none")], boxed=True)
    places = 2 if within < 0.001 else 1
    points = f"{say.fixed(100 * gain, places)}\xa0±\xa0{_margin(within, say, places)}"
    price = say(f"boxes.{box.price_phrase}", players, gain=points)
    return Section(title, [say(f"boxes.{box.name}_how"), box.lines(say), price], boxed=True)


def _margin(within: float, say: Language, places: int = 1) -> str:
    """In percentage points, rounded up."""
    return say.decimal(Fraction(ceil(100 * within * 10**places), 10**places), places)


def _seats(rules: SheetRules, game: GameSolution[Any], say: Language) -> list[Block]:
    position = game.position
    within = game.accuracy.doubt if game.estimated else None
    chances = [say.points(p, 1) if within is None else say.rough(p, within) for p in game.win]
    header = [say(f"odds.place_{position.column}"), *map(str, range(1, position.players + 1))]
    words = rules.words().standing(position, say) + " " + say("odds.seats")
    if within is not None:
        words += " " + say("odds.estimated", within=_margin(within, say))
    return [words, Chart(header, [[say("odds.wins"), *chances]])]
