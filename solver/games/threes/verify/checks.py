"""What the judges need of Threes Away."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import ceil
from operator import ne
from typing import Any

from solver.errors import InputError
from solver.games.threes.position import ThreesPosition
from solver.games.threes.referee import ThreesReferee
from solver.games.threes.rules import ThreesRules
from solver.games.threes.verify import vectors
from solver.output.numbers import plural
from solver.rules import Position, arguments, limits
from solver.verify.checks import Checks, Suggestion, WinTable
from solver.verify.log import Log, Standing, split_at
from solver.verify.reading import cells
from solver.verify.reading.records import Record, Records
from solver.verify.replay import Replay
from solver.verify.vectors import Vector

_MOST_PLAY_OFFS = 8  # in one game, where its rounds have to be guessed


class ThreesReplay(Replay):
    referee: ThreesReferee

    def _milestone(self) -> str:
        referee = self.referee
        if referee.in_play_off:
            first = referee.mover == referee.order[0]
            return "before a play-off" if first else "in the middle of a play-off"
        return (
            f"before the turn of player {referee.mover + 1} of {len(referee.standing)}, "
            f"with {plural(referee.rounds, 'round')} left"
        )

    def _right_standings(self) -> list[list[int]]:
        if self.referee.shot_the_moon:
            return [*super()._right_standings(), without_the_moon(self.referee)]
        return super()._right_standings()


def without_the_moon(referee: ThreesReferee) -> list[int]:
    """The scores before a moon that has ended the game, which need not be written down."""
    scores = list(referee.standing)
    scores[referee.mover] -= referee.rules.sixes
    return scores


class ThreesChecks(Checks):
    rules: ThreesRules
    replay = ThreesReplay

    def vectors(self) -> Iterator[Vector]:
        return vectors.cases(self.rules)

    def win_table(self, records: Records, given: Any) -> WinTable:
        if "to_come" in records.columns:
            records.need("a table of win chances", "to_beat", "shared_by")
            records.use("to_come", "waiting_scores")
            return WinTable(partial(self._chase, given=given), _opening, mover_only=True)
        records.need("a table of win chances", "rounds", "seat", "scores")
        return WinTable(_by_scores, _earliest)

    def suggestions(self, log: Log, given: Position | None) -> Iterator[Suggestion]:
        start = self.start(log, self.games(log)[0], None)
        yield Suggestion(f"--rounds {start.rounds}", start)

    def start(self, log: Log, rows: range, given: Any) -> ThreesPosition:
        scores = self._standing(log, rows, given)
        if given:
            return ThreesPosition(scores, seat=given.seat, rounds=given.rounds)
        # A slip can add a roll of all the dice, or a change of name, but hardly both.
        whole_hands = sum(len(log.rolls[row]) == self.rules.dice for row in rows)
        changes = len(list(groupby(log.players[rows.start : rows.stop])))
        if self.rules.starter == "rotates" and len(scores) == 2:
            changes += sum(self._is_a_second_turn(log, row) for row in rows[1:])
        rounds = max(ceil(min(whole_hands, changes) / len(scores)), 1)
        if self.rules.ties == "share":
            return ThreesPosition(scores, rounds=rounds)
        # Some of those turns may have been play-offs.
        fewer = range(rounds, max(rounds - _MOST_PLAY_OFFS, 0), -1)
        starts = [ThreesPosition(scores, rounds=count) for count in fewer]
        return min(starts, key=lambda start: self.rehearse(log, rows, start))

    def _is_a_second_turn(self, log: Log, row: int) -> bool:
        """Of two who take turns to start, one ends a round and begins the next with no change."""
        same_player = log.players[row] == log.players[row - 1]
        turn_ended = len(log.keeps[row - 1]) == len(log.rolls[row - 1])
        return same_player and turn_ended and len(log.rolls[row]) == self.rules.dice

    def games(self, log: Log) -> list[range]:
        if log.numbered:
            return log.games
        starts = sorted({0, *_fresh_scores(log.standings), *self._after_moons(log)})
        return split_at(starts, len(log.lines))

    def _after_moons(self, log: Log) -> Iterator[int]:
        """The rows that follow a moon that wins at once."""
        if self.rules.moon != "win":
            return
        pips = 0  # kept in this turn
        for row in range(len(log.lines) - 1):
            if len(log.rolls[row]) >= self.rules.dice:
                pips = 0
            pips += sum(log.keeps[row])
            if self.rules.wins_at_once(pips):
                yield row + 1

    def _chase(self, record: Record, given: ThreesPosition | None) -> ThreesPosition:
        """The position of a row of a last round, which has a score to beat."""
        shared, to_come = (record.read(name, _players) for name in ("shared_by", "to_come"))
        waiting = _waiting_scores(record, to_come + 1, given)
        if not shared:
            return record.read("to_come", lambda _: ThreesPosition(waiting))

        def position(to_beat: str) -> ThreesPosition:
            scores = [*[cells.whole(to_beat)] * shared, *waiting]
            lowest = min(scores)  # only differences matter, and few rules allow a negative score
            return ThreesPosition([score - lowest for score in scores], seat=shared + 1)

        return record.read("to_beat", position)


def _waiting_scores(record: Record, players: int, given: ThreesPosition | None) -> tuple[int, ...]:
    """Those of the mover and of the players to come: the row's, the position's, or none yet."""
    listed = record.read("waiting_scores", cells.wholes)
    if listed and len(listed) != players:
        raise InputError(
            f"line {record.line}, waiting_scores: {plural(len(listed), 'score')} for the mover "
            f"and {players - 1} to come"
        )
    if listed:
        return listed
    if given and given.rounds == 1 and players <= given.players - given.mover:
        return given.scores[-players:]
    return (0,) * players


def _opening(positions: list[Any]) -> ThreesPosition:
    """The start of the last round from which these can follow, or from which most of them can."""
    earliest = _earliest(positions)
    waiting = earliest.scores[earliest.mover :]
    return ThreesPosition([*[min(waiting)] * earliest.mover, *waiting])


def _by_scores(record: Record) -> ThreesPosition:
    seat, rounds = (record.read(name, cells.whole) for name in ("seat", "rounds"))
    return record.read(
        "scores", lambda text: ThreesPosition(cells.wholes(text), seat=seat, rounds=rounds)
    )


def _earliest(positions: list[Any]) -> Any:
    return max(positions, key=lambda position: (position.rounds, -position.seat))


def _players(text: str) -> int:
    return arguments.count("players", cells.whole(text), 0, limits.PLAYERS - 1)


def _fresh_scores(standings: list[Standing]) -> Iterator[int]:
    """The rows at which scores go back to nothing, but for what that very row may have scored."""
    before: Standing = ()
    for row, scores in enumerate(standings):
        if not scores:
            continue
        nearly_blank = scores.count(0) >= len(scores) - 1
        changed = sum(map(ne, scores, before))
        if nearly_blank and changed > 1 and sum(map(abs, scores)) < sum(map(abs, before)):
            yield row
        before = scores
