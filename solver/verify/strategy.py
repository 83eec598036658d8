"""Judge a way of playing: a table of keeps, a bot or a function."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from solver.errors import InputError
from solver.rules.dice import Dice, count_dice, rolls, spell
from solver.rules.table import State, keep_table, state_after
from solver.rules.turn import TurnRules
from solver.verify.reading import cells
from solver.verify.reading.records import Records
from solver.verify.setting import Setting
from solver.verify.verdict import Fault, Verdict

ANY_COST = Fraction(10**102)  # a tolerance of more than any payoff

_NOTHING = Fraction(0)


class Entry(NamedTuple):
    keep: Dice
    line: int | None = None


class Situation(NamedTuple):
    roll: Dice
    banked: int
    throw: int  # the number of this roll in the turn; 0 for a strategy that is not told it


Entries = dict[tuple[Dice, int | None], Entry]  # by roll and points banked, or None for any
Strategy = Callable[[Situation], Entry | None]


class Decision(NamedTuple):
    """A strategy's keep from a roll. The same one in another throw is the same decision."""

    roll: Dice
    banked: int
    entry: Entry


class Mark(NamedTuple):
    """Where a decision leads, and what it loses against the best."""

    after: State
    loss: Fraction


def read_keeps(records: Records) -> Entries:
    records.need("a keep table", "roll", "keep")
    records.use("dice", "banked")
    entries: Entries = {}
    for record in records:
        roll, keep = record.read("roll", cells.dice), record.read("keep", cells.dice)
        stated = record.read("dice", cells.whole) if record.cells.get("dice") else len(roll)
        if not roll or stated != len(roll):
            problem = f"it has {count_dice(len(roll))}, not {stated}" if roll else "it is missing"
            raise InputError(f"line {record.line}, roll: {problem}")
        banked = record.read("banked", cells.whole) if "banked" in records.columns else None
        first = entries.setdefault((roll, banked), Entry(keep, record.line))
        if first.keep != keep:
            words = f"line {record.line}: line {first.line} has another keep for {spell(roll)}"
            if banked is None:
                words += "; if a column has the points banked, give --column banked=THEIRS"
            raise InputError(words)
    return entries


def judge_table(entries: Entries, setting: Setting, tolerance: Fraction) -> Verdict:
    """Every row must be legal, even one that the strategy itself never reaches."""
    asked: set[tuple[Dice, int | None]] = set()

    def ask(question: Situation) -> Entry | None:
        roll, banked, _ = question
        key = (roll, banked) if (roll, banked) in entries else (roll, None)
        asked.add(key)
        return entries.get(key)

    verdict = judge_strategy(ask, setting, tolerance).concluded()
    rules = setting.rules.turn
    if setting.trial and verdict.faults:
        return verdict
    unreached = [(key, entry) for key, entry in entries.items() if key not in asked]
    for (roll, banked), entry in unreached:
        objection = rules.objection(roll, entry.keep)
        if len(roll) > rules.dice:
            objection = f"the game has only {count_dice(rules.dice)}"
        if objection:
            verdict.add(_fault("illegal", roll, banked, entry, f", but {objection}."))
    if unreached:
        verdict.notes.append(
            f"Rows that its own play never reaches, checked only for legality: {len(unreached):,}."
        )
    return verdict


@dataclass
class Marks:
    """A strategy's decisions, each held against the best."""

    setting: Setting
    verdict: Verdict
    chances: dict[Situation, float] = field(default_factory=dict)  # of meeting each question
    distribution: dict[int, Fraction] = field(default_factory=dict)  # of its totals, if legal
    too_costly: bool = False  # whether the mistakes are past the tolerance
    _marks: dict[Decision, Mark | None] = field(default_factory=dict)
    _illegal_lines: set[int] = field(default_factory=set)  # as one row may serve many states

    def of(self, decision: Decision) -> Mark | None:
        """An illegal keep is faulted, and gives None."""
        if decision not in self._marks:
            self.verdict.checked += 1
            self._marks[decision] = self._mark(*decision)
        return self._marks[decision]

    def mistake(self, decision: Decision, cost: Fraction | float | None, throw: int = 0) -> Fault:
        mark = self.of(decision)
        assert mark
        best = self.setting.turn.keep(decision.roll, decision.banked)
        when = f" in throw {throw}" if throw else ""
        why = f"{when}; {spell(best)} is better by {float(mark.loss):.4g}."
        return _fault("mistake", *decision, why, cost)

    def concluded(self) -> Verdict:
        verdict = self.verdict
        verdict.mistakes.sort(key=lambda mistake: -(mistake.cost or 0))
        if self.too_costly and not verdict.estimated:
            for mistake in verdict.mistakes:
                verdict.add(mistake)
        return verdict

    @property
    def losses(self) -> dict[Decision, Fraction]:
        return {decision: mark.loss for decision, mark in self._marks.items() if mark and mark.loss}

    @cached_property
    def _rules(self) -> TurnRules:
        return self.setting.rules.turn

    def _mark(self, roll: Dice, banked: int, entry: Entry) -> Mark | None:
        turn, rules = self.setting.turn, self._rules
        if objection := rules.objection(roll, entry.keep):
            if entry.line not in self._illegal_lines:
                self.verdict.add(_fault("illegal", roll, banked, entry, f", but {objection}."))
            if entry.line:
                self._illegal_lines.add(entry.line)
            return None
        after = state_after(rules, roll, banked, entry.keep)
        ideal = state_after(rules, roll, banked, turn.keep(roll, banked))
        if after == ideal:
            return Mark(after, _NOTHING)
        loss = abs(turn.all_values[ideal] - turn.all_values[after])
        return Mark(after, loss if loss > self.setting.slack else _NOTHING)


