"""Judge a whole log: each game's rules, the dice, and the players."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from solver.errors import InputError
from solver.rules import Tricet, limits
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
    line = faults[0].line or 0
    suspect = [rows for rows in log.games if log.lines[rows[0]] <= line <= log.lines[rows[-1]]]
    try:
        for games in (suspect, log.games) if len(log.games) > 1 else (log.games,):
            _replay(log, games, setting, Verdict("log", ""), None)
    except _Failed:
        return False
    return True


def likely_start(log: Log, setting: Setting) -> tuple[str, Position] | None:
    """How the first game seems to start, with the option that says so."""
    rows = log.games[0]
    if isinstance(setting.rules, Tricet):
        if not (lives := log.standings[0]) or min(lives) < 1 or len(lives) < 2:
            return None
        return (
            f"--lives {','.join(map(str, lives if len(set(lives)) > 1 else lives[:1]))}",
            TricetPosition(lives),
        )
    start = _start(log, rows, Setting(setting.rules))
    assert isinstance(start, ThreesPosition)
    return f"--rounds {start.rounds}", start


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


def _start(log: Log, rows: range, setting: Setting) -> Position:
    """The position given, stretched to the log's number of players; or else the usual one."""
    given, names = setting.position, log.players[rows.start : rows.stop]
    listed = next((len(log.standings[row]) for row in rows if log.standings[row]), None)
    if listed == 1:
        raise InputError(
            f"line {log.lines[rows.start]}: {log.column} must list every player's, as in 8 7"
        )
    # A name that rolls once, in mid-turn, is a slip and not another player.
    openers = {names[n] for n, row in enumerate(rows) if len(log.rolls[row]) == setting.rules.dice}
    players = listed or max(len(openers), given.players if given else 2)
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
    turns = sum(1 for _ in groupby(name for name in names if name in openers))
    return ThreesPosition(each, rounds=max(-(-turns // players), 1))
