"""Games of Threes Away that reach its rare events: ties, the moon and turns of all 3s."""

from collections.abc import Iterator
from typing import Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.referee import ThreesReferee
from solver.games.threes.rules import ThreesRules
from solver.verify.engine.driver import MOST_PLAYERS, Driver, lowered
from solver.verify.vectors import Step, take


class ThreesDriver(Driver):
    rules: ThreesRules

    def start(self, *, small: bool) -> ThreesPosition:
        random = self.random
        players = random.randint(2, 3 if small else MOST_PLAYERS)
        under_way = not small and random.random() < 0.3
        scores = [random.randint(0, 40) if under_way else 0 for _ in range(players)]
        return ThreesPosition(scores, rounds=random.randint(1, 2 if small else 6))

    def smaller(self, start: Any) -> Iterator[ThreesPosition]:
        scores, seat, rounds = start.scores, start.seat, start.rounds
        if len(scores) > 2:
            for gone in reversed(range(len(scores))):
                rest = scores[:gone] + scores[gone + 1 :]
                movers_seat = seat - 1 if gone < start.mover else min(seat, len(rest))
                yield ThreesPosition(rest, seat=movers_seat, rounds=rounds)
        yield from (ThreesPosition(scores, seat=seat, rounds=fewer) for fewer in lowered(rounds, 1))
        yield from (ThreesPosition(scores, seat=one, rounds=rounds) for one in lowered(seat, 1))
        others = [[0] * len(scores), [score - min(scores) for score in scores]] + [
            [*scores[:place], less if own > 0 else -less, *scores[place + 1 :]]
            for place, own in enumerate(scores)
            for less in lowered(abs(own), 0)
        ]
        yield from (ThreesPosition(other, seat=seat, rounds=rounds) for other in others)

    def notable_totals(self, referee: ThreesReferee) -> list[int]:
        """Mostly the one that ties with the best of those who have played in this round."""
        own, sixes = referee.standing[referee.mover], self.rules.sixes
        done = referee.order[: referee.order.index(referee.mover)]
        gaps = [referee.standing[player] - own for player in done]
        best = max(gaps, key=lambda gap: self.rules.turn.direction * gap, default=self.rules.dice)
        return [0, sixes, sixes - 1, *gaps, best - 1, best + 1, *[best] * 4]

    def possible_events(self) -> list[str]:
        if self.rules.ties == "replay":
            ties = ["play-offs", "play-offs without some player", "second play-offs"]
        else:
            ties = ["ties", "ties of three or more"]
        starters = ["new starters"] if self.rules.starter == "rotates" else []
        return [*ties, "new rounds", *starters, "turns of all 3s", "turns of all 6s"]

    def watched(self, referee: ThreesReferee, step: Step) -> list[str]:
        total = referee.banked + referee.score(step.keep) if step.keep == step.roll else None
        rounds, was_in_play_off = referee.rounds, referee.in_play_off
        starter = referee.order[0]
        take(referee, step)
        play_off = len(referee.may_start) > 1
        happened = {
            "ties": len(referee.winners) > 1,
            "ties of three or more": len(referee.winners) > 2,
            "play-offs": play_off,
            "play-offs without some player": play_off
            and len(referee.order) < len(referee.standing),
            "second play-offs": play_off and was_in_play_off,
            "new rounds": 0 < referee.rounds < rounds,
            "new starters": 0 < referee.rounds < rounds and referee.order[0] != starter,
            "turns of all 3s": total == 0,
            "turns of all 6s": total == self.rules.sixes,
        }
        return [event for event, did in happened.items() if did]
