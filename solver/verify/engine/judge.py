"""Judge an engine: the vectors that apply, then random games; shrink and explain what differs."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from solver.errors import InputError
from solver.rules import Position, arguments
from solver.rules.options import Change, Fields
from solver.verify import fits
from solver.verify.checks import vectors
from solver.verify.engine.match import Difference, Engine, Match, under
from solver.verify.engine.shrink import Shrinker
from solver.verify.engine.umpire import ILLEGAL_STEP
from solver.verify.parts import VerifyRules
from solver.verify.program import Command, Failure, Program, running
from solver.verify.setting import Setting
from solver.verify.vectors import Step, Vector
from solver.verify.verdict import Fault, Verdict

SEED = 0
STEPS = 30_000

_LONGEST_GAME = 2_000  # steps; players who heal may never finish
_KEPT = 40  # differences for each rule
_HOPELESS = 40  # wrong starts in a row, after which play stops
_CLEARLY = 4  # other rules are nearer if they explain so many times more than they spoil


def judge_engine(
    setting: Setting, command: Command, seed: int, timeout: float, allowed: Collection[str]
) -> Verdict:
    seed = arguments.given_seed(seed)
    known = setting.rules.umpire().RULES
    for rule in allowed:
        if not isinstance(rule, str) or rule not in known:
            raise InputError(f"there is no rule {rule!r} to allow: choose {', '.join(known)}")
    with running("engine", command, timeout) as program:
        check = EngineCheck(_asking(program), setting, seed, allowed)
        try:
            check.run()
            program.finish()
        except Failure as failure:
            return check.verdict(failure)
    verdict = check.verdict()
    for place, (series, found) in enumerate(check.shown):
        with suppress(Failure), running("engine", command, timeout) as program:
            fresh = Match(_asking(program), series.rules, setting.rules)
            if not fresh.play(found.start, found.steps):
                fault = verdict.faults[place]
                words = " A newly started engine gets this right: does a start reset everything?"
                verdict.faults[place] = replace(fault, message=fault.message + words)
    return verdict


class Series:
    """Games in which an engine is held to some rules: those of the setting, or others."""

    def __init__(
        self,
        engine: Engine,
        setting: Setting,
        rules: VerifyRules,
        seed: int,
        allowed: Collection[str],
    ) -> None:
        self.rules = rules
        self.match = Match(engine, rules, setting.rules, allowed)
        self.vectors = 0
        self.games = 0
        self.steps = 0
        self.differed: Counter[str] = Counter()  # games, by the rule; the allowed ones too
        self.differences: dict[str, list[Difference]] = defaultdict(list)  # the first, by rule
        self.gave_up = False
        self._setting = setting
        self._allowed = allowed
        self._driver = rules.driver(seed)
        self._starts = setting.rules.driver(seed)  # a start must suit the rules that it is told
        self._shrinkers: dict[str, Shrinker] = {}
        events = ["finished games", "illegal steps", *self._driver.possible_events()]
        self.reached = Counter(dict.fromkeys(events, 0))

    def play(self, steps: int, *, until_it_differs: bool = False) -> None:
        """Play for about so many steps. A game ends at its first difference."""
        wrong_starts = 0  # in a row
        for start, script in self._scripts():
            found = self.match.play(start, islice(script, _LONGEST_GAME))
            self.steps = self.match.steps_sent
            if found:
                self._note(found)
            wrong_starts = wrong_starts + 1 if found and not found.steps else 0
            self.gave_up = wrong_starts == _HOPELESS
            if self._setting.progress and self.rules == self._setting.rules:
                self._setting.progress(min(self.steps / steps, 1))
            enough = self.games and self.steps >= steps
            if enough or self.gave_up or (until_it_differs and self.differences):
                return

    def shrink(self, rule: str) -> None:
        fixed = self._setting.position is not None
        self._shrinkers[rule] = Shrinker(self.match, self._driver, self.smallest(rule), fixed=fixed)
        self._shrinkers[rule].run()

    def smallest(self, rule: str) -> Difference:
        if rule in self._shrinkers:
            return self._shrinkers[rule].best
        return min(self.differences[rule], key=lambda found: len(found.steps))

    def explained_by(self, rules: VerifyRules, or_allowed: Collection[str] = ()) -> Iterator[bool]:
        """For each difference, whether it would be none under these rules, or an allowed one."""
        for found in chain.from_iterable(self.differences.values()):
            left = under(rules, found)
            yield left is None or left.rule in or_allowed

    def _note(self, found: Difference) -> None:
        self.differed[found.rule] += 1
        if found.rule not in self._allowed and len(self.differences[found.rule]) < _KEPT:
            self.differences[found.rule].append(found)

    def _scripts(self) -> Iterator[tuple[Position, Iterator[Step]]]:
        """The start and the steps of each game, without end."""
        given = self._setting.position
        if self.rules == self._setting.rules:
            for case in vectors(self.rules.checks()):
                if case.rules == self.rules and given in (None, case.start):
                    self.vectors += 1
                    yield case.start, iter(case.steps)
        while True:
            start = given or self._starts.start(small=self.games % 2 == 0)
            self.games += 1
            yield start, self._driver.game(start, self.reached)


class EngineCheck:
    def __init__(
        self, engine: Engine, setting: Setting, seed: int, allowed: Collection[str] = ()
    ) -> None:
        self._setting = setting
        self._seed = seed
        self._allowed = allowed
        self._engine = engine
        self._given = self._playing = self._series(setting.rules)
        self._fits: list[str] = []
        self._nearest: Series | None = None  # if no rules fit, but some explain a part
        self._nearest_options: str | None = None

    def run(self) -> None:
        self._given.play(STEPS)
        if not self._given.differences:
            return
        self._fits = fits.fitting(
            self._setting,
            self._follows,
            objective_matters=False,
            choices=self._has_choices,
            also=self._its_own_dice(),
        )
        if not self._fits:
            self._find_nearest()
        for series, found in self.shown:
            self._playing = series
            series.shrink(found.rule)

    @property
    def shown(self) -> list[tuple[Series, Difference]]:
        """One for each rule. Those that remain under the nearest rules come first."""
        given, nearest = self._given, self._nearest
        if not nearest:
            return [(given, given.smallest(rule)) for rule in given.differences]
        remaining = [(nearest, nearest.smallest(rule)) for rule in nearest.differences]
        others = [rule for rule in given.differences if rule not in nearest.differences]
        return remaining + [(given, given.smallest(rule)) for rule in others]

    # Other rules

    def _follows(self, other: Setting) -> bool:
        """The games so far ended at their first difference, so other rules need new ones too.

        In those it is told the other rules, as it will be once the user gives them.
        """
        if not all(self._given.explained_by(other.rules, self._allowed)):
            return False
        self._playing = series = Series(self._engine, other, other.rules, self._seed, self._allowed)
        series.play(STEPS // 3, until_it_differs=True)
        return not series.differences

    def _its_own_dice(self) -> list[Change]:
        """The change to as many dice as it starts with, if that is another number."""
        wrong_starts = self._given.differences.get("start")
        dice = wrong_starts[0].answers[0].get("dice") if wrong_starts else None
        differs = type(dice) is int and dice != self._setting.rules.dice
        return [fits.dice_change(dice)] if dice and differs else []

    def _find_nearest(self) -> None:
        """Change one rule after another, for as long as that explains more."""
        changes: list[Change] = []
        while len(changes) < fits.MOST_CHANGES:
            nearer = self._nearer(self._nearest or self._given, changes)
            if not nearer:
                return
            changes, self._nearest = nearer
            self._nearest_options = fits.as_options(self._setting, changes)

    def _nearer(self, so_far: Series, made: list[Change]) -> tuple[list[Change], Series] | None:
        """These changes and one more, with the games played under them."""
        likely, unlikely = fits.possible_changes(
            self._setting, objective_matters=False, choices=self._has_choices
        )
        every = self._its_own_dice() + likely + unlikely
        candidates = []
        for change in every:
            if all(change.rule != other.rule for other in made):
                wanted = {one.words for one in [*made, change]}
                changes = [one for one in every if one.words in wanted]  # in the usual order
                with suppress(InputError):  # there are no such rules
                    rules = fits.changed(self._setting, changes).rules
                    candidates.append((sum(so_far.explained_by(rules)), changes, rules))
        candidates.sort(key=lambda candidate: -candidate[0])
        for explained, changes, rules in candidates[: fits.MOST_CHANGES]:
            if explained < 2:  # one may be chance
                break
            self._playing = series = self._series(rules)
            series.play(STEPS // 3)
            spoilt = sum(series.explained_by(so_far.rules, self._allowed))
            if explained > _CLEARLY * spoilt:
                return changes, series
        return None

    @property
    def _has_choices(self) -> bool:
        return len(self._setting.rules.choices(3)) > 1

    def _series(self, rules: VerifyRules) -> Series:
        return Series(self._engine, self._setting, rules, self._seed, self._allowed)

    # The verdict

    def verdict(self, failure: Failure | None = None) -> Verdict:
        given = self._given
        verdict = Verdict("engine", given.rules.default_goal(), given.steps, fits=self._fits)
        verdict.nearest = self._nearest_options
        verdict.reached = dict(given.reached)
        verdict.allowed = {rule: given.differed[rule] for rule in self._allowed}
        if ILLEGAL_STEP in self._allowed:
            del verdict.reached["illegal steps"]
        for series, found in self.shown:
            name = series.match.umpire.RULES[found.rule]
            where = name if series is given else f"{name}, even under `{verdict.nearest}`"
            case = _case(name, series.rules, found.start, found.steps)
            verdict.add(Fault("engine", where, found.words, case=case, rule=found.rule))
        if failure and self._playing.match.latest:
            verdict.add(_broke_down(failure, self._playing.rules, *self._playing.match.latest))
        if verdict.ok and not verdict.checked:
            raise InputError("the engine differs at every start, so nothing can be checked")
        verdict.notes.extend(self._notes())
        return verdict

    def _notes(self) -> Iterator[str]:
        given = self._given
        yield (
            f"Vectors played: {given.vectors:,}. Random games: {given.games:,}, with the seed "
            f"{self._seed}."
        )
        if differed := sum(given.differed[rule] for rule in given.differences):
            stopped = ", at which play stopped" if given.gave_up else ""
            words = (
                f"Games that differed: {differed:,}{stopped}. Each rule is shown once, in as small "
                "a game as could be found."
            )
            if given.steps:  # or nothing would be left to check
                options = " or ".join(f"`--allow {found.rule}`" for _, found in self.shown)
                words += f" To let one pass, as a house rule of yours, give {options}."
            yield words
        yield from (f"{habit} That is no fault." for habit in given.match.habits)
        for rule in dict.fromkeys(self._allowed):
            if rule == ILLEGAL_STEP:
                yield "Not checked: whether it refuses illegal steps, as none was sent."
            else:
                yield (
                    f"Not checked: {given.match.umpire.RULES[rule]}. Games that differed in that, "
                    f"and were played no further: {given.differed[rule]:,}."
                )


def _broke_down(failure: Failure, rules: VerifyRules, start: Position, steps: list[Step]) -> Fault:
    case = _case("the engine fails", rules, start, steps)
    if not steps:
        return Fault("bot", "the start of a game", str(failure), case=case)
    words = f"{failure} It had been sent {json.dumps(steps[-1].as_fields())}"
    return Fault("bot", f"step {len(steps)} of a game", words, case=case)


def _asking(program: Program) -> Engine:
    return lambda fields: program.ask(fields, _state, '{"phase": "turn", …} or {"legal": false}')


def _state(answer: Fields) -> Fields:
    if "phase" not in answer and answer.get("legal") is not False:
        raise ValueError
    return answer


def _case(name: str, rules: VerifyRules, start: Position, steps: list[Step]) -> dict[str, object]:
    case = Vector(name, rules, start)
    for step in steps:
        case.step(step)
    fields: dict[str, object] = json.loads(json.dumps(case.as_fields()))  # lists, as in a file
    return fields