def judge_strategy(
    strategy: Strategy, setting: Setting, tolerance: Fraction, *, throws: bool = False
) -> Marks:
    """Follow a strategy through every state that it reaches; with `throws`, in every throw.

    What a keep loses against the best, times the chance of meeting that roll, is its cost overall.
    These costs add up to exactly the difference between the strategy's value and the optimum.
    """
    turn = setting.turn
    verdict = Verdict("strategy", turn.objective, optimal=turn.value)
    marks = Marks(setting, verdict)
    walk = _Walk(strategy, marks, throws)
    allowed = tolerance + setting.slack
    for state in walk.states:
        if setting.trial and (verdict.faults or walk.cost > allowed):
            break
        walk.play_from(state)
    verdict.mistakes = walk.mistakes()
    if verdict.ok:
        marks.distribution = {total: walk.chance_of(total) for total in turn.worths}
        verdict.value = sum(p * turn.worths[total] for total, p in marks.distribution.items())
    marks.too_costly = walk.cost > allowed
    if turn.estimated:
        verdict.estimated = True
        verdict.notes.append(
            "This game is only estimated, so the keeps were faulted only if illegal or missing. "
            "Their values and mistakes are guesses."
        )
    return marks


class _Walk:
    """Carries the chance of each state forward, in *ways*: numerators over one denominator."""

    def __init__(self, strategy: Strategy, marks: Marks, throws: bool) -> None:
        table = keep_table(marks.setting.rules.turn)
        self.states = [state for state in reversed(table.states) if state.dice]  # as played
        self.cost = Fraction(0)  # of all the mistakes so far
        self._strategy = strategy
        self._marks = marks
        self._denominator = table.denominator
        self._ways: dict[State, Counter[int]] = defaultdict(Counter)  # by throw
        self._ways[self.states[0]][first_throw(throws)] = table.denominator
        self._costs: dict[Decision, Fraction] = defaultdict(Fraction)
        self._first_made: dict[Decision, int] = {}  # in which throw

    def play_from(self, state: State) -> None:
        for throw, ways in sorted(self._ways[state].items()):
            for roll, orders in rolls(state.dice).items():
                self._play(Situation(roll, state.banked, throw), ways // 6**state.dice * orders)

    def chance_of(self, total: int) -> Fraction:
        return Fraction(self._ways[State(0, total)].total(), self._denominator)

    def mistakes(self) -> list[Fault]:
        """A mistake names its throw only if the strategy keeps otherwise in another."""
        keeps = Counter((roll, banked) for roll, banked, _ in self._first_made)
        mistakes = []
        for decision, cost in self._costs.items():
            varies = keeps[decision.roll, decision.banked] > 1
            throw = self._first_made[decision] if varies else 0
            mistakes.append(self._marks.mistake(decision, cost, throw))
        return mistakes

    def _play(self, question: Situation, ways: int) -> None:
        roll, banked, throw = question
        self._marks.chances[question] = ways / self._denominator
        entry = self._strategy(question)
        if entry is None:
            missing = Fault("missing", _situation(roll, banked), "There is no keep for this roll.")
            self._marks.verdict.add(missing)
            return
        decision = Decision(roll, banked, entry)
        mark = self._marks.of(decision)
        if not mark:
            return
        self._first_made.setdefault(decision, throw)
        self._ways[mark.after][next_throw(throw)] += ways
        if mark.loss:
            cost = mark.loss * Fraction(ways, self._denominator)
            self._costs[decision] += cost
            self.cost += cost


def first_throw(told: bool) -> int:
    """For a strategy that is not told the throw, it is always 0."""
    return 1 if told else 0


def next_throw(throw: int) -> int:
    return throw + 1 if throw else 0


def _situation(roll: Dice, banked: int | None) -> str:
    return spell(roll) + ("" if banked is None else f" with {banked} banked")


def _fault(
    kind: str,
    roll: Dice,
    banked: int | None,
    entry: Entry,
    why: str,
    cost: Fraction | float | None = None,
) -> Fault:
    kept = spell(entry.keep) or "nothing"
    situation = _situation(roll, banked)
    if entry.line is None:
        return Fault(kind, situation, f"It keeps {kept}{why}", None, cost)
    return Fault(
        kind, f"line {entry.line}", f"From {situation} it keeps {kept}{why}", entry.line, cost
    )
