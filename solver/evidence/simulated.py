"""The statistical evidence of `solve prove`: simulations, and controls that must fail."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from random import Random

from solver.evidence.derivation import DICE
from solver.evidence.entry import GAMES, Proof
from solver.evidence.tail import CutOff, TailFit, split, tail_fit
from solver.games.threes.game import Threes
from solver.games.tricet.game import Tricet
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.referee import Steal
from solver.games.tricet.rules import MISSES
from solver.games.tricet.simulation import chain_sample, hits_sample
from solver.games.tricet.steal import steal_odds
from solver.simulation.dice_stream import FAIR, DiceStream
from solver.simulation.fit import Fit
from solver.simulation.samples import FALSE_ALARMS, Sample, game_sample, turn_sample
from solver.turn.solution import solve_turn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import solve_game_exactly

CHAINS, TURNS, DUELS = 20_000_000, 10_000_000, 25_000
COPIES = 4_000_000  # at each level of the deep tail
DUEL_LIVES = 5
LOADED = (43, 42, 42, 42, 42, 42)  # a 1 comes up 17.0% of the time, not 16.7%


class _Runs:
    """Gives each simulation dice of its own, and reports on them all as one piece of work."""

    _COUNT = 2 * len(MISSES) + len(GAMES) + 5  # chains and tails, turns, two duels, three controls

    def __init__(self, seed: int, progress: Progress) -> None:
        self.seed, self._progress, self._started = seed, progress, 0

    def dice(self, shares: tuple[int, ...] = FAIR) -> DiceStream:
        self._started += 1
        return DiceStream(self.seed, self._started, shares=shares)

    def progress(self, done: float) -> None:
        self._progress((self._started - 1 + done) / self._COUNT)


def simulated_entries(seed: int, progress: Progress) -> Iterator[Proof]:
    runs = _Runs(seed, progress)
    samples = _samples(runs)
    false_alarms = FALSE_ALARMS / (len(samples) + len(MISSES))  # for each test
    for name, sample in samples.items():
        fit = sample.test(false_alarms)
        claim = f"{fit.trials:,} trials fit the exact chances."
        yield Proof("simulation", name, claim, fit.holds, fit)

    levels = {}
    for miss in MISSES:
        rules = Tricet(miss=miss)
        levels[miss] = split(Steal(rules, 1), runs.dice(), COPIES, runs.progress)
        tail = tail_fit(levels[miss], DICE, steal_odds(rules).at_least, false_alarms)
        claim = f"Split at each restart, {tail.trials:,} rounds fit the exact chances."
        yield Proof("simulation", f"{miss}: deep tail", claim, tail.holds, tail)

    chains = samples["discard: simulated chains"].counts
    for name, test in _controls(runs, chains, levels["discard"], false_alarms).items():
        yield Proof(
            "control", f"control: {name}", "The same test rejects this.", not test.holds, test
        )


def _samples(runs: _Runs) -> dict[str, Sample]:
    samples = {}
    for miss in MISSES:
        sample = chain_sample(Tricet(miss=miss), runs.dice(), CHAINS, runs.progress)
        samples[f"{miss}: simulated chains"] = sample
    for name, rules in GAMES.items():
        sample = turn_sample(solve_turn(rules), runs.dice(), TURNS, runs.progress)
        samples[f"{name}: simulated turns"] = sample
    short_duel = TricetPosition([DUEL_LIVES] * 2)
    duels = {
        f"Třicet: simulated duels at {DUEL_LIVES} lives": solve_game_exactly(
            Tricet(), short_duel, cache=False
        ),
        "Threes Away Low: simulated duels": solve_game_exactly(Threes(), cache=False),
    }
    for name, game in duels.items():
        samples[name] = game_sample([game], runs.dice(), Random(runs.seed), DUELS, runs.progress)
    return samples


def _controls(
    runs: _Runs, chains: Counter[int], levels: list[Counter[int]], false_alarms: float
) -> dict[str, Fit | TailFit]:
    """Wrong dice against right numbers, and the right `chains` and `levels` against wrong ones."""
    rules = Tricet()
    at_least = steal_odds(rules).at_least

    def cut_off_at_least(hits: int) -> Fraction:
        return at_least(hits) if hits <= CutOff.rounds * DICE else Fraction(0)

    unrestarted = chain_sample(Tricet(all_hit="end"), runs.dice(), CHAINS, runs.progress)
    loaded = chain_sample(rules, runs.dice(LOADED), CHAINS, runs.progress)
    cut_off = split(CutOff(rules, 1), runs.dice(), COPIES, runs.progress)
    return {
        "chains with no restart": hits_sample(rules, unrestarted.counts).test(false_alarms),
        "another reading's numbers": hits_sample(Tricet(miss="stop"), chains).test(false_alarms),
        "a slightly loaded die": loaded.test(false_alarms),
        "chains cut off after three rounds": tail_fit(cut_off, DICE, at_least, false_alarms),
        "numbers cut off after three rounds": tail_fit(
            levels, DICE, cut_off_at_least, false_alarms
        ),
    }
