"""The flow of Třicet: who loses or gains how many lives after a turn, and who moves next.

It carries out the rules' table of effects for the graph, the estimates and the sheet. The referee
has its own code for that, on purpose, and a test compares the two.

Players are counted from the mover, who is 0, and only those still in the game are counted.
The functions are plain Python that numba also compiles, so they change arrays in place.
"""

from fractions import Fraction
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from solver.games.tricet.effects import ME, NEXT, OTHERS, PREVIOUS, Effect
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import swings
from solver.rules.base import Choice
from solver.whole_game.arrays import Ints, Mask
from solver.whole_game.graph import ByChoice


class LifeChange(NamedTuple):
    """One way in which a turn can end. `LifeChange(NEXT, -8)` takes 8 from the next player."""

    who: int  # as in `effects.py`
    lives: int  # gained, or if negative lost
    spills: bool = False


NO_CHANGE = LifeChange(ME, 0)


class Slots(NamedTuple):
    """A flow in a form that compiled code can take."""

    who: Ints  # these three are by slot, as in `LifeChange`
    lives: Ints
    spills: Mask
    most_lives: int


class Flow:
    """The ends of a turn among so many players, none of whom has more than `most_lives`."""

    def __init__(self, rules: TricetRules, players: int, most_lives: int) -> None:
        self._rules = rules
        self._players = players
        self._most_lives = most_lives
        self._swings = cache(partial(swings, rules))  # by total and cap

    @cached_property
    def changes(self) -> list[LifeChange]:
        """Every end of a turn. A change's place in this list is its *slot*.

        One player's changes stand together, which the estimates' loops make use of.
        """
        found = {change for row in self._by_total for ends in row.values() for change in ends}
        return sorted(
            {NO_CHANGE, *found},
            key=lambda one: (one.lives > 0, one.who, one.spills, abs(one.lives)),
        )

    @cached_property
    def slots(self) -> Slots:
        who, lives, spills = np.array(self.changes, np.int64).T.copy()
        return Slots(who, lives, spills > 0, self._most_lives)

    @cached_property
    def chances(self) -> list[ByChoice]:
        """By total and by choice, the chance of each slot."""
        slots = {change: slot for slot, change in enumerate(self.changes)}
        return [
            {
                choice: {slots[change]: chance for change, chance in ends.items()}
                for choice, ends in row.items()
            }
            for row in self._by_total
        ]

    @cached_property
    def largest_cap(self) -> int:
        return max(self._cap(self._rules.effect(total)) for total in self._rules.totals)

    @cached_property
    def _by_total(self) -> list[dict[Choice | None, dict[LifeChange, Fraction]]]:
        rules, choices = self._rules, self._rules.choices(self._players)
        return [
            {choice: self._ends(total, choice) for choice in choices}
            if rules.offers_a_choice(total)
            else {None: self._ends(total, None)}
            for total in rules.totals
        ]

    def _ends(self, total: int, choice: Choice | None) -> dict[LifeChange, Fraction]:
        effect = self._rules.effect(total, choice)
        if self._players == 2 and effect.who != ME:  # the one opponent has every role
            effect = effect._replace(who=NEXT, spills=False)
        # A total's swings are the same for every choice; only whose lives they are differs.
        cap, ends = self._cap(effect), {}
        for swing, chance in self._swings(total, cap).items():
            lives = max(swing, -cap) if effect.who == ME else -swing
            ends[LifeChange(effect.who, lives, effect.spills) if lives else NO_CHANGE] = chance
        return ends

    def _cap(self, effect: Effect) -> int:
        """A steal chain has no end, but all changes of this size or more come to the same."""
        return self._most_lives * (self._players - 1 if effect.spills else 1)


def place_of(who: int, players: int) -> int:
    """The one player whom a role other than `OTHERS` names.

    An estimate keeps the choices of a full table, even once players are out. A victim who is no
    longer there then stands for the next player. That choice is never made: it ties with hitting
    the next player, which comes first.
    """
    if who == PREVIOUS:
        return players - 1
    return who if who < players else NEXT


def apply(lives: Ints, players: int, who: int, change: int, spills: bool, most_lives: int) -> None:
    """Make a `LifeChange` to the first `players` entries of `lives`. Whoever is out has 0.

    Taking 8 from the next player turns [9, 3, 9] into [9, 0, 9], or with a spill into [9, 0, 4].
    """
    if who == OTHERS:
        for opponent in range(1, players):
            lives[opponent] = max(lives[opponent] + change, 0)
        return
    player = place_of(who, players)
    surplus = -change - lives[player]
    lives[player] = min(max(lives[player] + change, 0), most_lives)
    if spills:
        for _ in range(players - 2):
            if surplus <= 0:
                break
            if who == PREVIOUS:
                player -= 1
            elif player + 1 < players:
                player += 1
            else:
                player = NEXT  # round the table, past the mover
            taken = min(surplus, lives[player])
            lives[player] -= taken
            surplus -= taken


def only_takes_more(slots: Slots, slot: int) -> bool:
    """Whether this slot is the one before with a greater loss, to the same one player.

    If that put them out, this leads to the same position.
    """
    who, change, spills, _ = slots
    if slot == 0 or who[slot] == OTHERS or spills[slot] or spills[slot - 1]:
        return False
    return bool(who[slot] == who[slot - 1] and change[slot] < change[slot - 1] <= 0)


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
