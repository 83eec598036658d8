"""The turn that both games share: roll, keep at least one die for good, roll the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from solver.rules.dice import Dice, spell

KeepRule = Literal["any", "one-face"]


@dataclass(frozen=True)
class TurnRules:
    """All that a solver knows of a game's turn."""

    dice: int
    points: tuple[int, ...]  # of the faces 1 to 6
    direction: int  # 1 where a high total is good, -1 where a low one is
    forced: tuple[int, ...] = ()  # faces that may not be rolled again
    one_face: bool = False
    recounted: tuple[tuple[int, int], ...] = ()  # totals that count as another number of points

    def counted(self, total: int) -> int:
        """The points that a finished turn is good for."""
        return dict(self.recounted).get(total, total) if self.recounted else total

    def score(self, dice: Iterable[int]) -> int:
        return sum([self.points[face - 1] for face in dice])

    def allows(self, keep: Dice) -> bool:
        """Whether some roll lets a player set aside these dice, which are one or more."""
        return not self.one_face or keep[0] == keep[-1]  # dice are in ascending order

    def taken_whole(self, keep: Dice) -> tuple[int, ...]:
        """The faces of which this keep may leave no die behind."""
        return (*self.forced, keep[0]) if self.one_face else self.forced

    def objection(self, roll: Dice, keep: Dice) -> str | None:
        """Why the keep is illegal, or None if it is legal."""
        if not keep:
            return "at least one die must be kept"
        if any(keep.count(face) > roll.count(face) for face in keep):
            return f"{spell(keep)} is not among the dice rolled"
        if not self.allows(keep):
            return "a keep is all the dice of one face"
        for face in self.taken_whole(keep):
            if keep.count(face) < roll.count(face):
                return f"every {face} must be kept"
        return None

    def legal_keeps(self, roll: Dice) -> list[Dice]:
        if self.one_face:
            parts = {(face,) * roll.count(face) for face in roll}
        else:
            parts = {keep for size in range(len(roll)) for keep in combinations(roll, size + 1)}
        return sorted(keep for keep in parts if not self.objection(roll, keep))
