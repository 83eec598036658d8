"""Where a game of Threes Away stands."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Self

from solver.errors import InputError
from solver.output.numbers import plural
from solver.rules import Position, Rules, arguments, limits
from solver.rules.dice import FACES
from solver.rules.options import Flag

_ROUNDS = "Rounds left, with this one (default 1); 'die' averages over the opening die."


@dataclass(frozen=True, init=False)
class ThreesPosition(Position):
    """The totals so far in this round's order, who is to move, and the rounds left with it."""

    column: ClassVar = "scores"
    place: ClassVar = "seat"
    fresh: ClassVar = 0
    flags: ClassVar = (
        Flag("--rounds", _ROUNDS, "text"),
        Flag("--scores", "Totals so far in seat order, such as 7,5,0.", "text", "N,…"),
        Flag("--seat", "Who is to move, from 1 (default 1)."),
    )

    scores: tuple[int, ...]
    seat: int  # from 1
    rounds: int

    def __init__(self, scores: Iterable[int] = (0, 0), *, seat: int = 1, rounds: int = 1) -> None:
        scores = arguments.one_each("scores", scores, -limits.ANY_COUNT, limits.ANY_COUNT)
        rounds = arguments.described("rounds", rounds, 1, limits.ROUNDS)
        seat = arguments.whole("seat", seat)
        if not 1 <= seat <= len(scores):
            raise InputError(f"there is no seat {seat}: the seats are 1 to {len(scores)}")
        vars(self).update(scores=scores, seat=seat, rounds=rounds)

    @property
    def mover(self) -> int:
        return self.seat - 1

    @property
    def small(self) -> bool:
        return self.rounds <= (6 if self.players == 2 else 1)

    @classmethod
    def read(cls, listed: list[int], given: Mapping[str, Any]) -> list[Self]:
        rounds, seat = given.get("rounds", "1"), given.get("seat", 1)
        if rounds == "die":
            if any(listed) or seat != 1:
                raise InputError(
                    "--rounds die is the opening of a game: it excludes --scores and --seat"
                )
            return [cls(listed, rounds=face) for face in reversed(FACES)]
        if not re.fullmatch(r"-?[0-9]{1,9}", rounds):
            raise InputError(f"--rounds takes a whole number or 'die', not {rounds!r}")
        return [cls(listed, seat=seat, rounds=int(rounds))]

    @classmethod
    def chasing(cls, rules: Rules, score: int, shared: int, to_come: int, players: int) -> Self:
        """A last round in which so many share the score to beat, and the rest trail by a point."""
        behind = [score - rules.turn.direction] * (players - 1 - to_come - shared)
        scores = [score] * shared + behind + [0] * (1 + to_come)
        lift = -min(scores)  # only differences matter, and few rules allow a negative score
        return cls([one + lift for one in scores], seat=players - to_come)

    def spelt(self) -> list[str]:
        scores = ",".join(map(str, self.scores))
        table = f"--scores {scores}" if any(self.scores) else f"--players {self.players}"
        changed = {"seat": self.seat, "rounds": self.rounds}
        return [table, *(f"--{name} {value}" for name, value in changed.items() if value > 1)]

    def in_words(self, opening: bool = False) -> str:
        rounds = "a die sets the rounds" if opening else f"{plural(self.rounds, 'round')} left"
        words = f"{self.players} players, {rounds}, seat {self.seat} to move."
        if any(self.scores):
            words += f" Scores: {', '.join(map(str, self.scores))}."
        return words

    def as_fields(self, opening: bool = False) -> dict[str, object]:
        return asdict(self) | ({"rounds": "die"} if opening else {})
