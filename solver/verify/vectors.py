"""Scripted games for another project's tests. The referee supplies every expected result."""

from copy import copy
from dataclasses import asdict, dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple, Self

from solver.rules import Position
from solver.rules.base import Choice
from solver.rules.dice import FACES, Dice
from solver.rules.options import Fields
from solver.rules.referee import PlayableRules, Referee


class Step(NamedTuple):
    """A roll and a keep, legal or not. Players are counted from 1."""

    player: int
    roll: Dice
    keep: Dice
    choice: str | None = None
    victim: int | None = None

    def as_fields(self) -> Fields:
        chosen = {"choice": self.choice, "victim": self.victim} if self.choice else {}
        return {"player": self.player, "roll": self.roll, "keep": self.keep, **chosen}


def offered(referee: Referee, roll: Dice, keep: Dice) -> list[Choice]:
    """The choices after this roll and keep, if there is more than one."""
    if len(keep) < len(roll) or referee.phase != "turn" or len(referee.choices) < 2:
        return []
    if referee.objection(roll, keep):
        return []
    ahead = copy(referee)
    ahead.standing = list(referee.standing)
    ahead.record(roll, keep)
    return ahead.choices if ahead.phase == "choice" else []


def named(referee: Referee, choice: Choice) -> tuple[str, int | None]:
    """A choice as a step has it."""
    victim = referee.alive[choice.player] + 1 if choice.player else None
    return choice.action, victim


def objection_to(referee: Referee, step: Step) -> str | None:
    """Why a step is illegal, if it is."""
    if referee.phase != "over" and step.player != referee.mover + 1:
        return f"it is the turn of player {referee.mover + 1}"
    if objection := referee.objection(step.roll, step.keep):
        return objection
    choices = offered(referee, step.roll, step.keep) if step.choice else []
    if choices and (step.choice, step.victim) not in [named(referee, one) for one in choices]:
        return "the roller has no such choice"
    return None


def take(referee: Referee, step: Step) -> str | None:
    """Play a step, or else say why it is illegal."""
    if objection := objection_to(referee, step):
        return objection
    referee.record(step.roll, step.keep)
    if referee.phase == "choice":
        meant = (
            one for one in referee.choices if named(referee, one) == (step.choice, step.victim)
        )
        referee.choose(next(meant, referee.usual_choice))
    return None


def state_of(referee: Referee) -> Fields:
    over = referee.phase == "over"
    return {
        "phase": referee.phase,
        "player": None if over else referee.mover + 1,
        "dice": 0 if over else referee.hand,
        referee.rules.position.column: list(referee.standing),
        "winners": [seat + 1 for seat in referee.winners],
    }


@dataclass
class Vector:
    """One case. Each method plays on and returns it."""

    name: str
    rules: PlayableRules
    start: Position
    steps: list[Step] = field(default_factory=list)
    _then: list[Fields | None] = field(default_factory=list)  # None after an illegal step

    def __post_init__(self) -> None:
        self.referee: Referee = self.rules.referee(self.start)

    def roll(self, roll: Dice, keep: Dice, choice: Choice | None = None) -> Self:
        referee = self.referee
        choices = offered(referee, roll, keep)
        chosen = named(referee, choice or referee.usual_choice) if choices else (None, None)
        return self.step(Step(referee.mover + 1, roll, keep, *chosen))

    def step(self, step: Step) -> Self:
        self.steps.append(step)
        self._then.append(None if take(self.referee, step) else state_of(self.referee))
        return self

    def turn(self, total: int, choice: Choice | None = None) -> Self:
        """A turn that makes this total, one face at a time."""
        rules = self.rules.turn
        every = combinations_with_replacement(FACES, rules.dice)
        dice = max((roll for roll in every if rules.score(roll) == total), key=min)
        while dice:
            face = 3 if 3 in dice else dice[-1]
            self.roll(dice, (face,) * dice.count(face), choice)
            dice = tuple(die for die in dice if die != face)
        return self

    def as_fields(self) -> Fields:
        steps = [
            {"player": step.player, "roll": step.roll, "keep": step.keep, "legal": bool(then)}
            | step.as_fields()
            | ({"then": then} if then else {})
            for step, then in zip(self.steps, self._then, strict=True)
        ]
        return {
            "name": self.name,
            "rules": asdict(self.rules),
            "start": self.start.as_fields(),
            "steps": steps,
            "end": state_of(self.referee),
        }
