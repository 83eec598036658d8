"""Solved games: values for every position of a graph, in plain arrays that the cache can hold."""

import numbers
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from gmpy2 import lcm, mpq, mpz
from numpy.typing import NDArray

from solver.rules import Position
from solver.rules.table import keep_table
from solver.turn.advice import N
from solver.whole_game.accuracy import Accuracy, Roughness
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.graph import OUT, Graph, Row
from solver.whole_game.mixed_play import MixedPlay, MixedPolicy
from solver.whole_game.tally import Chances, Moves
from solver.whole_game.values import Mix, Values, Worths
from solver.whole_game.ways import Seats

_CHANCE_BYTES = 12  # for a numerator of one turn's chances, which with eight dice is up to 6³⁶


@dataclass
class ValueTable(Values[N]):
    graph: Graph

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return {one.name: getattr(self, one.name) for one in fields(self) if one.name != "graph"}

    @abstractmethod
    def moves(self, positions: Ints) -> Moves:
        """For ascending positions that are alike."""

    @abstractmethod
    def ratio(self, place: int, column: int) -> tuple[int, int]:
        """A chance as a numerator and a denominator, which need not be in lowest terms."""

    def vector(self, place: int) -> list[N]:
        return [self.divide(*self.ratio(place, c)) for c in range(self.graph.players)]

    def seated(self, seats: Seats) -> Self:
        return replace(self, graph=self.graph.seated(seats))

    def covers(self, position: Position) -> bool:
        return self.graph.number(position) is not None

    def place(self, position: Position) -> int:
        place = self.graph.number(position)
        assert place is not None
        return place

    def win(self, position: Position) -> tuple[N, ...]:
        place, columns = self.place(position), self.graph.by_player(position)
        return tuple(self.divide(*self._ratio_or_nothing(place, column)) for column in columns)

    def _ratio_or_nothing(self, place: int, column: int) -> tuple[int, int]:
        return (0, 1) if column == OUT else self.ratio(place, column)

    def worths(self, position: Position) -> Worths:
        place = self.place(position)
        outcomes = self.graph.outcomes(place)
        (following,), (seated,) = self.graph.successors(np.array([place]))
        movers_columns = [outcomes.seatings[seating][0] for seating in seated]
        after = list(map(self._ratio_or_nothing, following, movers_columns))
        common = lcm(*(denominator for _, denominator in after))
        by_slot = [numerator * (common // denominator) for numerator, denominator in after]

        def mean(slots: dict[int, int]) -> Fraction:
            return Fraction(int(sum(weight * by_slot[slot] for slot, weight in slots.items())))

        unit, weights = outcomes.in_integers
        numerators = [{choice: mean(slots) for choice, slots in row.items()} for row in weights]
        return Worths(numerators, int(common * unit))

    def roughness(self, position: Position) -> Roughness:
        if self.graph.seats:
            return Roughness()
        victims = [
            one for one in self.graph.rules.choices(position.players) if one.action == "steal"
        ]
        return Roughness(caveat="near_ties" if len(victims) > 1 else "")

    def listing(self, start: Position) -> tuple[list[str], Iterator[Row]]:
        return self.graph.listing(start, self.vector)


@dataclass
class FloatTable(ValueTable[float]):
    values: Floats  # by position: a chance for each column, then the mean number of turns left
    bound: Floats  # one number: a bound on the error if the game has one value, or else the gap
    mixed: MixedPlay

    def ratio(self, place: int, column: int) -> tuple[int, int]:
        return float(self.values[place, column]).as_integer_ratio()

    def vector(self, place: int) -> list[float]:
        return list(self.values[place, :-1].tolist())

    def worths(self, position: Position) -> Worths:
        numerators, denominator = super().worths(position)
        return Worths(
            [
                {choice: Fraction(n.numerator / denominator) for choice, n in row.items()}
                for row in numerators
            ]
        )

    def accuracy(self, position: Position) -> Accuracy:
        one_value = position.players == 2 or self.graph.seats
        return Accuracy("error" if one_value else "gap", float(self.bound[0]))

    def mixes(self, position: Position) -> Iterator[Mix]:
        place = self.place(position)
        for policy in map(MixedPolicy._make, self.mixed[self.mixed["position"] == place]):
            choices = self.graph.outcomes(place).choices_at(policy.choices.tolist())
            yield Mix(float(policy.weight), policy.worths.tolist(), choices)

    def moves(self, positions: Ints) -> Moves:
        from solver.whole_game.floating.moves import moves_in

        return moves_in(self.graph, self.values, self.mixed, positions)

    def mean_turns(self, position: Position) -> float:
        return float(self.values[self.place(position), -1])


@dataclass
class ExactTable(ValueTable[Fraction]):
    digits: NDArray[np.uint8]  # for each position, a denominator and a numerator for each column
    starts: Ints  # (positions, columns + 2): where each of them begins, and the last one ends
    # Without cycles, how each turn is played: the distinct distributions, as numerators (plays,
    # totals, bytes), and by position which one it has.
    plays: NDArray[np.uint8]
    played: Ints

    tie = Fraction(0)

    @classmethod
    def packed(
        cls, graph: Graph, vectors: Sequence[Sequence[mpz]], plays: Mapping[int, tuple[int, ...]]
    ) -> Self:
        """Each vector is a denominator and then its numerators. `plays` are by position."""
        digits, starts = bytearray(), []
        for vector in vectors:
            starts.append([len(digits)])
            for number in vector:
                digits += number.to_bytes((number.bit_length() + 7) // 8)
                starts[-1].append(len(digits))
        numbered = {play: number for number, play in enumerate(dict.fromkeys(plays.values()))}
        played = np.zeros(graph.size, np.int64)
        played[list(plays)] = [numbered[play] for play in plays.values()]
        chances = b"".join([chance.to_bytes(_CHANCE_BYTES) for play in numbered for chance in play])
        shape = (-1, len(keep_table(graph.rules.turn).totals), _CHANCE_BYTES)
        distinct = np.frombuffer(chances, np.uint8).reshape(shape)
        return cls(graph, np.frombuffer(digits, np.uint8), np.array(starts), distinct, played)

    @staticmethod
    def divide(numerator: Any, denominator: Any) -> Fraction:
        number = mpq(numerator, denominator)
        lowest: Any = _LowestTerms(int(number.numerator), int(number.denominator))
        return Fraction(lowest)

    def ratio(self, place: int, column: int) -> tuple[mpz, mpz]:
        starts = self.starts[place]

        def stored(item: int) -> mpz:
            return mpz.from_bytes(self.digits[starts[item] : starts[item + 1]].tobytes())

        return stored(column + 1), stored(0)

    def accuracy(self, position: Position) -> Accuracy:
        return Accuracy("exact")

    def moves(self, positions: Ints) -> Moves:
        successors = self.graph.successors(positions)
        by_total = self._distributions[self.played[positions]]
        chances = np.zeros(successors.positions.shape, object)
        for total, by_choice in enumerate(self.graph.outcomes(int(positions[0])).chances):
            (slots,) = by_choice.values()  # games solved exactly leave nothing to choose
            for slot, chance in slots.items():
                chances[:, slot] += by_total[:, total] * mpq(chance)
        return Moves(chances, *successors)

    @cached_property
    def _distributions(self) -> Chances:
        unit = keep_table(self.graph.rules.turn).denominator
        return np.array([[mpq(int.from_bytes(n), unit) for n in play] for play in self.plays])


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """`Fraction` copies a Rational as it is, where it would reduce two ints all over again."""

    numerator: int
    denominator: int
