"""The lines for winning, read from their words and priced again without sampling."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np
import pytest
from sheet_reader import Reader

from solver import (
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    evaluate,
    simulate,
    solve_game,
)
from solver.games.tricet.flow import Flow
from solver.games.tricet.sheet.choices import chosen, sentences
from solver.games.tricet.steal import swings
from solver.sheet.choice_search import find_choices
from solver.sheet.habits import Span
from solver.sheet.language import sheet_language
from solver.turn.policies import evaluate_steady, text_advice
from solver.whole_game.graph import Outcomes
from solver.whole_game.progress import no_progress
from solver.whole_game.ways import HABITS, Way


def assert_priced(box, gain):
    within = box["estimate"]["within"]
    assert box["gain"]["approx"] == pytest.approx(gain, abs=1.5 * within) and gain > 2 * within


def totals_of(rules, sheet, first=()):
    """By both players' lives, for a reader who asks the lines in `first` before the sheet's."""
    reader = Reader([*first, *sheet["lines"]], rules.dice)

    @cache
    def totals(own, other):
        alive = {total for total in rules.totals if rules.target - total < own}
        careful = reader.safeguarded(sheet["safeguard"], alive)
        return evaluate_steady(rules, partial(careful, own=own, other=other)).distribution

    # More lives than the target, or than any line names, make no difference.
    most = 1 + max(map(int, re.findall(r"(\d+) li", " ".join(["0 lives", *first]))))
    return lambda own, other: totals(min(own, max(most, rules.target)), min(other, most))


def heals_by(lines):
    def heals(own, other, excess):
        table = {"own": own, "other": other, "excess": excess}
        for line in lines:
            question, _, answer = line.lower().rpartition("? ")
            if Reader([], 3).yes(question, (), (), 0, table):
                return "heal" in answer
        raise AssertionError

    return heals


def duel(rules, top, totals, heals):
    """The mean over both seats of a player's chance against the solved game."""
    game, lives = solve_game(rules, TricetPosition([top] * 2)), range(1, top + 1)
    places = {at: n for n, at in enumerate(product((True, False), lives, lives))}
    steps, wins = np.eye(len(places)), np.zeros(len(places))
    amounts = {t: [(n, float(p)) for n, p in swings(rules, t, top).items()] for t in rules.totals}
    for (ours, own, other), row in places.items():
        here = game.at(TricetPosition([own, other]))
        for total, chance in (totals(own, other) if ours else here.turn.distribution).items():
            if (excess := total - rules.target) > 0:
                heal = (
                    heals(own, other, excess) if ours else here.choices(total)[0].choice == "heal"
                )
            for n, p in amounts[total]:
                after = (min(own + n, top), other) if excess <= 0 or heal else (own, other - n)
                if min(after) > 0:
                    steps[row, places[not ours, *after[::-1]]] -= float(chance) * p
                else:
                    wins[row] += float(chance) * p * ((after[0] > 0) == ours)
    chances = np.linalg.solve(steps, wins)
    return (chances[places[True, top, top]] + chances[places[False, top, top]]) / 2


@pytest.mark.slow
def test_the_endgame_and_healing_are_worth_what_they_say(solve, monkeypatch):
    for limit in ("_FEWEST", "_MOST"):  # the endgame's gain is small, and needs a narrow interval
        monkeypatch.setattr(f"solver.sheet.pricing.{limit}", 16384)
    rules = Tricet(dice=3, target=14, variants="healing", heal_cap=8)
    sheet = solve.json(f"sheet tricet --against win {' '.join(rules.spelt())}")
    endgame, healing = sheet["boxes"]

    heals = heals_by(healing["lines"])
    usual, tipped = totals_of(rules, sheet), totals_of(rules, sheet, endgame["lines"])
    with_healing = duel(rules, 8, usual, heals)
    assert_priced(healing, with_healing - duel(rules, 8, usual, lambda *_: False))
    assert_priced(endgame, duel(rules, 8, tipped, heals) - with_healing)


