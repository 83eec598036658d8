"""A player who reads the English reason for advice, and knows which way each figure is good."""

import re

FIGURE = r"[<>]?−?\d+(?:\.\d+)?"
# For each clause, 1 for a figure of which the player wants more, and -1 for one to keep down.
CLAUSES = {
    "You then steal": (1, -1),
    "You then take lives": (1, -1),
    "You then hit": (1, -1),
    "You then gain": (1, -1),
    "You then put a player out": (1, -1),
    "You then end ahead": (1, -1),
    "The payoff is then positive": (1, -1),
    "You then take": (1, -1),
    "You then lose": (-1,),
    "Your chance of": (1,),
    "The turn is then worth": (1,),
    "The mean payoff": (1,),
}


def figures(words):
    nudge = {"<": -1e-6, ">": 1e-6}
    return [
        float(shown.lstrip("<>").replace("−", "-")) + nudge.get(shown[0], 0)
        for shown in re.findall(FIGURE, words)
    ]


def leads(sentence, direction):
    """How far each figure favours the advised keep; None if the sentence compares no figures.

    The direction is 1 where a high total is good.
    """
    compared = re.fullmatch(r"(.*); keeping .* makes that (.*?)(, and .*|\.)", sentence)
    if not compared:
        return None
    totals = dict.fromkeys(("You then score", "The mean total"), (direction,))
    senses = next(one for start, one in (CLAUSES | totals).items() if sentence.startswith(start))
    both = zip(senses, figures(compared[1]), figures(compared[2]), strict=True)
    return [sense * (ours - theirs) for sense, ours, theirs in both]


def supports_the_advice(sentence, direction):
    """Whether its figures, taken together, are better for the advised keep."""
    found = leads(sentence, direction)
    return found is None or sum(found) > 1e-9
