"""The page agrees with Python under every option that a game declares, so none can be missed."""

import random
from dataclasses import asdict

import pytest
from page_script import ask, form, needs_node
from random_rules import each_change, named, random_rules

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game, solve_turn
from solver.rules.dice import FACES, rolls
from solver.sheet.friends import picks_victims

pytestmark = needs_node

# Options that meet only by rare chance among the drawn ones.
TOGETHER = [
    Tricet(victim="previous", spill=True, on=["28-29:previous:-2", "30:next:-3", "33:others:-2"]),
    Tricet(variants=["spite", "healing"], heal_cap=3, on=["30:others:-2", "31:me:+2"]),
    Threes(starter="rotates", ties="replay"),
]


def all_rules(game, drawn):
    """The usual rules, each change and some mixtures, but no other dice, which the page lacks."""
    usual, dice = game(), random.Random(27)
    mixed = [random_rules(game, dice, usual.dice) for _ in range(drawn * usual.dice)]
    found = [usual, *each_change(usual), *mixed, *(one for one in TOGETHER if type(one) is game)]
    return [rules for rules in dict.fromkeys(found) if rules.dice == usual.dice]


def fields_of(rules, start):
    return form(rules.game, asdict(rules), **asdict(start))


STARTS = {
    Tricet: [TricetPosition([3, 2]), TricetPosition([2, 1, 3]), TricetPosition([3, 1, 2, 3, 2])],
    Threes: [ThreesPosition([0, 0], rounds=3), ThreesPosition([0, 0, 0], rounds=2)],
}


def play_turn(referee, roll, dice):
    """Ends a turn on these dice, with any choice and any steal. Returns the page's moves for it."""
    moves = [f"t{referee.score(roll)}"]
    referee.record(roll, roll)
    if referee.phase == "choice":
        choice = dice.choice(referee.choices)
        moves += [f"c{referee.alive[choice.player]}"] * (len(referee.choices) > 1)
        referee.choose(choice)
    while referee.phase == "steal":
        faces = [*FACES, *[referee.steal.number] * dice.choice([0, 0, 20])]
        thrown = tuple(sorted(dice.choices(faces, k=referee.hand)))
        moves.append("r" + "".join(map(str, thrown)))
        referee.play(thrown, referee.steal.keep_from(thrown))
    return moves


def games_with_every_total(rules, start, dice):
    """Each as its turns' moves, and how it stood after each. Totals come in runs, to make ties."""
    making = list({rules.turn.score(roll): roll for roll in rolls(rules.dice)}.values())
    waiting = [roll for roll in dice.sample(making, len(making)) for _ in range(dice.randint(1, 4))]
    while waiting:
        referee, turns, after = rules.referee(start), [], []
        while waiting and referee.phase != "over":
            turns.append(play_turn(referee, waiting.pop(), dice))
            after.append((list(referee.standing), referee.winners or referee.mover))
        yield turns, after


@pytest.mark.parametrize("game", STARTS)
def test_the_score_is_kept_as_the_referee_keeps_it(game):
    dice = random.Random(1)
    played = [
        (rules, {"fields": fields_of(rules, start), "turns": turns}, after)
        for rules in all_rules(game, drawn=10)
        for start in STARTS[game]
        for turns, after in games_with_every_total(rules, start, dice)
    ]
    answers = ask("turns", [question for _, question, _ in played])
    for (rules, question, after), positions in zip(played, answers, strict=True):
        kept = [one and (one["standing"], one["winners"] or one["mover"]) for one in positions]
        assert kept == after, (named(rules), question["turns"])


@pytest.mark.parametrize("game", STARTS)
def test_the_worths_and_the_command_line_are_those_of_the_rules(game):
    every = all_rules(game, drawn=4)
    answers = ask("forms", [fields_of(rules, STARTS[game][0]) for rules in every])
    for rules, answer in zip(every, answers, strict=True):
        turn = solve_turn(rules)
        assert answer["means"] == pytest.approx(list(turn.worths.values())), named(rules)
        assert answer["value"] == pytest.approx(turn.value), named(rules)
        assert all(f"{flag} " in answer["options"] for flag in rules.spelt()), named(rules)


def is_played_out(rules, start):
    """Against ordinary opponents. test_page_victims.py holds those chances to Python's."""
    hits_all = ":others:" in named(rules) and rules.lives_can_rise
    return start.players > 2 and (hits_all or picks_victims(rules))


@pytest.mark.parametrize(
    ("game", "start", "estimates_within"),
    [
        (Threes, ThreesPosition([4, 0], rounds=2), 0),
        pytest.param(Tricet, TricetPosition([3, 2]), 0, marks=pytest.mark.slow),
        pytest.param(Tricet, TricetPosition([2, 1, 3]), 0.01, marks=pytest.mark.slow),
        pytest.param(Threes, ThreesPosition([4, 0, 7], rounds=2), 0.04, marks=pytest.mark.slow),
    ],
)
def test_any_win_chance_is_that_of_the_rules(game, start, estimates_within):
    every = [one for one in all_rules(game, 4) if not is_played_out(one, start)]
    answers = ask("chances", [fields_of(rules, start) for rules in every])
    for rules, answer in zip(every, answers, strict=True):
        within = 1e-9 if answer["basis"] == "solved" else estimates_within
        solved = solve_game(rules, start).turn.value
        assert answer["value"] == pytest.approx(solved, abs=within), named(rules)
