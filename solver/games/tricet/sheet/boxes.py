"""What a sheet of Třicet adds for a whole game: whom to hit or when to heal, and the endgame."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.output.language import Language
from solver.sheet.content import Box
from solver.sheet.habit_words import question, tip_sentences, when_words
from solver.sheet.habits import ShortRules
from solver.sheet.pricing import SheetGames, SheetPlay
from solver.sheet.tips import Figures, SheetReader, Tip, Turns, When, find_choices, fits
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.progress import Progress

Choices = Sequence[tuple[When, str]]

_NEXT: Choices = [((), "next")]
_ENDGAME_SECONDS, _CHOICE_SECONDS = 0.5, 1.0
_MOST_STEALS = 6  # beyond so many times the steal number, lives count only as many


def boxes(
    rules: TricetRules, habits: ShortRules, table: TricetPosition, cached: bool, progress: Progress
) -> list[Box]:
    player, found = SheetReader(rules.turn, habits), []

    def following(tips: list[Tip], choices: Choices) -> SheetPlay:
        return lambda states: _play(rules, player, tips, choices, states)

    choices = _NEXT
    if rules.choices(table.players)[1:] and any(_passing(rules)):
        trial = SheetGames(TricetGuide(rules, table, cached, progress), table, _CHOICE_SECONDS)
        choices = _find_choices(rules, trial)
        price = trial.price(following([], _NEXT), following([], choices))
        choices = choices if price.gain > 0 else _NEXT
        name = "_".join(dict.fromkeys(one.action for one in rules.choices(table.players)[1:]))
        found.append(Box(name, partial(_choice_sentences, rules, choices), price, "choice_price"))

    two = TricetPosition(table.lives[:2])
    duel = SheetGames(TricetGuide(rules, two, cached, progress), two, _ENDGAME_SECONDS)
    sample = duel.sample()
    chosen = _chosen(rules, choices, sample.states) * _passing(rules)
    worths = np.take_along_axis(duel.worths(sample), chosen[..., None], axis=2)[..., 0]
    tips = player.find_tips(_turns(sample.states), worths)
    price = duel.price(following([], choices), following(tips, choices))
    endgame = Box("endgame", partial(tip_sentences, tips, rules.turn), price, "endgame_price")
    return [endgame, *found]


def _play(
    rules: TricetRules, player: SheetReader, tips: list[Tip], choices: Choices, states: Ints
) -> tuple[Floats, Ints]:
    return player.totals(tips, _turns(states)), _chosen(rules, choices, states) * _passing(rules)


def _passing(rules: TricetRules) -> list[bool]:
    """By total, whether it leaves a choice."""
    return [rules.excess(total) > 0 for total in rules.totals]


def _in_order(states: Ints) -> Ints:
    """Everyone's lives from the mover on, with those who are out at the end."""
    players = states.shape[1] - 1
    lives = np.take_along_axis(states[:, 1:], (states[:, :1] + np.arange(players)) % players, 1)
    return np.take_along_axis(lives, np.argsort(lives == 0, axis=1, kind="stable"), 1)


def _turns(states: Ints) -> Turns:
    lives = _in_order(states)
    return Turns({"own": lives[:, 0], "other": lives[:, 1]}, (lives > 0).sum(axis=1) == 2)


def _options(rules: TricetRules, states: Ints) -> tuple[Figures, dict[str, Ints]]:
    """Figures by state and total, and by state each action's place among the rules' choices."""
    lives = _in_order(states)
    own, others = lives[:, :1], lives[:, 1:]
    rivals, living = (others > 0).sum(axis=1), np.where(others > 0, others, others.max() + 1)
    excess = np.array([max(rules.excess(total), 1) for total in rules.totals])
    figures = {"own": own, "players": rivals[:, None] + 1, "excess": excess}
    actions = {"next": 0 * rivals}
    if "spite" in rules.variants and others.shape[1] > 1:
        actions |= {"strongest": others.argmax(axis=1), "weakest": living.argmin(axis=1)}
        actions["previous"] = rivals - 1
        victim, most = "weakest", others.max(axis=1, keepdims=True)
        figures |= {victim: living.min(axis=1, keepdims=True), "strongest": most}
    else:
        victim = "next"
        figures[victim] = others[:, :1]
    figures[f"{victim}_steals"] = np.minimum(-(-figures[victim] // excess), _MOST_STEALS + 1)
    if rules.heal_cap:
        actions["heal"] = np.full(len(lives), len(rules.choices(lives.shape[1])) - 1)
    shape = (len(lives), len(excess))
    return {name: np.broadcast_to(figure, shape) for name, figure in figures.items()}, actions


def _chosen(rules: TricetRules, choices: Choices, states: Ints) -> Ints:
    """(states, totals). A line may have been found for a fuller table than this."""
    figures, actions = _options(rules, states)
    if "next" in figures:  # with one victim, they are the weakest and the strongest too
        same = {"weakest": "next", "strongest": "next", "weakest_steals": "next_steals"}
        figures = {**figures, **{name: figures[other] for name, other in same.items()}}
    chosen = np.zeros(figures["own"].shape, np.int64)
    for when, action in reversed(choices):
        chosen = np.where(
            fits(when, figures), actions.get(action, actions["next"])[:, None], chosen
        )
    return chosen


def _find_choices(rules: TricetRules, trial: SheetGames) -> Choices:
    sample = trial.sample()
    figures, actions = _options(rules, sample.states)
    places = np.stack(list(actions.values()), axis=1)[:, None]
    worths = np.take_along_axis(trial.worths(sample), places, axis=2) * sample.totals[..., None]
    passing = _passing(rules)
    flat = {name: figure[:, passing].ravel() for name, figure in figures.items()}
    lines = find_choices(flat, worths[:, passing].reshape(-1, len(actions)))
    return [(when, list(actions)[action]) for when, action in lines]


def _choice_sentences(rules: TricetRules, choices: Choices, say: Language) -> list[str]:
    number = "steal_number" if rules.steals and not rules.reaches_past_six else "excess"
    *exceptions, (_, usual) = choices
    lines = [
        question(
            when_words(when, say, number=say(f"choice.{number}")), say(f"choice.{action}"), say
        )
        for when, action in exceptions
    ]
    last = "habits.otherwise" if lines else "choice.always"
    return [*lines, say(last, action=say(f"choice.{usual}"))]
