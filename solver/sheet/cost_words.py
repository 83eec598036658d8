"""What the short rules give up against the best play, in words that a player can feel."""

from fractions import Fraction
from typing import Any

from solver.output.language import Language
from solver.sheet.game_sheet import CardWins
from solver.turn.solution import Turn


def cost_in_a_turn(turn: Turn[Any], value: Fraction, say: Language) -> str:
    """For rules that are worth `value`. A cost of 0.02 lives reads "one life in 50 turns"."""
    cost = abs(Fraction(turn.value) - value)
    unit = turn.goal.unit
    if turn.estimated:
        return say("cost.guessed", say.points(cost, 1))
    if type(turn.value)(value) == turn.value:  # as floats, if the worths are
        return say("cost.none")
    if unit == "chance":
        places = 1 if cost >= 0.001 else 2
        phrase = "cost.games" if turn.objective == "win" else "cost.turns"
        return say(phrase, say.points(value, places), best=say.points(turn.value, places))
    turns = round(1 / cost)
    if turns < 2:
        return say("cost.each_turn", say(f"unit.{unit}", say.decimal(cost, 1)))
    return say("cost.one_in", turns, one=say(f"cost.one_of_{unit}"))


def cost_in_games(wins: CardWins, against: str, say: Language) -> str:
    places = 1 if wins.within < 0.02 else 0
    return say(
        "cost.card",
        wins.players,
        against=against,
        wins=f"{say.points(wins.share, places)}\xa0±\xa0{say.margin(wins.within, places)}",
        even=say.points(Fraction(1, wins.players), 0 if 100 % wins.players == 0 else 1),
    )
