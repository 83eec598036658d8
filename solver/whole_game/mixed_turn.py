"""A turn in a position where the equilibrium mixes several policies."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from operator import truediv
from typing import NamedTuple

from solver.rules import Rules
from solver.rules.base import Choice
from solver.rules.dice import as_dice
from solver.rules.table import State
from solver.turn.advice import Advice, AdviceList
from solver.turn.objectives import Objective
from solver.turn.solution import Turn
from solver.whole_game.values import TIE


class Part(NamedTuple):
    """One of the policies, drawn with this weight before the turn starts."""

    weight: float
    turn: Turn[float]
    choices: dict[int, Choice | None]  # by total


class MixedTurn(Turn[float]):
    """Tables and `keep` follow the likeliest policy; advice and chances weigh them all."""

    mixed = True

    def __init__(self, rules: Rules, goal: Objective, parts: list[Part]) -> None:
        super().__init__(rules, goal, truediv, Fraction(TIE))
        self.parts = parts
        self.played = max(parts, key=lambda part: part.weight).turn.played

    @cached_property
    def reach(self) -> dict[State, float]:
        states = self._table.states
        return {s: sum(part.weight * part.turn.reach[s] for part in self.parts) for s in states}

    def weights_in(self, state: State) -> list[float]:
        """How likely each policy is, given that the turn has come to this state."""
        if not self.reach[state]:
            return [part.weight for part in self.parts]
        return [part.weight * part.turn.reach[state] / self.reach[state] for part in self.parts]

    def distribution_from(self, state: tuple[int, int]) -> dict[int, float]:
        """For a player who draws each keep with the weights that `advise` gives."""
        table = self._table
        start = self._number_of(state)
        reach = [0.0] * len(table.states)
        reach[start] = 1.0
        for number in range(start, len(table.totals) - 1, -1):
            if not reach[number]:
                continue
            here = table.states[number]
            for part, weight in zip(self.parts, self.weights_in(here), strict=True):
                one_way = reach[number] * weight / 6**here.dice
                for successor, ways in part.turn.played.steps(number):
                    reach[successor] += one_way * ways
        return {total: reach[number] for number, total in enumerate(table.totals)}

    def advise(self, roll: str | Iterable[int], banked: int | None = None) -> list[Advice[float]]:
        dice = as_dice(roll, "roll")
        keeps = [part.turn.keep(dice, banked) for part in self.parts]
        weights = self.weights_in(State(len(dice), banked or 0))
        weighed = [
            replace(advice, weight=share(advice.keep, keeps, weights))
            for advice in super().advise(dice, banked)
        ]
        return AdviceList(sorted(weighed, key=lambda advice: not advice.weight))


def share(option: object, picks: Iterable[object], weights: list[float]) -> float:
    """The weight of the policies that pick this option: exactly 1 if they all do."""
    own = sum(weight for pick, weight in zip(picks, weights, strict=True) if pick == option)
    return own / sum(weights)
