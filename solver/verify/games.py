"""Judge a whole log: each game's rules, the dice, and the players."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from solver.errors import InputError
from solver.rules import Threes, Tricet, limits
from solver.rules.dice import FACES
from solver.rules.positions import Position, ThreesPosition, TricetPosition, checked_position
from solver.rules.tricet import STARTING_LIVES
from solver.verify.fairness import judge_dice
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.replay import Replay
from solver.verify.setting import Setting
from solver.verify.verdict import Fault, Verdict, at_line


class _Failed(Exception):
    """A trial of other rules needs only the first fault."""


def judge_log(log: Log, setting: Setting) -> Verdict:
    grader = Grader(setting)
    verdict = Verdict("log", grader.objective, checked=len(log.lines))
    finished, unfinished = _replay(log, log.games, setting, verdict, grader)
    faces = {name: [0] * len(FACES) for name in dict.fromkeys(log.players)}
    for (name, roll), times in Counter(zip(log.players, log.rolls, strict=True)).items():
        for face in roll:
            faces[name][face - 1] += times
    judge_dice(verdict, faces)
    verdict.players = [grader.player(name) for name in faces]
    verdict.notes.insert(
        0,
        f"Games finished: {finished:,}" + f"; unfinished: {unfinished:,}" * bool(unfinished) + ".",
    )
    if not any(log.standings):
        verdict.notes.append(f"The log has no {log.column}, so its bookkeeping was not checked.")
    return verdict


def passes(log: Log, setting: Setting, faults: list[Fault]) -> bool:
    """Whether the log keeps other rules. The game of the first fault is the likeliest not to."""
    line = next(fault.line for fault in faults if fault.line)
    suspect = [rows for rows in log.games if log.lines[rows[0]] <= line <= log.lines[rows[-1]]]
    return all(
        _keeps_rules(log, games, setting) for games in (suspect[: len(log.games) - 1], log.games)
    )


def likely_settings(log: Log, setting: Setting) -> Iterator[tuple[str, Setting]]:
    """What the log itself suggests about its dice and its start, with the options that say so."""
    rules, dice = setting.rules, len(log.rolls[0])
    if isinstance(rules, Threes):
        start = _start(log, log.games[0], Setting(rules))
        assert isinstance(start, ThreesPosition)
        yield f"--rounds {start.rounds}", replace(setting, position=start)
        yield f"--dice {dice}", replace(setting, rules=replace(rules, dice=dice))
        return
    if lives := log.standings[0]:
        listed = ",".join(map(str, lives if len(set(lives)) > 1 else lives[:1]))
        yield f"--lives {listed}", replace(setting, position=TricetPosition(lives))
        if rules.heal_cap:
            cap = max(map(max, filter(None, set(log.standings))))
            yield f"--heal-cap {cap}", replace(setting, rules=replace(rules, heal_cap=cap))
    else:
        start = _start(log, log.games[0], setting)
        more = _start(log, log.games[0], setting, start.players + 1)
        yield f"--players {more.players}", replace(setting, position=more)
    other: Any = {"dice": dice, "target": None}
    yield f"--dice {dice}", replace(setting, rules=replace(rules, **other))


def _keeps_rules(log: Log, games: Iterable[range], setting: Setting) -> bool:
    try:
        _replay(log, games, replace(setting, trial=True), Verdict("log", ""), None)
    except _Failed:
        return False
    return True


def _replay(
    log: Log, games: Iterable[range], setting: Setting, verdict: Verdict, grader: Grader | None
) -> tuple[int, int]:
    """The numbers of games finished and unfinished."""

    def report(fault: Fault) -> None:
        if setting.trial:
            raise _Failed
        verdict._add(fault)

    ends: Counter[bool] = Counter()
    for rows in games:
        start = _start(log, rows, setting)
        if (
            isinstance(start, TricetPosition)
            and not log.standings[rows[0]]
            and start.players < log.most_players
        ):
            start = _with_the_unseen(log, rows, setting, start)
        while rows:
            replay = Replay(log, rows, setting.rules, start, report, grader)
            rows = range(replay.play(), rows.stop)
            winners = replay.referee.winners
            ends[bool(winners)] += 1
            for seat in winners:
                if grader and seat in replay.names:
                    grader.player(replay.names[seat]).wins += 1 / len(winners)
            if grader and setting.progress:
                setting.progress(rows.start / len(log.lines))
            if rows and log.numbered:
                words = f"The game is already over; rows ignored from here: {len(rows):,}."
                report(at_line("order", log.lines[rows.start], words))
                break
    return ends[True], ends[False]


def _with_the_unseen(log: Log, rows: range, setting: Setting, start: TricetPosition) -> Position:
    """Players who are out before their first roll leave no trace, except in the other games."""
    counts = range(start.players, min(log.most_players, limits.PLAYERS) + 1)
    for players in counts if len(set(start.lives)) == 1 else ():
        faults: list[Fault] = []
        position = TricetPosition(start.lives[:1] * players)
        end = Replay(log, rows, setting.rules, position, faults.append, None).play()
        if not faults and (end == rows.stop or not log.numbered):
            return position
    return start


def _start(log: Log, rows: range, setting: Setting, at_least: int = 2) -> Position:
    """The position given, stretched to the log's number of players; or else the usual one."""
    given = setting.position
    listed = next((len(log.standings[row]) for row in rows if log.standings[row]), None)
    if listed == 1:
        raise InputError(
            f"line {log.lines[rows.start]}: {log.column} must list every player's, as in 8 7"
        )
    players = listed or max(len(log.names(rows)), given.players if given else 0, at_least)
    if players > limits.PLAYERS:
        raise InputError(
            f"line {log.lines[rows.start]}: this game has {players} players, past the limit of "
            f"{limits.PLAYERS}; is the game column missing?"
        )
    if isinstance(setting.rules, Tricet):
        each = given.lives if isinstance(given, TricetPosition) else (STARTING_LIVES,)
    else:
        each = given.scores if isinstance(given, ThreesPosition) else (0,)
    if len(each) != players:
        if len(set(each)) > 1:
            raise InputError(
                f"line {log.lines[rows.start]}: this game has {players} players, not {len(each)}"
            )
        each = each[:1] * players
    if isinstance(setting.rules, Tricet):
        return checked_position(setting.rules, TricetPosition(each))
    if isinstance(given, ThreesPosition):
        return ThreesPosition(each, seat=given.seat, rounds=given.rounds)
    # A slip can add a roll of all the dice, or a change of name, but hardly both.
    turns = sum(len(roll) == setting.rules.dice for roll in log.rolls[rows.start : rows.stop])
    changes = sum(1 for _ in groupby(log.players[rows.start : rows.stop]))
    return ThreesPosition(each, rounds=max(-(-min(turns, changes) // players), 1))
