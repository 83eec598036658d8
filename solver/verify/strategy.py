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

_NOTHING = Fraction(0)


class Entry(NamedTuple):
    keep: Dice
    line: int | None = None


class Situation(NamedTuple):
    roll: Dice
    banked: int
    throw: int  # the number of this roll in the turn; 0 for a strategy that is not told it


Entries = dict[tuple[Dice, int | None], Entry]  # by roll and points banked, or None for any
Ask = Callable[[Situation], Entry | None]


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
        if (first := entries.setdefault((roll, banked), Entry(keep, record.line))).keep != keep:
            hint = "; if a column has the points banked, give --column banked=THEIRS"
            raise InputError(
                f"line {record.line}: line {first.line} has another keep for {spell(roll)}"
                + hint * (banked is None)
            )
    return entries


def judge_table(entries: Entries, setting: Setting, tolerance: Fraction) -> Verdict:
    """Every row must be legal, even one that the strategy itself never reaches."""
    asked: set[tuple[Dice, int | None]] = set()

    def ask(question: Situation) -> Entry | None:
        roll, banked, _ = question
        asked.add(key := (roll, banked) if (roll, banked) in entries else (roll, None))
        return entries.get(key)

    verdict, rules = judge_strategy(ask, setting, tolerance).concluded(), setting.rules.turn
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
    """A strategy's answers, each held against the best. The same one in another throw is one."""

    setting: Setting
    verdict: Verdict
    chances: dict[Situation, float] = field(default_factory=dict)  # of meeting each question
    too_costly: bool = False  # whether the mistakes are past the tolerance
    _marks: dict[tuple[Dice, int, Entry], tuple[State, Fraction] | None] = field(
        default_factory=dict
    )
    _illegal: set[int] = field(default_factory=set)  # lines, as one row may serve many states

    def of(self, roll: Dice, banked: int, entry: Entry) -> tuple[State, Fraction] | None:
        """Where a keep leads and what it loses. An illegal one is faulted, and gives None."""
        if (key := (roll, banked, entry)) not in self._marks:
            self.verdict.checked += 1
            self._marks[key] = self._mark(*key)
        return self._marks[key]

    def mistake(
        self, roll: Dice, banked: int, entry: Entry, cost: Fraction | float | None, throw: int = 0
    ) -> Fault:
        _, loss = self.of(roll, banked, entry) or (None, 0)
        words = f"; {spell(self.setting.turn.keep(roll, banked))} is better by {float(loss):.4g}."
        return _fault(
            "mistake", roll, banked, entry, f" in throw {throw}" * bool(throw) + words, cost
        )

    def concluded(self) -> Verdict:
        self.verdict.mistakes.sort(key=lambda mistake: -(mistake.cost or 0))
        for mistake in self.verdict.mistakes * (self.too_costly and not self.verdict.estimated):
            self.verdict.add(mistake)
        return self.verdict

    @property
    def losses(self) -> dict[tuple[Dice, int, Entry], Fraction]:
        return {key: mark[1] for key, mark in self._marks.items() if mark and mark[1]}

    @cached_property
    def _rules(self) -> TurnRules:
        return self.setting.rules.turn

    def _mark(self, roll: Dice, banked: int, entry: Entry) -> tuple[State, Fraction] | None:
        turn, rules = self.setting.turn, self._rules
        if objection := rules.objection(roll, entry.keep):
            if entry.line not in self._illegal:
                self.verdict.add(_fault("illegal", roll, banked, entry, f", but {objection}."))
                self._illegal |= {entry.line} if entry.line else set()
            return None
        best, values = turn.keep(roll, banked), turn.all_values
        after, ideal = (state_after(rules, roll, banked, keep) for keep in (entry.keep, best))
        loses = after != ideal and (loss := abs(values[ideal] - values[after])) > self.setting.slack
        return after, loss if loses else _NOTHING


def judge_strategy(
    ask: Ask, setting: Setting, tolerance: Fraction, *, throws: bool = False
) -> Marks:
    """Follow a strategy through every state that it reaches; with `throws`, in every throw.

    What a keep loses against the best, times the chance of meeting that roll, is its cost overall.
    These costs add up to exactly the difference between the strategy's value and the optimum.
    """
    turn, table = setting.turn, keep_table(setting.rules.turn)
    marks = Marks(setting, verdict := Verdict("strategy", turn.objective, optimal=turn.value))
    reach: dict[State, Counter[int]] = defaultdict(Counter)  # the ways, by throw
    reach[table.states[-1]][int(throws)] = table.denominator
    costs: dict[tuple[Dice, int, Entry], Fraction] = defaultdict(Fraction)
    met: dict[tuple[Dice, int, Entry], int] = {}  # in which throw, first
    spent, allowed = Fraction(0), tolerance + setting.slack
    for dice, banked in reversed(table.states[len(table.totals) :]):
        if setting.trial and (verdict.faults or spent > allowed):
            break
        for throw, all_ways in sorted(reach[State(dice, banked)].items()):
            for roll, count in rolls(dice).items():
                ways, question = all_ways // 6**dice * count, Situation(roll, banked, throw)
                marks.chances[question] = ways / table.denominator
                if (entry := ask(question)) is None:
                    where = _situation(roll, banked)
                    verdict.add(Fault("missing", where, "There is no keep for this roll."))
                elif mark := marks.of(roll, banked, entry):
                    after, loss = mark
                    met.setdefault((roll, banked, entry), throw)
                    reach[after][throw + throws] += ways
                    if loss:
                        costs[roll, banked, entry] += (
                            cost := loss * Fraction(ways, table.denominator)
                        )
                        spent += cost
    keeps = Counter((roll, banked) for roll, banked, _ in met)
    verdict.mistakes = [
        marks.mistake(*key, cost, throw=met[key] * (keeps[key[:2]] > 1))
        for key, cost in costs.items()
    ]
    if verdict.ok:
        verdict.value = sum(
            Fraction(reach[State(0, total)].total(), table.denominator) * worth
            for total, worth in turn.worths.items()
        )
    marks.too_costly = spent > allowed
    if turn.estimated:
        verdict.estimated = True
        verdict.notes.append(
            "This game is only estimated, so the keeps were faulted only if illegal or missing. "
            "Their values and mistakes are guesses."
        )
    return marks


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
    kept, situation = spell(entry.keep) or "nothing", _situation(roll, banked)
    if entry.line is None:
        return Fault(kind, situation, f"It keeps {kept}{why}", None, cost)
    return Fault(
        kind, f"line {entry.line}", f"From {situation} it keeps {kept}{why}", entry.line, cost
    )
