"""The options that say which game, under which rules, is played for what."""

import re
import shlex
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import Option

from solver.commands import seats
from solver.commands.options import as_option, choice
from solver.errors import InputError
from solver.games.game import Game
from solver.rules import Position, arguments, limits
from solver.rules.base import checked_position
from solver.rules.options import Fields, Flag
from solver.turn.solution import Turn, solve_turn

if TYPE_CHECKING:
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution
    from solver.whole_game.ways import Seats

_FAIR_PATIENCE = 30  # seconds; a game that needs more is levelled by estimate

_TABLE = (
    Flag("--players", "Number of players (default 2)."),
    Flag("--exact", "Solve the whole game in fractions.", "nothing"),
    Flag("--estimate", "Estimate the whole game, even one that could be solved.", "nothing"),
)


@dataclass(frozen=True)
class Question:
    rules: Game
    objective: str | None = None
    payoff_file: Path | None = None
    position: Position | None = None  # of a game played to win, or at which a log's games start
    exact: bool = False  # asked for; small games are exact anyway
    others: tuple[Position, ...] = ()  # as likely as the position, and shorter, if a die decides
    cached: bool = True
    placed: Position | None = None  # the position, if options gave it and not the default
    estimate: bool | None = None  # None: where the game is too large to solve
    hurried: bool = False  # whether an estimate should be quick, and so perhaps rougher
    table_only: bool = False  # whether the options gave the size of the game, and no turn in it
    rules_file: Path | None = None
    seats: tuple[str, ...] = ()  # how each player plays, or all of them; none if they play to win
    ways: "Seats" = ()  # the same for the solver, once `described` has made them

    @property
    def goal(self) -> str | dict[int, Fraction] | None:
        """The objective as the library takes it."""
        if self.payoff_file is None:
            return self.objective
        from solver.verify.reading.payoff import read_payoff

        return read_payoff(self.payoff_file)

    def described(self) -> "Question":
        """With the `ways` of its seats, which for a card or a sheet takes a search."""
        if not (self.seats and self.position):
            return self
        from solver.commands.waiting import waiting

        with waiting("Searching") as progress:
            return replace(self, ways=self.rules.seated(self.seats, self.position, progress))

    def at(self, position: Position, ways: "Seats" = ()) -> "Question":
        return replace(self, position=position, ways=ways)

    def check_takes_advice(self) -> None:
        """Refuse a mover who is described, before any long work."""
        if self.ways and self.position and not self.ways[self.position.mover].replies:
            from solver.whole_game.described_turn import no_advice

            no_advice(self.ways[self.position.mover])

    def turn(self) -> Turn[Fraction]:
        return solve_turn(self.rules, self.goal)

    def game(self, patience: float | None = None, *, chances: bool = False) -> "GameSolution[Any]":
        """The whole game; with `chances`, an estimate is also played out.

        A game that is not cached and needs more than `patience` seconds counts as too large.
        """
        from solver.commands.waiting import waiting

        with waiting("Solving") as progress:
            game = self.solved(patience, progress)
            if chances:
                game.win  # noqa: B018 (played out now, while the bar is up)
        return game

    def games(self, patience: float | None = None) -> list["GameSolution[Any]"]:
        """The equally likely games, longest first: six if a die sets the rounds, and else one."""
        game = self.game(patience, chances=True)
        if not game.estimated:
            return [game, *map(game.at, self.others)]
        # A shorter game might be solved, but only a small one is worth the wait.
        others = (
            replace(self, position=p, estimate=self.estimate or not p.small) for p in self.others
        )
        return [game, *(other.game(chances=True) for other in others)]

    def fair_game(self) -> "GameSolution[Any]":
        """The game from the start that levels the seats, in floating point or as an estimate."""
        from solver.commands.waiting import waiting

        with waiting("Levelling the seats") as progress:

            def game_from(position: Position) -> "GameSolution[Any]":
                return replace(self, position=position, exact=False).solved(
                    _FAIR_PATIENCE, progress
                )

            return self.rules.fair_game(checked_position(self.rules, self.position), game_from)

    def solved(self, patience: float | None, progress: "Progress") -> "GameSolution[Any]":
        """`game`, for a caller who shows the progress."""
        from solver.whole_game.request import Request
        from solver.whole_game.solution import GameSolution

        request = Request(
            self.rules,
            self.position,
            exact=True if self.exact else None,
            cached=self.cached,
            progress=progress,
            patience=patience,
            estimate=self.estimate,
            seats=self.ways,
            hurried=self.hurried,
        )
        return GameSolution(request)

    @property
    def options(self) -> str:
        """Options that ask the same again."""
        options = self.rules.spelt()
        if self.position:
            options += self.position.spelt()
            if self.ways:
                options.append(seats.spelt([way.name for way in self.ways], self.position.mover))
            if self.exact:
                options.append("--exact")
            if self.estimate:
                options.append("--estimate")
        elif self.payoff_file:
            options.append(f"--payoff {shlex.quote(str(self.payoff_file))}")
        elif self.objective not in (None, self.rules.default_goal()):
            options.append(f"--objective {self.objective}")
        return " ".join(options)


