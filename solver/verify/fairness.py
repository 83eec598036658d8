"""Whether the dice of a log are fair.

We bet against fair dice, spreading the stake over all ways in which they might be loaded (a mixture
of Dirichlet priors). By Ville's inequality, fair dice multiply the stake by 1/α with chance at most
α. That holds even though play itself decides how many dice are thrown.
"""

from collections.abc import Mapping, Sequence
from math import exp, lgamma, log

from solver.rules.dice import FACES
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict

_PRIORS = (1, 10, 100, 1_000, 10_000)  # from badly loaded to very slightly


def winnings(counts: Sequence[float]) -> float:
    """The logarithm of what a stake of 1 has become after faces came up so often."""
    dice = sum(counts)
    bets = [
        lgamma(6 * a) - lgamma(6 * a + dice) + sum(lgamma(a + n) - lgamma(a) for n in counts)
        for a in _PRIORS
    ]
    return dice * log(6) + max(bets) + log(sum(exp(bet - max(bets)) for bet in bets) / len(bets))


def judge_dice(verdict: Verdict, by_player: Mapping[str, Sequence[int]]) -> None:
    """Half of the false alarms go to all dice together, and half to each player's."""
    together = [sum(column) for column in zip(*by_player.values(), strict=True)]
    bar = log(2 / FALSE_ALARMS)
    suspects = {
        f"the dice of {name}": counts
        for name, counts in by_player.items()
        if winnings(counts) > bar + log(len(by_player))
    }
    if len(suspects) != 1 and winnings(together) > bar:
        suspects = {"the dice": together}
    for where, counts in suspects.items():
        shares = ", ".join(
            f"{f} in {n / sum(counts):.1%}" for f, n in zip(FACES, counts, strict=True)
        )
        verdict.faults.insert(  # first, so that no run of other faults hides it
            0, Fault("dice", where, f"They are loaded: of {sum(counts):,} they show {shares}.")
        )
    if not suspects:
        verdict.notes.append(_reach(sum(together), bar))


def _reach(dice: int, bar: float) -> str:
    shares = (n / 1000 for n in range(167, 1000))
    caught = next(
        (s for s in shares if winnings([s * dice] + [(1 - s) * dice / 5] * 5) > bar), None
    )
    if caught is None:
        return f"{dice:,} dice are too few to show anything about their fairness."
    return (
        f"The {dice:,} dice show no sign of loading, but one face could come up about "
        f"{caught:.1%} of the time, in place of 16.7%, before that many would show it."
    )
