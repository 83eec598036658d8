"""One game against an engine, up to the first answer that is not the referee's."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from solver.rules import Position
from solver.rules.referee import PlayableRules
from solver.verify.vectors import Fields, Step, state_of, take

Ask = Callable[[Fields], dict[str, Any]]

_QUOTED = 60  # signs of a value


class Difference(NamedTuple):
    start: Position
    steps: list[Step]  # the last one shows it; with none, the start does
    answers: list[dict[str, Any]]  # to the start and to each step
    kind: str  # "start", "accepted", "refused" or "state"
    words: str


class Match:
    """The engine is always told the rules `given`, whichever it is held to."""

    def __init__(self, ask: Ask, given: PlayableRules) -> None:
        self._ask, self.given, self._fields = ask, given, asdict(given)
        self.asked = 0
        self.latest: tuple[Position, list[Step]] | None = None  # as far as it has been sent

    def play(
        self, start: Position, steps: Iterable[Step], rules: PlayableRules | None = None
    ) -> Difference | None:
        sent: list[Step] = []
        self.latest = start, sent

        def answer(step: Step | None) -> dict[str, Any]:
            self.asked += 1
            if step is None:
                return self._ask({"rules": self._fields, "start": start.as_fields()})
            sent.append(step)
            return self._ask(step.as_fields())

        return _compare(rules or self.given, start, steps, answer)


def explains(rules: PlayableRules, difference: Difference) -> bool:
    """Whether these rules give all the answers that the engine gave."""
    answers = iter(difference.answers)
    return not _compare(rules, difference.start, difference.steps, lambda _: next(answers))


def _compare(
    rules: PlayableRules,
    start: Position,
    steps: Iterable[Step],
    answer: Callable[[Step | None], dict[str, Any]],
) -> Difference | None:
    referee, played, answers = rules.referee(start), [], [answer(None)]
    if answers[0].get("legal") is False:
        return Difference(start, [], answers, "start", "It refuses this start.")
    if words := _mismatch(state_of(referee), answers[0]):
        return Difference(start, [], answers, "start", f"At the start, {words}.")
    for step in steps:
        played.append(step)
        answers.append(theirs := answer(step))
        objection, refused = take(referee, step), theirs.get("legal") is False
        if objection and not refused:
            kind, words = "accepted", f"It accepts step {len(played)}, but {objection}."
        elif refused and not objection:
            kind, words = "refused", f"It refuses step {len(played)}, which is legal."
        elif not refused and (words := _mismatch(state_of(referee), theirs)):
            kind, words = "state", f"After step {len(played)}, {words}."
        else:
            continue
        return Difference(start, played, answers, kind, words)
    return None


def _mismatch(ours: Fields, theirs: dict[str, Any]) -> str:
    """Winners may come in any order, and fields of the engine's own are ignored."""
    wrong = []
    for name, value in ours.items():
        if name not in theirs:
            wrong.append(f"{name} is missing")
        elif (given := theirs[name]) != value and not (name == "winners" and _same(value, given)):
            said = json.dumps(given)
            said = said if len(said) <= _QUOTED else said[: _QUOTED - 1] + "…"
            wrong.append(f"{name} should be {json.dumps(value)}, not {said}")
    return "; ".join(wrong)


def _same(ours: Any, theirs: object) -> bool:
    return isinstance(theirs, list) and len(theirs) == len(ours) and all(n in theirs for n in ours)
