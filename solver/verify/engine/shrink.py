"""Make a game in which an engine differs as small as it will go.

We try smaller games, keep any that still shows a difference in the same rule, and go on until none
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


class RelativeStep(NamedTuple):
    """A step that keeps its sense when others are dropped: players count from whoever is due.

    We call it a *move*. With player 3 of 4 due, player 1 is 2.
    """

    roll: Dice
    keep: Dice
    player: int = 0
    choice: str | None = None
    victim: int | None = None


Script = tuple[Position, list[RelativeStep]]


class Shrinker:
    """If `fixed`, the start stays as it is. `best` is the smallest game so far."""

    def __init__(self, match: Match, driver: Driver, found: Difference, *, fixed: bool) -> None:
        self.best = found
        self._match = match
        self._driver = driver
        self._fixed = fixed
        self._tried: set[tuple[Position, tuple[Step, ...]]] = set()
        self._until = match.asked + _MOST_ASKED

    def run(self) -> None:
        self._polish(self._single_changes)
        self._search()
        self._polish(lambda: chain(self._single_changes(), self._double_changes()))

    def _polish(self, changes: Callable[[], Iterable[Script]]) -> None:
        while self._improves(changes()):
            pass

    def _search(self) -> None:
        """Some games can lose no one part, and yet a quite different one is smaller."""
        driver = self._driver
        until = min(self._match.asked + _SEARCH, self._until)
        while self._match.asked < until and len(self.best.steps) > 1:
            start = self.best.start
            if not self._fixed and driver.random.random() < 0.3:
                start = driver.start(small=True)
            steps = islice(driver.game(start, Counter(), hasty=True), len(self.best.steps))
            if self._try(start, steps):
                self._polish(self._single_changes)

    def _improves(self, games: Iterable[Script]) -> bool:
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
        if not found or found.rule != self.best.rule or _size(found) >= _size(self.best):
            return False
        self.best = found
        return True

    # Smaller games

    def _single_changes(self) -> Iterator[Script]:
        start = self.best.start
        moves, turns = self._moves()
        if not self._fixed:  # begin at a later turn, the latest first
            yield from ((position, moves[at:]) for at, position in reversed(turns.items()) if at)
        yield from ((start, fewer) for fewer in self._without_some(moves, list(turns)))
        yield from ((smaller, moves) for smaller in self._starts())
        yield from ((start, other) for other in self._other_turns(moves, list(turns)))
        yield from ((start, simpler) for simpler in _simplified(moves))

    def _double_changes(self) -> Iterator[Script]:
        moves, turns = self._moves()
        starts = sorted(self._starts(), key=lambda start: sum(map(abs, start.standing)))
        others = [*self._without_some(moves, list(turns)), *self._other_turns(moves, list(turns))]
        yield from product(starts, sorted(others, key=len))
        if not self._fixed:  # fewer steps are worth more lives
            roomy = self._driver.roomy(self.best.start)
            yield from ((roomy, other) for other in others if len(other) < len(moves))

    def _starts(self) -> Iterator[Position]:
        return iter(()) if self._fixed else self._driver.smaller(self.best.start)

    def _without_some(
        self, moves: list[RelativeStep], turns: list[int]
    ) -> Iterator[list[RelativeStep]]:
        """`turns` are the places of the moves that start a turn."""
        yield self._without_illegal(moves)
        yield from _without_turns(moves, turns, self.best.start.players)
        yield from _without_a_roll(moves)

    def _without_illegal(self, moves: list[RelativeStep]) -> list[RelativeStep]:
        """The last move stays, as it shows the difference."""
        referee = self._match.rules.referee(self.best.start)
        earlier = zip(moves[:-1], self.best.steps, strict=False)
        return [move for move, step in earlier if not take(referee, step)] + moves[-1:]

    def _other_turns(
        self, moves: list[RelativeStep], turns: list[int]
    ) -> Iterator[list[RelativeStep]]:
        """With one turn swapped for a short one, with any result; the last turn first."""
        for first, last in reversed(list(pairwise([*turns, len(moves)]))):
            chosen = [(move.choice, move.victim) for move in moves[first:last] if move.choice]
            choice, victim = chosen[0] if chosen else (None, None)
            for throws in self._driver.short_turns():
                other = [RelativeStep(roll, keep, 0, choice, victim) for roll, keep in throws]
                if len(other) <= last - first or last == len(moves):
                    yield moves[:first] + other + moves[last:]

    # Between steps and moves

    def _moves(self) -> tuple[list[RelativeStep], dict[int, Position]]:
        """Those of the best game, and the position at each move that starts a turn."""
        referee = self._match.rules.referee(self.best.start)
        moves: list[RelativeStep] = []
        turns = {}

        def ahead(player: int) -> int:
            return (player - 1 - referee.mover) % len(referee.standing)

        starts_turn = True
        for step in self.best.steps:
            if starts_turn:
                turns[len(moves)] = referee.position
            victim = ahead(step.victim) if step.victim else None
            moves.append(
                RelativeStep(step.roll, step.keep, ahead(step.player), step.choice, victim)
            )
            objection = take(referee, step)
            starts_turn = not objection and _at_a_turn(referee)
        return moves, turns

    def _steps(self, start: Position, moves: list[RelativeStep]) -> Iterator[Step]:
        referee = self._match.rules.referee(start)
        for roll, keep, ahead, choice, victim in moves:
            player = (referee.mover + ahead) % start.players + 1
            victim = None if victim is None else (referee.mover + victim) % start.players + 1
            if not offered(referee, roll, keep):
                choice, victim = None, None
            elif not choice:
                choice, victim = named(referee, referee.usual_choice)
            step = Step(player, roll, keep, choice, victim)
            yield step
            take(referee, step)


def _at_a_turn(referee: Referee) -> bool:
    return referee.phase == "turn" and referee.hand == referee.rules.dice


def _without_turns(
    moves: list[RelativeStep], turns: list[int], players: int
) -> Iterator[list[RelativeStep]]:
    """Without a run of turns: half of them, a quarter and so on, or up to a round."""
    halves = [len(turns) // 2**times for times in range(1, len(turns).bit_length())]
    for count in sorted({*halves, *range(1, players + 1)}, reverse=True):
        for first, last in zip(turns, turns[count:], strict=False):
            yield moves[:first] + moves[last:]


def _without_a_roll(moves: list[RelativeStep]) -> Iterator[list[RelativeStep]]:
    """Without one move, or with two made one: a keep of 6 and then of 5 is one keep of 5 6."""
    for at, (first, second) in enumerate(pairwise(moves)):
        yield moves[:at] + moves[at + 1 :]
        roll = tuple(sorted(first.keep + second.roll))
        keep = tuple(sorted(first.keep + second.keep))
        if len(roll) == len(first.roll):
            yield [*moves[:at], second._replace(roll=roll, keep=keep), *moves[at + 2 :]]


def _simplified(moves: list[RelativeStep]) -> Iterator[list[RelativeStep]]:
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
    """What is to be small, the most important first."""
    start = game.start
    standing = sum(map(abs, start.standing))
    seat_and_rounds = sum(value for value in start.as_fields().values() if isinstance(value, int))
    distances = sum(
        (step.player - 1 - start.mover) % start.players + (step.victim or 0) for step in game.steps
    )
    pips = sum(sum(step.roll) for step in game.steps)
    return len(game.steps), start.players, standing, seat_and_rounds, distances, pips
