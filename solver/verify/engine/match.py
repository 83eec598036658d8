"""One game against an engine, up to the first answer that is not the referee's."""

import json
from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import asdict
from typing import Any, NamedTuple

from solver.rules import Position
from solver.rules.options import Fields
from solver.rules.referee import PlayableRules, Referee
from solver.verify.engine.umpire import ILLEGAL_STEP, Umpire
from solver.verify.parts import VerifyRules
from solver.verify.vectors import Step, Vector, objection_to, state_of, take

Engine = Callable[[Fields], Fields]  # from a message, the answer

_QUOTED = 60  # signs of a value


class Difference(NamedTuple):
    start: Position
    steps: list[Step]  # the last one shows it; with none, the start does
    answers: list[Fields]  # to the start and to each step; empty for one that was not sent
    rule: str  # one of the umpire's
    words: str


class Match:
    """Holds an engine to `rules`. Each start tells it the rules `told`, which are usually those.

    `allowed` are the umpire's rules in which it is known to differ.
    """

    def __init__(
        self,
        engine: Engine,
        rules: VerifyRules,
        told: PlayableRules | None = None,
        allowed: Collection[str] = (),
    ) -> None:
        self.rules = rules
        self.umpire = rules.umpire()
        self.asked = 0  # starts and steps
        self.steps_sent = 0
        self.habits: dict[str, None] = {}  # notes on harmless ways in which it differs
        self.latest: tuple[Position, list[Step]] | None = None  # as far as it has been played
        self._engine = engine
        self._told = asdict(told or rules)
        self._sends_illegal_steps = ILLEGAL_STEP not in allowed

    def play(self, start: Position, steps: Iterable[Step]) -> Difference | None:
        game = _SideBySide(self.umpire, start, self._ask, self.habits)
        self.latest = start, game.steps
        found = game.begin(self._told)
        if found:
            return found
        for step in steps:
            if game.ended_early:
                game.skip(step)
            elif self._sends_illegal_steps or not objection_to(game.referee, step):
                found = game.play(step)
                if found:
                    return self._with_its_cause(found, game)
        return None

    def _with_its_cause(self, found: Difference, game: "_SideBySide") -> Difference:
        """If two rules would give the same wrong state, the turn is played again to tell which."""
        if not game.other_rule:
            return found
        again = self.play(found.start, self._as_first_turn(found.start, game.turn))
        return found if again and again.rule == found.rule else found._replace(rule=game.other_rule)

    def _as_first_turn(self, start: Position, turn: list[Step]) -> list[Step]:
        case = Vector("the same turn, as the first", self.rules, start)
        for step in turn:
            case.roll(step.roll, step.keep)
        return case.steps

    def _ask(self, message: Fields) -> Fields:
        self.asked += 1
        if "start" not in message:
            self.steps_sent += 1
        return self._engine(message)


def under(rules: VerifyRules, difference: Difference) -> Difference | None:
    """What is left of a difference if the same answers are held to other rules."""
    answer, *later_answers = difference.answers
    game = _SideBySide(rules.umpire(), difference.start, lambda _: answer, habits={})
    if found := game.begin(told={}):
        return found
    for step, answer in zip(difference.steps, later_answers, strict=True):
        found = game.play(step) if answer else None
        if found:
            return found
    return None


