"""Check that an exported strategy is optimal: `python certificate.py keeps.json`.

This file shares no code with the solver and needs only the standard library, so it can be read,
copied and run alone. It confirms, in fractions, that every row of `solve table GAME -o keeps.json`
makes a best legal keep, where a state is worth the mean of its rows. By induction on the dice left,
no strategy can do better. Only the worths of a payoff file or of a whole game are taken on trust.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod
from pathlib import Path
from typing import Any

# The rules that this checker implements, or knows to change nothing within one turn.
KNOWN: dict[str, dict[str, Any]] = {
    "tricet": {
        "dice": range(1, 13),
        "keep": ["any", "one-face"],
        "target": range(1, 73),
        "low_target": [None, *range(1, 73)],
        "miss": ["discard", "stop", "reroll"],
        "all_hit": ["repeat", "end"],
        "charge_excess": [False, True],
        "variants": ["slower", "faster", "spite", "healing"],
        "heal_cap": [None, *range(1, 501)],
        "spill": [False, True],
        "victim": ["next", "previous"],
        "on": ["me", "next", "previous", "others"],
    },
    "threes": {
        "dice": range(1, 13),
        "keep": ["any", "one-face"],
        "mode": ["low", "high"],
        "free_threes": [False, True],
        "moon": [None, "win", "score"],
        "ties": ["share", "replay"],
        "starter": ["fixed", "rotates"],
    },
}


class Refuted(Exception):
    """The file does not prove what it claims."""


def check(table: dict[str, Any]) -> tuple[Fraction, int]:
    """The proven value and the number of rows checked."""
    rules = table["rules"]
    refuse_unknown(rules, KNOWN[table["game"]])
    threes = table["game"] == "threes"
    rows = {(row["banked"], tuple(row["roll"])): row for row in table["rows"]}
    low = rules["mode"] == "low" if threes else "faster" in rules["variants"]
    minimise = table["objective"] == "safe" or (low and table["objective"] in ("sum", "score"))
    forced = 3 if threes and not rules["free_threes"] else None
    unchecked = set(rows)

    def points(keep: tuple[int, ...]) -> int:
        return sum(face for face in keep if not (threes and face == 3))

    @cache
    def value(dice: int, banked: int) -> Fraction:
        if not dice:
            return worth(table, banked)
        mean = Fraction(0)
        for roll, ways in rolls(dice):
            where = f"the roll {list(roll)} with {banked} banked"
            if (banked, roll) not in rows:
                raise Refuted(f"there is no row for {where}")
            unchecked.discard((banked, roll))
            after = {
                keep: value(dice - len(keep), banked + points(keep))
                for keep in legal_keeps(roll, rules["keep"], forced)
            }
            row, best = rows[banked, roll], (min if minimise else max)(after.values())
            if after.get(tuple(row["keep"])) != best:
                raise Refuted(f"{row['keep']} is not a best legal keep from {where}")
            if Fraction(row["value"]["exact"]) != best:
                raise Refuted(f"{where} is worth {best}")
            mean += best * Fraction(ways, 6**dice)
        return mean

    proven = value(rules["dice"], 0)
    if proven != Fraction(table["value"]["exact"]):
        raise Refuted(f"the turn is worth {proven}")
    if unchecked or len(rows) < len(table["rows"]):
        raise Refuted("some rows are repeated or cannot occur")
    return proven, len(rows)


def refuse_unknown(rules: dict[str, Any], known: dict[str, Any]) -> None:
    """To pass over a rule would be to confirm the value of another game."""
    for name, rule in rules.items():
        values = rule if name == "variants" else [rule]
        if name == "on":
            values = [who for who, _ in own_effects(rules).values()]
        if name not in known or any(v not in known[name] or type(v) is float for v in values):
            raise ValueError(f"this checker does not implement the rule {name}: {json.dumps(rule)}")


def own_effects(rules: dict[str, Any]) -> dict[int, tuple[str, int]]:
    """By total, whose lives change and by how many, from rules such as "6-10:others:-4"."""
    effects = {}
    for rule in rules.get("on", []):
        totals, who, lives = rule.split(":")
        lowest, _, highest = totals.partition("-")
        for total in range(int(lowest), min(int(highest or lowest), 6 * rules["dice"]) + 1):
            if total in effects:
                raise ValueError(f"the rule on names the total {total} twice")
            effects[total] = who, int(lives)
    return effects


def worth(table: dict[str, Any], total: int) -> Fraction:
    rules, objective = table["rules"], table["objective"]
    if objective in ("payoff", "win"):
        return Fraction(table["worths"][str(total)]["exact"])
    if objective in ("sum", "score"):
        moon = rules.get("moon") == "score" and total == 6 * rules["dice"]
        return Fraction(-total if moon else total)
    excess = (total - rules["target"]) * (-1 if "faster" in rules["variants"] else 1)
    if rules.get("low_target"):
        excess = max(excess, rules["low_target"] - total)
    own = own_effects(rules).get(total)
    who, lives = own or ("me", min(excess, 0))
    loss = max(-lives, 0) if who == "me" else 0
    if objective != "margin":
        return Fraction({"reach": not loss, "exceed": excess > 0, "safe": loss}[objective])
    if own:  # what opponents lose counts once, however many they are
        return Fraction(lives if who == "me" else -lives)
    if not 1 <= excess <= 6 or "slower" in rules["variants"]:
        return Fraction(excess)
    ways = steal_round(rules["miss"], rules["dice"], rules["dice"])
    # A round in which all dice hit may start another, so the mean is a geometric series.
    ending = sum(ways[:-1] if rules["all_hit"] == "repeat" else ways)
    hits = Fraction(sum(n * count for n, count in enumerate(ways)), ending)
    return Fraction(excess * (hits + 1 if rules["charge_excess"] else hits))


def rolls(dice: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every roll, and in how many of the 6**dice ways it falls."""
    for roll in combinations_with_replacement(range(1, 7), dice):
        yield roll, factorial(dice) // prod(map(factorial, Counter(roll).values()))


