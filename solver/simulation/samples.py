"""Play with random dice, and set what happened beside what the solver says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from solver.simulation.dice_stream import DiceStream
from solver.simulation.fit import Fit, fit
from solver.simulation.players import play, to_win
from solver.turn.solution import Turn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances

FALSE_ALARMS = 1e-6  # for all the tests of one command together


@dataclass(frozen=True)
class Sample:
    """Counts, and the chances that they should fit."""

    of: str  # "total", "hits" or "winner"
    counts: Counter[int]
    chances: Mapping[int, Any]
    doubt: float = 0  # how far the chances may be off, if they are estimates

    def test(self, false_alarms: float) -> Fit:
        test = fit(
            self.counts,
            self.chances,
            false_alarms,
            open_ended=self.of == "hits",
            pooled=self.of != "winner",
        )
        if not self.doubt:
            return test
        doubt = self.doubt
        wider = [
            replace(c, low=max(c.low - doubt, 0), high=min(c.high + doubt, 1)) for c in test.cells
        ]
        return replace(test, cells=wider)


def turn_sample(turn: Turn[Fraction], dice: DiceStream, trials: int, progress: Progress) -> Sample:
    from solver.simulation import bulk  # which loads numba, and whole games can do without

    counts = bulk.turns(turn.rules, turn.keep, dice, trials, progress)
    return Sample("total", counts, turn.distribution)


def game_sample(
    games: Sequence[GameSolution[Any]],
    dice: DiceStream,
    random: Random,
    trials: int,
    progress: Progress,
) -> Sample:
    """Whole games, refereed, with everyone playing to win. A draw settles a shared win."""
    starts = [game.position for game in games]
    ways = [to_win(games[0], random)] * starts[0].players
    wins: Counter[int] = Counter()
    for played in play(games[0].rules, starts, ways, dice, trials, progress):
        winners = played.winners
        wins[winners[int(random.random() * len(winners))] + 1] += 1
    chances = mean_chances([game.win for game in games])
    # Three half-widths are 5.9 standard errors, which is far rarer than FALSE_ALARMS.
    doubt = 3 * mean_accuracy(games).size if games[0].estimated else 0
    return Sample("winner", wins, dict(enumerate(chances, 1)), doubt)
