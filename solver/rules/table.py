"""The rules of a turn, compiled once into the table that every solver reads.

A set of rolls is an integer with one bit for each roll, so a solver can ask of all rolls at once
which of them allow a keep. Keeps with as many dice and as many points lead to the same state and
make one *move*.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from solver.rules.dice import FACES, Dice, rolls
from solver.rules.turn import TurnRules

RollSet = int
Picker = Callable[[Sequence[int]], Sequence[int]]


def picker(places: Sequence[int]) -> Picker:
    """The fastest way to take the items at these places from many lists."""
    if len(places) > 1:
        return itemgetter(*places)
    # Given one place, `itemgetter` would return the bare item.
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


class State(NamedTuple):
    """A moment just before a roll, or the end of the turn if no dice are left."""

    dice: int  # still to roll
    banked: int  # points set aside


def state_after(rules: TurnRules, roll: Dice, banked: int, keep: Dice) -> State:
    return State(len(roll) - len(keep), banked + rules.score(keep))


class Move(NamedTuple):
    kept: int  # how many dice
    points: int
    rolls: RollSet  # those that allow it


class Keep(NamedTuple):
    dice: Dice
    move: int  # its place in `Hand.moves`
    rolls: RollSet  # those that allow it


class Hand:
    """Every roll of one number of dice, and what may be kept from each."""

    def __init__(self, rules: TurnRules, dice: int) -> None:
        self.rolls = list(rolls(dice))
        self.every_roll: RollSet = (1 << len(self.rolls)) - 1
        self._by_roll: dict[Dice, list[Keep]] = {}
        self._by_ways: dict[int, RollSet] = defaultdict(int)  # rolls that are equally likely
        for place, ways in enumerate(rolls(dice).values()):
            self._by_ways[ways] |= 1 << place

        by_move: dict[tuple[int, int], dict[Dice, RollSet]] = defaultdict(dict)
        for keep, allowing in self._legal_keeps(rules, dice):
            by_move[len(keep), rules.score(keep)][keep] = allowing
        self.moves: list[Move] = []
        self.keeps: list[Keep] = []
        for move, ((size, points), keeps) in enumerate(sorted(by_move.items())):
            self.keeps += [Keep(keep, move, allowing) for keep, allowing in keeps.items()]
            self.moves.append(Move(size, points, reduce(or_, keeps.values())))
        # Higher faces first: the last of the tie rules, which any stable sort then preserves.
        self.keeps.sort(key=lambda keep: keep.dice[::-1], reverse=True)

    def _legal_keeps(self, rules: TurnRules, dice: int) -> Iterator[tuple[Dice, RollSet]]:
        """Every keep that some roll allows, with those rolls."""
        # exactly[6][2] is the set of rolls with just two 6s; at_least[6][2], with two or more.
        exactly = {face: [0] * (dice + 1) for face in FACES}
        for place, roll in enumerate(self.rolls):
            bit = 1 << place
            for face in FACES:
                exactly[face][roll.count(face)] |= bit
        at_least = {face: [sum(exactly[face][n:]) for n in range(dice + 1)] for face in FACES}

        showing: dict[Dice, RollSet] = {(): self.every_roll}  # the rolls with at least those dice
        for size in range(1, dice + 1):
            for keep in rolls(size):
                lower, highest = keep[:-1], keep[-1]
                allowing = showing[keep] = showing[lower] & at_least[highest][keep.count(highest)]
                for face in rules.taken_whole(keep):
                    allowing &= exactly[face][keep.count(face)]
                if allowing and rules.allows(keep):
                    yield keep, allowing

    def ways(self, some: RollSet) -> int:
        """In how many of the 6ⁿ ways one of these rolls falls."""
        return sum([ways * (some & alike).bit_count() for ways, alike in self._by_ways.items()])

    def keeps_from(self, roll: Dice) -> list[Keep]:
        if roll not in self._by_roll:
            bit = 1 << self.rolls.index(roll)
            self._by_roll[roll] = [keep for keep in self.keeps if keep.rolls & bit]
        return self._by_roll[roll]

    def members(self, some: RollSet) -> list[Dice]:
        """The rolls in a set."""
        found = []
        while some:
            lowest = some & -some  # its lowest bit
            found.append(self.rolls[lowest.bit_length() - 1])
            some ^= lowest
        return found


class KeepTable:
    """The states that legal play can reach, and where each move leads from each.

    States are numbered from the end of the turn: the final totals first and the opening state
    last. So a move always leads to a lower number.
    """

    def __init__(self, rules: TurnRules) -> None:
        self.rules = rules
        self.hands = {dice: Hand(rules, dice) for dice in range(1, rules.dice + 1)}
        # By the dice still to roll, the points that can be banked by then.
        sums: list[set[int]] = [set() for _ in range(rules.dice)] + [{0}]
        for dice in range(rules.dice, 0, -1):
            for move in self.hands[dice].moves:
                sums[dice - move.kept].update([banked + move.points for banked in sums[dice]])

        self.states: list[State] = []
        self.layers: list[range] = []  # the numbers of the states with 0, 1, … dice
        for dice, reached in enumerate(sums):
            self.layers.append(range(len(self.states), len(self.states) + len(reached)))
            self.states += [State(dice, banked) for banked in sorted(reached)]
        self.totals = sorted(sums[0])
        # By total, what settles ties: its points, signed so that more is better.
        self.merits = [rules.direction * rules.counted(total) for total in self.totals]
        self.number: dict[tuple[int, int], int] = {s: n for n, s in enumerate(self.states)}
        # By state, the state that each of its hand's moves leads to.
        self.successors: list[list[int]] = [[] for _ in self.totals] + [
            [self.number[dice - move.kept, banked + move.points] for move in self.hands[dice].moves]
            for dice, banked in self.states[len(self.totals) :]
        ]
        # By state: from a figure for every state, picks those of its successors.
        self.after = [picker(successors) for successors in self.successors]
        self.fewer_dice = [-state.dice for state in self.states]  # a sort key for the tie rules
        # The longest turn rolls n + (n − 1) + … + 1 dice, so every chance is a multiple of 1/this.
        self.denominator: int = 6 ** (rules.dice * (rules.dice + 1) // 2)


@cache
def keep_table(rules: TurnRules) -> KeepTable:
    return KeepTable(rules)
