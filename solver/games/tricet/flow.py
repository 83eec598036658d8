"""The flow of Třicet: who loses or gains how many lives after a turn, and who moves next.

The graph, the estimates and the sheet all take it from here, so a rule about lives is written in
this file. The referee has its own statement, on purpose, and a test compares the two.
A rule by which lives can rise needs more: see "Adding a house rule" in `docs/architecture.md`.

Players are counted from the mover, who is 0, and only those still in the game are counted.
`apply` and `pass_on` are plain Python that numba also compiles, so they change arrays in place.
"""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import swings
from solver.rules.base import Choice
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import ByChoice


class LifeChange(NamedTuple):
    """One way in which a turn can end. `LifeChange(1, -8)` takes 8 lives from the next player."""

    player: int
    lives: int  # gained, or if negative lost


NO_CHANGE = LifeChange(0, 0)


class LifeRules(NamedTuple):
    """What `apply` needs of the rules, in a form that compiled code can take."""

    most_lives: int
    spill: bool


class Flow:
    """The ends of a turn among so many players, none of whom has more than `most_lives`."""

    def __init__(self, rules: TricetRules, players: int, most_lives: int) -> None:
        self._rules, self._choices = rules, rules.choices(players)
        self.life_rules = LifeRules(most_lives, rules.spill)
        self._worst_loss = min(rules.worst_loss, most_lives)
        # A steal chain has no end, but all that take this much or more come to the same.
        self.largest_steal = most_lives * (players - 1) if rules.spill else most_lives

    @cached_property
    def changes(self) -> list[LifeChange]:
        """Every end of a turn. A change's place in this list is its *slot*."""
        changes = [LifeChange(0, -loss) for loss in range(self._worst_loss + 1)]
        for choice in self._choices:
            changes += [_change_for(choice, amount) for amount in range(1, self._cap(choice) + 1)]
        return changes

    @cached_property
    def change_array(self) -> Ints:
        """The same for compiled code: a row for each slot, with the player and the lives."""
        return np.array(self.changes, np.int64)

    @cached_property
    def chances(self) -> list[ByChoice]:
        """By total and by choice, the chance of each slot."""
        slots = {change: slot for slot, change in enumerate(self.changes)}
        by_total: list[ByChoice] = []
        for total in self._rules.totals:
            excess = self._rules.excess(total)
            if excess <= 0:
                loss = min(-excess, self._worst_loss)
                by_total.append({None: {slots[LifeChange(0, -loss)]: Fraction(1)}})
                continue
            caps = {self._cap(choice) for choice in self._choices}
            amounts = {cap: swings(self._rules, total, cap) for cap in caps}
            by_total.append({})
            for choice in self._choices:
                by_total[-1][choice] = {
                    slots[_change_for(choice, amount)]: chance
                    for amount, chance in amounts[self._cap(choice)].items()
                }
        return by_total

    def _cap(self, choice: Choice) -> int:
        return self.life_rules.most_lives if choice.action == "heal" else self.largest_steal


def _change_for(choice: Choice, amount: int) -> LifeChange:
    if amount == 0:
        return NO_CHANGE
    return LifeChange(choice.player, amount if choice.action == "heal" else -amount)


def apply(lives: Ints, players: int, player: int, change: int, rules: LifeRules) -> None:
    """Make a change to the first `players` entries of `lives`. Whoever is out is left with 0.

    Taking 8 from player 1 turns [9, 3, 9] into [9, 0, 9], or with a spill into [9, 0, 4].
    """
    surplus = -change - lives[player]
    lives[player] = min(max(lives[player] + change, 0), rules.most_lives)
    if rules.spill and player != 0:
        victim = player
        for _ in range(players - 2):
            if surplus <= 0:
                break
            victim = victim + 1 if victim + 1 < players else 1  # round the table, past the mover
            taken = min(surplus, lives[victim])
            lives[victim] -= taken
            surplus -= taken


def pass_on(lives: Ints, players: int, order: Ints) -> int:
    """Fill `order` with those still in, from the next mover on, and return how many they are.

    After lives of [9, 0, 4], the order is [2, 0].
    """
    left = 0
    for player in range(1, players):
        if lives[player] > 0:
            order[left] = player
            left += 1
    if lives[0] > 0:
        order[left] = 0
        left += 1
    return left
