"""What a final total of Třicet does, and to whom. `rules.py` makes a table of these."""

from typing import NamedTuple

from solver.rules.base import Action

# Whose lives change. A number from 1 up is a living player, counted clockwise from the roller.
ME, NEXT = 0, 1
PREVIOUS = -1  # the living player before the roller
OTHERS = -2  # each living opponent
PICKED = -3  # an opponent whom the roller has yet to pick


class Effect(NamedTuple):
    """By default, 24 has `Effect(ME, -6)`, and 34 has `Effect(NEXT, 0, per_hit=-4)`."""

    who: int
    lives: int  # gained, or if negative lost, before any hits are added
    per_hit: int = 0  # the same for each hit; unless this is 0, a steal round follows
    spills: bool = False  # whether damage beyond a last life goes on round the table

    @property
    def steal_number(self) -> int:
        """0 if there is no steal round."""
        return abs(self.per_hit)

    @property
    def own_loss(self) -> int:
        return max(-self.lives, 0) if self.who == ME else 0

    def change(self, hits: int = 0) -> int:
        """To the lives of `who`."""
        return self.lives + self.per_hit * hits

    def swing(self, hits: int = 0) -> int:
        """What one turn counts for the roller: their gain, or the opponents' loss, counted once."""
        return self.change(hits) if self.who == ME else -self.change(hits)


# All that one total can do, by what the roller chooses: "steal" or "heal". Where there is nothing
# to choose, the only key is None.
Effects = dict[Action | None, Effect]
