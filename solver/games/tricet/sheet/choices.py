"""A sheet's lines on whom to hit and when to heal, such as "Two players left? Heal."

A line names an *action*: "next", "previous", "strongest", "weakest", "random" or "heal". Which of
the rules' choices that is depends on the lives, so this file works it out, for many states at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver.games.tricet.rules import HEAL, TricetRules
from solver.output.language import Language
from solver.rules.base import Choice
from solver.sheet.choice_search import find_choices
from solver.sheet.habit_words import question, when_words
from solver.sheet.pricing import SheetGames
from solver.sheet.when import ALWAYS, Figures, When, fits
from solver.whole_game.arrays import Ints
from solver.whole_game.ways import Way, victim_weights

ChoiceLines = Sequence[tuple[When, str]]  # each with its action; the last always applies

_HABITS = {"strongest": "leader", "weakest": "weakest", "previous": "previous"}  # by action
_MOST_STEALS = 6  # beyond so many times the steal number, lives count only as many
# With one victim left, they are the weakest and the strongest too.
_WITH_ONE_VICTIM = {"weakest": "next", "strongest": "next", "weakest_steals": "next_steals"}


@dataclass(frozen=True)
class LineReader:
    """A `Chooser` that follows these lines."""

    rules: TricetRules
    lines: ChoiceLines

    def __call__(self, lives: Ints) -> Ints:
        return chosen(self.rules, self.lines, lives)


def following(way: Way, rules: TricetRules, lines: ChoiceLines) -> Way:
    """Lines that hit at random name no other victim, so a habit can make the draw."""
    habit = "random" if any(action == "random" for _, action in lines) else None
    return replace(
        way, chooser=LineReader(rules, lines), habit=habit, evaluate=lambda: way.distribution
    )


def with_one_habit(rules: TricetRules, lines: ChoiceLines, players: int) -> list[ChoiceLines]:
    """For each way of picking a victim: lines that heal when these do, and else hit in that way."""
    if len([choice for choice in rules.choices(players) if choice != HEAL]) < 2:
        return []
    found: list[ChoiceLines] = []
    for habit in ("next", *_HABITS, "random"):
        changed = [(when, action if action == "heal" else habit) for when, action in lines]
        while len(changed) > 1 and changed[-2][1] == changed[-1][1]:
            del changed[-2]
        found.append(changed)
    return found


def usual_lines(rules: TricetRules) -> ChoiceLines:
    """Of a player who gives the choice no thought."""
    return [(ALWAYS, rules.victim)]


def find_lines(rules: TricetRules, games: SheetGames, most_lines: int) -> ChoiceLines:
    """The few lines that would have gained most in these games."""
    sample = games.sample()
    lives = games.guide.views(sample.states)
    actions = _actions(rules, lives)
    places = np.stack(list(actions.values()), axis=2)  # (turns, totals, actions)
    worths = np.take_along_axis(games.worths(sample), places, axis=2) * sample.totals[..., None]

    # The search takes a row for each turn and each total that leaves a choice.
    passing = list(map(rules.offers_a_choice, rules.totals))
    figures = {name: one[:, passing].ravel() for name, one in _figures(rules, lives).items()}
    lines = find_choices(figures, worths[:, passing].reshape(-1, len(actions)), most_lines)
    return [(when, list(actions)[action]) for when, action in lines]


def chosen(rules: TricetRules, lines: ChoiceLines, lives: Ints) -> Ints:
    """(games, totals): the choice that the lines make, as a place among the rules' choices.

    `lives` are from the mover. A line may have been found for a fuller table than this.
    """
    figures = _figures(rules, lives)
    actions = _actions(rules, lives)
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


def _actions(rules: TricetRules, lives: Ints) -> dict[str, Ints]:
    """For each action that the rules allow, its choice by game and total."""
    choices = rules.choices(lives.shape[1])
    by_game: dict[str, Ints] = {rules.victim: np.zeros(len(lives), np.int64)}
    if len(_victims(rules, lives)) > 1:
        for action, habit in _HABITS.items():
            by_game[action] = victim_weights(habit, lives).argmax(axis=1)
    if rules.may_heal:
        by_game["heal"] = np.full(len(lives), choices.index(HEAL))
    offered = np.array(list(map(rules.offers_a_choice, rules.totals)))
    return {action: np.outer(places, offered) for action, places in by_game.items()}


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
