"""Tell what kind of file this is, hand it to its judge, and account for what was not read."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise

from solver.errors import InputError
from solver.verify import log_judge
from solver.verify.claims import Claims
from solver.verify.fits import dice_change, fitting, passes_with, strategy_with_fits, with_fits
from solver.verify.log import Log
from solver.verify.reading import cells
from solver.verify.reading.records import Records, WrongColumns
from solver.verify.setting import Setting
from solver.verify.strategy import judge_table, read_keeps
from solver.verify.turns import Turns
from solver.verify.values import StateValues
from solver.verify.verdict import Verdict
from solver.verify.win_chances import WinChances

_SAMPLE = 200  # rows, which tell a log from a keep table


def judge_records(records: Records, setting: Setting, tolerance: Fraction) -> Verdict:
    try:
        verdict = _judge(records, setting, tolerance)
    except WrongColumns as error:
        options = records.likely_options(setting.rules)
        advice = f"try {options}" if options else "--column NAME=THEIRS renames one"
        raise InputError(f"{error}; {records.found}; {advice}") from None
    verdict.unread_columns, verdict.reading = records.unread_columns, records.account()
    if verdict.kind in ("log", "strategy") and verdict.unread_columns:
        options = records.likely_options(setting.rules, ["roll", "keep"])
        if options:
            verdict.reading += f" To have more read, try `{options}`."
    return verdict


def _judge(records: Records, setting: Setting, tolerance: Fraction) -> Verdict:
    found = records.columns
    is_log = _is_log(records)
    of_other_kinds = found & {"roll", "keep", "value", "win"}
    of_totals = "total" in found and not of_other_kinds
    if setting.bots_totals and not of_totals and (of_other_kinds or "hits" in found):
        raise InputError("only turns, or claims about totals, can be held to a bot")
    if "roll" in found and not is_log:
        setting = setting.for_one_turn()
        return strategy_with_fits(setting, partial(judge_table, read_keeps(records)), tolerance)
    if is_log:
        log = Log(records, setting.rules)
        _refuse_tolerance(tolerance)
        verdict = _judge_log(log, setting)
        verdict.notes += _on_the_encoding(records.guessed_encoding, log)
        return verdict
    judge = _for_figures(records, setting)
    _refuse_tolerance(tolerance)
    setting = setting.for_one_turn().solved
    verdict = judge(setting)
    if setting.bots_totals:  # which no other rules would change
        return verdict
    by_position = "win" in found and "value" not in found
    if by_position:
        setting = replace(setting, objective="win")
    return with_fits(verdict, setting, judge, by_position, of_play=of_totals)


def _on_the_encoding(guess: str | None, log: Log) -> list[str]:
    """A note, if a wrong guess would have garbled a name."""
    name = guess and next((name for name in log.players if not name.isascii()), None)
    if not name:
        return []
    other = "cp1252" if guess == "cp1250" else "cp1250"
    return [
        f"The file's encoding was taken to be {guess}. If a name such as {name} is garbled, give "
        f"the right one, as in `--encoding {other}`."
    ]


def _refuse_tolerance(tolerance: Fraction) -> None:
    if tolerance:
        raise InputError("a tolerance is only for a keep table or a bot")


def _is_log(records: Records) -> bool:
    """Without a player, it is still one if its rolls follow on, or its games or lives go by."""
    found = records.columns
    if "player" in found:
        return bool(found & {"roll", "keep"}) or "total" not in found
    if not {"roll", "keep"} <= found or found & {"banked", "value"}:
        return False
    records.use("roll", "keep")
    rows = list(islice(records, _SAMPLE))
    if any(len({row.cells.get(name) for row in rows}) > 1 for name in ("game", "lives", "scores")):
        return True
    sizes = [[len(row.read(name, cells.dice)) for name in ("roll", "keep")] for row in rows]
    follows_on = [
        rolled_next == rolled - kept
        for (rolled, kept), (rolled_next, _) in pairwise(sizes)
        if kept < rolled
    ]
    return follows_on.count(True) > max(0.8 * len(follows_on), 1)


def _for_figures(records: Records, setting: Setting) -> Callable[[Setting], Verdict]:
    found = records.columns
    if "value" in found:
        return StateValues(records).judge
    if "win" in found:
        return WinChances(records, setting).judge
    if found & {"total", "hits"} and found & {"probability", "count"}:
        return Claims(records).judge
    if "total" in found and not found & {"payoff", "keep"}:
        return Turns(records).judge
    if not found:
        raise WrongColumns(
            "found no header with columns that we know, such as roll,keep or total,count"
        )
    raise WrongColumns(
        f"the columns that we know here ({', '.join(sorted(found))}) make no log, keep table, "
        "value table, claims or turns"
    )


def _judge_log(log: Log, setting: Setting) -> Verdict:
    verdict, doubtful = log_judge.judge_log(log, setting)
    kinds = {fault.kind for fault in verdict.faults}
    if not kinds - {"dice"}:
        return verdict

    def passes(other: Setting) -> bool:
        # A misread log can keep other rules by accident, but then its dice look loaded.
        return log_judge.passes(log, other, verdict.faults, dice_too=doubtful)

    suggested = _suggested_fits(log, setting, passes)
    fits = fitting(
        setting,
        passes,
        objective_matters=False,
        choices=any(log.choices),
        last_resorts=not suggested,
    )
    fits += suggested
    if doubtful and not fits:
        verdict.notes.insert(
            0,
            "The log may be laid out otherwise than it was read, which is with a row for "
            "each roll, with the dice just thrown and those newly kept.",
        )
    elif "dice" not in kinds:
        verdict.fits = fits
    elif fits:
        verdict.notes.insert(0, f"Apart from its dice, this fits `{'` or `'.join(fits)}`.")
    return verdict


def _suggested_fits(log: Log, setting: Setting, passes: Callable[[Setting], bool]) -> list[str]:
    """The options for another start, or other dice, under which the log has no fault."""
    fits = []
    with suppress(InputError):  # what the log suggests may be no game at all
        for suggestion in setting.rules.checks().suggestions(log, setting.position):
            with suppress(InputError):
                rules = replace(setting.rules, **suggestion.rules)
                other = replace(setting, rules=rules, position=suggestion.position)
                if other != setting and passes(other):
                    fits.append(suggestion.options)
    dice = dice_change(len(log.rolls[0]))
    if len(log.rolls[0]) != setting.rules.dice and passes_with(setting, [dice], passes):
        fits.append(dice.words)
    return fits
