from fractions import Fraction

import pytest
from plain_games import threes_shares
from reference import starting

from solver import Threes, ThreesPosition, solve_game, solve_game_exactly, solve_turn, text_advice

SHARES = "threes, share of the win"


@pytest.mark.parametrize("solve", [solve_game, solve_game_exactly])
def test_the_reference_shares(solve):
    longest = solve(Threes(), ThreesPosition(rounds=6))
    found = [float(longest.at(ThreesPosition(rounds=n)).value) for n in range(1, 7)]
    assert found == pytest.approx(starting(SHARES, "two players, low"), abs=6e-13)
    high = float(solve(Threes(mode="high")).value)
    assert high == pytest.approx(starting(SHARES, "two players, high"), abs=6e-13)
    three = [float(share) for share in solve(Threes(), ThreesPosition([0, 0, 0])).win]
    assert three == pytest.approx(starting(SHARES, "three players"), abs=6e-10)


@pytest.mark.parametrize("mode", ["low", "high"])
@pytest.mark.parametrize(
    ("scores", "seat", "rounds"),
    [
        ((0, 0), 1, 2),
        ((9, 4), 2, 2),
        ((0, 0, 0, 0), 1, 1),
        ((7, 7, 9, 2, 3), 4, 1),
        ((3, 40, 0), 2, 1),
        ((5, 1, 3), 3, 2),
    ],
)
def test_a_tiny_game_gives_what_a_brute_force_over_full_scores_gives(mode, scores, seat, rounds):
    rules, position = Threes(dice=2, mode=mode), ThreesPosition(scores, seat=seat, rounds=rounds)
    expected = threes_shares(2, 1 if mode == "high" else -1)(scores, seat - 1, rounds)
    exact, rough = solve_game_exactly(rules, position), solve_game(rules, position)
    assert list(exact.win) == expected and sum(exact.win) == 1
    assert exact.turn.value == exact.value == expected[seat - 1]
    assert rough.win == pytest.approx(expected, abs=1e-14)
    assert rough.turn.distribution == pytest.approx(exact.turn.distribution, abs=1e-14)


def test_floating_point_settles_ties_as_fractions_do_with_all_five_dice():
    position = ThreesPosition([4, 30, 0, 2], seat=2)
    expected = solve_game_exactly(Threes(), position).win
    assert solve_game(Threes(), position).win == pytest.approx(expected, abs=1e-14)


@pytest.mark.slow
def test_twelve_shares_sum_to_exactly_one_and_rise_with_the_seat():
    win = solve_game_exactly(Threes(), ThreesPosition([0] * 12)).win
    assert sum(win) == 1 and list(win) == sorted(win)


def test_a_player_chasing_a_low_score_gambles():
    chasing = solve_game_exactly(Threes(), ThreesPosition([1, 0], seat=2)).turn
    assert solve_turn(Threes()).keep("22", 0) == (2, 2) and chasing.keep("12", 0) == (1,)
    assert chasing.advise("12", 0)[0].value == Fraction(1, 12)  # a 3 ties, for half the win


def test_a_best_response_to_the_last_seat_or_from_it():
    rules = Threes(dice=3)
    game, policy = solve_game_exactly(rules), text_advice(rules)
    first, second = game.against_best_response(policy)
    assert first < game.win[0] and second < game.win[1]
    assert solve_game(rules).against_best_response(policy) == pytest.approx((first, second))
    # The second seat already replies as well as it can to any score.
    assert game.against_best_response(game.turn.keep)[0] == game.win[0]
