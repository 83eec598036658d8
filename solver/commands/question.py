"""The options that say which game, under which rules, is played for what."""

import shlex
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import Option, Parameter

from solver.commands.options import choice, flag, number
from solver.commands.position import position_options, read_position
from solver.errors import InputError
from solver.present import positions
from solver.present.rules import as_options
from solver.rules import Rules, Threes, Tricet
from solver.rules.positions import Position, ThreesPosition, checked_position, exact_by_default
from solver.rules.tricet import ALL_HITS, MISSES
from solver.rules.turn import KEEP_RULES
from solver.turn.objectives import OBJECTIVES
from solver.turn.solution import Turn, solve_turn

if TYPE_CHECKING:
    from solver.game.solution import GameSolution

Values = dict[str, Any]  # parsed options by name, as click hands them over


@dataclass(frozen=True)
class Question:
    rules: Rules
    objective: str | None = None
    payoff_file: Path | None = None
    position: Position | None = None  # of a game played to win, or at which a log's games start
    exact: bool = False  # asked for; small games of Threes Away are exact anyway
    opening: bool = False  # a die is to set the rounds; the position has the most that it can call
    cached: bool = True
    placed: Position | None = None  # the position, if options gave it and not the default

    @property
    def goal(self) -> str | dict[int, Fraction] | None:
        """The objective as the library takes it."""
        if self.payoff_file is None:
            return self.objective
        from solver.verify.reading.payoff import read_payoff

        return read_payoff(self.payoff_file)

    def turn(self) -> Turn[Fraction]:
        return solve_turn(self.rules, self.goal)

    def game(self, patience: float | None = None) -> "GameSolution[Any]":
        """The whole game, unless it is not cached and needs more than `patience` seconds."""
        from solver.commands.waiting import waiting
        from solver.game.solution import answer
        from solver.game.solve import Request

        start = checked_position(self.rules, self.position)
        with waiting("Solving") as progress:
            exact = self.exact or exact_by_default(start)
            return answer(Request(self.rules, start, exact, self.cached, progress, patience))

    def games(self) -> list["GameSolution[Any]"]:
        """The equally likely games, longest first: six if a die sets the rounds, and else one."""
        game = self.game()
        if not self.opening:
            return [game]
        start = game.position
        assert isinstance(start, ThreesPosition)
        return [game.at(replace(start, rounds=n)) for n in range(start.rounds, 0, -1)]

    @property
    def options(self) -> str:
        """Options that ask the same again."""
        options = as_options(self.rules)
        if self.position:
            options += positions.position_options(self.position) + ["--exact"] * self.exact
        elif self.payoff_file:
            options.append(f"--payoff {shlex.quote(str(self.payoff_file))}")
        elif self.objective not in (None, OBJECTIVES[self.rules.game][0]):
            options.append(f"--objective {self.objective}")
        return " ".join(options)


def rule_options(game: str) -> list[Parameter]:
    keep = choice("--keep", KEEP_RULES, "one-face: a keep is all the dice of one face.")
    if game == "threes":
        return [
            flag("--low", "The lowest total wins (the default)."),
            flag("--high", "The highest total wins."),
            number("--dice", "Number of dice, 1 to 12 (default 5)."),
            flag("--free-threes", "A 3 need not be kept."),
            keep,
        ]
    return [
        number("--target", "Total to reach (default 5 a die; 2 a die if faster)."),
        number("--dice", "Number of dice, 1 to 12 (default 6)."),
        choice(
            "--miss",
            MISSES,
            "A steal roll with no hit sets a die aside (discard, the default), "
            "ends the round (stop) or sets nothing aside (reroll).",
        ),
        Option(
            ["--variant", "variants"],
            multiple=True,
            metavar="NAME",
            help="slower, spite, faster or healing, or their Czech names; repeatable.",
        ),
        number("--heal-cap", "Most lives that healing can reach (default 30)."),
        flag("--charge-excess", "Take the excess as well as the hits."),
        choice("--all-hit", ALL_HITS, "When all dice hit, steal again (the default) or end."),
        keep,
    ]


def objective_options(game: str) -> list[Parameter]:
    names = OBJECTIVES[game]
    return [
        choice(
            "--objective",
            (*names, "win"),
            f"What to play for (default {names[0]}; with a position, win).",
        ),
        Option(
            ["--payoff"],
            type=Path,
            metavar="FILE",
            help="Play for the worths in a table with the columns total,payoff.",
        ),
    ]


def read_question(game: str, values: Values, *, logs: bool) -> Question:
    """Take the question's options out of `values`. For `logs`, a position is no objective."""
    given = {option.name: values.pop(str(option.name)) for option in rule_options(game)}
    fields: Values = {str(name): value for name, value in given.items() if value is not None}
    if game == "threes":
        low, high = fields.pop("low"), fields.pop("high")
        if low and high:
            raise InputError("--low and --high contradict each other")
        rules: Rules = Threes(mode="high" if high else "low", **fields)
    else:
        rules = Tricet(**fields)
    objective, payoff = values.pop("objective", None), values.pop("payoff", None)
    if objective and payoff:
        raise InputError("--payoff is the objective, so it excludes --objective")
    placed = {str(o.name): values.pop(str(o.name), None) for o in position_options(game)}
    placed = {
        name: value for name, value in placed.items() if value is not None and value is not False
    }
    if not placed and objective != "win":
        return Question(rules, objective, payoff)
    if placed and not logs and (payoff or objective not in (None, "win")):
        other = "--payoff" if payoff else f"--objective {objective}"
        raise InputError(
            f"--{next(iter(placed))} is about a whole game, and {other} about one turn"
        )
    position = checked_position(rules, read_position(game, placed))
    exact, opening = "exact" in placed, placed.get("rounds") == "die"
    return Question(
        rules, objective, payoff, position, exact, opening, placed=position if placed else None
    )
