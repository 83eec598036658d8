"""A referee who plays real games roll by roll. It knows the rules and no probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Literal, Protocol

from solver.errors import InputError
from solver.rules import Rules, Threes, Tricet
from solver.rules.dice import Dice, as_dice, count_dice, spell
from solver.rules.positions import Position, ThreesPosition, TricetPosition
from solver.rules.tricet import Choice

Throw = Callable[[int], Dice]  # a source of dice: throws that many
Phase = Literal["turn", "choice", "steal", "over"]


class Player(Protocol):
    """Whoever decides during one turn."""

    def keep(self, roll: Dice, banked: int) -> Dice: ...

    def choose(self, total: int) -> Choice: ...


def scripted(faces: Iterable[int]) -> Throw:
    """Dice that show these faces, one after another."""
    script = iter(faces)
    return lambda dice: as_dice([next(script) for _ in range(dice)])


class Steal:
    """One steal chain, in which there is nothing to decide."""

    def __init__(self, rules: Tricet, number: int) -> None:
        self.rules, self.number, self.hits = rules, number, 0
        self._new_round()

    def _new_round(self) -> None:
        self.hand = self._rolls_left = self._to_hit = self.rules.dice

    def keep_from(self, roll: Dice) -> Dice:
        """What must be set aside; any die would do as a blank."""
        hits = (self.number,) * roll.count(self.number)
        return hits or (roll[:1] if self.rules.miss == "discard" else ())

    def objection(self, roll: Dice, keep: Dice) -> str | None:
        due = self.keep_from(roll)
        if self.number in roll:
            return (
                None if keep == due else f"the hits, {spell(due)}, must be set aside, and no more"
            )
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


class Referee(ABC):
    """Players are numbered from 0, in the order in which the starting position lists them."""

    rules: Rules
    standing: list[int]  # everyone's lives or score
    phase: Phase

    def __init__(self, rules: Rules, standing: Iterable[int], mover: int) -> None:
        self.rules, self.standing, self._turn = rules, list(standing), rules.turn
        self.score = self._turn.score
        self.start_turn(mover)

    @property
    @abstractmethod
    def position(self) -> Position:
        """Where the game stood before this turn."""

    @property
    @abstractmethod
    def winners(self) -> list[int]:
        """Who has won, or shares the win, once the game is over."""

    @property
    @abstractmethod
    def so_far(self) -> list[int]:
        """The standing with what this turn has brought so far."""

    @abstractmethod
    def pass_on(self) -> None:
        """Give the dice to the next player, or end the game."""

    @abstractmethod
    def finish_turn(self) -> None:
        """Take the points banked as the total."""

    def start_turn(self, mover: int) -> None:
        self.mover, self.hand, self.banked, self.phase = mover, self.rules.dice, 0, "turn"

    def objection(self, roll: Dice, keep: Dice) -> str | None:
        """Why this cannot be the next roll and keep, or None if it can."""
        if self.phase in ("choice", "over"):
            return "the game is over" if self.phase == "over" else "a choice must come first"
        if len(roll) != self.hand:
            return f"{count_dice(self.hand)} must be rolled, not {len(roll)}"
        return self._keep_objection(roll, keep)

    def play(self, roll: Dice, keep: Dice) -> None:
        if objection := self.objection(roll, keep):
            raise InputError(
                f"cannot keep {spell(keep) or 'nothing'} from {spell(roll)}: {objection}"
            )
        self.record(roll, keep)

    def record(self, roll: Dice, keep: Dice) -> None:
        """Carry on from a roll and keep, legal or not."""
        self.hand = max(len(roll) - len(keep), 0)
        self.banked += self._turn.score(keep)
        if not self.hand:
            self.finish_turn()

    def play_turn(self, throw: Throw, player: Player) -> None:
        """Play the whole of the mover's turn."""
        last = False
        while not last:
            roll = throw(self.hand)
            keep = player.keep(roll, self.banked)
            last = len(keep) == self.hand
            self.play(roll, keep)

    def _keep_objection(self, roll: Dice, keep: Dice) -> str | None:
        return self._turn.objection(roll, keep)


class ThreesReferee(Referee):
    def __init__(self, rules: Threes, start: ThreesPosition) -> None:
        self.rounds = start.rounds
        super().__init__(rules, start.scores, start.seat - 1)

    @property
    def position(self) -> ThreesPosition:
        return ThreesPosition(self.standing, seat=self.mover + 1, rounds=self.rounds)

    @property
    def winners(self) -> list[int]:
        best = max(self.standing, key=lambda score: self._turn.direction * score)
        level = [player for player, score in enumerate(self.standing) if score == best]
        return level if self.phase == "over" else []

    @property
    def so_far(self) -> list[int]:
        return [score + self.banked * (n == self.mover) for n, score in enumerate(self.standing)]

    def finish_turn(self) -> None:
        self.standing = self.so_far
        self.pass_on()

    def pass_on(self) -> None:
        self.start_turn((self.mover + 1) % len(self.standing))
        self.rounds -= self.mover == 0
        if not self.rounds:
            self.phase = "over"


class TricetReferee(Referee):
    rules: Tricet
    steal: Steal  # while the phase is "steal"

    def __init__(self, rules: Tricet, start: TricetPosition) -> None:
        super().__init__(rules, start.lives, 0)

    @property
    def alive(self) -> list[int]:
        """In turn order from the mover."""
        seats = len(self.standing)
        order = [(self.mover + step) % seats for step in range(seats)]
        return [player for player in order if self.standing[player] > 0]

    @property
    def position(self) -> TricetPosition:
        return TricetPosition([self.standing[player] for player in self.alive])

    @property
    def winners(self) -> list[int]:
        return self.alive if self.phase == "over" else []

    @property
    def so_far(self) -> list[int]:
        return self.after_hits(self.steal.hits) if self.phase == "steal" else self.standing

    @property
    def choices(self) -> list[Choice]:
        return self.rules.choices(len(self.alive)) if self.alive[1:] else []

    def finish_turn(self) -> None:
        if (excess := self.rules.excess(self.banked)) <= 0:
            self.standing[self.mover] = max(self.standing[self.mover] + excess, 0)
            self.pass_on()
        else:
            self.phase = "choice"

    def choose(self, choice: Choice) -> None:
        if self.phase != "choice" or choice not in self.choices:
            raise InputError(f"{choice} is not a choice that the roller has now")
        self._healing, self._target = choice.action == "heal", self.alive[choice.player]
        excess = self.rules.excess(self.banked)
        if self.rules.has_steal_round(excess):
            self.phase, self.steal, self.hand = "steal", Steal(self.rules, excess), self.rules.dice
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
            self.choose(player.choose(self.banked) if self.choices[1:] else self.choices[0])
        while self.phase == "steal":
            roll = throw(self.hand)
            self.play(roll, self.steal.keep_from(roll))

    def _after(self, amount: int) -> list[int]:
        lives = list(self.standing)
        if self._healing:
            lives[self._target] = min(lives[self._target] + amount, self.rules.heal_cap or 0)
        else:
            lives[self._target] = max(lives[self._target] - amount, 0)
        return lives

    def _keep_objection(self, roll: Dice, keep: Dice) -> str | None:
        if self.phase == "steal":
            return self.steal.objection(roll, keep)
        return super()._keep_objection(roll, keep)


def referee_for(rules: Rules, start: Position) -> Referee:
    if isinstance(rules, Tricet) and isinstance(start, TricetPosition):
        return TricetReferee(rules, start)
    assert isinstance(rules, Threes) and isinstance(start, ThreesPosition)
    return ThreesReferee(rules, start)
