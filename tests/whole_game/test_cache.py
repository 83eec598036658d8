import os
import random
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game, solve_game_exactly
from solver.whole_game import cache, fingerprint
from solver.whole_game import request as solving

RULES, START = Tricet(dice=3), TricetPosition([4, 4, 4])


@pytest.fixture
def solves(monkeypatch):
    """The games that were really solved."""
    done, real = [], solving._solve
    monkeypatch.setattr(
        solving, "_solve", lambda game, asked: done.append(game) or real(game, asked)
    )
    return done


def test_a_smaller_or_later_position_reuses_a_solve(solves):
    solve_game(RULES, START)
    solve_game_exactly(Threes(dice=2), ThreesPosition(rounds=3))
    smaller = solve_game(RULES, TricetPosition([2, 3, 1])).win
    later = solve_game_exactly(Threes(dice=2), ThreesPosition([9, 2], seat=2, rounds=2)).win
    assert len(solves) == 2
    assert smaller == pytest.approx(solve_game(RULES, TricetPosition([2, 3, 1]), cache=False).win)
    fresh = solve_game_exactly(
        Threes(dice=2), ThreesPosition([9, 2], seat=2, rounds=2), cache=False
    )
    assert later == fresh.win


def test_other_rules_more_lives_and_other_code_do_not(solves, monkeypatch):
    solve_game(RULES, START)
    solve_game(Tricet(dice=3, miss="stop"), START)
    solve_game(RULES, TricetPosition([5, 1, 1]))
    monkeypatch.setattr(fingerprint, "of_the_solver", lambda: "another")
    solve_game(RULES, START)
    assert len(solves) == 4


def test_damage_anywhere_in_a_file_never_changes_the_answer(cache_folder):
    right = solve_game(RULES, START).win
    (path,) = cache_folder.iterdir()
    whole, dice = path.read_bytes(), random.Random(1)
    flipped = [bytearray(whole) for _ in range(40)]
    for content in flipped:
        content[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
    for content in [b"", whole[: len(whole) // 2], bytes(len(whole)), *flipped]:
        path.write_bytes(content)
        assert solve_game(RULES, START).win == right


def test_a_file_under_the_wrong_name_is_not_believed(cache_folder):
    right = solve_game(RULES, START).win
    (path,) = cache_folder.iterdir()
    solve_game(Tricet(dice=3, miss="stop"), START)
    (other,) = set(cache_folder.iterdir()) - {path}
    shutil.move(other, path)
    assert solve_game(RULES, START).win == right


def test_an_unwritable_cache_costs_only_a_note(solve, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SOLVE_CACHE_DIR", str(tmp_path / "file/cache"))
    result = solve("advise tricet 665 --dice 3 --lives 3")
    assert result.status == 0 and "Could not keep" in result.err


def test_runs_at_once_agree_and_leave_one_file(cache_folder):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: solve_game(RULES, START).win, range(8)))) == 1
    assert len(list(cache_folder.iterdir())) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_kill_in_mid_write_leaves_nothing_that_is_read(cache_folder, solves):
    script = (
        "import os, numpy, solver\n"
        "numpy.lib.format.write_array = lambda *_, **__: os.kill(os.getpid(), 9)\n"
        "solver.solve_game_exactly(solver.Threes(dice=1))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert list(cache_folder.iterdir())
    assert sum(solve_game_exactly(Threes(dice=1)).win) == 1 and len(solves) == 1


def test_the_least_recently_used_games_make_room(cache_folder, monkeypatch):
    (cache_folder / "mine.npz").touch()
    monkeypatch.setattr(cache, "_MOST_BYTES", 1)
    for dice in (1, 2):
        solve_game_exactly(Threes(dice=dice))
    assert len(list(cache_folder.iterdir())) == 2 and (cache_folder / "mine.npz").exists()
