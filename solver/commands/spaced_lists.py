"""An option's list that was typed with spaces, and so would run on into the roll.

In `advise tricet 5421 --kept 6 6`, the second 6 would join the roll. That still makes six dice, so
no later check could tell, and the advice would be for a roll that nobody threw.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from solver.errors import InputError

# The options that take a list, with what one item of it looks like.
_ITEMS = {"--kept": r"\d", "--instead": r"\d", "--lives": r"\d+", "--scores": r"\d+"}


def refuse_a_list_with_spaces(typed: Sequence[str], roll: Sequence[str]) -> None:
    """`roll` has those of the typed words that belong to no option."""
    words = [part for word in typed for part in word.split("=", 1)]
    for place, option in enumerate(words):
        if option not in _ITEMS:
            continue
        items = list(takewhile(re.compile(_ITEMS[option] + ",?").fullmatch, words[place + 1 :]))
        strays = items[1:]  # click gives the option only the first, and the roll all the rest
        # Strays that make up the whole roll are no slip: `--kept 6 6 5 4 2 1` keeps one 6.
        if strays and len(strays) < len(roll):
            joined = ",".join(item.rstrip(",") for item in items)
            raise InputError(
                f"what follows the space in {option} would be read as part of the roll: "
                f"write {option} {joined}, and keep the roll's dice together"
            )
