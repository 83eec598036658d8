"""Whether the dice of a log are fair, and those of one roll independent.

We bet against honest dice, spreading the stake over all ways in which they might be otherwise (a
mixture of Dirichlet priors). By Ville's inequality, honest dice multiply the stake by 1/α with
chance at most α. That holds even though play itself decides how many dice are thrown.

A player is named only if their dice also differ from the others'. For that we bet on the two apart,
and divide by what the best single bet on both would have won in hindsight. If all share the same
dice, however bad, that ratio is at most a fair bet against those dice, so the same bound holds.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from math import exp, lgamma, log
from typing import NamedTuple

from solver.rules.dice import FACES, Dice, rolls, spell
from solver.simulation.fit import divergence
from solver.verify.verdict import FALSE_ALARMS, Fault, Verdict

_PRIORS = (1, 10, 100, 1_000, 10_000)  # for each outcome, from badly off to very slightly
_BAR = log(4 / FALSE_ALARMS)  # two bets, each on all dice together and on each player's
_MISSED = 0.05  # how often the loading that a note names may go unnoticed
_NAMED = 4  # players, in that note

Rolls = Mapping[Dice, int]  # how often each came up


class Tally(NamedTuple):
    """Of throws that have the same outcomes, such as the shapes of four dice."""

    seen: list[tuple[float, float]]  # for each outcome that came up, its count and honest chance
    outcomes: int


def winnings(counts: Sequence[float]) -> float:
    """The logarithm of what a stake of 1 has become after faces came up so often."""
    return _winnings(_of_faces(counts))


def winnings_on_rolls(thrown: Rolls) -> float:
    """The same for bets on whole rolls, and on their shapes, such as two pairs."""
    return _log_mean([_winnings(_of_rolls(thrown, kind)) for kind in (_shape, tuple)])


def judge_dice(verdict: Verdict, thrown: Mapping[tuple[str, Dice], int]) -> None:
    """`thrown` counts by player and roll."""
    together: Counter[Dice] = Counter()
    by_player: dict[str, Counter[Dice]] = defaultdict(Counter)
    for (name, roll), times in thrown.items():
        together[roll] += times
        by_player[name][roll] = times
    if not together:
        return
    own_bar = _BAR + log(len(by_player))
    found: dict[str, str] = {}  # by whose dice
    unnamed = together.copy()
    in_part = None
    for name, own in by_player.items():
        words = _objection(own, own_bar)
        if words and _difference(own, together - own) > own_bar:
            found[f"the dice of {name}"] = words
            unnamed -= own
        elif words:
            in_part = f"{words} Those are one player's, but the others' may be no better."
    if words := _objection(unnamed, _BAR) or in_part:
        found["the other dice" if found else "the dice"] = words
    verdict.faults[:0] = [Fault("dice", *one) for one in found.items()]  # so that none hide them
    if not found:
        dice = {name: sum(_faces(some)) for name, some in by_player.items()}
        verdict.notes.append(_reach(dice, own_bar))


def _difference(own: Counter[Dice], others: Counter[Dice]) -> float:
    """The logarithm of the evidence that faulty dice differ from others, in what is wrong."""
    groups = own, others, own + others

    def evidence(one: list[Tally], other: list[Tally], both: list[Tally]) -> float:
        return _winnings(one) + _winnings(other) - _in_hindsight(both)

    if winnings(_faces(own)) >= winnings_on_rolls(own):
        return evidence(*(_of_faces(_faces(some)) for some in groups))
    return _log_mean(
        [evidence(*(_of_rolls(some, kind) for some in groups)) for kind in (_shape, tuple)]
    )


def _objection(thrown: Rolls, bar: float) -> str | None:
    """Either fault makes both bets win, and the larger win tells which it is."""
    counts = _faces(thrown)
    loaded, linked = winnings(counts), winnings_on_rolls(thrown)
    if max(loaded, linked) <= bar:
        return None
    if loaded >= linked:
        shares = (f"{f} in {n / sum(counts):.1%}" for f, n in zip(FACES, counts, strict=True))
        return f"They are loaded: of {sum(counts):,} they show {', '.join(shares)}."
    return f"The dice of a roll are not independent: {_oddest(thrown)}."


def _oddest(thrown: Rolls) -> str:
    hands: Counter[int] = Counter()
    shapes: Counter[Dice] = Counter()
    for roll, times in thrown.items():
        hands[len(roll)] += times
        shapes[_shape(roll)] += times
    # Each has its number of dice, how often it came up, its honest chance and its words.
    seen = [(sum(s), n, _chances(sum(s), _shape)[s], _in_words(s)) for s, n in shapes.items()]
    seen += [(len(r), n, _chances(len(r), tuple)[r], spell(r)) for r, n in thrown.items()]

    def surprise(sighting: tuple[int, int, float, str]) -> float:
        """Half the Poisson deviance of its count."""
        hand, times, chance, _ = sighting
        expected = hands[hand] * chance
        return times * (log(times / expected) - 1) + expected

    hand, times, chance, what = max(seen, key=surprise)
    return (
        f"{times:,} of {hands[hand]:,} rolls of {hand} dice show {what}, "
        f"where {hands[hand] * chance:,.1f} are expected"
    )


def _in_words(shape: Dice) -> str:
    alike = " and ".join(f"{count} of a kind" for count in reversed(shape) if count > 1)
    return alike or "no two alike"


def _reach(dice: Mapping[str, int], own_bar: float) -> str:
    total = sum(dice.values())
    pooled = noticed_share(total, _BAR)
    if not pooled:
        return f"{total:,} dice are too few to show anything about their fairness."
    words = (
        f"The {total:,} dice show no sign of loading, or of depending on each other. To be noticed "
        f"19 times in 20, a face would have to come up {pooled:.1%} of the time, in place of 16.7%"
    )
    if len(dice) == 1:
        return words + "."
    fewest = sorted(dice, key=dice.__getitem__)[:_NAMED]
    shares = ((name, noticed_share(dice[name], own_bar)) for name in fewest)
    each = ", ".join(f"{s:.1%} for {name}" if s else f"{name} threw too few" for name, s in shares)
    if len(dice) > _NAMED:
        each += " (those who threw the fewest)"
    return f"{words}; in one player's dice alone, {each}."


def noticed_share(dice: int, bar: float) -> float | None:
    """The least chance of one face, in thousandths, that so many dice show but for `_MISSED`.

    The bet wins least if the other faces come up evenly, and Chernoff's bound does the rest.
    """

    def caught(count: int) -> bool:
        return winnings([count] + [(dice - count) / 5] * 5) > bar

    share = bisect_left(range(dice + 1), True, lo=dice // 6, key=caught) / dice
    for chance in (n / 1000 for n in range(int(share * 1000) + 1, 1000)):
        if dice * divergence(share, chance) >= -log(_MISSED):
            return chance
    return None


def _of_faces(counts: Sequence[float]) -> list[Tally]:
    return [Tally([(count, 1 / 6) for count in counts if count], 6)]


def _of_rolls(thrown: Rolls, kind: Callable[[Dice], Dice]) -> list[Tally]:
    """One for each number of dice, from two up."""
    by_hand: dict[int, Counter[Hashable]] = defaultdict(Counter)
    for roll, times in thrown.items():
        if len(roll) > 1:
            by_hand[len(roll)][kind(roll)] += times
    hands = [(counts, _chances(hand, kind)) for hand, counts in by_hand.items()]
    return [
        Tally([(count, chances[one]) for one, count in counts.items()], len(chances))
        for counts, chances in hands
    ]


def _winnings(tallies: list[Tally]) -> float:
    return _log_mean(
        [sum(_bet(seen, prior * outcomes) for seen, outcomes in tallies) for prior in _PRIORS]
    )


def _in_hindsight(tallies: list[Tally]) -> float:
    """The winnings of a bet on exactly the shares that came up."""
    won = 0.0
    for seen, _ in tallies:
        trials = sum(count for count, _ in seen)
        won += sum(count * log(count / trials / chance) for count, chance in seen if count)
    return won


def _bet(seen: Sequence[tuple[float, float]], weight: float) -> float:
    """With one prior, of this weight, on outcomes that each have a count and an honest chance."""
    trials = sum(count for count, _ in seen)
    each = (lgamma(weight * p + n) - lgamma(weight * p) - n * log(p) for n, p in seen)
    return lgamma(weight) - lgamma(weight + trials) + sum(each)


def _log_mean(logs: Sequence[float]) -> float:
    return max(logs) + log(sum(exp(one - max(logs)) for one in logs) / len(logs))


def _faces(thrown: Rolls) -> list[int]:
    return [sum(roll.count(face) * times for roll, times in thrown.items()) for face in FACES]


@cache
def _shape(roll: Iterable[int]) -> Dice:
    """How many dice show each face that came up."""
    return tuple(sorted(Counter(roll).values()))


@cache
def _chances(hand: int, kind: Callable[[Dice], Dice]) -> dict[Hashable, float]:
    chances: dict[Hashable, float] = defaultdict(float)
    for roll, ways in rolls(hand).items():
        chances[kind(roll)] += ways / 6**hand
    return chances
