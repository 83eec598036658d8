"""Judge a table of the values of the states of a turn."""

from typing import NamedTuple

from solver.errors import InputError
from solver.rules.dice import count_dice
from solver.rules.table import State
from solver.verify.figures import Scales
from solver.verify.reading import cells
from solver.verify.reading.records import Records
from solver.verify.setting import Setting
from solver.verify.verdict import Verdict


class ValueRow(NamedTuple):
    line: int
    dice: int  # to roll, or set aside
    banked: int | None
    value: cells.Printed


class StateValues:
    def __init__(self, records: Records) -> None:
        only_kept = "kept" in records.columns and "dice" not in records.columns
        self._counted = "kept" if only_kept else "dice"
        records.need("a value table", self._counted, "value")
        records.use("banked")
        self._records = records
        self._rows = [
            ValueRow(
                record.line,
                record.read(self._counted, cells.whole),
                record.read("banked", cells.whole) if "banked" in records.columns else None,
                record.read("value", cells.number),
            )
            for record in records
        ]
        self._scales = Scales(
            (row.value for row in self._rows),
            in_percent="value" in records.in_percent,
            of_chances=False,
        )

    def judge(self, setting: Setting) -> Verdict:
        turn = setting.turn
        if not turn.goal.ignores_banked:
            self._records.need("a value table", "banked")
        verdict = Verdict("values", turn.objective)
        values = turn.all_values
        skipped = []
        for line, count, banked, printed in self._rows:
            dice = count if self._counted == "dice" else turn.rules.dice - count
            what = f"The value with {count_dice(dice)} to roll"
            if banked is None:  # the value of the dice in hand alone, so any bank will do
                state = next((state for state in values if state.dice == dice), State(dice, 0))
            else:
                state = State(dice, banked)
                what += f" and {banked} banked"
            if state not in values:
                skipped.append(line)
                continue
            truth = values[state] - state.banked if banked is None else values[state]
            self._scales.check(verdict, line, what, printed, truth, setting.slack)
        if not verdict.checked:
            raise InputError("no row is about a state that can occur, so nothing can be checked")
        if skipped:
            verdict.notes.append(
                f"Rows not checked, as their states cannot occur: {len(skipped):,}, "
                f"the first at line {skipped[0]}."
            )
        return verdict
