import json
from itertools import product

import numpy as np
import pytest
from logs import play, save
from plain_games import tricet_options

from solver import (
    LimitError,
    StandOffError,
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    estimate_game,
    solve_game,
    verify_file,
    verify_policy,
)
from solver.games.tricet.whole_game import grid
from solver.output.numbers import about
from solver.whole_game import play_outs, request


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(play_outs, "_CHEAP", 1e-9)


@pytest.fixture
def coarse(monkeypatch):
    for counts in (grid.LEVELS, grid.RISING_LEVELS):
        for alive in counts:
            monkeypatch.setitem(counts, alive, 3)


@pytest.mark.slow
def test_six_players_as_an_independent_program_has_them():
    game = estimate_game(Tricet(), TricetPosition([30] * 6))
    assert game.estimated and 0 < game.within <= 0.003 and game.error is game.gap is None
    expected = [0.176, 0.143, 0.156, 0.167, 0.174, 0.185]
    assert game.win == pytest.approx(expected, abs=0.002 + game.within)
    with pytest.raises(LimitError):
        solve_game(Tricet(), game.position)


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Tricet(dice=2), TricetPosition([9, 12])),
        (Threes(dice=1, moon="win"), ThreesPosition([3, 0], rounds=3)),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_intervals_cover_solved_values_as_often_as_they_claim(rules, start, coarse, monkeypatch):
    monkeypatch.setattr(play_outs, "AIM", 1)
    monkeypatch.setattr(play_outs, "_BLOCKS", 2)
    guide, truth = estimate_game(rules, start).values.guide, solve_game(rules, start).value
    runs = [play_outs.play_out(guide, guide.state(start), [seed], float) for seed in range(200)]
    misses = np.array([abs(run.win[0] - truth) / run.within[0] for run in runs])
    # Each range holds the count of a right interval with a chance of 99.9%.
    assert 179 <= (misses <= 1).sum() <= 198 and 112 <= (misses <= 0.5).sum() <= 156


class Linear(dict):
    """A sum of unknown chances, by their numbers; -1 has the constant."""

    def __rmul__(self, factor):
        return Linear({n: float(factor) * weight for n, weight in self.items()})

    def __add__(self, other):
        other = other if isinstance(other, dict) else {-1: float(other)}
        return Linear({n: self.get(n, 0) + other.get(n, 0) for n in {*self, *other}})

    __radd__ = __add__


@pytest.mark.parametrize("variants", ["slower", ["spite", "healing"]])
def test_play_outs_mend_the_guesses_and_give_the_chances_of_the_advice(variants, coarse):
    """The truth here is the advice itself, followed through every position by a plain program."""
    rules = Tricet(dice=3, variants=variants, heal_cap=7 if "healing" in variants else None)
    game = estimate_game(rules, TricetPosition([4, 2, 5]))
    every = [
        lives for n in (2, 3) for lives in product(range(1, (rules.heal_cap or 5) + 1), repeat=n)
    ]
    place = {key: n for n, key in enumerate(product(every, range(3)))}
    system = np.zeros((len(place), len(place) + 1))

    def unknowns(lives):
        return [Linear({place[lives, player]: 1}) for player in range(len(lives))]

    for lives in every:
        here = game.at(TricetPosition(lives))
        for total, chance in here.turn.distribution.items():
            options = tricet_options(rules, lives, total, unknowns)
            best = None if None in options else here.choices(total)[0]
            for player, mean in enumerate(options[best and (best.choice, best.victim)]):
                for column, weight in (Linear() + mean).items():
                    system[place[lives, player], column] += chance * weight
    chances = np.linalg.solve(np.eye(len(place)) - system[:, :-1], system[:, -1])
    truth = [chances[place[(4, 2, 5), player]] for player in range(3)]
    assert game.win == pytest.approx(truth, abs=1.5 * game.within)
    assert abs(np.subtract(game.values.guess(game.position), truth)).max() > 2 * game.within


@pytest.mark.parametrize(
    "rules",
    [
        Tricet(dice=3),
        Tricet(dice=3, variants="spite"),
        Tricet(dice=3, variants="healing", heal_cap=8),
    ],
    ids=repr,
)
def test_a_grid_with_every_level_is_nearly_the_solved_game(rules):
    for lives in [(3, 8), (2, 1, 3)]:
        start = TricetPosition(lives)
        assert estimate_game(rules, start).turn.worths == pytest.approx(
            solve_game(rules, start).turn.worths, abs=0.01
        )


@pytest.mark.parametrize(
    "rules", [Threes(dice=1), Threes(dice=1, mode="high"), Threes(dice=1, moon="score")]
)
def test_with_nothing_to_decide_the_race_is_the_game(rules):
    start = ThreesPosition([4, 0, 4, 9], seat=2, rounds=2)
    game, solved = estimate_game(rules, start), solve_game(rules, start)
    assert game.turn.worths == pytest.approx(solved.turn.worths, abs=1e-14)
    assert game.win == pytest.approx(solved.win, abs=1e-13)


def test_the_moon_ends_a_play_out():
    rules, start = Threes(dice=1, moon="win"), ThreesPosition([0, 0, 0], rounds=2)
    game = estimate_game(rules, start)
    assert game.win == pytest.approx(solve_game(rules, start).win, abs=1.5 * game.within)


