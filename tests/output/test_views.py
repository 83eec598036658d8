import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import solver
from solver import Fault, Threes, Tricet, TricetPosition, Verdict

RULES = Tricet()


def mixed_game():
    return solver.solve_game(RULES, TricetPosition([2, 2, 2]))


def healing():
    return solver.solve_game(Tricet(variants="healing", heal_cap=3), TricetPosition([1, 3]))


def cells(result):
    page = ElementTree.fromstring(result._repr_html_())
    return [[cell.text for cell in row] for row in page.iter("tr")]


@pytest.mark.parametrize(
    ("make", "in_text", "in_html"),
    [
        (lambda: solver.solve_turn(RULES), "2.75514", "10.75%"),
        (lambda: solver.evaluate(Threes(), solver.text_advice(Threes())), "7.3325", "7.3325"),
        (lambda: solver.steal_odds(RULES), "3.0942", "12+"),
        (lambda: solver.steal_odds(Tricet(dice=1, all_hit="end")), "0.1667", "83.33%"),
        (lambda: solver.solve_turn(RULES).advise("665321"), "39 more", "keep 6 6"),
        (lambda: solver.solve_game_exactly(Threes()), "0.475291", "52.47%"),
        (lambda: healing(), "lives=(1, 3)", "an error of at most"),
        (lambda: healing().choices(33), "steal from player 2", "heal"),
        (mixed_game, "0.320242", "a gap of"),
        (lambda: mixed_game().turn, "0.320242", "mixed play"),
        (lambda: mixed_game().turn.advise("665321"), "Weight", "Weight"),
        (lambda: solver.verify_policy(RULES, lambda roll, banked: roll), "fault", "best play"),
        (lambda: solver.verify_policy(Threes(), solver.solve_turn(Threes()).keep), "OK", "6.2540"),
    ],
)
def test_a_result_shows_itself_briefly(make, in_text, in_html):
    result = make()
    assert in_text in repr(result) and len(repr(result)) < 1200 and "\x1b" not in repr(result)
    assert in_html in result._repr_html_() and len(cells(result)) < 20


def test_a_chart_leaves_out_no_chance():
    for result in (solver.solve_turn(RULES), solver.steal_odds(RULES)):
        shares = [float(row[1].rstrip("%")) for row in cells(result)[1:]]
        assert sum(shares) == pytest.approx(100, abs=0.03)


def test_words_from_a_file_are_shown_and_not_obeyed():
    verdict = Verdict("log", "win", faults=[Fault("order", "line 2", "<b>Eva</b> & \x1b[2J")])
    assert cells(verdict)[1] == ["line 2", "<b>Eva</b> & \\x1b[2J"]


def test_advice_is_still_a_list():
    advice = solver.solve_turn(RULES).advise("665321")
    assert isinstance(advice, list) and pickle.loads(pickle.dumps(advice)) == list(advice)
    advice.clear()
    assert "0 options" in repr(advice)


def test_the_views_are_not_imported_until_one_is_shown():
    code = "import solver; solver.solve_turn(solver.Threes()).advise([1] * 5); "
    code += "import sys; print(*sys.modules)"
    assert "solver.output.text" not in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )
