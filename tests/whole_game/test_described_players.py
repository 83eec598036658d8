"""Tables of described players, and the best reply to them."""

import random
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from brute_force import PIPS, legal_keeps
from plain_games import best_value, tricet_options
from random_rules import each_change, named, random_rules

from solver import (
    InputError,
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    estimate_game,
    evaluate,
    simulate,
    solve_game,
    solve_game_exactly,
    solve_turn,
    text_advice,
)
from solver.games.tricet.whole_game import grid
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.turn.policies import at_random
from solver.whole_game import play_outs
from solver.whole_game.floating import error_bounds, policy_iteration, replies, stages
from solver.whole_game.floating.batch import Batch

SPITE = Tricet(dice=2, variants="spite")


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(play_outs, "_CHEAP", 1e-9)


@pytest.mark.parametrize(
    ("line", "win"),
    [
        ("tricet --seats obvious", [0.515078145, 0.484921855]),
        ("tricet --players 3 --against obvious", [0.465638004, 0.203394787, 0.330967209]),
        (
            "tricet --variant spite --lives 9,12,5 --seats reply,obvious:leader,obvious:weakest",
            [0.379631317, 0.368718628, 0.251650055],
        ),
        ("threes --seats reply,obvious,obvious", [0.452403244, 0.273798378, 0.273798378]),
    ],
)
def test_values_from_independent_programs(solve, line, win):
    report = solve.json(line)
    assert [chance["approx"] for chance in report["win"]] == pytest.approx(win, abs=1e-9)
    assert report["error"] < 1e-10 and len(report["seats"]) == len(win) and "gap" not in report


def victims(habit, lives):
    """How often each is hit, with the mover as player 1."""
    others = range(2, len(lives) + 1)
    if habit == "mixed":
        parts = [victims(one, lives) for one in ("leader", "weakest", "random")]
        return {victim: sum(part.get(victim, 0) for part in parts) / 3 for victim in others}
    if habit == "random":
        return dict.fromkeys(others, 1 / len(others))
    rank = {
        "next": lambda victim: victim,
        "previous": lambda victim: -victim,
        "leader": lambda victim: -lives[victim - 1],
        "weakest": lambda victim: lives[victim - 1],
    }[habit]
    return {min(others, key=rank): 1}


def one_turn_by_a_plain_program(game, seats, lives):
    """Everyone's chance, or only the replier's, from the solved chances after the turn."""
    rules, (way, _, habit) = game.rules, seats[0].partition(":")

    def after(total):
        return tricet_options(rules, lives, total, win, players=seats)

    def win(lives, players):
        return game.at(TricetPosition(lives), players).win

    if way == "reply":
        best = {total: max(own for own, *_ in after(total).values()) for total in rules.totals}
        return [best_value(best, rules.dice)]
    policy = text_advice(rules) if way == "obvious" else solve_turn(rules, way).keep
    chances = [0] * len(lives)
    for total, chance in evaluate(rules, policy).distribution.items():
        options = after(total)
        made = {next(iter(options)): 1}
        if habit and None not in options:
            made = {("steal", victim): p for victim, p in victims(habit, lives).items()}
        for choice, share in made.items():
            chances = [
                c + chance * share * w for c, w in zip(chances, options[choice], strict=True)
            ]
    return chances


def some_seats(rules, dice, players):
    habits = [""]
    if "spite" in getattr(rules, "variants", ()):
        habits = [":next", ":previous", ":leader", ":weakest", ":random", ":mixed"]
    ways = ["obvious", *rules.goals()]
    seats = [dice.choice(ways) + dice.choice(habits) for _ in range(players)]
    if dice.random() < 0.8:
        seats[dice.randrange(players)] = "reply"
    return seats


def assert_each_position_follows_from_the_next(rules, seats, dice):
    game = solve_game(rules, TricetPosition([3] * len(seats)), seats=seats)
    for alive in range(2, len(seats) + 1):
        for left in combinations(seats, alive):
            mover = dice.randrange(alive)
            players, lives = [*left[mover:], *left[:mover]], dice.choices([1, 2, 3], k=alive)
            here = game.at(TricetPosition(lives), players)
            assert here.values.values is game.values.values  # and so it was not solved anew
            due = one_turn_by_a_plain_program(game, players, lives)
            assert here.win[: len(due)] == pytest.approx(due, abs=1e-10)
            assert sum(here.win) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize("seed", range(16))
