"""A table for three or more is judged by its own values, since ours are not the only right ones."""

from itertools import product

import numpy as np
import pytest

from solver import InputError, Tricet, TricetPosition, solve_game, verify_file
from solver.whole_game.floating import movers

RULES, MOST = Tricet(dice=3, target=12), 6
POSITIONS = list(product(range(1, MOST + 1), repeat=3))


def table_of(rules):
    game = solve_game(rules, TricetPosition([MOST] * 3), cache=False)
    assert game.gap < 1e-12
    return {lives: list(game.at(TricetPosition(lives)).win) for lives in POSITIONS}


@pytest.fixture(scope="module")
def ours():
    return table_of(RULES)


@pytest.fixture(scope="module")
def theirs(ours):
    """Another equilibrium, reached from another first guess."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(movers, "_for_points", lambda rules: np.eye(16)[[0]])
        other = table_of(RULES)
    assert max(abs(other[lives][0] - ours[lives][0]) for lives in POSITIONS) > 1e-4
    return other


@pytest.fixture
def verify(tmp_path):
    def verdict(table, digits=16):
        rows = [
            f"{' '.join(map(str, lives))},{' '.join(f'{chance:.{digits}f}' for chance in win)}\n"
            for lives, win in table.items()
        ]
        (tmp_path / "t.csv").write_text("lives,win\n" + "".join(rows))
        return verify_file(RULES, tmp_path / "t.csv")

    return verdict


@pytest.mark.parametrize("digits", [6, 16])
def test_another_equilibrium_passes(verify, theirs, digits):
    verdict = verify(theirs, digits)
    assert verdict.ok and verdict.checked == 3 * len(theirs)
    assert "another equilibrium than ours" in verdict.notes[0]


@pytest.mark.parametrize("slip", [(1e-6, -1e-6, 0), (0, 1e-3, -1e-3), (0, 0, 1e-7)])
def test_one_slip_in_our_table_is_one_fault_and_is_found_in_theirs(verify, ours, theirs, slip):
    place = POSITIONS.index(lives := (2, 6, 6))
    for table in (ours, theirs):
        lines = [f.line for f in verify(table | {lives: np.add(table[lives], slip)}).faults]
        assert lines == [place + 2] if table is ours else place + 2 in lines


def test_half_of_each_equilibrium_is_neither(verify, ours, theirs):
    patched = {lives: (theirs if sum(lives) < 12 else ours)[lives] for lives in POSITIONS}
    assert not verify(patched).ok


def test_a_table_under_other_rules_is_still_faulted_and_fits_them(verify):
    verdict = verify(table_of(Tricet(dice=3, target=12, miss="stop")), 5)
    assert not verdict.ok and verdict.fits == ["--miss stop"]


def test_a_partial_table_says_what_could_not_be_judged(verify, ours, theirs):
    differing = max(POSITIONS, key=lambda lives: (theirs[lives] != ours[lives], lives))
    verdict = verify({(1, 1, 1): ours[1, 1, 1], differing: theirs[differing]})
    assert verdict.ok and verdict.checked == 3
    assert "could not be judged: 1, the first at line 3" in verdict.notes[0]
    assert not verify({differing: [0.5, 0.5, 0.5]}).ok
    assert not verify({(1, 1, 1): [0.9, 0.05, 0.05]}).ok


def test_a_slip_in_a_table_of_several_rounds_is_found(solve, tmp_path):
    rows = solve("table threes --dice 1 --players 3 --rounds 2 --of positions").out.splitlines()
    for line in (2, 30, len(rows)):
        where, _, win = rows[line - 1].rpartition(",")
        first, *rest = map(float, win.split())
        spoilt = [
            *rows[: line - 1],
            f"{where},{first + 0.01} {rest[0] - 0.01} {rest[1]}",
            *rows[line:],
        ]
        (tmp_path / "t.csv").write_text("\n".join(spoilt))
        faults = solve.json("verify threes --dice 1 t.csv", status=1)["faults"]
        assert [fault["line"] for fault in faults] == [line]


def test_rows_that_cannot_be_judged_do_not_pass_for_right(solve, verify):
    solve("table tricet --dice 3 --of positions --players 4 --lives 3 --miss stop -o four.csv")
    assert solve.json("verify tricet --dice 3 four.csv", status=1)["fits"] == ["--miss stop"]
    with pytest.raises(InputError, match=r"nothing can be checked\. Rows that could not be judged"):
        verify({(6, 6, 6): [0.4, 0.3, 0.3]})
