"""The referee of Třicet: the turn, the choice and the steal."""

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import HIT_THE_NEXT, TricetRules
from solver.rules.base import Choice
from solver.rules.dice import Dice, spell
from solver.rules.referee import Player, Referee, Throw


class Steal:
    """One steal chain, in which there is nothing to decide."""

    def __init__(self, rules: TricetRules, number: int) -> None:
        self.rules = rules
        self.number = number
        self.hits = 0
        self._new_round()

    def _new_round(self) -> None:
        self.hand = self._rolls_left = self._to_hit = self.rules.dice

    def keep_from(self, roll: Dice) -> Dice:
        """What must be set aside; any die would do as a blank."""
        if self.number in roll:
            return (self.number,) * roll.count(self.number)
        return roll[:1] if self.rules.miss == "discard" else ()

    def objection(self, roll: Dice, keep: Dice) -> str | None:
        due = self.keep_from(roll)
        if self.number in roll:
            if keep == due:
                return None
            return f"the hits, {spell(due)}, must be set aside, and no more"
        if due:
            blank = len(keep) == 1 and keep[0] in roll
            return None if blank else f"with no {self.number}, one die rolled must be set aside"
        return f"with no {self.number}, nothing is set aside" if keep else None

    def play(self, roll: Dice) -> None:
        """Afterwards, an empty hand means that the chain is over."""
        hits = roll.count(self.number)
        self.hits += hits
        self._to_hit -= hits
        self._rolls_left -= 1
        self.hand = len(roll) - len(self.keep_from(roll))
        if self._to_hit <= 0 and self.rules.all_hit == "repeat":
            self._new_round()
        elif not self._rolls_left or (not hits and self.rules.miss == "stop"):
            self.hand = 0


class TricetReferee(Referee):
    rules: TricetRules
    steal: Steal  # while the phase is "steal"

    @property
    def position(self) -> TricetPosition:
        return TricetPosition([self.standing[player] for player in self.alive])

    @property
    def winners(self) -> list[int]:
        return self.alive if self.phase == "over" else []

    @property
    def so_far(self) -> list[int]:
        return self.after_hits(self.steal.hits) if self.phase == "steal" else self.standing

    def is_out(self, player: int) -> bool:
        return self.standing[player] <= 0

    def finish_turn(self) -> None:
        if (excess := self.rules.excess(self.banked)) <= 0:
            self.standing[self.mover] = max(self.standing[self.mover] + excess, 0)
            self.pass_on()
        else:
            self.phase = "choice"

    def choose(self, choice: Choice) -> None:
        if self.phase != "choice" or choice not in self.choices:
            super().choose(choice)  # which refuses it
        self._healing = choice.action == "heal"
        self._target = self.alive[choice.player]
        excess = self.rules.excess(self.banked)
        if self.rules.has_steal_round(excess):
            self.phase = "steal"
            self.steal = Steal(self.rules, excess)
            self.hand = self.steal.hand
        else:
            self.standing = self._after(excess)
            self.pass_on()

    def record(self, roll: Dice, keep: Dice) -> None:
        if self.phase != "steal":
            super().record(roll, keep)
            return
        self.steal.play(roll)
        self.hand = self.steal.hand
        if not self.hand:
            self.standing = self.after_hits(self.steal.hits)
            self.pass_on()

    def after_hits(self, hits: int) -> list[int]:
        """Everyone's lives if the present steal ended with so many hits."""
        return self._after(self.rules.lives_taken(self.steal.number, hits))

    def pass_on(self) -> None:
        others = [player for player in self.alive if player != self.mover]
        self.start_turn(others[0] if others else self.mover)
        if len(self.alive) < 2:
            self.phase = "over"

    def play_turn(self, throw: Throw, player: Player) -> None:
        super().play_turn(throw, player)
        if self.phase == "choice":
            self.choose(player.choose(self.banked) if len(self.choices) > 1 else HIT_THE_NEXT)
        while self.phase == "steal":
            roll = throw(self.hand)
            self.play(roll, self.steal.keep_from(roll))

    def _after(self, amount: int) -> list[int]:
        lives = list(self.standing)
        if self._healing:
            lives[self._target] = min(lives[self._target] + amount, self.rules.heal_cap or 0)
            return lives
        victims = [self._target]
        if self.rules.spill:
            clockwise = [*range(self._target, len(lives)), *range(self._target)]
            victims = [seat for seat in clockwise if seat != self.mover]
        for seat in victims:
            lost = min(amount, lives[seat])
            lives[seat] -= lost
            amount -= lost
        return lives

    def _keep_objection(self, roll: Dice, keep: Dice) -> str | None:
        if self.phase == "steal":
            return self.steal.objection(roll, keep)
        return super()._keep_objection(roll, keep)
