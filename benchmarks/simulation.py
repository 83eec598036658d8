"""The compiled simulation beside the referee, on one core, and the whole of `solve prove`."""

import time

from measure import SOLVE, once, print_table

from solver import Tricet, TricetPosition, solve_turn
from solver.games.tricet.referee import Steal, TricetReferee
from solver.games.tricet.simulation import chains
from solver.simulation import bulk
from solver.simulation.dice_stream import DiceStream

RULES = Tricet()
TURN = solve_turn(RULES)
WITHOUT_STEALS = Tricet(variants="slower")


def refereed_chains(dice: DiceStream, trials: int) -> None:
    for _ in range(trials):
        steal = Steal(RULES, 1)
        while steal.hand:
            steal.play(dice.throw(steal.hand))


def refereed_turns(dice: DiceStream, trials: int) -> None:
    start = TricetPosition()
    for _ in range(trials):
        TricetReferee(WITHOUT_STEALS, start).play_turn(dice.throw, TURN)


def rate(play, trials: int) -> float:
    """Trials a second, the making of the dice included; the best of three."""
    seconds = []
    for seed in range(3):
        start = time.perf_counter()
        play(DiceStream(seed), trials)
        seconds.append(time.perf_counter() - start)
    return trials / min(seconds)


if __name__ == "__main__":
    pairs = {
        "steal chains": (lambda d, n: chains(RULES, 1, d, n, float), refereed_chains),
        "turns": (lambda d, n: bulk.turns(RULES, TURN.keep, d, n, float), refereed_turns),
    }
    rows = []
    for name, (compiled, refereed) in pairs.items():
        fast, slow = rate(compiled, 10_000_000), rate(refereed, 20_000)
        rows.append([name, f"{fast / 1e6:.1f} million", f"{fast / slow:,.0f}"])
    print_table(["Třicet", "A second", "× the referee"], rows)
    cost = once([*SOLVE, "prove", "--seed", "1"])
    print(f"\n`solve prove` takes {cost.seconds:.0f} s and {cost.megabytes:.0f} MB.")
