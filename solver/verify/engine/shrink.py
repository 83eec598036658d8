"""Make a game in which an engine differs as small as it will go.

We try smaller games, keep any that still shows the same kind of difference, and go on until none
does. A general shrinker, such as that of Hypothesis, can only drop or lower the choices that made a
game. Ours also starts it from a later position, and swaps a whole turn for a shorter one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from solver.rules import Position
from solver.rules.dice import Dice
from solver.rules.referee import Referee
from solver.verify.engine.driver import Driver
from solver.verify.engine.match import Difference, Match
from solver.verify.vectors import Step, named, offered, take

_MOST_ASKED = 30_000  # for one difference
_SEARCH = 3_000  # of those, in new small games


class _Move(NamedTuple):
    """A step that keeps its sense when others are dropped: players count from whoever is due."""

    roll: Dice
    keep: Dice
    player: int = 0
    choice: str | None = None
    victim: int | None = None


_Game = tuple[Position, list[_Move]]


class Shrinker:
    """If `fixed`, the start stays as it is. `best` is the smallest game so far."""

    def __init__(self, match: Match, driver: Driver, found: Difference, *, fixed: bool) -> None:
        self._match, self._driver, self._fixed, self.best = match, driver, fixed, found
        self._tried: set[tuple[Position, tuple[Step, ...]]] = set()
        self._until = match.asked + _MOST_ASKED

    def run(self) -> None:
        self._polish(self._single_changes)
        self._search()
        self._polish(lambda: chain(self._single_changes(), self._double_changes()))

    def _polish(self, changes: Callable[[], Iterable[_Game]]) -> None:
        while self._improves(changes()):
            pass

    def _search(self) -> None:
        """Some games can lose no one part, and yet a quite different one is smaller."""
        driver, until = self._driver, min(self._match.asked + _SEARCH, self._until)
        while self._match.asked < until and len(self.best.steps) > 1:
            start = self.best.start
            if not self._fixed and driver.random.random() < 0.3:
                start = driver.start(small=True)
            steps = islice(driver.game(start, Counter(), hasty=True), len(self.best.steps))
            if self._try(start, steps):
                self._polish(self._single_changes)

    def _improves(self, games: Iterable[_Game]) -> bool:
        for start, moves in games:
            if self._match.asked > self._until:
                break
            steps = tuple(islice(self._steps(start, moves), len(self.best.steps)))
            if (start, steps) not in self._tried:
                self._tried.add((start, steps))
                if self._try(start, steps):
                    return True
        return False

    def _try(self, start: Position, steps: Iterable[Step]) -> bool:
        found = self._match.play(start, steps)
        if better := found and found.kind == self.best.kind and _size(found) < _size(self.best):
            self.best = found
        return bool(better)

    # Smaller games

    def _single_changes(self) -> Iterator[_Game]:
        start, (moves, turns) = self.best.start, self._moves()
        if not self._fixed:
            yield from ((position, moves[at:]) for at, position in reversed(turns.items()) if at)
        yield from ((start, fewer) for fewer in self._without_some(moves, list(turns)))
        yield from ((smaller, moves) for smaller in self._starts())
        yield from ((start, other) for other in self._other_turns(moves, list(turns)))
        yield from ((start, lower) for lower in _lowered(moves))

    def _double_changes(self) -> Iterator[_Game]:
        moves, turns = self._moves()
        starts = sorted(self._starts(), key=lambda start: sum(map(abs, start.standing)))
        others = [*self._without_some(moves, list(turns)), *self._other_turns(moves, list(turns))]
        yield from product(starts, sorted(others, key=len))
        if not self._fixed:  # fewer steps are worth more lives
            roomy = self._driver.roomy(self.best.start)
            yield from ((roomy, other) for other in others if len(other) < len(moves))

    def _starts(self) -> Iterator[Position]:
        return iter(()) if self._fixed else self._driver.smaller(self.best.start)

    def _without_some(self, moves: list[_Move], turns: list[int]) -> Iterator[list[_Move]]:
        referee = self._match.given.referee(self.best.start)
        illegal = [take(referee, step) for step in self.best.steps]
        legal = [move for move, wrong in zip(moves[:-1], illegal, strict=False) if not wrong]
        yield legal + moves[-1:]
        halves = [len(turns) >> shift for shift in range(1, len(turns).bit_length())]
        for count in sorted({*halves, *range(1, self.best.start.players + 1)}, reverse=True):
            for first, last in zip(turns, turns[count:], strict=False):
                yield moves[:first] + moves[last:]
        for at, (one, two) in enumerate(pairwise(moves)):
            yield moves[:at] + moves[at + 1 :]
            roll, keep = (tuple(sorted(one.keep + dice)) for dice in (two.roll, two.keep))
            if len(roll) == len(one.roll):
                yield [*moves[:at], two._replace(roll=roll, keep=keep), *moves[at + 2 :]]

    def _other_turns(self, moves: list[_Move], turns: list[int]) -> Iterator[list[_Move]]:
        for first, last in reversed(list(pairwise([*turns, len(moves)]))):
            referee = self._match.given.referee(self.best.start)
            for step in self.best.steps[:first]:
                take(referee, step)
            chose = next((move for move in moves[first:last] if move.choice), _Move((), ()))
            for throws in self._driver.endings(referee):
                other = [chose._replace(roll=roll, keep=keep, player=0) for roll, keep in throws]
                if len(other) <= last - first or last == len(moves):
                    yield moves[:first] + other + moves[last:]

    # Between steps and moves

    def _moves(self) -> tuple[list[_Move], dict[int, Position]]:
        """Those of the best game, and the position at each move that starts a turn."""
        referee = self._match.given.referee(self.best.start)
        moves: list[_Move] = []
        turns, fresh = {}, True
        for step in self.best.steps:
            if fresh:
                turns[len(moves)] = referee.position
            player, victim = (
                seat and (seat - 1 - referee.mover) % len(referee.standing)
                for seat in (step.player, step.victim)
            )
            moves.append(_Move(step.roll, step.keep, player or 0, step.choice, victim))
            fresh = not take(referee, step) and _at_a_turn(referee)
        return moves, turns

    def _steps(self, start: Position, moves: list[_Move]) -> Iterator[Step]:
        referee = self._match.given.referee(start)
        for roll, keep, ahead, choice, victim in moves:
            player = (referee.mover + ahead) % start.players + 1
            victim = None if victim is None else (referee.mover + victim) % start.players + 1
            if not offered(referee, roll, keep):
                choice, victim = None, None
            elif not choice:
                choice, victim = named(referee, referee.usual_choice)
            yield (step := Step(player, roll, keep, choice, victim))
            take(referee, step)


def _at_a_turn(referee: Referee) -> bool:
    return referee.phase == "turn" and referee.hand == referee.rules.dice


def _lowered(moves: list[_Move]) -> Iterator[list[_Move]]:
    """With nearer players, which lets others be dropped; and with the dice not kept all alike."""
    for at, move in enumerate(moves):
        nearer = [move._replace(player=n) for n in range(1, move.player)]
        nearer += [move._replace(victim=n) for n in range(move.victim or 0)]
        yield from ([*moves[:at], other, *moves[at + 1 :]] for other in nearer)
        kept = Counter(move.keep) & Counter(move.roll)
        for face in (1, 2):
            roll = sorted([*kept.elements(), *[face] * (len(move.roll) - kept.total())])
            yield [*moves[:at], move._replace(roll=tuple(roll)), *moves[at + 1 :]]


def _size(game: Difference) -> tuple[int, ...]:
    start, fields = game.start, game.start.as_fields().values()
    standing = sum(map(abs, start.standing))
    rest = sum(value for value in fields if isinstance(value, int))
    seats = sum(
        (step.player - 1 - start.mover) % start.players + (step.victim or 0) for step in game.steps
    )
    dice = sum(sum(step.roll) for step in game.steps)
    return len(game.steps), start.players, standing, rest, seats, dice