class _SideBySide:
    """The referee and the engine, side by side in one game."""

    def __init__(
        self, umpire: Umpire, start: Position, engine: Engine, habits: dict[str, None]
    ) -> None:
        self.referee = umpire.rules.referee(start)
        self.steps: list[Step] = []
        self.turn: list[Step] = []  # the legal steps of the latest one
        self.other_rule: str | None = None  # that may be the cause of a difference
        self._answers: list[Fields] = []
        self._umpire = umpire
        self._start = start
        self._engine = engine
        self._habits = habits
        self._column = start.column
        self._renumbered: dict[int, int] = {}  # the engine's number for some of our players
        # While our steps go on with a steal that the engine has ended, a referee who follows them.
        self.ended_early: Referee | None = None

    def begin(self, told: Fields) -> Difference | None:
        theirs = self._ask({"rules": told, "start": self._start.as_fields()})
        if theirs.get("legal") is False:
            return self._difference("start", "It refuses this start.")
        if wrong := _mismatch(state_of(self.referee), theirs):
            return self._difference("start", f"At the start, {wrong}.")
        return None

    def skip(self, step: Step) -> None:
        """Leave out a step of a steal that the engine has ended."""
        assert self.ended_early
        self.steps.append(step)
        self._answers.append({})
        take(self.ended_early, step)
        if self.ended_early.phase != "steal":
            self.ended_early = None

    def play(self, step: Step) -> Difference | None:
        referee, before = self.referee, state_of(self.referee)
        self.steps.append(step)
        facts = self._umpire.facts(referee, step)
        objection = take(referee, step)
        player = self._renumbered.get(step.player, step.player)
        answer = self._ask(step._replace(player=player).as_fields())
        refused, number = answer.get("legal") is False, len(self.steps)
        if objection and not refused:
            words = f"It accepts step {number}, but {objection}."
            return self._difference(ILLEGAL_STEP, words)
        if refused and not objection:
            words = f"It refuses step {number}, which is legal."
            return self._difference("legal-step", words)
        if refused:
            return None

        if before["phase"] == "turn" and before["dice"] == referee.rules.dice:
            self.turn = []
        self.turn.append(step)
        self._follow_the_draw(answer)
        ours, theirs = state_of(referee), self._in_our_numbers(answer)
        wrong = _mismatch(ours, theirs)
        if not wrong or self._is_harmless(theirs):
            return None
        rule = self._umpire.rule_broken(referee, before, ours, theirs)
        self.other_rule = self._umpire.rule_if_not_at_first(before, ours, theirs)
        return self._difference(rule, f"After step {number}, {wrong}. {facts}".strip())

    def _is_harmless(self, theirs: Fields) -> bool:
        other = copy(self.referee)
        for state, habit in self._umpire.other_states(other):
            if not _mismatch(state, theirs):
                self._habits[habit] = None
                if other.phase != self.referee.phase:
                    self.ended_early, self.referee = self.referee, other
                return True
        return False

    def _follow_the_draw(self, answer: Fields) -> None:
        """Any of those tied may start a play-off, where our steps have the first of them do so.

        Their scores are equal, so we renumber them. If 1, 2 and 4 are tied and the engine starts
        with 4, then our 1, 2 and 4 are its 4, 1 and 2 from here on.
        """
        if len(self.referee.may_start) < 2:
            return
        tied = [seat + 1 for seat in self.referee.may_start]
        theirs = [self._renumbered.get(player, player) for player in tied]
        if answer.get("player") in theirs:
            first = theirs.index(answer["player"])
            self._renumbered.update(zip(tied, theirs[first:] + theirs[:first], strict=True))

    def _in_our_numbers(self, answer: Fields) -> Fields:
        if not self._renumbered:
            return answer

        def ours(player: Any) -> Any:
            return next((our for our, its in self._renumbered.items() if its == player), player)

        state = dict(answer)
        if "player" in answer:
            state["player"] = ours(answer["player"])
        if isinstance(answer.get("winners"), list):
            state["winners"] = list(map(ours, answer["winners"]))
        standing, players = answer.get(self._column), range(1, self._start.players + 1)
        if isinstance(standing, list) and len(standing) == len(players):
            state[self._column] = [standing[self._renumbered.get(n, n) - 1] for n in players]
        return state

    def _ask(self, message: Fields) -> Fields:
        self._answers.append(self._engine(message))
        return self._answers[-1]

    def _difference(self, rule: str, words: str) -> Difference:
        return Difference(self._start, self.steps, self._answers, rule, words)


def _mismatch(ours: Fields, theirs: Fields) -> str:
    """Winners may come in any order, and fields of the engine's own are ignored."""
    wrong = []
    # Wrong lives or scores come first, since they mostly explain the rest.
    for name in sorted(ours, key=lambda name: name not in ("lives", "scores")):
        value = ours[name]
        if name not in theirs:
            wrong.append(f"{name} is missing")
        elif theirs[name] != value and not (name == "winners" and _same(value, theirs[name])):
            said = json.dumps(theirs[name])
            if len(said) > _QUOTED:
                said = said[: _QUOTED - 1] + "…"
            wrong.append(f"{name} should be {json.dumps(value)}, not {said}")
    return "; ".join(wrong)


def _same(ours: list[int], theirs: object) -> bool:
    return isinstance(theirs, list) and len(theirs) == len(ours) and all(n in theirs for n in ours)
