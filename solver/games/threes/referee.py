"""The referee of Threes Away."""

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.rules.referee import Referee


class ThreesReferee(Referee):
    rules: ThreesRules
    shot_the_moon = False  # the mover has, and so won at once

    def __init__(self, rules: ThreesRules, start: ThreesPosition) -> None:
        self.rounds = start.rounds
        self.order = list(range(start.players))  # who plays in this round, from the first
        super().__init__(rules, start)

    @property
    def position(self) -> ThreesPosition:
        """A play-off is a game of one round among those who are in it."""
        scores = [self.standing[player] for player in self.order]
        return ThreesPosition(scores, seat=self.order.index(self.mover) + 1, rounds=self.rounds)

    @property
    def winners(self) -> list[int]:
        if self.shot_the_moon:
            return [self.mover]
        return self._leaders() if self.phase == "over" else []

    @property
    def so_far(self) -> list[int]:
        scores = list(self.standing)
        scores[self.mover] += self._turn.counted(self.banked)
        return scores

    @property
    def may_start(self) -> list[int]:
        nothing_rolled = self.phase == "turn" and self.hand == self.rules.dice
        if self.in_play_off and self.mover == self.order[0] and nothing_rolled:
            return sorted(self.order)
        return super().may_start

    def is_out(self, player: int) -> bool:
        return player not in self.order

    def finish_turn(self) -> None:
        self.standing = self.so_far
        if self.rules.wins_at_once(self.banked):
            self.phase, self.shot_the_moon = "over", True
        else:
            self.pass_on()

    def pass_on(self) -> None:
        if self.mover != self.order[-1]:
            self.start_turn(self.order[self.order.index(self.mover) + 1])
            return
        self._end_round()
        if not self.rounds and self.rules.ties == "replay" and len(tied := self._leaders()) > 1:
            self.order, self.rounds, self.in_play_off = tied, 1, True
        self.start_turn(self.order[0])
        if not self.rounds:
            self.phase = "over"

    def skip_to(self, mover: int) -> None:
        place = self.order.index(mover)
        if len(self.may_start) > 1:
            self.order = self.order[place:] + self.order[:place]
        elif place < self.order.index(self.mover) and self.rounds > 1:
            self._end_round()
        self.start_turn(mover)

    def _end_round(self) -> None:
        self.rounds -= 1
        if self.rounds and self.rules.starter == "rotates":
            self.order = [*self.order[1:], self.order[0]]

    def _leaders(self) -> list[int]:
        signed = {player: self._turn.direction * self.standing[player] for player in self.order}
        return sorted(player for player, score in signed.items() if score == max(signed.values()))
