"""Judge a whole log: each game's rules, the dice, and the players."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from solver.rules.dice import Dice
from solver.verify.fairness import judge_dice
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.setting import Setting
from solver.verify.verdict import Fault, Verdict, at_line


class _Failed(Exception):
    """A trial of other rules needs only the first fault."""


@dataclass
class _Tally:
    finished: int = 0
    unfinished: int = 0
    thrown: Counter[tuple[str, Dice]] = field(default_factory=Counter)  # by player and roll
    unchosen: list[int] = field(default_factory=list)


def judge_log(log: Log, setting: Setting) -> Verdict:
    checks = setting.rules.checks()
    grader = Grader(None if setting.objective == "win" else setting.turn, setting.solve)
    verdict = Verdict("log", grader.objective, checked=len(log.lines))
    tally = _replay(log, checks.games(log), setting, verdict, grader)
    verdict.players = [grader.player(name) for name in dict.fromkeys(log.players)]
    unfinished = f"; unfinished: {tally.unfinished:,}" * bool(tally.unfinished)
    verdict.notes += [*log.notes, f"Games finished: {tally.finished:,}{unfinished}."]
    judge_dice(verdict, tally.thrown)
    if rejected := len(log.lines) - tally.thrown.total():
        verdict.notes.append(f"Rolls left out of the test of the dice after a fault: {rejected:,}.")
    if grader.estimated:
        verdict.estimated = True
        verdict.notes.append(
            "Play was graded by an estimate, so mistakes, cost and luck are rough."
        )
    if not any(log.standings):
        verdict.notes.append(f"The log has no {log.column}, so its bookkeeping was not checked.")
    elif blank := log.standings.count(()):
        first = log.lines[log.standings.index(())]
        verdict.notes.append(f"Rows with no {log.column}: {blank:,}, the first at line {first}.")
    if tally.unchosen:
        verdict.notes.append(
            "Choices not read, as the turn left nothing to choose: "
            f"{len(tally.unchosen):,}, the first at line {log.lines[tally.unchosen[0]]}."
        )
    verdict.notes += checks.remarks(log)
    return verdict


def passes(log: Log, setting: Setting, faults: list[Fault]) -> bool:
    """Whether the log keeps other rules. The game of the first fault is the likeliest not to."""
    line = next(fault.line for fault in faults if fault.line)
    games = setting.rules.checks().games(log)
    suspect = [rows for rows in games if log.lines[rows[0]] <= line <= log.lines[rows[-1]]]
    return all(_keeps_rules(log, some, setting) for some in (suspect[: len(games) - 1], games))


def _keeps_rules(log: Log, games: Iterable[range], setting: Setting) -> bool:
    try:
        _replay(log, games, replace(setting, trial=True), Verdict("log", ""), None)
    except _Failed:
        return False
    return True


def _replay(
    log: Log, games: Iterable[range], setting: Setting, verdict: Verdict, grader: Grader | None
) -> _Tally:
    def report(fault: Fault) -> None:
        if setting.trial:
            raise _Failed
        verdict.add(fault)

    tally = _Tally()
    checks = setting.rules.checks()
    for rows in games:
        start = checks.start(log, rows, setting.position)
        while rows:
            replay = checks.replay(log, rows, setting.rules, start, report, grader)
            rows = range(replay.play(), rows.stop)
            winners = replay.referee.winners
            tally.finished += bool(winners)
            tally.unfinished += not winners
            if grader:
                tally.thrown.update([(log.players[n], log.rolls[n]) for n in replay.thrown])
                tally.unchosen += replay.unchosen
            for seat in winners:
                if grader and seat in replay.names:
                    grader.player(replay.names[seat]).wins += 1 / len(winners)
            if grader and setting.progress:
                setting.progress(rows.start / len(log.lines))
            if rows and log.numbered:
                words = f"The game is already over; rows ignored from here: {len(rows):,}."
                report(at_line("order", log.lines[rows.start], words))
                break
    return tally
