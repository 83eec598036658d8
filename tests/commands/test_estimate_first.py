"""On a terminal, a long solve shows an estimate first. A pipe gets only the answer."""

import sys
from threading import Event

import pytest

from solver.commands import estimate_first
from solver.games.tricet.whole_game import grid
from solver.whole_game import play_outs, request, solution

GAME = "tricet --dice 2 --lives 4,3,5"
ESTIMATE = "an estimate, not a solution"


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(estimate_first, "_LONG_WAIT", 0)
    monkeypatch.setattr(estimate_first, "_LONG_WAIT_IN_A_HURRY", 0)
    monkeypatch.setattr(play_outs, "_CHEAP", 1e-9)


@pytest.fixture
def at_a_terminal(solve, monkeypatch):
    def run(line):
        with monkeypatch.context() as patched:
            patched.setenv("NO_COLOR", "1")
            patched.setattr(sys.stdout, "isatty", lambda: True)
            return solve(line)

    return run


@pytest.mark.parametrize("line", [GAME, f"advise {GAME} 65", f"advise {GAME} --total 12"])
def test_the_estimate_comes_before_the_answer_until_that_is_cached(
    solve, at_a_terminal, slow, line
):
    both, piped = at_a_terminal(line), solve(line)
    assert both.out == solve(f"{line} --estimate").out + piped.out
    assert ESTIMATE not in piped.words and "Ctrl-C" in both.err
    assert at_a_terminal(line).out == piped.out


def test_a_pipe_a_file_and_json_get_no_estimate(solve, at_a_terminal, slow):
    assert ESTIMATE not in solve(GAME).words
    assert at_a_terminal(f"{GAME} --miss stop -o report.txt").out == ""
    assert '"estimate"' not in at_a_terminal(f"{GAME} --miss reroll --format json").out


def test_nor_does_a_quick_solve(at_a_terminal):
    assert ESTIMATE not in at_a_terminal(GAME).words


def test_a_game_too_large_to_solve_is_estimated_once(at_a_terminal, slow):
    assert (
        at_a_terminal("advise threes 12 --dice 2 --players 9 --rounds 9").words.count(ESTIMATE) == 1
    )


@pytest.mark.parametrize("table", ["--players 6", "--players 3 --estimate --against obvious"])
def test_advice_by_a_slow_estimate_comes_after_a_rougher_one(
    solve, at_a_terminal, slow, monkeypatch, table
):
    monkeypatch.setattr(grid, "_HURRIED_SECONDS", 1e-4)
    monkeypatch.setattr(grid, "LEVELS", dict.fromkeys(grid.LEVELS, 5))
    line = f"advise tricet 61 --dice 2 {table}"
    both, piped = at_a_terminal(line), solve(line)
    first = both.out.removesuffix(piped.out)
    assert both.words.count(ESTIMATE) == 2 and first not in (both.out, piped.out)
    assert at_a_terminal(line).out == piped.out


def test_a_keep_for_the_turn_alone_comes_while_nothing_else_is_ready(
    solve, at_a_terminal, monkeypatch
):
    line, told = "advise tricet 665321 --lives 3,2", Event()
    assert "Meanwhile" not in solve(line).err

    def once_told(asked, values_for=solution.values_for):
        assert told.wait(60)
        return values_for(asked)

    def tell(message, tell=estimate_first.tell):
        tell(message)
        told.set()

    monkeypatch.setattr(estimate_first, "_STOPGAP_AFTER", 1000)
    plain = at_a_terminal(line)
    monkeypatch.setattr(estimate_first, "_STOPGAP_AFTER", 0)
    monkeypatch.setattr(estimate_first, "tell", tell)
    monkeypatch.setattr(solution, "values_for", once_told)
    slow = at_a_terminal(line)
    assert (plain.err, slow.out) == ("", plain.out)
    assert slow.err == "Meanwhile: for this turn alone, the best keep is 6 6.\n"


def test_an_interrupt_leaves_the_estimate(at_a_terminal, slow, monkeypatch):
    def interrupted(game, asked, solve=request._solve):
        if asked.progress:  # the long solve, and not the estimate's small table
            raise KeyboardInterrupt
        return solve(game, asked)

    monkeypatch.setattr(request, "_solve", interrupted)
    run = at_a_terminal(GAME)
    assert run.status == 130 and ESTIMATE in run.words
