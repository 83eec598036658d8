"""The options that say which game, under which rules, is played for what."""

import shlex
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from click import Choice, Option, Parameter

from solver.errors import InputError
from solver.present.rules import as_options
from solver.rules import Rules, Threes, Tricet
from solver.rules.tricet import ALL_HITS, MISSES
from solver.rules.turn import KEEP_RULES
from solver.turn.objectives import OBJECTIVES
from solver.turn.solution import Turn, solve_turn

Values = dict[str, Any]  # parsed options by name, as click hands them over


@dataclass(frozen=True)
class Question:
    rules: Rules
    objective: str | None = None
    payoff_file: Path | None = None

    @property
    def goal(self) -> str | dict[int, Fraction] | None:
        """The objective as the library takes it."""
        if self.payoff_file is None:
            return self.objective
        from solver.verify.payoff import read_payoff

        return read_payoff(self.payoff_file)

    def turn(self) -> Turn[Fraction]:
        return solve_turn(self.rules, self.goal)

    @property
    def options(self) -> str:
        """Options that ask the same again."""
        options = as_options(self.rules)
        if self.payoff_file:
            options.append(f"--payoff {shlex.quote(str(self.payoff_file))}")
        elif self.objective not in (None, OBJECTIVES[self.rules.game][0]):
            options.append(f"--objective {self.objective}")
        return " ".join(options)


def number(name: str, help: str, metavar: str = "N") -> Option:
    return Option([name], type=_whole_number, metavar=metavar, help=help)


def flag(name: str, help: str) -> Option:
    return Option([name], is_flag=True, help=help)


def choice(name: str, choices: tuple[str, ...], help: str) -> Option:
    return Option([name], type=Choice(choices), help=help)


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a whole number") from None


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
        choice("--objective", names, f"What to play for (default {names[0]})."),
        Option(
            ["--payoff"],
            type=Path,
            metavar="FILE",
            help="Play for the worths in a table with the columns total,payoff.",
        ),
    ]


def read_question(game: str, values: Values) -> Question:
    """Take the question's options out of `values`."""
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
    return Question(rules, objective, payoff)