def test_the_endgame_takes_the_win_that_the_usual_rules_pass_up(solve):
    sheet = solve.json("sheet tricet")
    roll, lines = (4, 4, 6, 6, 6), sheet["boxes"][0]["lines"] + sheet["lines"]
    assert Reader(lines, 6)(roll, 5, own=1, other=1) == roll
    assert Reader(lines, 6)(roll, 5, own=30, other=30) == (6, 6, 6)


@pytest.mark.slow
def test_chasing_is_worth_what_it_says(solve):
    rules, sheet = Threes(dice=4), solve.json("sheet threes --dice 4")
    (box,) = sheet["boxes"]
    leader = evaluate(rules, text_advice(rules)).distribution

    def chance(lines):
        def chasing(score):
            reader = partial(Reader(lines, 4, threes=True), to_beat=score, to_come=0)
            totals = evaluate(rules, reader).distribution
            return sum(p * ((t < score) + (t <= score)) / 2 for t, p in totals.items())

        return sum(p * chasing(score) for score, p in leader.items())

    # Half the games are played from the first seat, where there is nothing to chase.
    assert_priced(box, (chance(box["lines"] + sheet["lines"]) - chance(sheet["lines"])) / 2)


@pytest.mark.slow
def test_spite_says_whom_to_hit_and_gives_each_seat(solve):
    line = "tricet --dice 2 --variant spite"
    sheet = solve.json(f"sheet {line}")
    box = sheet["boxes"][1]
    assert (box["name"], box["players"]) == ("steal", 3) and "hit" in box["lines"][-1]
    assert box["gain"]["approx"] > 3 * box["estimate"]["within"]
    assert sheet["seats"]["win"] == solve.json(f"{line} --players 3")["win"]


@pytest.mark.parametrize(
    ("action", "choice"),
    [
        ("next", ("steal", 1)),
        ("strongest", ("steal", 2)),
        ("weakest", ("steal", 3)),
        ("previous", ("steal", 4)),
        ("heal", ("heal", 0)),
    ],
)
def test_each_action_names_its_player_among_those_alive(action, choice):
    rules = Tricet(variants=["spite", "healing"])
    outcomes = Outcomes(Flow(rules, 6, 30).chances)
    (places,) = chosen(rules, [((), action)], np.array([[5, 7, 20, 2, 9, 0]]))
    assert set(outcomes.choices_at(places)) == {None, choice}


def test_the_search_finds_a_planted_rule():
    own, other = np.array(list(product(range(1, 21), repeat=2))).T
    worths = np.column_stack([0 * own, np.where((own <= 7) & (other >= 12), 1.0, -1.0)])
    lines = find_choices({"own": own, "other": other}, worths, most_lines=3)
    assert lines == [((("own", Span(most=7)), ("other", Span(12))), 1), ((), 0)]


def test_estimated_seats_are_marked(solve):
    line = "sheet threes --dice 2 --players 4"
    assert "≈" not in solve(line).words
    assert solve(f"{line} --estimate").words.count("≈") == 5


def test_a_card_says_when_to_heal_and_wins_as_often_as_it_says(solve):
    rules = Tricet(dice=3, target=14, variants="healing", heal_cap=8)
    line = f"sheet tricet --card --against win {' '.join(rules.spelt())}"
    card = solve.json(line)
    (healing,) = card["boxes"]
    assert len(healing["lines"]) <= 2 and all(one in solve(line).words for one in healing["lines"])
    share = duel(rules, 8, totals_of(rules, card), heals_by(healing["lines"]))
    within = card["wins"]["estimate"]["within"]
    assert card["wins"]["share"]["approx"] == pytest.approx(share, abs=1.5 * within)
    assert 0.5 - share > 1.5 * within  # so the figure is told apart from the solver's own


def over_the_seats(rules, way, friends, lives=30):
    """The exact chance of one player among two friends."""
    start = TricetPosition([lives] * 3)
    ours, theirs, _ = rules.seated([way, friends, friends], start, no_progress)
    # The cache would know a way with a lambda by its address, which the next one may get too.
    game = solve_game(rules, start, seats=[ours, theirs, theirs], cache=False)
    tables = ([ours if n == seat else theirs for n in range(3)] for seat in range(3))
    return sum(game.at(start, seats).win[seat] for seat, seats in enumerate(tables)) / 3


