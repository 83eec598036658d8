"""`--starter rotates`: each round is started by the next seat."""

import pytest
from plain_games import threes_shares

from solver import Threes, ThreesPosition, estimate_game, solve_game, solve_game_exactly, solve_turn


def test_values_from_an_independent_program():
    start = ThreesPosition(rounds=2)
    assert solve_game(Threes(starter="rotates"), start).value == pytest.approx(
        0.517624966, abs=1e-9
    )
    assert solve_game(Threes(), start).value == pytest.approx(0.481519786, abs=1e-9)


@pytest.mark.parametrize(
    ("dice", "scores", "seat", "rounds"),
    [(2, (3, 0), 2, 3), (2, (0, 2, 1), 3, 2), (1, (0, 3, 1), 3, 3), (1, (2, 0, 0, 1), 3, 2)],
)
def test_against_a_plain_program(dice, scores, seat, rounds):
    game = solve_game_exactly(
        Threes(dice=dice, starter="rotates"), ThreesPosition(scores, seat=seat, rounds=rounds)
    )
    assert list(game.win) == threes_shares(dice, -1, rotates=True)(scores, seat - 1, rounds)


def test_the_table_of_positions_lists_each_round_in_its_own_order(solve):
    table = solve.json(
        "table threes --dice 1 --players 3 --rounds 3 --starter rotates --of positions"
    )
    shares = threes_shares(1, -1, rotates=True)
    for row in table["rows"][::17]:
        expected = shares(tuple(row["scores"]), row["seat"] - 1, row["rounds"])
        assert [one["approx"] for one in row["win"]] == pytest.approx(expected, abs=1e-12)


def test_with_nothing_to_decide_an_estimate_is_the_game():
    rules, start = Threes(dice=1, starter="rotates"), ThreesPosition([4, 0, 6], seat=2, rounds=3)
    assert estimate_game(rules, start).win == pytest.approx(solve_game(rules, start).win, abs=1e-13)


def test_a_best_response_knows_that_one_player_has_two_turns_in_a_row():
    """The order is A B B A. A plays for the mean score, and B replies as well as can be."""
    rules = Threes(dice=2, starter="rotates")
    steady = solve_turn(rules)

    def best(worth):
        return solve_turn(rules, {total: worth(total) for total in steady.distribution}).value

    def b_wins(lead):  # A has yet to add a turn to this lead in points, and the lowest wins
        return sum(
            p * ((lead + a > 0) + (lead + a >= 0)) / 2 for a, p in steady.distribution.items()
        )

    second = {lead: best(lambda b, lead=lead: b_wins(lead - b)) for lead in range(-12, 13)}
    b_share = sum(p * best(lambda b, a=a: second[a - b]) for a, p in steady.distribution.items())
    game = solve_game_exactly(rules, ThreesPosition(rounds=2))
    assert game.against_best_response(steady.keep)[0] == 1 - b_share
