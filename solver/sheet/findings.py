"""All that a sheet puts into words, and which games are solved and searched to find it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from solver.errors import InputError, LimitError, StandOffError
from solver.output.numbers import Number
from solver.rules import Position
from solver.rules.dice import Dice
from solver.sheet.game_sheet import Box, CardWins, Table
from solver.sheet.habit_search import find_habits
from solver.sheet.habits import ShortRules
from solver.sheet.parts import SheetRules
from solver.sheet.request import SheetRequest
from solver.sheet.safeguard import Safeguard
from solver.turn.policies import evaluate_steady
from solver.turn.solution import Turn, solve_turn
from solver.whole_game.request import Request
from solver.whole_game.solution import GameSolution
from solver.whole_game.ways import REPLY, Way

_PATIENCE = 15  # seconds; a game that needs more is estimated


@dataclass
class Findings:
    rules: SheetRules
    turn: Turn[Any]
    habits: ShortRules
    friends: Way | None  # as in `SheetRequest`
    starts: tuple[Position, ...]  # likewise
    game: GameSolution[Any] | None = None  # if the sheet is for the turn in this position
    odds_game: GameSolution[Any] | None = None  # that the odds are read from, if it can be solved
    # The equally likely games whose players' chances are shown: six, if a die sets the rounds.
    table_games: list[GameSolution[Any]] = field(default_factory=list)
    fair: GameSolution[Any] | None = None  # from the start that levels their seats
    boxes: list[Box] = field(default_factory=list)
    card_wins: CardWins | None = None
    endless: bool = False  # whether a stand-off left the boxes or the table's games out

    @property
    def position(self) -> Position | None:
        return self.game.position if self.game else None

    @cached_property
    def safeguard(self) -> Safeguard | None:
        return None if self.turn.objective == "payoff" else self.rules.sheet().safeguard

    @property
    def policy(self) -> Callable[[Dice, int], Dice]:
        """What is printed. Without a position, the reader is taken to have lives to spare."""
        if self.safeguard and self.position:
            return self.safeguard.policy(self.habits, self.position.standing[self.position.mover])
        return self.habits

    @property
    def worths(self) -> dict[int, Fraction]:
        return {total: Fraction(worth) for total, worth in self.turn.worths.items()}

    @cached_property
    def value(self) -> Fraction:
        return evaluate_steady(self.turn.rules, self.policy, self.worths).value

    @property
    def shown_value(self) -> Number:
        """`value`, which is exact only if the turn's worths are."""
        return self.value if isinstance(self.turn.value, Fraction) else float(self.value)


def findings_for(request: SheetRequest) -> Findings:
    found = find_keeps(request)
    if not (request.placed or found.turn.objective == "payoff" or request.lacks_whole_games):
        _add_whole_games(found, request)
    return found


def find_keeps(request: SheetRequest) -> Findings:
    game = _placed_game(request, request.placed) if request.placed else None
    turn = game.turn if game else solve_turn(request.rules, request.goal)
    habits = find_habits(turn, card=request.card)
    return Findings(
        request.rules,
        turn,
        habits,
        request.friends,
        request.starts,
        game,
        table_games=[game] if game else [],
    )


def _placed_game(request: SheetRequest, placed: Position) -> GameSolution[Any]:
    """The reader is to move, and replies to the friends."""
    ways = [request.friends] * placed.players if request.friends else []
    if ways:
        ways[placed.mover] = REPLY
    solves = request.solves.at(placed, tuple(ways))
    return solves.game(_patience(request, placed), chances=not request.card)


def _patience(request: SheetRequest, position: Position) -> float | None:
    """Fractions are not estimated, so they are waited for."""
    return None if request.exact or position.small else _PATIENCE


def _add_whole_games(found: Findings, request: SheetRequest) -> None:
    """The odds at the table, and what to change to win there."""
    own = request.rules.sheet()
    if not request.card:
        try:
            with request.waiting("Solving") as progress:
                odds = Request(request.rules, own.start, cached=request.cached, progress=progress)
                found.odds_game = GameSolution(odds)
        except LimitError as error:  # a stand-off, or too high a heal cap; the sheet says so
            found.endless = isinstance(error, StandOffError)
    if found.endless or found.turn.objective != request.rules.default_goal():
        return
    try:
        if not request.card:
            _add_table_games(found, request)
        with request.waiting("Searching") as progress:
            table = Table(request.starts, request.friends, request.cached, progress)
            if request.card:
                found.card_wins, box = own.card(found.habits, table)
                found.boxes = [box] if box else []
            else:
                found.boxes = own.boxes(found.habits, table)
    except StandOffError:
        found.endless = True


def _add_table_games(found: Findings, request: SheetRequest) -> None:
    start, *others = request.starts
    found.fair = _fair_game(request)
    usual_solve = not (request.exact or request.estimate or others)
    if usual_solve and found.odds_game and start == request.rules.sheet().start:
        found.table_games = [found.odds_game]
    elif usual_solve and found.fair and not found.fair.estimated:
        found.table_games = [found.fair.at(start)]  # the search has solved it on the way
    else:
        found.table_games = request.solves.at(start).games(_patience(request, start))


def _fair_game(request: SheetRequest) -> GameSolution[Any] | None:
    if not request.rules.has_fair_start:
        return None
    try:
        return request.solves.at(request.starts[0]).fair_game()
    except StandOffError:
        raise
    except InputError:  # a heal cap leaves no room for more lives
        return None