def test_each_position_follows_from_the_next_under_random_rules(seed):
    dice = random.Random(seed)
    rules = random_rules(Tricet, dice, most_dice=2)
    while rules.keep != "any" or (seed % 2 and "spite" not in rules.variants):
        rules = random_rules(Tricet, dice, most_dice=2)
    seats = some_seats(rules, dice, 3 if rules.lives_can_rise else 4)
    assert_each_position_follows_from_the_next(rules, seats, dice)


SMALL = [
    *each_change(Tricet(dice=2)),
    *each_change(Threes(dice=1)),
    Tricet(dice=2, variants=["spite", "healing"], heal_cap=3),
]
SMALL.append(Tricet(dice=2, variants="spite", spill=True, target=6, on="5:others:-1"))


@pytest.mark.parametrize("rules", SMALL, ids=named)
def test_an_estimate_with_every_level_is_the_solved_game(rules):
    """With one die, Threes Away leaves nothing to decide, and so its race is the game."""
    dice = random.Random(named(rules))
    seats = some_seats(rules, dice, 3)
    (start,) = rules.position.read([3, 2, 3], {"rounds": "2"})
    solved = solve_game(rules, start, seats=seats)
    estimate = estimate_game(rules, start, seats=seats)
    for turned in (seats, [*seats[1:], seats[0]]):
        ours, truth = estimate.at(start, turned), solved.at(start, turned)
        if getattr(rules, "moon", None) == "win":  # which a race ignores, and play-outs do not
            assert ours.win == pytest.approx(truth.win, abs=1.5 * ours.within)
        else:
            assert ours.values.guess(start) == pytest.approx(truth.win, abs=2e-3)


def test_on_a_coarse_grid_the_interval_of_fixed_seats_is_the_whole_error(monkeypatch):
    for alive in grid.LEVELS:
        monkeypatch.setitem(grid.LEVELS_AMONG_HABITS, alive, 2)
    start, seats = TricetPosition([7, 4, 6]), ["obvious:leader", "random:mixed", "sum:previous"]
    game, truth = (
        estimate_game(SPITE, start, seats=seats),
        solve_game(SPITE, start, seats=seats).win,
    )
    assert game.accuracy.from_solved == 0
    assert game.win == pytest.approx(truth, abs=1.5 * game.within)
    assert game.values.guess(start) != pytest.approx(truth, abs=3 * game.within)


def test_an_estimated_reply_calls_victims_equal_only_within_its_own_error(solve, monkeypatch):
    """Among those who play to win, 2 points would be in doubt."""
    line = "advise tricet --dice 2 --variant spite --lives 5,7,6,6 --total 11 --estimate"
    line += " --against obvious:leader"
    _, second, _ = solve.json(line)["choices"]
    assert 0 < second["loss"]["approx"] < 0.02 and "bout equal" not in solve(line).words

    def in_doubt():
        seats = ["reply", *["obvious:leader"] * 3]
        game = estimate_game(SPITE, TricetPosition([7] * 4), seats=seats, cache=False)
        return game.values.close_choices(game.position)

    assert in_doubt() < 1e-4
    monkeypatch.setitem(grid.LEVELS_AMONG_HABITS, 4, 2)
    assert in_doubt() > 0.002


@pytest.mark.parametrize("starter", ["fixed", "rotates"])
def test_threes_away_among_fixed_seats_is_a_race_of_independent_scores(starter):
    rules, seats = Threes(dice=2, starter=starter), ["obvious", "random", "score"]
    turns = [evaluate(rules, text_advice(rules)).distribution, at_random(rules).distribution]
    turns.append(solve_turn(rules).distribution)
    finals = [{0: 1}, {3: 1}, {1: 1}]
    for seat in (1, 2, 0, 1, 2):
        following = {}
        for (score, p), (gain, q) in product(finals[seat].items(), turns[seat].items()):
            following[score + gain] = following.get(score + gain, 0) + p * q
        finals[seat] = following
    shares = [0] * 3
    for ends in product(*(final.items() for final in finals)):
        scores, chance = [score for score, _ in ends], float(ends[0][1] * ends[1][1] * ends[2][1])
        for seat in range(3):
            shares[seat] += chance * (scores[seat] == min(scores)) / scores.count(min(scores))
    start = ThreesPosition([0, 3, 1], seat=2, rounds=2)
    assert solve_game(rules, start, seats=seats).win == pytest.approx(shares, abs=1e-12)
    assert estimate_game(rules, start, seats=seats).win == pytest.approx(shares, abs=1e-12)


