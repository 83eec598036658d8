"""A whole game, as people ask about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import hypot, sqrt
from os import PathLike
from typing import Any, Generic, Literal

from solver.errors import InputError
from solver.output.view import Shown, View
from solver.rules import Position, arguments
from solver.rules.base import Choice, checked_position
from solver.rules.table import State, keep_table
from solver.turn.advice import AdviceList, N
from solver.turn.objectives import Objective
from solver.turn.policies import Policy, checked_policy
from solver.turn.solution import Turn
from solver.whole_game.accuracy import Accuracy, Roughness
from solver.whole_game.described_turn import DescribedTurn
from solver.whole_game.language import accuracy_language
from solver.whole_game.mixed_turn import MixedTurn, Part, share
from solver.whole_game.outcomes import AIM, GameOutcomes, mean_outcomes
from solver.whole_game.parts import SolvableRules
from solver.whole_game.progress import Progress, no_progress
from solver.whole_game.request import Request, values_for
from solver.whole_game.values import Values, Worths
from solver.whole_game.ways import REPLY, Way, start_for


@dataclass(frozen=True)
class ChoiceAdvice(Generic[N]):
    """One use of an excess in Třicet."""

    choice: Literal["steal", "heal"]
    victim: int | None  # the mover is 1; None for healing
    value: N
    loss: N
    weight: N | None = None  # how often it is chosen, in mixed play or by a described mover
    as_choice: Choice = field(kw_only=True, repr=False, compare=False)

    @property
    def in_words(self) -> str:
        return f"steal from player {self.victim}" if self.victim else self.choice


class GameSolution(Shown, Generic[N]):
    """A position in which everyone plays to win, or as `seats` says. `solve_game` makes one."""

    def __init__(self, request: Request, values: Values[N] | None = None) -> None:
        self.rules, self.position, self._request = request.rules, request.start, request
        self.values: Values[N] = values or values_for(request)
        self.ways = request.seats  # in the order of `win`; none if all play to win

    def __repr__(self) -> str:
        if self.estimated:
            return f"<GameSolution of {self.position}: an estimate>"
        return f"<GameSolution of {self.position}: {float(self.value):.6g}>"

    def _view(self) -> View:
        rows = [(str(n), self.accuracy.percent(chance)) for n, chance in enumerate(self.win, 1)]
        ways = f" Ways of playing: {', '.join(self.seats)}." if self.seats else ""
        return View(
            f"{self.rules.title}. {self.position.in_words()}{ways}",
            (self.position.place, "Chance"),
            rows,
            bars=self.win,
            notes=[self.accuracy.in_words(accuracy_language("en"), self.roughness.caveat)],
        )

    @property
    def seats(self) -> tuple[str, ...] | None:
        """The name of each player's way, in the order of `win`; None if all play to win."""
        return tuple(way.name for way in self.ways) or None

    @property
    def movers_way(self) -> Way | None:
        """None for a mover who thinks."""
        way = self.ways[self.position.mover] if self.ways else None
        return None if way is None or way.replies else way

    @cached_property
    def win(self) -> tuple[N, ...]:
        """Each player's chance: from the mover in Třicet, by seat in Threes Away."""
        return self.values.win(self.position)

    @property
    def value(self) -> N:
        """The mover's chance."""
        return self.win[self.position.mover]

    @property
    def accuracy(self) -> Accuracy:
        return self.values.accuracy(self.position)

    @property
    def roughness(self) -> Roughness:
        return self.values.roughness(self.position)

    @property
    def error(self) -> float | None:
        """In floating point, for two or for described players: a bound on any chance's error."""
        return self._size_of("error")

    @property
    def gap(self) -> float | None:
        """For more who play to win: the most that a mover gains by deviating for one turn."""
        return self._size_of("gap")

    @property
    def estimated(self) -> bool:
        """If so, `win` comes from play-outs, and the values of `turn` and `choices` are guesses."""
        return self.values.estimated

    @property
    def within(self) -> float | None:
        """For an estimate, the half-width of a 95% interval: the largest over the seats."""
        return self.accuracy.size if self.estimated else None

    @property
    def from_solved(self) -> float | None:
        """For an estimate, how far such chances lie from solved ones, if that was measured."""
        return self.values.from_solved(self.position) if self.estimated else None

    @property
    def mean_turns(self) -> float | None:
        """In floating point, the mean number of turns left, everyone's together."""
        return self.values.mean_turns(self.position)

    @cached_property
    def outcomes(self) -> GameOutcomes:
        """How the game turns out. It is worked out when first asked for."""
        return self.outcomes_among(1)

    def outcomes_among(self, games: int) -> GameOutcomes:
        """As one of so many equally likely games, whose samples' errors average out."""
        from solver.whole_game.find_outcomes import outcomes_for

        return outcomes_for(self._request, self.values, AIM * sqrt(games))

    @cached_property
    def turn(self) -> Turn[N]:
        """The mover's turn, with the chance of winning as its objective."""
        numerators, denominator = self._worths
        worths = map(self._worth_as_played, keep_table(self.rules.turn).totals, numerators)
        goal = replace(self._objective(worths), denominator=denominator)
        divide, tie = self.values.divide, self.values.tie
        parts = [
            Part(
                mix.weight,
                Turn(self.rules, self._objective(map(Fraction, mix.worths)), divide, tie),
                dict(zip(goal.worths, mix.choices, strict=True)),
            )
            for mix in self.values.mixes(self.position)
        ]
        turn = self._turn_for(goal, parts)
        turn.estimated = self.estimated
        return turn

    def _turn_for(self, goal: Objective, parts: list[Part]) -> Turn[Any]:
        if self.movers_way:
            way = self.movers_way.at(self.position.standing)
            return DescribedTurn(self.rules, goal, self.values.divide, way)
        if parts:
            return MixedTurn(self.rules, goal, parts)
        return Turn(self.rules, goal, self.values.divide, self.values.tie)

    def choices(self, total: int) -> list[ChoiceAdvice[N]]:
        """In Třicet, what to do with a total past the target. What is played comes first."""
        total = arguments.whole("total", total)
        self.rules.check_has_choice(total)
        numerators, denominator = self._worths
        worths = numerators[keep_table(self.rules.turn).totals.index(total)]
        best, divide = max(worths.values()), self.values.divide
        advice: list[ChoiceAdvice[Any]] = []
        players = self.position.players
        for choice in self.rules.choices(players):
            loss = best - worths[choice]
            if loss <= self.values.tie * best:
                loss = Fraction(0)
            advice.append(
                ChoiceAdvice(
                    choice.action,
                    victim=choice.player % players + 1 if choice.player else None,
                    value=divide(worths[choice], denominator),
                    loss=divide(loss, denominator),
                    weight=self._weight_of(choice, total),
                    as_choice=choice,
                )
            )
        return AdviceList(sorted(advice, key=lambda option: (not option.weight, option.loss)))

    def _worth_as_played(self, total: int, by_choice: Mapping[Choice | None, Fraction]) -> Fraction:
        if self.movers_way is None or len(by_choice) == 1:
            return max(by_choice.values())
        weighted = (
            Fraction(self._weight_of(one, total) or 0) * by_choice[one] for one in by_choice if one
        )
        return Fraction(sum(weighted))

    def _weight_of(self, choice: Choice, total: int) -> float | None:
        if self.movers_way:
            return self.movers_way.how_often(self.rules, self.position.standing, total)[choice]
        if not isinstance(self.turn, MixedTurn):
            return None
        picks = [part.choices[total] for part in self.turn.parts]
        return share(choice, picks, self.turn.weights_in(State(0, total)))

    def at(self, position: Position, seats: Sequence[Any] | None = None) -> "GameSolution[N]":
        """Another position under the same rules. One that can follow this needs no new solve.

        `seats` are its players' ways; by default they are this position's, in the same order.
        """
        position = checked_position(self.rules, position)
        ways = self.ways
        if seats is not None or ways:
            ways = self.rules.seated(ways if seats is None else seats, position, no_progress)
        request = replace(self._request, position=position, seats=ways)
        values = self.values.seated(ways)
        serves = bool(ways) == bool(self.ways) and values.covers(position)
        return GameSolution(request, values if serves else None)

    def against_best_response(self, policy: Policy) -> tuple[N, N]:
        """For two: the chance of a player who always follows `policy`, in each place of `win`."""
        return self.against(checked_policy(policy))

    def against(self, seat: object) -> tuple[N, N]:
        """The same, for anything that a seat can be."""
        if self.position.players != 2:
            raise InputError("a best response is worked out for two players only")
        way, _ = self.rules.seated([seat], self.position, no_progress)
        first = GameSolution[N](replace(self._request, seats=(way, REPLY), estimate=False))
        return first.win[0], first.at(self.position, (REPLY, way)).win[1]

    def _size_of(self, kind: str) -> float | None:
        return self.accuracy.size if not self.estimated and self.accuracy.kind == kind else None

    @cached_property
    def _worths(self) -> Worths:
        return self.values.worths(self.position)

    def _objective(self, worths: Iterable[Fraction]) -> Objective:
        totals = keep_table(self.rules.turn).totals
        return Objective("win", "chance", dict(zip(totals, worths, strict=True)))


