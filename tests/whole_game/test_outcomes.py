"""How a game turns out, against independent programs, hand counts and the referee's real dice."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from random_rules import named, random_rules

from solver import (
    StandOffError,
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    estimate_game,
    simulate,
    solve_game,
    solve_game_exactly,
)
from solver.games.threes.whole_game.tally import ThreesTally
from solver.games.tricet.whole_game.tally import TricetTally
from solver.simulation.agreement import agreement
from solver.whole_game import find_outcomes


def cells(outcomes):
    return {
        (of, seat, n): float(p)
        for of, seat, chances in outcomes.figures()
        for n, p in chances.items()
    }


def distance(one, other):
    one, other = cells(one), cells(other)
    return max(abs(one.get(cell, 0) - other.get(cell, 0)) for cell in {*one, *other})


def test_the_length_of_a_duel_is_that_of_an_independent_program(solve):
    outcomes = solve.json("tricet --seats obvious")["outcomes"]
    *lengths, tail = outcomes["turns"]
    assert lengths == [str(n) for n in range(1, len(lengths) + 1)]
    assert tail == f"{len(lengths) + 1}+" and outcomes["turns"][tail]["approx"] < 1e-6
    chances = [chance["approx"] for chance in outcomes["turns"].values()]
    assert chances[0] == pytest.approx(0.002070013, abs=1e-9)
    assert sum(n * p for n, p in enumerate(chances, 1)) == pytest.approx(11.747171161, abs=2e-6)
    assert outcomes["within"] is None and abs(sum(chances) - 1) <= outcomes["error"] < 1e-9


def test_places_and_a_tie_are_those_of_independent_programs():
    game = solve_game(Tricet(), TricetPosition([9, 6, 8]), seats=["margin", "obvious", "obvious"])
    assert game.outcomes.places[0] == pytest.approx(
        [0.483911573, 0.34423782, 0.171850607], abs=1e-9
    )
    for solve in (solve_game, solve_game_exactly):
        tie = solve(Threes(), seats=["reply", "obvious", "obvious"]).outcomes.tie
        assert tie == pytest.approx(0.130842412, abs=1e-9)


def test_those_who_go_out_together_share_their_places():
    # Whatever the one die shows, the first player puts both the others out.
    rules = Tricet(dice=1, on=["1-6:others:-1"])
    for find in (solve_game, estimate_game):
        outcomes = find(rules, TricetPosition([1, 1, 1])).outcomes
        assert outcomes.places[1] == outcomes.places[2] == pytest.approx([0, 0.5, 0.5])
        assert outcomes.turns[1] == pytest.approx(1)


def test_the_moon_leaves_the_scores_as_they_stand_and_no_tie():
    # One die each. A first 6 wins at once, so the second seat keeps its 0; a second 6 ties nothing.
    outcomes = solve_game_exactly(Threes(dice=1, moon="win")).outcomes
    one_die = dict.fromkeys([0, 1, 2, 4, 5, 6], Fraction(1, 6))
    assert outcomes.scores[0] == one_die
    assert outcomes.scores[1] == dict.fromkeys(one_die, Fraction(5, 36)) | {0: Fraction(11, 36)}
    assert outcomes.tie == Fraction(5, 36)


@pytest.mark.parametrize("scores", [(0, 0), (4, 0), (2, 0, 1)])
def test_fractions_and_floats_settle_ties_between_keeps_alike(scores):
    rules, start = Threes(dice=3), ThreesPosition(scores)
    exact, floating = solve_game_exactly(rules, start).outcomes, solve_game(rules, start).outcomes
    assert exact.error is None and distance(exact, floating) <= floating.error < 1e-9


def test_mixed_play_is_followed_with_its_weights():
    game = solve_game(Tricet(variants=["spite"]), TricetPosition([7, 7, 7]))
    places = game.values.mixed["position"]
    mixed = [at for at in map(game.at, _lives_up_to(7)) if at.values.place(at.position) in places]
    assert mixed
    for at in mixed[:3]:
        # The solve's own mean does not come from following the chance forward.
        mean = sum(n * p for n, p in at.outcomes.turns.items())
        assert mean == pytest.approx(at.mean_turns, abs=3e-6)
        assert sum(row[2] for row in at.outcomes.places) == pytest.approx(1, abs=1e-9)


def _lives_up_to(most):
    lives = range(1, most + 1)
    return [TricetPosition([a, b, c]) for a in lives for b in lives for c in lives]


def random_game(seed):
    dice = Random(seed)
    players = dice.randint(2, 4)
    if seed % 2:
        rules = random_rules(Threes, dice, most_dice=2)
        scores = [dice.randint(0, 3) for _ in range(players)]
        start = ThreesPosition(scores, seat=dice.randint(1, players), rounds=dice.randint(1, 2))
    else:
        rules = random_rules(Tricet, dice, most_dice=2)
        players = min(players, 3) if rules.lives_can_rise else players
        start = TricetPosition([dice.randint(1, 3) for _ in range(players)])
    seats = dice.sample(["reply", "obvious", "obvious", "random"], players)
    return rules, start, dice.choice([None, seats])


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 24))]
)
def test_refereed_games_turn_out_so_under_any_rules(seed):
    rules, start, seats = random_game(seed)
    try:
        game = solve_game(rules, start, seats=seats)
    except StandOffError:
        pytest.skip("a stand-off")
    outcomes = game.outcomes
    played = simulate(rules, seats or ["win"], start, games=1000, seed=seed)
    if outcomes.within is None:
        assert not agreement(played, outcomes).misfits, named(rules)
    else:
        assert outcomes.within <= 0.01
    assert distance(played.outcomes, outcomes) < 2 * played.outcomes.within, named(rules)
    if outcomes.places:
        assert [row[0] for row in outcomes.places] == pytest.approx(game.win)


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Tricet(dice=2, spill=True, on=["2-4:others:-2"]), TricetPosition([3, 5, 4])),
        (Threes(dice=2, moon="win"), ThreesPosition([3, 0, 1], seat=2)),
    ],
)
def test_both_kinds_of_sample_are_near_the_solved_figures(rules, start, monkeypatch):
    seats = ["obvious", "random", "obvious"]
    solved = solve_game(rules, start, seats=seats, cache=False).outcomes
    for tally in (TricetTally, ThreesTally):
        monkeypatch.setattr(tally, "solvable", lambda *_: False)
    for find in (solve_game, estimate_game):
        sample = find(rules, start, seats=seats, cache=False).outcomes
        assert 0 < distance(sample, solved) < 2 * sample.within <= 0.02
        assert sample == find(rules, start, seats=seats, cache=False).outcomes


def test_a_rotating_starter_leaves_each_score_with_its_player():
    rules, start = Threes(dice=2, starter="rotates"), ThreesPosition([0, 0, 0], rounds=2)
    seats = ["random", "score", "score"]
    played = simulate(rules, seats, start, games=3000, seed=1).outcomes
    for find in (solve_game, estimate_game):
        assert distance(find(rules, start, seats=seats).outcomes, played) < 0.03


def test_a_later_position_has_the_outcomes_of_its_own_game():
    rules, later = Tricet(dice=2), TricetPosition([2, 4, 3])
    alone = solve_game(rules, later, cache=False).outcomes
    table = TricetPosition([4, 4, 4, 4])
    assert distance(solve_game(rules, table, cache=False).at(later).outcomes, alone) < 1e-9
    assert distance(estimate_game(rules, table, cache=False).at(later).outcomes, alone) < 0.05


def test_only_a_report_works_them_out_and_only_once(solve, monkeypatch):
    first = solve.json("tricet --dice 2 --lives 3,3,3,3")
    monkeypatch.setattr(find_outcomes, "_found", None)
    assert solve.json("tricet --dice 2 --lives 3,3,3,3") == first
    assert solve("advise tricet 12 --dice 2 --lives 3,2,3").status == 0
    assert solve_game(Tricet(dice=2), TricetPosition([2, 2])).win


def test_the_opening_die_averages_the_rounds(solve):
    # One die leaves no choice. Seat 1 ends on 1 if all its turns score 0 but one.
    outcomes = solve.json("threes --dice 1 --rounds die")["outcomes"]
    expected = sum(rounds / 6**rounds for rounds in range(1, 7)) / 6
    assert abs(outcomes["scores"][0]["1"]["approx"] - expected) < outcomes["within"] <= 0.01


def test_the_text_says_who_goes_out_first_and_how_long_it_takes(solve):
    line = "tricet --lives 9,6,8 --seats margin,obvious,obvious"
    assert "Player 2 is the likeliest to go out first (59.6%). The game lasts" in solve(line).words
    assert "Jako první nejspíš vypadne hráč 2" in solve(line, "--lang", "cs").words
    level = solve("tricet --dice 1 --lives 1,1,1 --on 1-6:others:-1").words
    assert "Players 2 and 3 are equally likely to come last (50.0% each)" in level
    assert "out first" not in solve("tricet --lives 3,3").words


def test_simulate_reports_places_and_tests_them(solve, monkeypatch):
    line = "simulate tricet --dice 2 --lives 3,2,3 --seats obvious --games 500 --seed 1"
    played = solve.json(line)
    assert played["verdict"] == "ok" and len(played["outcomes"]["places"]) == 3
    firsts = [row[0]["approx"] for row in played["outcomes"]["places"]]
    assert firsts == pytest.approx([seat["share"] for seat in played["shares"]])
    assert "Kostky se s výpočtem shodují" in solve(line, "--lang", "cs").words
    assert "verdict" not in solve.json(line.replace("obvious", "win,obvious,obvious"))
    assert "--seats" in solve.refuses("simulate tricet --lang cs")

    true = find_outcomes.outcomes_for

    def swapped(*question):
        outcomes = true(*question)
        return replace(outcomes, places=[row[::-1] for row in outcomes.places])

    monkeypatch.setattr(find_outcomes, "outcomes_for", swapped)
    assert solve.json(line, status=1)["misfits"][0]["of"] == "places"
    assert "DO NOT agree" in solve(line).words
