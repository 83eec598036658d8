"""The referee of Třicet: the turn, the choice and the steal."""

from solver.games.tricet.effects import ME, OTHERS, PREVIOUS, Effect
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.rules.base import Choice
from solver.rules.dice import Dice, spell
from solver.rules.referee import Player, Referee, Throw, turn_order


class Steal:
    """One steal chain, in which there is nothing to decide."""

    def __init__(self, rules: TricetRules, number: int) -> None:
        self.rules = rules
        self.number = number
        self.hits = 0
        self._blanks = 1 if rules.miss == "discard" else 0  # dice set aside after a miss
        self._new_round()

    def _new_round(self) -> None:
        self.hand = self._rolls_left = self._to_hit = self.rules.dice

    def keep_from(self, roll: Dice) -> Dice:
        """What must be set aside; any die would do as a blank."""
        if self.number in roll:
            return (self.number,) * roll.count(self.number)
        return roll[: self._blanks]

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
        self.hand = len(roll) - (hits or self._blanks)
        if self._to_hit <= 0 and self.rules.all_hit == "repeat":
            self._new_round()
        elif not self._rolls_left or (not hits and self.rules.miss == "stop"):
            self.hand = 0


class TricetReferee(Referee):
    rules: TricetRules
    steal: Steal  # while the phase is "steal"
    effect: Effect  # of the latest total, once any choice is made

    @property
    def alive(self) -> list[int]:
        """A simulation asks several times a turn, so this makes no call for each player."""
        lives, alive = self.standing, []
        for player in turn_order(self.mover, len(lives)):
            if lives[player] > 0:
                alive.append(player)
        return alive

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
        if without_a_choice := self.rules.effects(self.banked).get(None):
            self._carry_out(without_a_choice)
        else:
            self.phase = "choice"

    def choose(self, choice: Choice) -> None:
        if self.phase != "choice" or choice not in self.choices:
            super().choose(choice)  # which refuses it
        self._carry_out(self.rules.effect(self.banked, choice))

    def _carry_out(self, effect: Effect) -> None:
        self.effect = effect
        if effect.per_hit:
            self.phase = "steal"
            self.steal = Steal(self.rules, effect.steal_number)
            self.hand = self.steal.hand
        else:
            self._end_turn(hits=0)

    def _end_turn(self, hits: int) -> None:
        self.standing = self.after_hits(hits)
        self.pass_on()

    def record(self, roll: Dice, keep: Dice) -> None:
        if self.phase != "steal":
            super().record(roll, keep)
            return
        self.steal.play(roll)
        self.hand = self.steal.hand
        if not self.hand:
            self._end_turn(self.steal.hits)

    def after_hits(self, hits: int) -> list[int]:
        """Everyone's lives if the present effect ended with so many hits."""
        effect, lives = self.effect, list(self.standing)
        change = effect.change(hits)
        if change > 0:
            assert self.rules.heal_cap  # since lives can rise
            lives[self.mover] = min(lives[self.mover] + change, self.rules.heal_cap)
            return lives
        damage = -change
        for seat in self._seats_hit():
            lost = min(damage, lives[seat])
            lives[seat] -= lost
            if effect.spills:
                damage -= lost
        return lives

    def _seats_hit(self) -> list[int]:
        """In the order in which damage reaches them."""
        who = self.effect.who
        if who == ME:
            return [self.mover]
        opponents = self._opponents()
        if who == OTHERS:
            return opponents
        from_the_victim = (
            opponents[::-1] if who == PREVIOUS else opponents[who - 1 :] + opponents[: who - 1]
        )
        return from_the_victim if self.effect.spills else from_the_victim[:1]

    def _opponents(self) -> list[int]:
        """Those still in, from the next player on."""
        alive = self.alive
        return alive[1:] if self.standing[self.mover] > 0 else alive

    def pass_on(self) -> None:
        opponents = self._opponents()
        alive = len(opponents) + (self.standing[self.mover] > 0)
        self.start_turn(opponents[0] if opponents else self.mover)
        if alive < 2:
            self.phase = "over"

    def play_turn(self, throw: Throw, player: Player) -> None:
        super().play_turn(throw, player)
        if self.phase == "choice":
            choices = self.choices
            if len(choices) > 1:
                self.choose(player.choose(self.banked))
            else:
                self._carry_out(self.rules.effect(self.banked, choices[0]))
        if self.phase == "steal":  # in which no player has a say
            steal = self.steal
            while steal.hand:
                steal.play(throw(steal.hand))
            self._end_turn(steal.hits)

    def _keep_objection(self, roll: Dice, keep: Dice) -> str | None:
        if self.phase == "steal":
            return self.steal.objection(roll, keep)
        return super()._keep_objection(roll, keep)