def rule_options(game: type[Game]) -> list[Option]:
    own = [as_option(flag) for option in game.options() for flag in option.flags()]
    help = "Read your table's rules from a TOML file. Flags override it."
    return [*own, Option(["--rules"], type=Path, metavar="FILE", help=help)]


def position_options(game: type[Game]) -> list[Option]:
    return list(map(as_option, (*game.position.flags, *_TABLE)))


def objective_options(game: type[Game]) -> list[Option]:
    names = tuple(game.goals())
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


def read_question(game: type[Game], values: Fields, *, logs: bool, sizes: bool) -> Question:
    """Take the question's options out of `values`.

    For `logs`, a position is no objective. With `sizes`, `--players` alone gives only the size of
    a table, and so its lives need not suit the rules.
    """
    rules_file = values.get("rules")
    rules = _rules(game, _take_given(values, rule_options(game)))
    placing = _take_given(values, position_options(game))
    objective = values.pop("objective", None)
    payoff = values.pop("payoff", None)
    if objective and payoff:
        raise InputError("--payoff is the objective, so it excludes --objective")

    for_one_turn = bool(payoff) or objective not in (None, "win")
    other = "--payoff" if payoff else f"--objective {objective}"
    standing = placing.get(game.position.column, "")
    lists_the_players = len(re.findall(r"\d+", standing)) > 1
    players = seats.players_named(values)
    if players and not lists_the_players and not for_one_turn:
        placing.setdefault("players", players)
    if not placing and objective != "win":
        seats.read_seats(values, None, other)  # which refuses any
        return Question(rules, objective, payoff, rules_file=rules_file)

    if for_one_turn and not logs:
        first = next(iter(placing))
        raise InputError(f"--{first} is about a whole game, and {other} about one turn")
    if "exact" in placing and "estimate" in placing:
        raise InputError("--exact and --estimate contradict each other")
    start, *others = _positions(game.position, placing)
    names_a_turn = objective == "win" or game.position.column in placing or "seat" in placing
    if names_a_turn or not sizes:
        rules.check_position(start)
    return Question(
        rules,
        objective,
        payoff,
        position=start,
        exact="exact" in placing,
        others=tuple(others),
        placed=start if placing else None,
        estimate=placing.get("estimate"),
        table_only=not names_a_turn,
        seats=seats.read_seats(values, start, other),
        rules_file=rules_file,
    )


def _rules(game: type[Game], flags: Fields) -> Game:
    fields: Fields = {}
    if "rules" in flags:
        from solver.commands.rules_file import read_rules

        fields = read_rules(game, flags["rules"])
    for option in game.options():
        value = option.read(flags)
        if value is not None:
            fields[option.name] = value
    return game(**fields)


def _take_given(values: Fields, options: list[Option]) -> Fields:
    """Take these options out of `values`, and return those that the user gave."""
    taken = {str(option.name): values.pop(str(option.name)) for option in options}
    return {name: one for name, one in taken.items() if one is not None and one is not False}


def _positions(kind: type[Position], given: Fields) -> list[Position]:
    players = arguments.described("players", given.get("players", 2), 2, limits.PLAYERS)
    name = kind.column
    listed = [kind.fresh] * players
    if name in given:
        try:
            listed = [int(part) for part in re.split(r"\s*[,;]\s*|\s+", given[name].strip())]
        except ValueError:
            raise InputError(
                f"--{name} takes whole numbers such as 12,7, not {given[name]!r}"
            ) from None
    found = kind.read(listed, given)
    if "players" in given and players != found[0].players:
        raise InputError(f"--players says {players}, but --{name} lists {len(listed)}")
    return found
