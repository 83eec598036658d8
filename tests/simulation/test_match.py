import pytest

from solver import (
    InputError,
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    simulate,
    solve_game,
    text_advice,
)
from solver.simulation.match import _wilson


def test_the_shares_are_those_of_the_solved_game():
    rules, start = Tricet(dice=3), TricetPosition([3, 2, 4])
    played = simulate(rules, ["win"] * 3, start, games=3000, seed=1)
    for (_, low, high), chance in zip(played.shares, solve_game(rules, start).win, strict=True):
        assert low < chance < high


def test_skill_shows_and_a_policy_plays_as_its_name_does():
    rules = Threes()
    named = simulate(rules, ["sheet", "obvious"], ThreesPosition(rounds=3), games=1500, seed=1)
    assert named.shares[0].low > 0.55 and sum(s.share for s in named.shares) == pytest.approx(1)
    seats = ["sheet", text_advice(rules)]
    assert simulate(rules, seats, ThreesPosition(rounds=3), games=1500, seed=1) == named
    assert named.turns == (6, 6, 6) and 6 <= named.rolls.p10 < named.rolls.median < named.rolls.p90


def test_the_length_of_a_game_that_only_a_six_prolongs():
    played = simulate(Tricet(dice=1, target=6), ["margin"], TricetPosition([1, 1]), seed=1)
    assert played.turns == played.rolls == (1, 1, 2)
    assert played.shares[0].low < 1 / 7 < played.shares[0].high


def test_whoever_does_not_play_to_win_hits_the_next_player():
    plain, spite = (Tricet(dice=2, variants=v) for v in ((), ["spite"]))
    assert simulate(plain, ["sum"] * 3, games=50, seed=1) == simulate(
        spite, ["sum"] * 3, games=50, seed=1
    )


@pytest.mark.parametrize("chance", [0.02, 0.3])
def test_the_interval_holds_the_chance_about_95_times_in_100(chance):
    from math import comb

    intervals = {won: _wilson(won / 400, 400) for won in range(401)}
    covered = sum(
        comb(400, won) * chance**won * (1 - chance) ** (400 - won)
        for won, (_, low, high) in intervals.items()
        if low <= chance <= high
    )
    assert 0.93 < covered < 0.97


def test_the_command(solve):
    line = "simulate tricet --dice 2 --lives 4 --seats win,obvious,safe --games 200 --seed 1"
    result = solve.json(line)
    assert result["position"] == {"lives": [4, 4, 4]} and result["seats"][2] == "safe"
    assert [set(share) for share in result["shares"]] == [{"share", "low", "high"}] * 3
    assert list(result["turns"]) == list(result["rolls"]) == ["p10", "median", "p90"]
    assert "Median" in solve(line).out and solve.json(line) == result
    die = solve.json(
        "simulate threes --seats obvious --players 3 --rounds die --games 300 --seed 1"
    )
    assert (die["turns"]["p10"], die["turns"]["p90"], len(die["shares"])) == (3, 18, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seats win,clever", "not 'clever'"),
        ("--seats win,score", "not 'score'"),
        ("--seats ''", "an empty seat"),
        ("--seats sum,sum --players 3", "3 players, but the seats list 2"),
        ("--seats sum,sum --lives 1,2,3", "3 players, but the seats list 2"),
        ("--seats sum,sum --objective sum", "excludes --objective sum"),
        ("--seats sum,sum --payoff p.csv", "excludes --payoff"),
        ("--seats win,clever", "random or the file of a keep table, not"),
        (
            "--seats win,sum:strong",
            "may end in one of :next, :previous, :leader, :weakest, :random, :mixed",
        ),
        ("--seats sum --players 13", "players is 12"),
        ("--seats sum,sum --games 0", "at least 1"),
    ],
)
def test_bad_seats(solve, options, cause):
    assert cause in solve.refuses(f"simulate tricet {options}")


def test_an_illegal_keep_is_named():
    with pytest.raises(InputError, match="cannot keep nothing"):
        simulate(Threes(), [lambda roll, banked: (), "obvious"])
