"""What a verdict says of a guessed encoding, and how to give the right one."""

import gzip
from pathlib import Path

import pytest
from paths import SAMPLES

from solver import Tricet, verify_file

LOG = "player,roll,keep\n{},665321,66\n"


def names(verdict):
    return [player["name"] for player in verdict["players"]]


@pytest.mark.parametrize(
    ("sample", "guess", "right", "players"),
    [
        ("log-windows-1252.csv", "cp1250", "cp1252", ["Hélène", "Søren"]),
        ("log-capitals-1250.csv", "utf-8", "cp1250", ["MÍŠA", "PETR"]),
    ],
)
def test_a_guess_is_named_with_the_option_that_mends_it(solve, sample, guess, right, players):
    note = solve.json("verify tricet", SAMPLES / sample)["notes"][-1]
    assert f"taken to be {guess}." in note and f"`--encoding {right}`" in note
    verdict = solve.json(f"verify tricet --encoding {right}", SAMPLES / sample)
    assert names(verdict) == players and "encoding" not in " ".join(verdict["notes"])


@pytest.mark.parametrize(
    "content",
    [
        LOG.format("Jiří").encode("utf-8-sig"),
        LOG.format("Jiří").encode("utf-16"),
        "hráč,hod,odloženo\nOlga,665321,66\n".encode("cp1250"),
        rb'[{"player": "Ji\u0159\u00ed", "roll": "665321", "keep": "66"}]',
    ],
)
def test_nothing_is_said_where_no_name_is_in_doubt(tmp_path, content):
    (path := tmp_path / "log").write_bytes(content)
    assert "encoding" not in " ".join(verify_file(Tricet(), path).notes)


@pytest.mark.parametrize(("saved", "given"), [("utf-8-sig", "UTF8"), ("cp1251", "windows-1251")])
def test_the_keyword(tmp_path, saved, given):
    (path := tmp_path / "log").write_text('"a,b",' + LOG.format("1,Иван"), encoding=saved)
    assert verify_file(Tricet(), path, encoding=given).players[0].name == "Иван"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("log.csv --encoding klingon", "there is no encoding 'klingon'"),
        ("log.csv --encoding hex", "there is no encoding 'hex'"),
        ("log.csv --encoding ''", "there is no encoding ''"),
        ("log.csv --encoding utf-8", "log.csv: this is not text in utf-8"),
        ("log.csv --encoding utf-16", "log.csv: this is not text in utf-16"),
        ("log.gz", "log.gz: this is not text"),
        ("--bot x --encoding utf-8", "only for a file"),
    ],
)
def test_bad_usage(solve, options, cause):
    Path("log.csv").write_text(LOG.format("Jiří"), encoding="cp1250")
    Path("log.gz").write_bytes(gzip.compress(Path("log.csv").read_bytes(), mtime=0))
    assert cause in solve.refuses(f"verify tricet {options}")