def solve_game(
    rules: SolvableRules,
    position: Position | None = None,
    *,
    seats: Sequence[str | PathLike[str] | Policy] | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> GameSolution[float]:
    """Solve a whole game in floating point; by default from the start, for two."""
    return _asked(
        Request(rules, _start(rules, position, seats), exact=False), seats, cache, progress
    )


def solve_game_exactly(
    rules: SolvableRules,
    position: Position | None = None,
    *,
    seats: Sequence[str | PathLike[str] | Policy] | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> GameSolution[Fraction]:
    """Solve a whole game in fractions; by default from the start, for two."""
    return _asked(
        Request(rules, _start(rules, position, seats), exact=True), seats, cache, progress
    )


def estimate_game(
    rules: SolvableRules,
    position: Position | None = None,
    *,
    seats: Sequence[str | PathLike[str] | Policy] | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> GameSolution[float]:
    """Estimate a whole game of any size; by default from the start, for two."""
    return _asked(
        Request(rules, _start(rules, position, seats), estimate=True), seats, cache, progress
    )


def _start(rules: SolvableRules, position: Position | None, seats: object) -> Position | None:
    return position if position is not None or seats is None else start_for(rules, seats)


def _asked(
    request: Request, seats: object, cache: bool, progress: Progress | None
) -> GameSolution[Any]:
    if progress is not None:
        arguments.function("progress", progress, "of the share of the work done")
    cached = cache is not None and arguments.choice("cache", cache, (True, False))
    ways = () if seats is None else request.rules.seated(seats, request.start, no_progress)
    return GameSolution(replace(request, seats=ways, cached=cached, progress=progress))


def mean_accuracy(games: Sequence[GameSolution[Any]]) -> Accuracy:
    """Of the mean over equally likely games, longest first. Samples err independently."""
    if not games[0].estimated:
        return games[0].accuracy
    within = hypot(*(game.within or 0 for game in games)) / len(games)
    return Accuracy("estimate", within, games[0].accuracy.from_solved)


def outcomes_of(games: Sequence[GameSolution[Any]]) -> GameOutcomes:
    """Over equally likely games."""
    return mean_outcomes([game.outcomes_among(len(games)) for game in games])


def mean_chances(vectors: Sequence[Sequence[Any]]) -> list[Any]:
    """Each player's chance over equally likely games, such as those the opening die may call."""
    if len(vectors) == 1:  # dividing a duel's long fractions, even by 1, is not free
        return list(vectors[0])
    return [sum(column) / len(vectors) for column in zip(*vectors, strict=True)]
