"""Files as other projects write them: each is read rightly, or says what was not read."""

import datetime
import random
import re
import shlex
import zipfile
from pathlib import Path

import openpyxl
import pytest
from paths import SAMPLES

from solver import LimitError, Threes, Tricet, solve_turn, verify_file

LOG = (SAMPLES / "log.csv").read_text(encoding="utf-8")
WRONG = (SAMPLES / "log-wrong-lives.csv").read_text(encoding="utf-8")


def written(text):
    Path("theirs").write_text(text, encoding="utf-8")
    return "theirs"


def workbook(text, **cells):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append(line.split(","))
    for address, value in cells.items():
        book.active[address] = value
    book.save("theirs.xlsx")
    return book


def headed(header, text):
    return header + text[text.index("\n") :]


@pytest.mark.parametrize(
    ("text", "options", "kind"),
    [
        (LOG.replace("player", "who"), "--lives 8", "log"),
        (re.sub(r"(?m)^\w+,|,[^,\n]*$", "", LOG.replace("player", "who")), "--lives 8", "log"),
        (headed("match,name,dice,held,hp", LOG), "--lives 8", "log"),
        ("Title\n\n" + headed("a;b;c;d;e", LOG.replace(",", ";")), "--lives 8", "log"),
        (
            "Hits made;Pct\n0;33,5\n1;16,2\n2;17,5\n3;14,9\n4;10,6\n5;5,7\n6;1,7",
            "--miss stop",
            "claims",
        ),
        ("total,n\n1,10\n2,9\n3,11\n4,12\n5,8\n6,10", "--dice 1", "claims"),
        ("Dice Sum,Dices Thrown,Value\n0,0,8.236\n6,1,9.500", "--dice 2 --objective sum", "values"),
        ("left,so far,mean\n2,0,8.236\n1,6,9.500", "--dice 2 --objective sum", "values"),
        ('[{"n": 1, "score": 31}, {"n": 2, "score": 31}]', "", "turns"),
    ],
    ids=range(9),
)
def test_the_options_that_a_refusal_suggests_work(solve, text, options, kind):
    refusal = solve.refuses(f"verify tricet {options}", written(text))
    assert "the columns found are" in refusal
    suggested = shlex.split(refusal.partition("; try ")[2])
    assert solve.json(f"verify tricet {options} theirs", *suggested)["input"] == kind


def test_a_column_that_was_not_read_is_named_with_its_remedy(solve):
    shown = solve("verify tricet --lives 8", written(WRONG.replace("lives", "lives_after"))).words
    assert "read as a game log. Not read: the column 'lives_after'." in shown
    assert "`--column lives=lives_after`" in shown
    assert solve.json("verify tricet --lives 8 theirs")["unread_columns"] == ["lives_after"]


def test_rows_that_were_not_read_are_named(solve):
    header, *rows = LOG.splitlines()
    text = "\n".join(["Friday", header, "no.,name,(1-6),dice,[lives]", "# a, b", *rows, "#end"])
    verdict = solve.json("verify tricet --lives 8", written(text))
    assert verdict["checked"] == 20 and verdict["reading"].endswith(
        "the line 1 (above the header); the line 3 (units); the lines 4, 25 (comments)."
    )


def test_a_player_may_be_called_like_a_comment(solve):
    text = re.sub(r"(?m)^\w+,", "", LOG).replace("Šárka", "# 2") + "# Jiří,6,6,8 8\n"
    verdict = solve.json("verify tricet --lives 8", written(text))
    assert verdict["checked"] == 20 and verdict["players"][1]["name"] == "# 2"
    assert "line 22 (comments)" in verdict["reading"]


def test_what_a_log_says_is_not_changed_or_dropped_without_a_note(solve):
    text = "player,roll,keep,lives,choice\nA,444444,4,,\nA,44444,44444,-5 1,heal\n"
    notes = " ".join(solve.json("verify tricet --lives 1", written(text))["notes"])
    for words in ("down to -5, were read as 0", "Rows with no lives: 1", "Choices not read"):
        assert words in notes


@pytest.mark.parametrize("rows", ["-,%\n0,33.5", "-,\n0,0.335"])
def test_a_units_row_can_say_per_cent_or_nothing(solve, rows):
    text = f"hits,probability\n{rows}\n"
    assert solve("verify tricet --miss stop", written(text)).status == 0


def test_neither_dice_in_brackets_nor_rising_totals_are_mistaken(solve):
    assert solve.json("verify threes --dice 2", written("player,roll,keep\nA,[3;3],[3;3]"))[
        "checked"
    ]
    assert (
        solve.json("verify tricet", written("turn,total\n1,28\n2,29\n3,31\n4,33"))["checked"] == 4
    )


def test_markdown(solve):
    text = (SAMPLES / "claims-one-die.md").read_text(encoding="utf-8")
    assert solve.json("verify threes --dice 1", written(text))["checked"] == 6
    around = f'# Odds\n\nA "die, {text.replace("| 0 |", "| **0** |")}'.replace(
        "| total", "\n\n| total"
    )
    verdict = solve.json("verify threes --dice 1", written(around + "\nSo.\n\n| a |\n|-|\n| 9 |"))
    assert verdict["checked"] == 6 and "(outside the table)" in verdict["reading"]
    wrong = solve.json(
        "verify threes --dice 1", written(text.replace("6 | 16", "6 | 17")), status=1
    )
    assert [fault["line"] for fault in wrong["faults"]] == [8]