@pytest.mark.slow
def test_a_card_wins_what_it_says_among_its_friends_and_no_less_than_a_habit(solve):
    rules = Tricet(dice=2, variants="spite")
    card = solve.json("sheet tricet --card --dice 2 --variant spite")
    (box,), wins = card["boxes"], card["wins"]
    assert (card["against"], wins["players"]) == ("obvious:mixed", 3)
    seat, *_ = rules.seated(["card"], TricetPosition([30] * 3), no_progress)
    assert sentences(rules, seat.chooser.lines, sheet_language("en")) == box["lines"]

    share = over_the_seats(rules, seat, "obvious:mixed")
    assert wins["share"]["approx"] == pytest.approx(share, abs=1.5 * wins["estimate"]["within"])
    by_habit = {
        habit: over_the_seats(rules, replace(seat, habit=habit), "obvious:mixed")
        for habit in HABITS
    }
    assert share >= max(by_habit.values()) - 1e-9
    assert_priced(box, share - by_habit["next"])


@pytest.mark.slow
def test_the_endgame_is_priced_at_the_whole_table(solve):
    rules = Tricet(dice=3)
    sheet = solve.json("sheet tricet --dice 3 --players 3")
    (box,) = sheet["boxes"]
    usual, tipped = totals_of(rules, sheet), totals_of(rules, sheet, box["lines"])

    def wins(with_two_left):
        def chances(totals):
            return np.array([[[*totals(a, b).values()] for b in lives] for a in lives], float)

        lives = range(1, 31)
        tables = np.array([chances(with_two_left), chances(usual)])
        reader = Way("reader", tips=lambda at: tables[at.shape[1] - 2, at[:, 0] - 1, at[:, 1] - 1])
        return over_the_seats(rules, reader, "obvious")

    assert box["players"] == 3
    # The gain is too small for its interval to tell much, so this asks for more.
    assert box["gain"]["approx"] == pytest.approx(wins(tipped) - wins(usual), rel=0.2)


@pytest.mark.parametrize("game", ["tricet --dice 2", "threes --dice 2 --rounds 2"])
def test_a_card_is_priced_at_its_own_table(solve, monkeypatch, game):
    monkeypatch.setattr("solver.sheet.pricing._MOST", 600)
    wins = solve.json(f"sheet {game} --card --players 3 --against random")["wins"]
    rules, start = Tricet(dice=2), TricetPosition([30] * 3)
    if "threes" in game:
        rules, start = Threes(dice=2), ThreesPosition([0] * 3, rounds=2)
    tables = (["card" if n == seat else "random" for n in range(3)] for seat in range(3))
    played = [simulate(rules, seats, start, games=150, seed=1) for seats in tables]
    share = np.mean([match.shares[seat].share for seat, match in enumerate(played)])
    assert wins["players"] == 3 and wins["share"]["approx"] == pytest.approx(share, abs=0.06)
    turns = np.mean([match.turns.median for match in played])
    assert wins["turns"]["mean"]["approx"] == pytest.approx(turns, rel=0.04)


def test_the_sheet_prints_the_fair_start(solve):
    fair = solve.json("tricet --dice 2 --fair")["position"]
    assert solve.json("sheet tricet --dice 2")["fair"]["position"] == fair
    assert (
        "start with {} and {} lives".format(*fair["lives"]) in solve("sheet tricet --dice 2").words
    )


def test_a_die_may_set_the_rounds(solve):
    line = "threes --dice 2 --rounds die"
    seats, report = solve.json(f"sheet {line}")["seats"], solve.json(line)
    assert (seats["win"], seats["position"]) == (report["win"], report["position"])
    assert "a die sets the rounds" in solve(f"sheet {line}").words
    assert solve(f"sheet {line} --card").status == 0
    assert "no one turn" in solve.refuses(f"sheet {line} --objective win")
