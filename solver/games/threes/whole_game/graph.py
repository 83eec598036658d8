"""The positions of Threes Away: whose turn it is, and how the scores stand.

Only differences matter, so a position's *coordinates* are each player's lead over the one who has
the game's last turn. They are signed so that more is better, and stand in the order of the last
round. In that round those who have finished shrink to two coordinates: the best of their leads, and
how many share it. The last column is then the share of each who does.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from solver.games.threes.flow import Flow, pass_on
from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.output.numbers import plural
from solver.rules import arguments, limits
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import OUT, GameGraph, Outcomes, Row, Stage, Successors, Vectors

# The seatings. The middle three end a turn of the last round, against the best so far.
_PASS, _BEHIND, _LEVEL, _AHEAD, _MOON, _NEW_ROUND = range(6)


def _seatings(players: int, rotation: int) -> list[list[int]]:
    """The mover's next column comes first, and that of the leaders so far comes last."""
    last, waiting = players - 1, list(range(players - 2))
    return [
        [last, *range(last)],
        [OUT, *waiting, last],
        [last, *waiting, last],
        [last, *waiting, OUT],
        [last, *[OUT] * last],
        [(column - 1 - rotation) % players for column in range(players)],
    ]


@dataclass(frozen=True)
class Layer:
    """All the positions at one turn of the game: a box with a range for each coordinate."""

    rounds: int  # left, with this one; 0 once the game is over
    seat: int  # from 0
    final_seats: list[int]  # by seat, where that player will sit in the last round
    box: list[range]
    first: int  # the number of its first position

    @property
    def has_leaders(self) -> bool:
        """Whether the coordinates start with the best finished lead and how many share it."""
        return self.rounds == 1 and self.seat > 0

    @property
    def final_seat(self) -> int:
        """The mover's, and so their place among the coordinates."""
        return self.final_seats[self.seat]

    @property
    def end(self) -> int:
        return self.first + prod(map(len, self.box))

    def coordinates(self, positions: Ints) -> list[Ints]:
        places = np.unravel_index(positions - self.first, [len(side) for side in self.box])
        return [place + side.start for place, side in zip(places, self.box, strict=True)]

    def number(self, coordinates: list[Ints]) -> Ints:
        number = np.zeros((), np.int64)
        for coordinate, side in zip(coordinates, self.box, strict=True):
            number = number * len(side) + (coordinate - side.start)
        return number + self.first

    def examples(self, sign: int) -> Iterator[ThreesPosition]:
        """A position for each point of the box: the lowest score is 0, and leaders sit first."""
        sides = [side[::sign] for side in self.box]  # so that the scores rise
        if self.has_leaders:
            sides[1] = self.box[1]
        for point in product(*sides):
            leads = list(point)
            if self.has_leaders:
                best, shared = leads[:2]
                leads[:2] = [best] * shared + [best - 1] * (self.seat - shared)
            scores = [sign * lead for lead in (*leads, 0)]
            lowest = min(scores)
            raised = [scores[final] - lowest for final in self.final_seats]
            yield ThreesPosition(raised, seat=self.seat + 1, rounds=self.rounds)


