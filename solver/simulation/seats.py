"""From what a seat is called, such as `sheet` or `obvious:leader`, to the way in which it plays."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError
from solver.rules import Position, Rules, arguments, limits
from solver.rules.base import Choice
from solver.sheet.friends import ordinary, picks_victims
from solver.simulation.parts import SimulationRules
from solver.turn.policies import (
    Policy,
    at_random,
    checked_policy,
    evaluate,
    evaluate_steady,
    text_advice,
)
from solver.turn.solution import solve_turn
from solver.whole_game.progress import Progress
from solver.whole_game.ways import HABITS, REPLY, Seats, Way, listed_seats

ONLY_SIMULATED = ("win", "bot")  # they look at the whole position, so no solve can describe them


class Seat(NamedTuple):
    """`obvious:leader` has the way `obvious` and the habit `leader`."""

    way: str
    habit: str | None = None  # whom it hits

    @classmethod
    def called(cls, name: str) -> "Seat":
        way, _, habit = name.rpartition(":")
        return cls(way, habit) if way and habit in HABITS else cls(name)

    def hits(self, rules: Rules) -> str:
        """Whom it hits: its habit if it has one, or else "next", "previous", "advice" or "card"."""
        if not picks_victims(rules):
            return "previous" if Choice("steal", -1) in rules.choices(3) else "next"
        return self.habit or _DECIDES.get(self.way, "next")

    def heals(self, rules: Rules) -> str:
        """One of "never", "advice" and "card"."""
        can_heal = any(choice.action == "heal" for choice in rules.choices(2))
        return _DECIDES.get(self.way, "never") if can_heal else "never"

    def check_habit(self, rules: Rules) -> None:
        name = f"{self.way}:{self.habit}"
        if self.habit and not picks_victims(rules):
            raise InputError(
                f"{name!r} picks a victim, which only Třicet with the variant spite allows"
            )
        if self.habit and self.way == REPLY.name:
            raise InputError(f"{name!r} cannot have a habit: the best reply picks its own victims")


# What a way follows after the turn.
_DECIDES = {"win": "advice", REPLY.name: "advice", "card": "card"}


def way_names(rules: Rules) -> list[str]:
    """Of those that can be described."""
    return [REPLY.name, *rules.goals(), "sheet", "card", "obvious", "random"]


def one_each(seats: object, start: Position) -> list[object]:
    """One way of playing is everyone's."""
    listed = listed_seats(seats)
    players = arguments.count("players", start.players, 2, limits.PLAYERS)
    if len(listed) not in (1, players):
        raise InputError(f"there are {players} players, but the seats list {len(listed)}")
    return listed * players if len(listed) == 1 else listed


def seated(rules: SimulationRules, seats: object, start: Position, progress: Progress) -> Seats:
    ways = tuple(map(Describer(rules, start, progress), one_each(seats, start)))
    if ways.count(REPLY) > 1:
        raise InputError(
            "at most one seat can reply; where all play to win, give no seats or ways at all"
        )
    return ways


class Describer:
    """Makes the way of a name, a keep table's file or a policy, and each of them only once."""

    def __init__(
        self, rules: SimulationRules, start: Position, progress: Progress, also: Sequence[str] = ()
    ) -> None:
        """`also` are the names of other seats that the caller knows, for a refusal to list."""
        self._rules = rules
        self._start = start
        self._progress = progress
        self._also = also
        self._called = cache(self._with_habit)
        self._plain = cache(self._without_habit)
        self._of_policies: dict[int, Way] = {}  # by `id`, as a policy need not be hashable

    def __call__(self, seat: object) -> Way:
        if isinstance(seat, Way):
            return seat
        if callable(seat):
            name = getattr(seat, "__name__", "policy").strip("<>")
            way = Way(name, checked_policy(seat), lambda: evaluate(self._rules, seat).distribution)
            return self._of_policies.setdefault(id(seat), way)
        if isinstance(seat, str | os.PathLike):
            return self._called(os.fsdecode(seat))
        raise self._unknown(seat)

    def _with_habit(self, name: str) -> Way:
        seat = Seat.called(name)
        way = self._plain(seat.way)
        seat.check_habit(self._rules)
        if not seat.habit:
            return way
        return replace(way, name=name, habit=seat.habit, evaluate=lambda: way.distribution)

    def _without_habit(self, name: str) -> Way:
        rules = self._rules
        if name == REPLY.name:
            return REPLY
        if name == "random":
            return Way(name, evaluate=lambda: at_random(rules).distribution)
        if name == "obvious":
            return self._steady(name, text_advice(rules))
        if name in rules.goals():
            turn = solve_turn(rules, name)
            return Way(name, cache(turn.keep), lambda: turn.distribution)
        if name in ("sheet", "card"):
            return self._printed(name)
        if name in ONLY_SIMULATED:
            raise InputError(
                f"only simulate takes the seat {name}, as its play cannot be described beforehand; "
                "for the best play against the others, use reply"
            )
        if "\0" not in name and (Path(name).suffix or os.path.isfile(name)):  # noqa: PTH113
            return self._steady(name, rules.policy_in(Path(name)))
        raise self._unknown(name)

    def _printed(self, name: str) -> Way:
        from solver.sheet.game_sheet import Table
        from solver.sheet.habit_search import find_habits
        from solver.sheet.reader_way import reader_way

        rules = self._rules
        arguments.count("the dice of a sheet", rules.dice, 1, limits.GAME_DICE)
        habits = find_habits(solve_turn(rules), card=name == "card")
        sheet = rules.sheet()
        way = reader_way(name, rules, habits, sheet.safeguard)
        if name == "sheet":
            return way
        table = Table((sheet.table(self._start),), self(ordinary(rules)), True, self._progress)
        return sheet.following_the_card(way, habits, table)

    def _steady(self, name: str, policy: Policy) -> Way:
        """For a policy whose answers never vary, and so can be remembered."""
        keep = cache(checked_policy(policy))
        return Way(name, keep, lambda: evaluate_steady(self._rules, policy).distribution)

    def _unknown(self, name: object) -> InputError:
        ways = ", ".join([*self._also, *way_names(self._rules)])
        words = f"each of the seats must be {ways} or the file of a keep table, not {name!r}"
        if self._rules.choices(3):
            endings = ", ".join(f":{habit}" for habit in HABITS)
            words += f"; with spite, a seat may end in one of {endings}"
        return InputError(words)