def test_keeping_at_random():
    chances = dict.fromkeys(range(2, 13), Fraction(0))
    for roll in product(PIPS, repeat=2):
        keeps = set(legal_keeps(tuple(sorted(roll))))
        for keep, last in product(keeps, PIPS):
            chances[sum(keep) + (last if len(keep) == 1 else 0)] += Fraction(1, 216 * len(keeps))
    assert at_random(Tricet(dice=2)).distribution == chances


@pytest.mark.parametrize(
    ("rules", "start", "seats"),
    [
        (Tricet(dice=3), TricetPosition([9, 7]), ["obvious", "reply"]),
        (Tricet(dice=3), TricetPosition([5, 5]), ["obvious", "margin"]),
        (Threes(dice=3), ThreesPosition([0] * 3), ["obvious", "reply", "score"]),
    ],
)
def test_fractions_agree_within_the_error(rules, start, seats):
    game, exact = (
        solve_game(rules, start, seats=seats),
        solve_game_exactly(rules, start, seats=seats),
    )
    assert max(abs(Fraction(a) - b) for a, b in zip(game.win, exact.win, strict=True)) <= game.error


@pytest.mark.parametrize("dragged_out", [0, 1e9], ids=["confirmed", "by the longest game"])
def test_the_error_covers_a_reply_that_is_spoilt_on_purpose(monkeypatch, dragged_out):
    start, seats = TricetPosition([6, 6, 6]), ["reply", "obvious", "sum"]
    truth = solve_game(Tricet(dice=3), start, seats=seats).value
    monkeypatch.setattr(stages, "_DRAGGED_OUT", dragged_out)
    assert solve_game(Tricet(dice=3), start, seats=seats, cache=False).error < 1e-10
    monkeypatch.setattr(replies, "_ROUNDS", 1)
    monkeypatch.setattr(error_bounds, "WORST_ERROR", 9)
    spoilt = solve_game(Tricet(dice=3), start, seats=seats, cache=False)
    assert 1e-8 < truth - spoilt.value <= spoilt.error


def test_a_bound_that_allows_too_little_is_raised_until_it_holds(monkeypatch):
    """The solve stops early and hides its gap, so only the sweeps can find the better reply."""
    rules = Tricet(dice=3, variants="healing", heal_cap=5)
    start, seats = TricetPosition([3, 5, 4]), ["reply", "obvious", "sum"]
    truth = solve_game(rules, start, seats=seats).value
    solve = policy_iteration.PolicyIteration.solve
    monkeypatch.setattr(policy_iteration, "_ROUNDS", 2)
    monkeypatch.setattr(policy_iteration, "WORST_ERROR", 9)
    monkeypatch.setattr(error_bounds, "WORST_ERROR", 9)
    monkeypatch.setattr(
        policy_iteration.PolicyIteration, "solve", lambda *given: solve(*given)._replace(gap=1e-7)
    )
    spoilt = solve_game(rules, start, seats=seats, cache=False)
    assert 3e-6 < truth - spoilt.value <= spoilt.error


@pytest.mark.parametrize(
    ("rules", "start", "seats"),
    [
        (SPITE, TricetPosition([4, 5, 3, 4]), ["obvious:mixed", "reply", "random:weakest", "sum"]),
        (
            Threes(dice=2, starter="rotates", ties="replay"),
            ThreesPosition([0, 1, 0], rounds=2),
            ["random", "obvious", "reply"],
        ),
    ],
    ids=["tricet", "threes"],
)
def test_real_dice_before_the_referee_agree(rules, start, seats):
    played = simulate(rules, seats, start, games=3000, seed=1)
    for share, chance in zip(played.shares, solve_game(rules, start, seats=seats).win, strict=True):
        assert abs(share.share - chance) < share.high - share.low  # about four standard errors


