"""Games that try an engine hard. Each game's folder has its own driver in `driver.py`."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any, cast

from solver.rules import Position
from solver.rules.dice import FACES, Dice, rolls
from solver.rules.referee import PlayableRules, Referee
from solver.verify.vectors import Step, named, offered

Throws = list[tuple[Dice, Dice]]  # rolls, each with its keep

MOST_PLAYERS = 6

_ILLEGAL = 0.12  # the chance of an illegal step before a legal one


class Driver(ABC):
    def __init__(self, rules: PlayableRules, seed: int) -> None:
        self.rules = rules
        self.random = Random(seed)
        self._turn = rules.turn
        self._making: dict[tuple[int, int], list[Dice]] = defaultdict(list)  # by dice and points
        for dice in range(1, rules.dice + 1):
            for roll in rolls(dice):
                self._making[dice, self._turn.score(roll)].append(roll)
        self.totals = [points for dice, points in sorted(self._making) if dice == rules.dice]
        self.hasty = False
        self._wanted: list[int] = []  # the dice still to be kept for this turn's aim

    @abstractmethod
    def start(self, *, small: bool) -> Position:
        """A position at random."""

    @abstractmethod
    def smaller(self, start: Position) -> Iterator[Position]:
        """Starts with fewer players, lives or rounds, the smallest first."""

    def roomy(self, start: Any) -> Position:
        """A start like this one, in which a bigger blow than before would still show."""
        return cast(Position, start)

    @abstractmethod
    def notable_totals(self, referee: Any) -> list[int]:
        """Those at which the rules change, or that bring about something rare from here."""

    @abstractmethod
    def possible_events(self) -> list[str]:
        """The rare things that these rules let happen."""

    @abstractmethod
    def watched(self, referee: Any, step: Step) -> list[str]:
        """Take a legal step, and name the events that it brought."""

    def game(
        self, start: Position, reached: Counter[str], *, hasty: bool = False
    ) -> Iterator[Step]:
        """Steps, legal or not, to the end of a game. A `hasty` one has few of them to a turn."""
        referee = self.rules.referee(start)
        self.hasty = hasty
        while referee.phase != "over":
            roll, keep = self.throw(referee)
            choices = offered(referee, roll, keep)
            chosen = named(referee, self.random.choice(choices)) if choices else (None, None)
            step = Step(referee.mover + 1, roll, keep, *chosen)
            wrong = self._illegal(referee, step) if self.random.random() < _ILLEGAL else None
            if wrong:
                reached["illegal steps"] += 1
                yield wrong
            yield step
            reached.update(self.watched(referee, step))
        reached.update(["finished games", "illegal steps"])
        roll = self.fair(self.rules.dice)
        player = self.random.choice([referee.mover, self.random.randrange(start.players)]) + 1
        yield Step(player, roll, self.random.choice(self._turn.legal_keeps(roll)))

    def throw(self, referee: Any) -> tuple[Dice, Dice]:
        """A roll and a legal keep, which lead to the total that this turn aims at."""
        random = self.random
        if referee.hand == self.rules.dice:
            notable = [total for total in self.notable_totals(referee) if total in self.totals]
            total = random.choice(notable if notable and random.random() < 0.7 else self.totals)
            self._wanted = list(random.choice(self._making[referee.hand, total]))
        wanted = self._wanted
        random.shuffle(wanted)
        size = len(wanted) if self.hasty else random.randint(1, len(wanted))
        keep = tuple(sorted(wanted[:size]))
        if not self._turn.allows(keep):
            keep = (keep[0],) * keep.count(keep[0])
        others = [face for face in FACES if face not in self._turn.taken_whole(keep)]
        for face in keep:
            wanted.remove(face)
        return tuple(sorted([*keep, *random.choices(others, k=len(wanted))])), keep

    def short_turns(self) -> Iterator[Throws]:
        """A short way to each result that a turn can have."""
        for total in self.totals:
            roll = min(self._making[self.rules.dice, total], key=lambda roll: len(set(roll)))
            throws = []
            while roll:
                keep = max(self._turn.legal_keeps(roll), key=len)
                throws.append((roll, keep))
                roll = tuple(face for face in roll if face not in keep)
            yield throws

    def fair(self, dice: int) -> Dice:
        return tuple(sorted(self.random.choices(FACES, k=dice)))

    def _illegal(self, referee: Referee, step: Step) -> Step | None:
        """One that differs in a single point from a legal one."""
        random = self.random
        seat = random.randint(1, len(referee.standing))
        wrong = [one for one in self._near(step) if referee.objection(one.roll, one.keep)]
        if wrong and seat != step.player:
            wrong.append(step._replace(player=seat))
        if step.choice and ("steal", seat) not in [named(referee, one) for one in referee.choices]:
            # This is seldom possible, so it gets as much weight as all the others.
            wrong += [step._replace(choice="steal", victim=seat)] * len(wrong)
        return random.choice(wrong) if wrong else None

    def _near(self, step: Step) -> list[Step]:
        """Steps with a die more, a die fewer or another die, in the keep or in the roll."""
        player, roll, keep, _, _ = step
        face, place = self.random.choice(FACES), self.random.randrange(len(roll))
        keeps = [(), keep[1:], keep[:-1], (*keep, face), (*keep[1:], face), keep + keep[:1], roll]
        keeps.append((roll[place],))
        near = [Step(player, roll, tuple(sorted(other))) for other in keeps]
        other_roll = self.fair(len(roll))
        near.append(Step(player, other_roll, (other_roll[place],)))
        near.append(Step(player, tuple(sorted((*roll, face))), keep))
        if len(roll) > 1:
            near.append(Step(player, roll[:place] + roll[place + 1 :], keep))
        return near


def lowered(number: int, least: int) -> list[int]:
    """Numbers to try in place of this one, the smallest first."""
    tries = {least, least + 1, number // 2, number - 3, number - 2, number - 1}
    return sorted(one for one in tries if least <= one < number)
