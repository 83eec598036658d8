"""What a log of Třicet adds to a replay: choices, steals, and players who go out."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, HIT_THE_NEXT, TricetRules
from solver.games.tricet.steal import steal_odds
from solver.rules.base import Choice
from solver.verify.grading import Grader
from solver.verify.reading.columns import plain
from solver.verify.replay import Replay

_HEAL = {"heal", "healing", "leceni", "lecit", "leci"}
_STEAL = {"steal", "odebrat", "odebirani"}


class TricetReplay(Replay):
    referee: TricetReferee
    _expected = 0.0  # the roller's chance as the present steal began

    def _is_the_movers(self, row: int, name: str) -> bool:
        referee = self.referee
        if not self._sure and (
            referee.phase == "over" or referee.is_out(self._seats.get(name, referee.mover))
        ):
            self._adopt([lives or 1 for lives in referee.standing])  # we took them to be out
        return super()._is_the_movers(row, name)

    def _end_early(self) -> bool:
        """A steal may be left unfinished once it has put someone out and can take no more."""
        referee = self.referee
        if referee.phase != "steal":
            return False
        lives = referee.so_far
        nobody_out = lives.count(0) == referee.standing.count(0)
        if nobody_out or lives != referee.after_hits(referee.steal.hits + 1):
            return False
        referee.standing, self._fresh = lives, True
        referee.pass_on()
        return True

    def _rolled(self, row: int, name: str, total: int | None, grader: Grader | None) -> bool:
        if total is not None and not self._choose(row, name, total, grader):
            return False
        self._fresh = self.referee.phase != "steal" and (not self._scoring or total is not None)
        if grader and self._fresh and not self._scoring:
            grader.player(name).luck += self._luck_of_the_steal(grader)
        return True

    def _choose(self, row: int, name: str, total: int, grader: Grader | None) -> bool:
        """Make the choice that the log names on this row or during the steal, if it is legal."""
        log, referee = self._log, self.referee
        if referee.phase != "choice":
            self.unchosen += [row] * bool(log.choices[row])
            return True
        later = range(row + 1, self._rows.stop)
        turn = [row, *takewhile(lambda other: log.players[other] == name, later)]
        said = next((log.choices[later] for later in turn if log.choices[later]), "")
        choice: Choice | None = HIT_THE_NEXT
        if said and plain(said) in _HEAL:
            choice = HEAL
        elif said and (said in self._seats or plain(said) not in _STEAL):
            seat = (
                self._seats[said]
                if said in self._seats
                else self._victims_seat(said, turn, "spite" in referee.rules.variants)
            )
            choice = Choice("steal", referee.alive.index(seat)) if seat in referee.alive else None
        if choice is None or choice not in referee.choices:
            self._fault(
                "illegal", row, f"{name} chooses {said!r}, which these rules do not allow here."
            )
            self._get_lost(row)
            return False
        if grader:
            self._expected = grader.choice(name, log.lines[row], total, choice)
        referee.choose(choice)
        return True

    def _victims_seat(self, name: str, turn: list[int], spite: bool) -> int | None:
        """Where someone sits who is hit before their first roll."""
        log, referee = self._log, self.referee
        free = [
            seat for seat, lives in enumerate(referee.standing) if lives and seat not in self.names
        ]
        if not free:
            return None
        after = self._standing(turn[-1])
        hurt = [seat for seat in free if seat < len(after) and after[seat] < referee.standing[seat]]
        # Those who are still to roll for the first time, up to this roller's next turn.
        coming = (log.players[row] for row in range(turn[-1] + 1, self._rows.stop))
        before_again = takewhile(log.players[turn[0]].__ne__, coming)
        waiting = [player for player in dict.fromkeys(before_again) if player not in self._seats]
        if name in waiting:
            self._seat(
                name, seat := hurt[0] if hurt else free[min(waiting.index(name), len(free) - 1)]
            )
            return seat
        return hurt[0] if hurt else free[min(len(waiting), len(free) - 1) if spite else 0]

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
        if self._scoring or not self._fresh:
            return super()._why(total)
        number, hits = self.referee.steal.number, self.referee.steal.hits
        taken = self.referee.rules.lives_taken(number, hits)
        return f": {hits} hit{'s' * (hits != 1)} with steal number {number} come to {taken}."

    def _adopt(self, standing: list[int]) -> None:
        """With the log's lives goes who is still in."""
        self.referee.standing, self.referee.mover = standing, max(self._roller_seat, 0)
        self.referee.pass_on()


@cache
def _mean_hits(rules: TricetRules) -> float:
    return float(steal_odds(rules).mean)
