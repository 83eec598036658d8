"""Values for a game that is not solved: guesses to rank the keeps, and play-outs for chances."""

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from functools import cache as remembered
from typing import Self

import numpy as np

from solver.errors import LimitError
from solver.rules import Position
from solver.whole_game import cache, distance, play_outs
from solver.whole_game.accuracy import Accuracy, Roughness
from solver.whole_game.arrays import Floats
from solver.whole_game.draws import seed_of
from solver.whole_game.graph import Row
from solver.whole_game.guide import Guide
from solver.whole_game.play_outs import PlayedOut
from solver.whole_game.progress import Progress
from solver.whole_game.sampling import Batch
from solver.whole_game.tally import Record
from solver.whole_game.values import Values, Worths
from solver.whole_game.ways import REPLY, Seats

_MORE_GAMES = 2**31  # in a seed, where the play-outs have the number of a block


class Estimate(Values[float]):
    estimated = True

    def __init__(
        self,
        guide: Guide,
        cached: bool,
        progress: Progress,
        solve: distance.Solve,
        hurried: bool = False,
    ) -> None:
        """`solve` is for the small tables at which the estimate's distance is measured."""
        self.guide = guide
        self._cached, self.progress = cached, progress
        self._solve, self._hurried = solve, hurried
        # The guide's seats of those whom a position lists; None if it has no such players.
        self._places: tuple[int, ...] | None = tuple(range(len(guide.seats)))
        self._played_out = remembered(self._play_out)
        self._measured = remembered(self._measure)

    @property
    def key(self) -> object:
        return self.guide.seats, self.guide.key, self._places

    def seated(self, seats: Seats) -> Self:
        other = copy(self)
        other._places = _places_among(self.guide.seats, seats)  # noqa: SLF001 (our own copy)
        return other

    def covers(self, position: Position) -> bool:
        return self._places is not None and self.guide.covers(position)

    def state(self, position: Position) -> list[int]:
        return self.guide.state(position, self._places or ())

    def win(self, position: Position) -> tuple[float, ...]:
        return self._by_player(self._played_out(position, self._places).win, position)

    def played(self, position: Position) -> Batch:
        """The games from which `win` comes."""
        played = self._played_out(position, self._places)
        return self._listed(Batch(played.record, float(played.work[0])), position)

    def play(self, position: Position, games: int, batch: int) -> Batch:
        """More games. Each number of a batch, from 1, has dice of its own."""
        seed = [seed_of(position), _MORE_GAMES, batch]
        more = play_outs.play_more(self.guide, self.state(position), seed, games)
        return self._listed(more, position)

    def guess(self, position: Position) -> tuple[float, ...]:
        state = np.array([self.state(position)])
        (guesses,) = play_outs.mean_guess(*play_outs.turn(self.guide, state))
        return self._by_player(guesses, position)

    def worths(self, position: Position) -> Worths:
        guide, state = self.guide, self.state(position)
        own = guide.after(np.array([state]))[0, :, state[0]].tolist()
        offered = {None, *guide.rules.choices(position.players)}  # a full table may have more

        def mean(slots: dict[int, float]) -> Fraction:
            return Fraction(sum([chance * own[slot] for slot, chance in slots.items()]))

        return Worths(
            [
                {choice: mean(slots) for choice, slots in row.items() if choice in offered}
                for row in guide.outcomes.in_floats
            ]
        )

    def accuracy(self, position: Position) -> Accuracy:
        within = float(self._played_out(position, self._places).within[0])
        return Accuracy("estimate", within, self._distance(position))

    def from_solved(self, position: Position) -> float | None:
        """How much better the very best reply would do is not measured."""
        return None if REPLY in self.guide.seats else self._distance(position)

    def _distance(self, position: Position) -> float | None:
        """Among described players the chances claim only to be those of the play, so it is 0."""
        if self.guide.seats:
            return 0.0
        beforehand = self.roughness(position).from_solved
        return beforehand or self._measured(distance.from_solved, position.players)

    def roughness(self, position: Position) -> Roughness:
        """The benchmarks' figures are for players who all play to win."""
        if not self.guide.seats:
            return self.guide.roughness(position.players)
        return Roughness(caveat="estimated_reply" if REPLY in self.guide.seats else "")

    def close_choices(self, position: Position) -> float:
        """Where a reply's own is not measured, the wider lead of perfect play stands in."""
        measures = self.guide.seats and not self._hurried
        own = self._measured(distance.close_choices, position.players) if measures else None
        return self.guide.roughness(position.players).close_choices if own is None else own

    def listing(self, start: Position) -> tuple[list[str], Iterator[Row]]:
        raise LimitError("a table of positions needs a solved game, not an estimate")

    def _by_player(self, by_seat: Floats, position: Position) -> tuple[float, ...]:
        return tuple(by_seat[self._seats_of(position)].tolist())

    def _listed(self, batch: Batch, position: Position) -> Batch:
        marks = batch.record.marks[:, self._seats_of(position)]
        return Batch(batch.record._replace(marks=marks), batch.work)

    def _seats_of(self, position: Position) -> list[int]:
        return list(self._places or range(position.players))

    def _measure(
        self, figure_of: Callable[[list[distance.Trial]], float | None], players: int
    ) -> float | None:
        guide = self.guide
        tables = guide.small_tables(players, distance.POSITIONS)
        starts = [table.start for table in tables]
        key = cache.key_of(figure_of.__name__, guide.rules, guide.seats, starts, players)
        if self._cached and (found := cache.load(key)):
            return float(found[1]["figure"][0])
        figure = figure_of(distance.trials(guide, players, tables, self._solve))
        if self._cached and figure is not None:
            cache.store(key, {}, {"figure": np.array([figure])})
        return figure

    def _play_out(self, position: Position, places: tuple[int, ...]) -> PlayedOut:
        guide = self.guide.just_for(position)
        key = cache.key_of("play-outs", guide.rules, guide.seats, guide.key, position, places)
        if self._cached and (found := cache.load(key)):
            arrays = dict(found[1])
            record = Record._make(arrays.pop(name) for name in Record._fields)
            return PlayedOut(**arrays, record=record)
        seed = [seed_of(position)]
        played = play_outs.play_out(guide, guide.state(position, places), seed, self.progress)
        if self._cached:
            arrays = played._asdict() | played.record._asdict()
            del arrays["record"]
            cache.store(key, {}, arrays)
        return played


def _places_among(table: Seats, players: Seats) -> tuple[int, ...] | None:
    """Seats that have these players' ways, in this order once round the table."""
    for first in range(len(table)):
        # One iterator for all, so that each player is sought only after the one before.
        clockwise = iter([*range(first, len(table)), *range(first)])
        places = [next((s for s in clockwise if table[s].key == way.key), -1) for way in players]
        if -1 not in places:
            return tuple(places)
    return None if table or players else ()
