"""A referee who plays real games roll by roll. It knows the rules and no probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, Protocol

from solver.errors import InputError
from solver.rules import Position, Rules
from solver.rules.base import Choice
from solver.rules.dice import Dice, count_dice, spell
from solver.rules.turn import TurnRules

Throw = Callable[[int], Dice]  # a source of dice: throws that many
Phase = Literal["turn", "choice", "steal", "over"]


class Player(Protocol):
    """Whoever decides during one turn."""

    def keep(self, roll: Dice, banked: int, /) -> Dice: ...

    def choose(self, total: int, /) -> Choice: ...


@lru_cache(maxsize=8)
def _judge_of_keeps(turn: TurnRules) -> Callable[[Dice, Dice], int | None]:
    """From a roll and a keep: its points, or None if it is illegal. Games repeat most of these."""

    @lru_cache(maxsize=1 << 15)
    def points_if_legal(roll: Dice, keep: Dice) -> int | None:
        return None if turn.objection(roll, keep) else turn.score(keep)

    return points_if_legal


@cache
def turn_order(mover: int, players: int) -> tuple[int, ...]:
    return (*range(mover, players), *range(mover))


class Referee(ABC):
    """Players are numbered from 0, in the order in which the starting position lists them."""

    rules: Rules
    standing: list[int]  # everyone's lives or score
    phase: Phase
    in_play_off = False  # the game has ended in a tie, which is being played off

    def __init__(self, rules: Rules, start: Position) -> None:
        self.rules = rules
        self.standing = list(start.standing)
        self._turn = rules.turn
        self.score = self._turn.score
        self._points_if_legal = _judge_of_keeps(self._turn)
        self.start_turn(start.mover)

    @property
    def alive(self) -> list[int]:
        """Who is still in, in turn order from the mover."""
        order = turn_order(self.mover, len(self.standing))
        return [player for player in order if not self.is_out(player)]

    @property
    def listed(self) -> list[int]:
        """The same players, in the order in which `position` lists them."""
        alive = self.alive
        first = len(alive) - self.position.mover
        return alive[first:] + alive[:first]

    @property
    def choices(self) -> list[Choice]:
        alive = len(self.alive)
        return self.rules.choices(alive) if alive > 1 else []

    @property
    def may_start(self) -> list[int]:
        """Who may take the turn that is due. If several may, `skip_to` says who does."""
        return [self.mover]

    @property
    def usual_choice(self) -> Choice:
        """In a game that has choices."""
        return self.rules.choices(2)[0]

    def is_out(self, player: int) -> bool:
        return False

    def choose(self, choice: Choice) -> None:
        raise InputError(f"{choice} is not a choice that the roller has now")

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
        self.phase = "turn"
        self.mover = mover
        self.hand = self.rules.dice  # how many are to be rolled
        self.banked = 0  # the points set aside

    def skip_to(self, mover: int) -> None:
        """Start the next turn of this player, whoever was due."""
        self.start_turn(mover)

    def objection(self, roll: Dice, keep: Dice) -> str | None:
        """Why this cannot be the next roll and keep, or None if it can."""
        if self.phase == "over":
            return "the game is over"
        if self.phase == "choice":
            return "a choice must come first"
        if len(roll) != self.hand:
            return f"{count_dice(self.hand)} must be rolled, not {len(roll)}"
        return self._keep_objection(roll, keep)

    def play(self, roll: Dice, keep: Dice) -> None:
        if self.objection(roll, keep):
            raise self._refusal(roll, keep)
        self.record(roll, keep)

    def _refusal(self, roll: Dice, keep: Dice) -> InputError:
        objection = self.objection(roll, keep)
        return InputError(f"cannot keep {spell(keep) or 'nothing'} from {spell(roll)}: {objection}")

    def record(self, roll: Dice, keep: Dice) -> None:
        """Carry on from a roll and keep, legal or not."""
        self.hand = max(len(roll) - len(keep), 0)
        self.banked += self._turn.score(keep)
        if not self.hand:
            self.finish_turn()

    def play_turn(self, throw: Throw, player: Player) -> None:
        """Play the whole of the mover's turn."""
        points_if_legal = self._points_if_legal
        while True:
            roll = throw(self.hand)
            keep = player.keep(roll, self.banked)
            points = points_if_legal(roll, keep)
            if points is None or len(roll) != self.hand or self.phase != "turn":
                raise self._refusal(roll, keep)
            self.hand -= len(keep)
            self.banked += points
            if not self.hand:
                self.finish_turn()
                return

    def _keep_objection(self, roll: Dice, keep: Dice) -> str | None:
        return self._turn.objection(roll, keep)


class PlayableRules(Rules):
    """Rules that come with a referee."""

    @abstractmethod
    def referee(self, start: Position) -> Referee: ...