@pytest.mark.parametrize(
    "text",
    [
        '[{"player": ",]", "roll": [3, 3,], "keep": [3, 3],},]',
        '{"player": ",]", "roll": [3, 3], "keep": [3, 3],\n},\n',
        '{"rows": [{"player": ",]", "roll": [3, 3], "keep": [3, 3]},], "by": [1,],}',
    ],
)
def test_trailing_commas(solve, text):
    assert solve.json("verify threes --dice 2", written(text))["players"][0]["name"] == ",]"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"E17": "=E16"}, "line 17, lives: the cell E17 is a formula with no stored value"),
        ({"D2": "=C2"}, "line 2, keep: the cell D2 is a formula with no stored value"),
        ({"E17": "#N/A"}, "the cell E17 holds the error #N/A"),
        ({"A2": "#REF!"}, "the cell A2 holds the error #REF!"),
        ({"E8": datetime.date(2026, 7, 8)}, "in E8, a spreadsheet has turned this into the date"),
        ({"E8": 8.7}, "line 8, lives: a spreadsheet has turned this into the decimal 8.7"),
        ({"D2": 5.5}, "line 2, keep: a spreadsheet has turned this into the decimal 5.5"),
    ],
)
def test_a_spoilt_cell_is_refused(solve, cells, cause):
    workbook(WRONG, **cells)
    assert cause in solve.refuses("verify tricet --lives 8 theirs.xlsx")


@pytest.mark.parametrize(
    "cell", ["#N/A", "#DIV/0!", "8/7/2026", "8.7.2026", "08.VII", "7-Aug", "8.7"]
)
def test_so_it_is_once_saved_as_csv(solve, cell):
    text = LOG.replace("3,3,8 7", f"3,3,{cell}")
    assert re.search("line 8, lives: .*spreadsheet", solve.refuses("verify tricet", written(text)))


def test_stored_values_are_read_and_other_columns_and_hidden_sheets_are_harmless(solve):
    book = workbook(WRONG, E17='="8 3"', E2='=""', F1="sum", F2="=1+1", F3="#N/A")
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save("unsaved.xlsx")
    with zipfile.ZipFile("unsaved.xlsx") as old, zipfile.ZipFile("theirs.xlsx", "w") as new:
        for name in old.namelist():
            stored = rb' t="str"><f>"\1"</f><v>\1</v>'
            new.writestr(name, re.sub(rb'><f>"(.*?)"</f><v ?(/>|></v>)', stored, old.read(name)))
    verdict = solve.json("verify tricet --lives 8 theirs.xlsx", status=1)
    assert [fault["line"] for fault in verdict["faults"]] == [17]
    assert "the column 'sum'; the sheet 'Sheet Copy' (hidden)" in verdict["reading"]


def test_the_sample_of_turns(solve):
    verdict = solve.json("verify tricet", SAMPLES / "turns.csv")
    assert (verdict["input"], verdict["checked"]) == ("turns", 6)
    assert "The mean total is 30.00" in verdict["notes"][0]


@pytest.mark.parametrize(
    ("objective", "faults"), [("margin", set()), ("reach", {"the mean", "the totals", "the value"})]
)
@pytest.mark.slow
def test_many_turns_tell_best_play_from_other_play(solve, objective, faults):
    chances = solve_turn(Tricet(), objective).distribution
    totals = random.Random(1).choices(list(chances), list(chances.values()), k=20_000)
    verdict = verify_file(Tricet(), written("\n".join(["total", *map(str, totals)])))
    assert {fault.where for fault in verdict.faults} == faults


def test_a_total_that_cannot_be_is_a_fault_and_a_moon_may_be_written_either_way(solve):
    written("player,total\nA,5\nB,-30\n" + "B,4\nA,7\n" * 2)
    assert verify_file(Threes(moon="score"), "theirs").ok
    verdict = verify_file(Threes(), "theirs")
    assert [fault.line for fault in verdict.faults] == [3] and verdict.fits == ["--moon score"]
    written(Path("theirs").read_text().replace("-30", "30"))
    assert "mean total is -0.50" in verify_file(Threes(moon="score"), "theirs").notes[0]


@pytest.mark.parametrize(
    "header", ["dice,banked,value\n6,0", "total,probability\n30", "lives,win\n1 1"]
)
@pytest.mark.parametrize(
    "number", ["9" * 400, "1e400", "0e999", f"-{'9' * 400}/7", "0." + "1" * 10**6], ids=range(5)
)
def test_a_vast_number_is_refused(solve, header, number):
    with pytest.raises(LimitError, match=r"line 2, .* limit of (1e100|1,000,000 digits)"):
        verify_file(Tricet(), written(f"{header},{number}\n"))


@pytest.mark.parametrize("number", ["2." + "7" * 5000, f"{'9' * 5000}/{'7' * 4999}1"], ids=range(2))
def test_a_long_number_is_judged(solve, number):
    assert solve("verify tricet", written(f"dice,banked,value\n6,0,{number}\n")).status == 1