class ThreesGraph(GameGraph):
    rules: ThreesRules
    start: ThreesPosition

    def __init__(self, rules: ThreesRules, start: ThreesPosition) -> None:
        arguments.count("rounds", start.rounds, 1, limits.ROUNDS)
        self.rules, self.start, self.players = rules, start, start.players
        self._flow = flow = Flow(rules)
        self._gains = np.where(flow.wins_at_once, 0, flow.gains)  # of the games that go on
        self.layers = list(self._layers())
        self.size = self.layers[-1].end
        self._outcomes = Outcomes(flow.chances, _seatings(self.players, flow.rotation))

    def _layers(self) -> Iterator[Layer]:
        # The least and the most that each signed score can be by now.
        lows, highs = self._in_final_order(self.start), self._in_final_order(self.start)
        first, seat, rounds = 0, self.start.mover, self.start.rounds
        while rounds:
            leads = [
                (low - highs[-1], high - lows[-1]) for low, high in zip(lows, highs, strict=True)
            ]
            box = [range(low, high + 1) for low, high in leads[:-1]]
            if rounds == 1 and seat > 0:
                best = range(
                    max(side.start for side in box[:seat]), max(side.stop for side in box[:seat])
                )
                box[:seat] = [best, range(1, seat + 1)]
            layer = Layer(rounds, seat, self._final_seats(rounds), box, first)
            yield layer
            first = layer.end
            lows[layer.final_seat] += int(self._gains.min())
            highs[layer.final_seat] += int(self._gains.max())
            seat, rounds = pass_on(seat, rounds, self.players)
        yield Layer(0, 0, [], [range(1, self.players + 1)], first)  # by how many share the win

    def _final_seats(self, rounds: int) -> list[int]:
        return [self._flow.final_seat(seat, rounds, self.players) for seat in range(self.players)]

    def _in_final_order(self, position: ThreesPosition) -> list[int]:
        """The signed scores, as the last round will list the players."""
        scores = zip(self._final_seats(position.rounds), position.scores, strict=True)
        return self._flow.signed(score for _, score in sorted(scores))

    def number(self, position: ThreesPosition) -> int | None:
        turn = (position.rounds, position.mover)
        layer = next((one for one in self.layers if (one.rounds, one.seat) == turn), None)
        if layer is None or position.players != self.players:
            return None
        *earlier, last = self._in_final_order(position)
        leads = [score - last for score in earlier]
        if layer.has_leaders:
            done = leads[: layer.seat]
            leads[: layer.seat] = [max(done), done.count(max(done))]
        if not all(lead in side for lead, side in zip(leads, layer.box, strict=True)):
            return None
        return int(layer.number([np.array(lead) for lead in leads]))

    def by_player(self, position: ThreesPosition) -> list[int]:
        mover = position.mover
        columns = [(seat - mover) % self.players for seat in range(self.players)]
        if position.rounds == 1 and mover:
            done = self._flow.signed(position.scores[:mover])
            columns[:mover] = [self.players - 1 if one == max(done) else OUT for one in done]
        return columns

    def finished(self) -> dict[int, list[Fraction]]:
        others = [Fraction(0)] * (self.players - 1)
        first = self.layers[-1].first
        return {first + n: [*others, Fraction(1, n + 1)] for n in range(self.players)}

    def stages(self) -> Iterator[Stage]:
        for layer in reversed(self.layers[:-1]):
            yield Stage(np.arange(layer.first, layer.end)[:, None])

    def outcomes(self, position: int) -> Outcomes:
        return self._outcomes

    def successors(self, positions: Ints) -> Successors:
        place = self._place_of_layer(int(positions[0]))
        layer, following = self.layers[place : place + 2]
        leads = [lead[:, None] for lead in layer.coordinates(positions)]  # against a row of slots
        passing = _NEW_ROUND if following.rounds < layer.rounds else _PASS
        seatings = np.full((len(positions), len(self._gains)), passing)
        if layer.has_leaders:
            best, shared, *waiting = leads
            own = (waiting[0] if waiting else 0) + self._gains
            seatings[:] = np.select([own < best, own == best], [_BEHIND, _LEVEL], _AHEAD)
            shared = np.select([own < best, own == best], [shared, shared + 1], 1)
            leads = [np.maximum(own, best), shared, *waiting[1:]] if waiting else [shared]
        elif layer.final_seat == self.players - 1:  # whose gain takes from every lead
            leads = [lead - self._gains for lead in leads]
        else:
            leads[layer.final_seat] = leads[layer.final_seat] + self._gains
            if following.has_leaders:  # the first to finish leads alone
                leads.insert(1, np.array(1))
        at_once, one_winner = self._flow.wins_at_once, self.layers[-1].first
        seatings[:, at_once] = _MOON
        return Successors(np.where(at_once, one_winner, following.number(leads)), seatings)

    def alike(self, position: int) -> range:
        layer = self.layers[self._place_of_layer(position)]
        return range(layer.first, layer.end)

    def line_ups(self, position: int) -> Iterator[tuple[int, ...]]:
        """Just one, as a position says whose turn it is."""
        layer = self.layers[self._place_of_layer(position)]
        mover = self.layers[0].final_seats.index(layer.final_seat) if layer.rounds else 0
        yield tuple((mover + column) % self.players for column in range(self.players))

    def views(self, positions: Ints) -> Ints:
        """Nothing, as there is no choice after the turn."""
        return np.empty((len(positions), 0), np.int64)

    def _place_of_layer(self, position: int) -> int:
        return bisect_right(self.layers, position, key=lambda layer: layer.first) - 1

    def most_turns(self) -> Fraction:
        return Fraction(len(self.layers) - 1)

    def smaller(self) -> Iterator[tuple[ThreesPosition, str]]:
        for rounds in range(self.start.rounds, 0, -1):
            yield replace(self.start, rounds=rounds), f"{plural(rounds, 'round')} left"

    def seconds(self, exact: bool, turn: float) -> float:
        return (2e-3 if exact else 6e-6) * turn

    def listing(self, start: ThreesPosition, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        sign, layers = self.rules.turn.direction, ThreesGraph(self.rules, start).layers[:-1]
        positions = (position for layer in layers for position in layer.examples(sign))

        def by_scores(position: ThreesPosition) -> Row:
            vector = vectors(self.number(position) or 0)
            nothing = type(vector[0])(0)  # a fraction or a float, as the others are
            win = tuple(nothing if c == OUT else vector[c] for c in self.by_player(position))
            return position.rounds, position.seat, position.scores, win

        def by_score_to_beat(position: ThreesPosition) -> Row:
            done = position.scores[: position.mover]
            best = max(done, key=lambda score: sign * score, default=0)
            # Those to come have not played, so the last seat's score anchors all the others.
            to_beat = best - position.scores[-1] + start.scores[-1] if done else None
            win = vectors(self.number(position) or 0)[0]
            return to_beat, done.count(best), self.players - position.seat, win

        if start.rounds > 1:
            return ["rounds", "seat", "scores", "win"], map(by_scores, positions)
        header = ["to_beat", "shared_by", "to_come", "win"]
        if not any(start.scores[start.mover :]):
            return header, map(by_score_to_beat, positions)
        rows = ((*by_score_to_beat(one), start.scores[one.mover :]) for one in positions)
        return [*header, "waiting_scores"], rows
