"""How each seat plays, from what it is called, such as `sheet` or `obvious:leader`."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from random import Random
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.rules import Position, Rules, arguments, limits
from solver.rules.base import Choice
from solver.simulation import players
from solver.simulation.parts import SimulationRules
from solver.turn.policies import Policy, checked_policy, text_advice
from solver.turn.solution import solve_turn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution


class Seat(NamedTuple):
    """`obvious:leader` has the way `obvious` and the aim `leader`."""

    way: str
    aim: str | None = None  # whom it hits

    @classmethod
    def called(cls, name: str) -> "Seat":
        way, _, aim = name.rpartition(":")
        return cls(way, aim) if way and aim in players.AIMS else cls(name)

    def hits(self, rules: Rules) -> str:
        """Whom it hits: its aim if it has one, or else "next", "previous", "advice" or "card"."""
        if not _picks_victims(rules):
            return "previous" if Choice("steal", -1) in rules.choices(3) else "next"
        return self.aim or _DECIDES.get(self.way, "next")

    def heals(self, rules: Rules) -> str:
        """One of "never", "advice" and "card"."""
        can_heal = any(choice.action == "heal" for choice in rules.choices(2))
        return _DECIDES.get(self.way, "never") if can_heal else "never"


_DECIDES = {"win": "advice", "card": "card"}  # what a way follows after the turn


def way_names(rules: SimulationRules) -> list[str]:
    return ["win", *rules.goals(), "sheet", "card", "obvious", "random"]


def checked_seat(rules: SimulationRules, name: object, own: Mapping[str, players.Way]) -> Seat:
    seat = Seat.called(name) if isinstance(name, str) else None
    if not seat or seat.way not in (*own, *way_names(rules)):
        raise unknown_seat(rules, name, ["a policy"])
    if seat.aim and not _picks_victims(rules):
        raise InputError(
            f"{name!r} picks a victim, which only Třicet with the variant spite allows"
        )
    return seat


def unknown_seat(rules: SimulationRules, name: object, own_kinds: list[str]) -> InputError:
    """`own_kinds` are what else the caller may seat."""
    *most, last = *way_names(rules), *own_kinds
    words = f"each of the seats must be {', '.join(most)} or {last}, not {name!r}"
    if rules.choices(3):
        endings = ", ".join(f":{aim}" for aim in players.AIMS)
        words += f"; with spite, a seat may end in one of {endings}"
    return InputError(words)


def _picks_victims(rules: Rules) -> bool:
    return len([choice for choice in rules.choices(3) if choice.action == "steal"]) > 1


class Ways:
    """Makes each way of playing once. `own` are the caller's, by name."""

    def __init__(
        self,
        rules: SimulationRules,
        start: Position,
        solve: Callable[[], GameSolution[Any]],
        own: Mapping[str, players.Way],
        seed: int,
        progress: Progress,
    ) -> None:
        self._rules = rules
        self._start = start
        self._solve = solve
        self._made = dict(own)
        self._seed = seed
        self._random = Random(f"{seed} at random")  # apart from the draws of those who play to win
        self._progress = progress

    @cached_property
    def game(self) -> GameSolution[Any]:
        return self._solve()

    def of(self, seat: Seat) -> players.Way:
        if seat.way not in self._made:
            self._made[seat.way] = self._make(seat.way)
        way = self._made[seat.way]
        return players.aiming(way, seat.aim, self._random) if seat.aim else way

    def _make(self, name: str) -> players.Way:
        rules = self._rules
        if name == "win":
            return players.to_win(self.game, Random(self._seed))
        if name == "random":
            legal_keeps = cache(rules.turn.legal_keeps)
            return players.by_policy(lambda roll, _: self._random.choice(legal_keeps(roll)))
        if name == "obvious":
            return _steady(text_advice(rules))
        if name not in ("sheet", "card"):
            return _steady(solve_turn(rules, name).keep)

        from solver.sheet.habit_search import find_habits

        arguments.count("the dice of a sheet", rules.dice, 1, limits.GAME_DICE)
        habits = find_habits(solve_turn(rules), card=name == "card")
        if name == "sheet":
            return _steady(habits)
        return _steady(habits, rules.card_choices(habits, self._start, self._progress))


def _steady(policy: Policy, chooser: players.Chooser | None = None) -> players.Way:
    """For a policy whose answers never vary, and so can be remembered."""
    return players.by_policy(cache(checked_policy(policy)), chooser)
