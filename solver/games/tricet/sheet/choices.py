"""A sheet's lines on whom to hit and when to heal, such as "Two players left? Heal."

A line names an *action*: "next", "previous", "strongest", "weakest" or "heal". Which of the rules'
choices that is depends on the lives, so this file works it out, for many states at once.
"""

from collections.abc import Sequence

import numpy as np

from solver.games.tricet.rules import HEAL, TricetRules
from solver.games.tricet.whole_game.guide import lives_from_the_mover
from solver.output.language import Language
from solver.rules.base import Choice
from solver.sheet.choice_search import find_choices
from solver.sheet.habit_words import question, when_words
from solver.sheet.pricing import SheetGames
from solver.sheet.when import ALWAYS, Figures, When, fits
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import Outcomes

ChoiceLines = Sequence[tuple[When, str]]  # each with its action; the last always applies

_MOST_STEALS = 6  # beyond so many times the steal number, lives count only as many
# With one victim left, they are the weakest and the strongest too.
_WITH_ONE_VICTIM = {"weakest": "next", "strongest": "next", "weakest_steals": "next_steals"}


def usual_lines(rules: TricetRules) -> ChoiceLines:
    """Of a player who gives the choice no thought."""
    return [(ALWAYS, rules.victim)]


def find_lines(rules: TricetRules, games: SheetGames, most_lines: int) -> ChoiceLines:
    """The few lines that would have gained most in these games."""
    sample = games.sample()
    lives = lives_from_the_mover(sample.states)
    actions = _actions(rules, games.guide.outcomes, lives)
    places = np.stack(list(actions.values()), axis=2)  # (turns, totals, actions)
    worths = np.take_along_axis(games.worths(sample), places, axis=2) * sample.totals[..., None]

    # The search takes a row for each turn and each total that leaves a choice.
    passing = list(map(rules.offers_a_choice, rules.totals))
    figures = {name: one[:, passing].ravel() for name, one in _figures(rules, lives).items()}
    lines = find_choices(figures, worths[:, passing].reshape(-1, len(actions)), most_lines)
    return [(when, list(actions)[action]) for when, action in lines]


def chosen(rules: TricetRules, outcomes: Outcomes, lines: ChoiceLines, states: Ints) -> Ints:
    """(states, totals): the choice that the lines make, as `outcomes` numbers it.

    A line may have been found for a fuller table than this.
    """
    lives = lives_from_the_mover(states)
    figures = _figures(rules, lives)
    actions = _actions(rules, outcomes, lives)
    if "next" in figures:
        figures = {**figures, **{name: figures[same] for name, same in _WITH_ONE_VICTIM.items()}}
    places = usual = actions[rules.victim]
    for when, action in reversed(lines):  # so that the first line to fit has the last word
        places = np.where(fits(when, figures), actions.get(action, usual), places)
    return places


def sentences(rules: TricetRules, lines: ChoiceLines, say: Language) -> list[str]:
    always_steals = rules.steals and not rules.takes_directly
    number = say("choice.steal_number" if always_steals else "choice.excess")
    *exceptions, (_, usual) = lines
    questions = [
        question(when_words(when, say, number=number), say(f"choice.{action}"), say)
        for when, action in exceptions
    ]
    last = "habits.otherwise" if questions else "choice.always"
    return [*questions, say(last, action=say(f"choice.{usual}"))]


def _victims(rules: TricetRules, lives: Ints) -> list[Choice]:
    return [choice for choice in rules.choices(lives.shape[1]) if choice.action == "steal"]


def _opponents_alive(lives: Ints) -> Ints:
    """Their lives, with more than anyone's for those who are out, so that none is the weakest."""
    others = lives[:, 1:]
    return np.where(others > 0, others, others.max() + 1)


def _actions(rules: TricetRules, outcomes: Outcomes, lives: Ints) -> dict[str, Ints]:
    """For each action that the rules allow, its choice by state and total."""

    def always(choice: Choice) -> Ints:
        return np.tile(outcomes.places_of(choice), (len(lives), 1))

    actions: dict[str, Ints] = {rules.victim: always(rules.choices(2)[0])}
    victims = _victims(rules, lives)
    if len(victims) > 1:
        hitting = np.zeros((lives.shape[1], len(rules.totals)), np.int64)  # by player
        for choice in victims:
            hitting[choice.player] = outcomes.places_of(choice)
        actions["strongest"] = hitting[1 + lives[:, 1:].argmax(axis=1)]
        actions["weakest"] = hitting[1 + _opponents_alive(lives).argmin(axis=1)]
        actions["previous"] = hitting[(lives > 0).sum(axis=1) - 1]
    if rules.may_heal:
        actions["heal"] = always(HEAL)
    return actions


def _figures(rules: TricetRules, lives: Ints) -> Figures:
    """What a line may ask about, by state and total."""
    effects = map(rules.effect, rules.totals)  # no line is asked about one that leaves no choice
    excess = np.array([effect.steal_number or max(effect.swing(), 1) for effect in effects])
    players = (lives > 0).sum(axis=1, keepdims=True)
    figures = {"own": lives[:, :1], "players": players, "excess": excess}
    if len(_victims(rules, lives)) > 1:
        victim = "weakest"
        figures["weakest"] = _opponents_alive(lives).min(axis=1, keepdims=True)
        figures["strongest"] = lives[:, 1:].max(axis=1, keepdims=True)
    else:
        victim = rules.victim
        place = _victims(rules, lives)[0].player % players
        figures[victim] = np.take_along_axis(lives, place, axis=1)
    hits_to_put_out = np.ceil(figures[victim] / excess).astype(np.int64)
    figures[f"{victim}_steals"] = np.minimum(hits_to_put_out, _MOST_STEALS + 1)
    shape = (len(lives), len(excess))
    return {name: np.broadcast_to(figure, shape) for name, figure in figures.items()}