def legal_keeps(roll: tuple[int, ...], rule: str, forced: int | None) -> Iterator[tuple[int, ...]]:
    """One die or more, leaving none of a forced face; under "one-face", all of one face."""
    for keep in {keep for size in range(len(roll)) for keep in combinations(roll, size + 1)}:
        left = Counter(roll) - Counter(keep)
        all_of_one_face = len(set(keep)) == 1 and not left[keep[0]]
        if forced not in left and (rule == "any" or all_of_one_face):
            yield keep


@cache
def steal_round(miss: str, hand: int, throws: int) -> list[int]:
    """In how many of 6**(hand * throws) ways the rest of a round makes 0, 1, 2, ... hits."""
    if not hand or not throws:
        return [1] + [0] * hand
    ways = [0] * (hand + 1)
    for hits in range(hand + 1):
        rest = hand - hits if hits else {"discard": hand - 1, "stop": 0, "reroll": hand}[miss]
        # Dice that are no longer thrown count as falling in every way.
        now = comb(hand, hits) * 5 ** (hand - hits) * 6 ** ((hand - rest) * (throws - 1))
        for more, later in enumerate(steal_round(miss, rest, throws - 1)):
            ways[hits + more] += now * later
    return ways


def main(arguments: list[str]) -> int:
    try:
        (path,) = arguments
        proven, rows = check(json.loads(Path(path).read_text(encoding="utf-8")))
    except Refuted as reason:
        print(f"Refuted: {reason}.")
        return 1
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        print(f"Cannot check it ({type(error).__name__}): {error}.", file=sys.stderr)
        print("Give one exact table of keeps, in JSON.", file=sys.stderr)
        return 2
    print(f"All {rows} rows are optimal, and the turn is worth {proven}.")
    return 0


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    sys.exit(main(sys.argv[1:]))