def test_a_policy_and_a_keep_table_are_seats(solve):
    rules, start = Tricet(dice=2), TricetPosition([4, 4])
    solve("table tricet --dice 2 -o keeps.csv")
    same = ["margin", solve_turn(rules).keep, "keeps.csv", Path("keeps.csv")]
    games = [solve_game(rules, start, seats=["reply", seat]) for seat in same]
    assert len({game.win for game in games}) == 1
    assert [game.seats[1] for game in games] == ["margin", "keep", "keeps.csv", "keeps.csv"]
    assert solve_game(rules, start).seats is None
    assert solve_game(rules, seats=["sum"] * 3).position == TricetPosition([30] * 3)


def test_the_cache_tells_tables_apart_by_how_they_play(solve):
    line = "tricet --dice 2 --lives 4,4 --against keeps.csv"
    values = set()
    for objective in ("margin", "exceed"):
        solve(f"table tricet --dice 2 --objective {objective} -o keeps.csv")
        values.add(solve.json(line)["value"]["approx"])
    assert len(values) == 2


def test_a_described_mover_plays_as_described_and_takes_no_advice():
    seats = ["obvious:weakest", "reply", "sum"]
    game = solve_game(SPITE, TricetPosition([4, 5, 2]), seats=seats)
    assert game.turn.distribution == pytest.approx(evaluate(SPITE, text_advice(SPITE)).distribution)
    assert game.turn.value == pytest.approx(game.value, abs=1e-12)
    assert [(one.victim, one.weight) for one in game.choices(12)] == [(3, 1), (2, 0)]
    with pytest.raises(InputError, match="is for the player who replies"):
        game.turn.advise("66")


def test_a_policy_that_varies_is_refused():
    dice = random.Random(0)
    with pytest.raises(InputError, match="varies"):
        solve_game(Tricet(dice=2), seats=[lambda roll, banked: [dice.choice(roll)], "reply"])


def test_an_estimated_reply_states_the_chance_of_its_own_advice(solve, monkeypatch):
    """Guesses that are turned upside down give poor advice, and real dice show what it is worth."""

    def upside_down(guide, states, after=TricetGuide.after):
        guesses = after(guide, states)
        going_on = guesses.max(axis=2, keepdims=True) < 1
        return np.where(going_on, (1 - guesses) / 2, guesses)

    monkeypatch.setattr(TricetGuide, "after", upside_down)
    monkeypatch.setattr(play_outs, "AIM", 0.01)
    line = "tricet --dice 2 --variant spite --lives 7,6,7 --against obvious:weakest"
    best, report = solve.json(line)["value"]["approx"], solve.json(f"{line} --estimate")
    stated, within = report["value"]["approx"], report["estimate"]["within"]
    assert stated + 0.05 < best and report["estimate"]["from_solved"] is None
    played = solve.json(f"simulate {line} --estimate --games 600 --seed 1")["shares"][0]
    assert played["low"] - within < stated < played["high"] + within
    words = solve(f"{line} --estimate").words
    assert "with 95% confidence" in words and "the very best one may do" in words


def bounds_for(spoil, residual):
    """Both kinds of bound, for a solved game whose values are then spoilt."""
    game = solve_game(Tricet(dice=2), TricetPosition([4, 4]), seats=["reply", "sum"], cache=False)
    graph, values = game.values.graph, game.values.values.copy()
    positions = np.array(graph.alike(graph.size - 1))
    batches = [Batch(graph, positions[rows]) for rows in graph.by_way(positions)]
    values[:, :-1] += spoil * values[:, -1:]
    confirmed = error_bounds.confirmed_bound_of_a_reply(batches, values, map, residual)
    return error_bounds.error_bound(graph, values, residual), confirmed, values[:, -1].max()


def test_a_bound_allows_for_rounding_where_no_residual_shows():
    by_the_longest_game, confirmed, turns = bounds_for(0, residual=0)
    assert by_the_longest_game > 2.0**-53 * turns and confirmed > 2.0**-47 * turns


def test_a_bound_covers_chances_that_are_too_high_in_every_turn():
    """No sweep can see those, as they are upper bounds already."""
    _, confirmed, turns = bounds_for(2e-9, residual=1e-9)
    assert confirmed >= 2e-9 * turns


def test_seats_must_have_an_order():
    with pytest.raises(InputError, match="not a set"):
        solve_game(Tricet(dice=2), seats={"reply", "sum"})
