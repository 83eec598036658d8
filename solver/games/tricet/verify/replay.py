"""What a log of Třicet adds to a replay: choices, steals, and players who go out."""

from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from functools import cache
from heapq import heappop, heappush
from itertools import takewhile

from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, TricetRules
from solver.games.tricet.steal import steal_odds
from solver.output.numbers import plural
from solver.rules.base import Choice
from solver.verify.grading import Grader
from solver.verify.reading.columns import plain
from solver.verify.replay import Replay, rotated
from solver.verify.verdict import Fault

_HEAL = {"heal", "healing", "leceni", "lecit", "leci"}
_STEAL = {"steal", "odebrat", "odebirani"}
_MOST_REHEARSALS = 500  # of one game, to find where its victims sit

Guesses = tuple[int, ...]  # for each victim whose seat is in doubt, which possible seat to take


class _InDoubt(Exception):
    """A rehearsal has run out of guesses, at a victim with so many possible `seats`."""

    def __init__(self, seats: int, state: Hashable) -> None:
        self.seats = seats
        self.state = state  # all that the rest of the game depends on


class TricetReplay(Replay):
    referee: TricetReferee
    _expected = 0.0  # the roller's chance as the present steal began
    _steal_is_real = False  # whether any roll of the present steal was graded
    _guesses: Guesses | None = None  # those not yet used; None until one is needed
    _rehearsing = False

    def _milestone(self) -> str:
        lives = self.referee.standing
        out = lives.count(0)
        return (
            f"once {out} of {len(lives)} players {'is' if out == 1 else 'are'} out" if out else ""
        )

    def _is_the_movers(self, row: int, name: str) -> bool:
        referee = self.referee
        if not self._standing_known:
            seat = self._seats.get(name, referee.mover)
            if referee.phase == "over" or referee.is_out(seat):  # or so we wrongly took it
                self._adopt([lives or 1 for lives in referee.standing])
        return super()._is_the_movers(row, name)

    def _end_early(self) -> bool:
        if not end_spent_steal(self.referee):
            return False
        self._between_turns = True
        return True

    def _rolled(self, row: int, name: str, total: int | None, grader: Grader | None) -> bool:
        if total is not None and not self._choose(row, name, total, grader):
            return False
        was_stealing = not self._scoring
        self._between_turns = self.referee.phase != "steal" and (was_stealing or total is not None)
        # Stand-in dice may round off a real steal, once it has taken all that it can.
        self._steal_is_real = was_stealing and (self._steal_is_real or grader is not None)
        ends_in_stand_ins = self._steal_is_real and row in self._log.stand_ins
        steal_grader = self._grader if ends_in_stand_ins else grader
        if steal_grader and was_stealing and self._between_turns:
            steal_grader.player(name).luck += self._luck_of_the_steal(steal_grader)
        return True

    def _choose(self, row: int, name: str, total: int, grader: Grader | None) -> bool:
        """Make the choice that the log names on this row or during the steal, if it is legal."""
        log, referee = self._log, self.referee
        if referee.phase != "choice":
            if log.choices[row]:
                self.unchosen.append(row)
            return True
        turn = [row, *self._steal_after(row, name)]
        said = next((log.choices[other] for other in turn if log.choices[other]), "")
        choice = self._choice_meant(said, turn)
        if choice is None or choice not in referee.choices:
            self._fault(
                "illegal", row, f"{name} chooses {said!r}, which these rules do not allow here."
            )
            self._get_lost(row)
            return False
        if grader:
            self._expected = grader.choice(name, log.lines[row], total, choice)
        elif self._grader and row in log.stand_ins:  # the steal's dice may still be real
            self._expected = self._grader.worth_of(total, choice)
        referee.choose(choice)
        return True

    def _steal_after(self, row: int, name: str) -> Iterator[int]:
        """Its rows. The name alone cannot tell, as the same player may start the next game."""
        log, ahead = self._log, copy(self.referee)
        ahead.standing = list(ahead.standing)
        ahead.choose(ahead.usual_choice)
        for other in range(row + 1, self._rows.stop):
            roll = log.rolls[other]
            if ahead.phase != "steal" or log.players[other] != name or len(roll) > ahead.hand:
                return
            yield other
            ahead.record(roll, log.keeps[other])

    def _choice_meant(self, said: str, turn: list[int]) -> Choice | None:
        """None for a victim whom the roller cannot hit."""
        if plain(said) in _HEAL:
            return HEAL
        if said in self._seats:
            seat: int | None = self._seats[said]
        elif not said or plain(said) in _STEAL:
            return self.referee.usual_choice
        else:
            seat = self._victims_seat(said, turn)
        alive = self.referee.alive
        steals = (one for one in self.referee.choices if one.action == "steal")
        return next((one for one in steals if alive[one.player] == seat), None)

    def _victims_seat(self, name: str, turn: list[int]) -> int | None:
        """Where someone sits who is hit before their first roll.

        Players sit in the order of their first rolls, but one who never rolls may sit anywhere.
        """
        free = [seat for seat in self.referee.alive if seat not in self.names]
        if not free:
            return None
        waiting = self._still_to_roll(turn)
        if name not in waiting:  # this victim never rolls, and so needs no name
            return self._likeliest(rotated(free, len(waiting)), turn[0])
        place, unseen = waiting.index(name), len(free) - len(waiting)
        in_order = unseen >= 0 and self._log.numbered  # else slips or the next game add names
        seats = free[place:][: unseen + 1] if in_order else rotated(free, place)
        seat = self._likeliest(seats, turn[0])
        self._seat(name, seat)
        return seat

    def _likeliest(self, seats: list[int], row: int) -> int:
        if len(seats) == 1:
            return seats[0]
        if self._guesses is None:
            self._guesses = self._best_guesses()
        if not self._guesses:
            if self._rehearsing:
                raise _InDoubt(len(seats), (row, *self.referee.standing, *self.names.items()))
            return seats[0]
        guess, self._guesses = self._guesses[0], self._guesses[1:]
        return seats[guess]

    def _best_guesses(self) -> Guesses:
        """Those under which the game has the fewest faults, by a best-first search."""
        # Each has its faults so far, its guesses, and whether they lasted to the end of the game.
        queue: list[tuple[int, Guesses, bool]] = [(0, (), False)]
        fewest: dict[Hashable, int] = {}  # faults, on any way to each state
        for _ in range(_MOST_REHEARSALS):
            _, guesses, complete = heappop(queue)
            if complete:
                break
            faults, doubt = self._rehearse(guesses)
            if not doubt:
                heappush(queue, (faults, guesses, True))
            elif faults < fewest.get(doubt.state, faults + 1):
                fewest[doubt.state] = faults
                for guess in range(doubt.seats):
                    heappush(queue, (faults, (*guesses, guess), False))
        return guesses

    def _rehearse(self, guesses: Guesses) -> tuple[int, _InDoubt | None]:
        """How many faults come before the next victim in doubt, if there is one."""
        log, rules = self._log, self.referee.rules
        faults: list[Fault] = []
        trial = TricetReplay(log, self._rows, rules, self._start, faults.append, None, self._shift)
        trial._guesses, trial._rehearsing = guesses, True
        try:
            end = trial.play()
        except _InDoubt as doubt:
            return len(faults), doubt
        return len(faults) + (end < self._rows.stop and log.numbered), None

    def _still_to_roll(self, turn: list[int]) -> list[str]:
        """Who rolls for the first time between this turn and the roller's next, in order."""
        players = self._log.players
        coming = (players[row] for row in range(turn[-1] + 1, self._rows.stop))
        this_round = takewhile(lambda name: name != players[turn[0]], coming)
        return [name for name in dict.fromkeys(this_round) if name not in self._seats]

    def _luck_of_the_steal(self, grader: Grader) -> float:
        referee = self.referee
        if not grader.game:
            beyond = referee.steal.number * (referee.steal.hits - _mean_hits(referee.rules))
            return beyond if grader.objective == "margin" else 0
        if referee.phase == "over":
            return 1 - self._expected
        after = grader.game.values.guess(referee.position)
        return float(after[referee.alive.index(self._roller_seat)]) - self._expected

    def _floored(self, standing: Iterable[int]) -> list[int]:
        """Lives below 0 are none."""
        return [max(lives, 0) for lives in standing]

    def _why(self, total: int | None) -> str:
        if self._scoring or not self._between_turns:
            return super()._why(total)
        number, hits = self.referee.steal.number, self.referee.steal.hits
        taken = self.referee.effect.swing(hits)
        return f": {plural(hits, 'hit')} with steal number {number} come to {taken}."

    def _adopt(self, standing: list[int]) -> None:
        """With the log's lives goes who is still in."""
        self.referee.standing = standing
        self.referee.mover = max(self._roller_seat, 0)
        self.referee.pass_on()


def end_spent_steal(referee: TricetReferee) -> bool:
    """End a steal that has put someone out and can take no more. False if there is none such."""
    if referee.phase != "steal":
        return False
    lives = referee.so_far
    nobody_out = lives.count(0) == referee.standing.count(0)
    if nobody_out or lives != referee.after_hits(referee.steal.hits + 1):
        return False
    referee.standing = lives
    referee.pass_on()
    return True


@cache
def _mean_hits(rules: TricetRules) -> float:
    return float(steal_odds(rules).mean)
