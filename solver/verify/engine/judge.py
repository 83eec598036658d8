"""Judge an engine: the vectors that apply, then random games; shrink and explain what differs."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from solver.rules import Position, arguments
from solver.verify.checks import vectors
from solver.verify.engine.match import Ask, Difference, Match, explains
from solver.verify.engine.shrink import Shrinker
from solver.verify.fits import fitting
from solver.verify.parts import VerifyRules
from solver.verify.program import Command, Failure, Program, running
from solver.verify.setting import Setting
from solver.verify.vectors import Step, Vector
from solver.verify.verdict import Fault, Verdict

SEED = 0
STEPS = 30_000

_LONGEST_GAME = 2_000  # steps; players who heal may never finish
_ENOUGH = 40  # games that differ
_NAMES = {
    "start": "a wrong start",
    "accepted": "an illegal step accepted",
    "refused": "a legal step refused",
    "state": "a wrong state",
}


def judge_engine(setting: Setting, command: Command, seed: int, timeout: float) -> Verdict:
    seed = arguments.given_seed(seed)
    with running("engine", command, timeout) as program:
        trial = EngineCheck(_asking(program), setting, seed)
        try:
            trial.run()
            program.finish()
        except Failure as failure:
            return trial.verdict(failure)
    verdict = trial.verdict()
    for place, found in enumerate(trial.smallest):
        with suppress(Failure), running("engine", command, timeout) as program:
            if not Match(_asking(program), setting.rules).play(found.start, found.steps):
                fault = verdict.faults[place]
                words = " A newly started engine gets this right: does a start reset everything?"
                verdict.faults[place] = replace(fault, message=fault.message + words)
    return verdict


class EngineCheck:
    def __init__(self, ask: Ask, setting: Setting, seed: int) -> None:
        self._match, self._setting, self._seed = Match(ask, setting.rules), setting, seed
        self._driver = setting.rules.driver(seed)
        events = ["finished games", "illegal steps", *self._driver.possible_events()]
        self._reached = Counter(dict.fromkeys(events, 0))
        self._played: Counter[str] = Counter()
        self._differences: list[Difference] = []
        self._shrinkers: list[Shrinker] = []
        self._fits: list[str] = []

    @property
    def smallest(self) -> list[Difference]:
        """One of each kind."""
        shrunk = {shrinker.best.kind: shrinker.best for shrinker in self._shrinkers}
        shortest = sorted(self._differences, key=lambda found: -len(found.steps))
        return list(({found.kind: found for found in shortest} | shrunk).values())

    def run(self) -> None:
        setting = self._setting
        games = self._games(setting.rules, STEPS, self._reached, self._played)
        self._differences.extend(islice(games, _ENOUGH))
        for found in self.smallest:
            shrinker = Shrinker(self._match, self._driver, found, fixed=bool(setting.position))
            self._shrinkers.append(shrinker)
            shrinker.run()
        if self._differences:
            choices = bool(setting.rules.choices(3)[1:])
            self._fits = fitting(setting, self._follows, of_play=False, choices=choices)

    def verdict(self, failure: Failure | None = None) -> Verdict:
        rules, played = self._setting.rules, self._played
        verdict = Verdict("engine", rules.default_goal(), played["steps"], fits=self._fits)
        verdict.reached = dict(self._reached)
        for found in self.smallest:
            case = _case(name := _NAMES[found.kind], rules, found.start, found.steps)
            verdict.add(Fault("engine", name, found.words, case=case))
        if failure and self._match.latest:
            start, steps = self._match.latest
            where = f"step {len(steps)} of a game" if steps else "the start of a game"
            sent = f" It had been sent {json.dumps(steps[-1].as_fields())}" if steps else ""
            case = _case("the engine fails", rules, start, steps)
            verdict.add(Fault("bot", where, f"{failure}{sent}", case=case))
        verdict.notes.append(
            f"Vectors played: {played['vectors']:,}. Random games: {played['games']:,}, with the "
            f"seed {self._seed}."
        )
        if differed := len(self._differences):
            stopped = ", at which play stopped" * (differed == _ENOUGH)
            verdict.notes.append(
                f"Games that differed: {differed}{stopped}. Each kind of difference is shown once, "
                "as small as it would go."
            )
        return verdict

    def _games(
        self, rules: VerifyRules, steps: int, reached: Counter[str], played: Counter[str]
    ) -> Iterator[Difference]:
        """Hold the engine to these rules for about so many steps."""
        setting, driver = self._setting, rules.driver(self._seed)

        def counted(some: Iterator[Step]) -> Iterator[Step]:
            for step in islice(some, _LONGEST_GAME):
                played["steps"] += 1
                yield step

        def play(what: str, start: Position, some: Iterator[Step]) -> list[Difference]:
            played[what] += 1
            return [found] if (found := self._match.play(start, counted(some), rules)) else []

        for case in vectors(rules.checks()) if rules == setting.rules else ():
            if case.rules == rules and setting.position in (None, case.start):
                yield from play("vectors", case.start, iter(case.steps))
        while played["steps"] < steps:
            # The start must be one that the given rules allow.
            start = setting.position or self._driver.start(small=played["games"] % 2 == 0)
            yield from play("games", start, driver.game(start, reached))
            if setting.progress and rules == setting.rules:
                setting.progress(min(played["steps"] / steps, 1))

    def _follows(self, other: Setting) -> bool:
        """The games so far ended at their first difference, so other rules need new ones too."""
        if not all(explains(other.rules, found) for found in self.smallest + self._differences):
            return False
        return not any(self._games(other.rules, STEPS // 3, Counter(), Counter()))


def _asking(program: Program) -> Ask:
    return lambda fields: program.ask(fields, _state, '{"phase": "turn", …} or {"legal": false}')


def _state(answer: dict[str, Any]) -> dict[str, Any]:
    if "phase" not in answer and answer.get("legal") is not False:
        raise ValueError
    return answer


def _case(name: str, rules: VerifyRules, start: Position, steps: list[Step]) -> dict[str, object]:
    case = Vector(name, rules, start)
    for step in steps:
        case.step(step)
    fields: dict[str, object] = json.loads(json.dumps(case.as_fields()))  # lists, as in a file
    return fields