def test_any_threads_and_any_cache_give_the_same_bits(coarse, monkeypatch):
    import numba

    def answer(threads, **options):
        monkeypatch.setitem(vars(numba.config), "NUMBA_NUM_THREADS", threads)
        rules = Tricet(dice=3, variants="healing")
        game = estimate_game(rules, TricetPosition([9, 30, 4, 12, 7]), **options)
        return game.win, game.within, game.turn.worths

    first = answer(1)
    assert answer(5, cache=False) == first
    monkeypatch.setattr(grid, "GridSolver", None)
    monkeypatch.setattr(play_outs, "play_out", None)
    assert answer(2) == first


def test_a_later_position_needs_no_new_grid_and_advice_no_play_outs(solve, coarse, monkeypatch):
    monkeypatch.setattr(play_outs, "play_out", None)
    assert solve.json("advise tricet 665321 --players 8")["estimate"]["within"] is None
    monkeypatch.setattr(grid, "GridSolver", None)
    line = "advise tricet --total 34 --lives 22,30,17,25,9,28,13"
    assert solve.json(line)["objective"] == "win" and "  about " in solve(line).out


def test_play_outs_that_do_not_end_give_no_value(monkeypatch):
    monkeypatch.setattr(play_outs, "LONGEST", 3)
    with pytest.raises(StandOffError):
        _ = estimate_game(Tricet(dice=2)).win


def test_work_that_runs_out_leaves_a_wider_interval(coarse, monkeypatch):
    monkeypatch.setattr(play_outs, "AIM", 1e-9)
    monkeypatch.setattr(play_outs, "_WORK", 0.1)
    assert estimate_game(Tricet(dice=2)).within > 0.003


@pytest.mark.parametrize(
    "line",
    [
        "tricet --players 7",
        "tricet --dice 3 --players 4 --variant healing",
        "tricet --dice 2 --lives 3 --estimate",
        "threes --dice 2 --players 6 --rounds die",
        "threes --dice 2 --players 12 --rounds 3",
    ],
)
@pytest.mark.slow
def test_a_report_is_never_dressed_as_a_solution(solve, coarse, line):
    report, text = solve.json(line), solve(line)
    assert 0 < report["estimate"]["within"] <= 0.003 and not {"error", "gap"} & set(report)
    assert report["value"] == report["win"][0] and "exact" not in json.dumps(report["win"])
    assert sum(chance["approx"] for chance in report["win"]) == pytest.approx(1)
    assert "about 0." in text.words and "not a solution" in text.words
    measured = "healing" not in line  # its small table would take too long to solve
    assert (report["estimate"]["from_solved"] is not None) == measured
    assert ("percentage points of the solved one" in text.words) == measured
    assert ("has not been measured" in text.words) != measured
    assert max(map(len, text.out.splitlines()[:-3])) < 80
    assert solve(line, "--format", "csv").out.startswith("player,win,within\n")


@pytest.mark.parametrize(
    ("chance", "within", "shown"),
    [
        (0.17666, 0.003, "about 17.7%"),
        (0.17666, 0.02, "about 18%"),
        (0.0, 0.001, "under 0.1%"),
        (0.9999, 0.001, "over 99.9%"),
    ],
)
def test_no_digit_lies_beyond_the_interval(chance, within, shown):
    assert about(chance, within, in_percent=True) == shown


def test_spite_says_how_rough_it_is(solve, coarse):
    line = "advise tricet 66 --players 8 --variant spite"
    assert "3 points" in solve(f"{line} --kept 6655").words
    assert "has not been measured for these rules" in solve(f"{line} --dice 2").words


def test_advice_estimates_what_would_take_long_and_a_report_mentions_it(solve, coarse, monkeypatch):
    assert "estimate" in solve.json("advise tricet 665321 --players 5")
    monkeypatch.setattr(request, "_LONG", 0)
    assert "--estimate" in solve("tricet --dice 2 --lives 3").err
    played = solve("simulate tricet --dice 2 --lives 4 --seats win --games 5")
    assert played.err.count("--estimate") == 1


@pytest.mark.slow
def test_simulation_agrees_with_an_estimate(solve, coarse):
    result = solve.json("simulate tricet --dice 2 --players 6 --lives 20 --games 100 --seed 1")
    assert result["verdict"] == "ok" and result["estimate"]["within"] > 0


class TestVerify:
    RULES, START = Threes(dice=2), ThreesPosition([0] * 7, rounds=4)
    OPTIONS = "threes --dice 2 --players 7 --rounds 4"

    def test_weak_play_is_no_fault_but_an_illegal_keep_is(self):
        weak = verify_policy(self.RULES, lambda roll, banked: roll, position=self.START)
        assert weak.ok and weak.mistakes and "only estimated" in weak.notes[0]
        assert not verify_policy(self.RULES, lambda roll, banked: roll[:1], position=self.START).ok

    def test_keeps_pass_and_numbers_are_not_judged(self, solve):
        assert "estimate" in solve(f"table {self.OPTIONS} -o keeps.csv").err
        assert solve.json(f"verify {self.OPTIONS} keeps.csv")["estimate"] == {"within": None}
        solve(f"table {self.OPTIONS} --of values -o values.csv")
        assert "past the limit" in solve.refuses(f"verify {self.OPTIONS} values.csv")

    def test_a_log_is_graded(self, tmp_path, coarse, monkeypatch):
        monkeypatch.setattr(play_outs, "play_out", None)
        rules, start = Tricet(dice=2, variants="healing"), TricetPosition([4] * 4)
        rows = play(rules, start, games=3, policy=lambda roll, banked: roll)
        verdict = verify_file(
            rules, save(tmp_path / "l.csv", rows), objective="win", position=start
        )
        assert verdict.ok and sum(p.cost for p in verdict.players) > 0
        assert any("graded by an estimate" in note for note in verdict.notes)
