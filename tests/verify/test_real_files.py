"""Files as other programs really write them, and our own exports."""

import csv
import random
import shlex
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest
from paths import ROOT
from random_rules import random_rules

from solver import InputError, Threes, Tricet, verify_file
from solver.verify.reading.records import opened

SAMPLES = ROOT / "tests/samples"
TURN_TABLES = ["keeps", "values"]
CHANCES = {1: 1 / 6, 2: 1 / 6}  # of a total, with one die

pytestmark = pytest.mark.usefixtures("solve")  # for its folder


def workbook(header, number_format, scale=1):
    book = openpyxl.Workbook()
    book.active.append(["total", header])
    for total, chance in CHANCES.items():
        book.active.append([total, round(chance * scale, 4)])
        book.active.cell(book.active.max_row, 2).number_format = number_format
    book.save("claims.xlsx")
    return "claims.xlsx"


@pytest.mark.parametrize("header", ["chance", "chance (%)"])
@pytest.mark.parametrize("number_format", ["0%", "0.00%", "0.00 %", "0.0%;[Red]-0.0%"])
def test_a_cell_formatted_as_per_cent_is_divided_once(header, number_format):
    assert verify_file(Tricet(dice=1), workbook(header, number_format)).ok
    assert not verify_file(Tricet(dice=1), workbook(header, number_format, scale=1.01)).ok


def test_a_per_cent_sign_that_is_only_text_scales_nothing():
    assert verify_file(Tricet(dice=1), workbook("chance %", '0.00"%"', scale=100)).ok


def test_the_sample_in_per_cent(solve):
    assert solve.json("verify tricet --dice 2", SAMPLES / "claims-percent.xlsx")["checked"] == 11


def test_no_warning_of_openpyxl_reaches_the_user():
    unknown = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    with zipfile.ZipFile(workbook("chance", "0%")) as old, zipfile.ZipFile("new.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</worksheet>", unknown))
    with pytest.warns(UserWarning, match="not supported"):
        openpyxl.load_workbook("new.xlsx")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert verify_file(Tricet(dice=1), "new.xlsx").ok
    assert caught == []


def verdict_on(text, rules=Tricet(dice=1)):  # noqa: B008
    Path("file.csv").write_text(text, encoding="utf-8")
    return verify_file(rules, "file.csv")


def test_chances_by_total_and_a_second_figure_are_summed(solve):
    assert solve.json("verify threes --dice 2", SAMPLES / "claims-joint.md")["checked"] == 13
    assert verdict_on("total,rolls,chance\n1,1,0.08\n1,2,0.08\n").ok  # each is rounded
    (fault,) = verdict_on("total,rolls,chance\n1,1,0.07\n1,2,0.08\n").faults
    assert fault.message.endswith("is 0.1667, not the 0.1500 that its rows add up to.")


def test_counts_are_summed_too():
    rows = [f"{total},{hits},{100 * total * hits}" for total in range(1, 7) for hits in (0, 1)]
    verdict = verdict_on("\n".join(["total,hits,count", *rows]))
    assert verdict.faults[0].message.startswith("In 2,100 trials")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("total,rolls,chance\n1,1,0.1\n1,1,0.1\n", "line 2 has 1 too"),
        ("level,total,chance\na,1,0.5\na,2,0.5\nb,1,0.5\nb,2,0.5\n", "several distributions"),
    ],
)
def test_rows_that_are_no_parts_of_one_chance_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        verdict_on(text)


def test_an_index_column_is_one_unread_column(solve):
    verdict = solve.json("verify tricet --low-target 12", SAMPLES / "turns-index-column.csv")
    assert verdict["reading"].endswith("Not read: the column 1 (no header).")


@pytest.mark.parametrize("game", ["tricet", "threes"])
def test_a_layout_that_we_cannot_read_gets_no_suggestion(solve, game):
    assert "try" not in solve.refuses(f"verify {game}", SAMPLES / "keeps-by-extremes.csv")


@pytest.mark.parametrize("header", ['Who "held" $HOME', "$(held)", "`held`; it's", "!held\\ %x%"])
def test_a_suggested_column_is_safe_to_paste_and_works(solve, header):
    with Path("log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["who", "roll", header], ["A", 665321, 66], ["A", 6544, 6]])
    options = solve.refuses("verify tricet log.csv").partition("; try ")[2]
    assert not set(options) & set("$`\\!%;'")
    assert solve.json("verify tricet log.csv", *shlex.split(options))["checked"] == 2


def test_a_files_name_is_escaped():
    with pytest.raises(InputError) as refusal:
        verify_file(Tricet(), "no\x1b[2J\nfile.csv")
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["Jiří", "Šárka", "Žofie Ťuková", "Ľuboš", "Łukasz", "É"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]
)
def test_a_short_file_is_read_in_its_own_encoding(name, encoding):
    Path("log.csv").write_text(f"player,roll,keep\n{name},665321,66\n", encoding=encoding)
    with opened(Path("log.csv")) as records:
        assert [record.cells["player"] for record in records] == [name]


def test_one_zero_byte_does_not_make_a_file_utf_16():
    assert verdict_on("player,roll,keep\nA\0,1,1\n").players[0].name == "A\0"


def test_one_accent_at_the_end_of_a_long_file_decides_its_encoding():
    Path("log.csv").write_text("player,roll\n" + "A,1\n" * 9000 + "Šárka,1\n", encoding="cp1250")
    with opened(Path("log.csv")) as records:
        assert list(records)[-1].cells["player"] == "Šárka"


@pytest.mark.parametrize("scores", ["0,5,0", "3,3,3", "4,0,9 --seat 2", "0,2,7 --high"])
def test_the_scores_of_those_still_to_play_are_exported_or_given(solve, scores):
    options = f"threes --dice 2 --scores {scores}"
    solve(f"table {options} --of positions -o new.csv")
    rows = list(csv.reader(Path("new.csv").read_text().splitlines()))
    assert rows[0] == ["to_beat", "shared_by", "to_come", "win", "waiting_scores"]
    mode = "--high" if "--high" in scores else ""
    assert solve.json(f"verify threes --dice 2 {mode} new.csv")["unread_columns"] == []
    Path("old.csv").write_text("".join(",".join(row[:4]) + "\n" for row in rows))
    assert solve.json(f"verify {options} old.csv")["checked"] == len(rows) - 1


def random_position(game, dice):
    players = dice.randint(2, 3)
    if game is Tricet:
        return "--lives " + ",".join(str(dice.randint(1, 3)) for _ in range(players))
    scores = ",".join(str(dice.choice([0, dice.randint(0, 9)])) for _ in range(players))
    return f"--scores {scores} --seat {dice.randint(1, players)} --rounds {dice.randint(1, 2)}"


@pytest.mark.slow
@pytest.mark.parametrize("game", [Tricet, Threes])
@pytest.mark.parametrize("seed", range(8))
def test_every_export_verifies_under_random_options_and_positions(solve, game, seed):
    dice = random.Random(seed)
    rules = random_rules(game, dice, most_dice=2)
    turn = f"{rules.game} {' '.join(rules.spelt())}"
    placed = f"{turn} {random_position(game, dice)}"
    for options, tables in [(turn, TURN_TABLES), (placed, [*TURN_TABLES, "positions"])]:
        for table in tables:
            file = dice.choice(["table.csv", "table.json"])
            assert solve(f"table {options} --of {table} -o {file}").status == 0
            assert solve.json(f"verify {options} {file}")["checked"]
