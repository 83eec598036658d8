"""What a release's commands wrote, they still write. They may write more."""

import json
from pathlib import Path

import pytest
import surface
from releases import PUBLISHED_PROOFS, RELEASE, entries, pinned, read_json, with_python

# What a release was wrong to write: nearly any play would fit these rules.
CORRECTED = {
    "verify tricet --dice 2 --objective reach --target 12 keeps.csv": {
        f'.fits = "{options}"'
        for options in ("--target 2", "--target 3", "--low-target 11", "--objective exceed")
    }
}


@pytest.mark.parametrize(("line", "released"), entries("outputs"))
def test_json_fields_and_csv_columns(solve, monkeypatch, line, released):
    monkeypatch.chdir(RELEASE)
    run = solve(with_python(line), "--format", "json")
    assert set(released["json"]) - surface.fields(json.loads(run.out)) == CORRECTED.get(line, set())
    assert run.status == released["status"]
    if "csv" in released:
        columns = released["csv"].split(",")
        header = solve(with_python(line), "--format", "csv").out.splitlines()[0]
        assert header.split(",")[: len(columns)] == columns


@pytest.mark.parametrize(("line", "released"), entries("writers"))
def test_the_files_that_a_command_writes(solve, line, released):
    assert solve(line).status == 0
    assert set(released) - surface.written(Path()) == set()


def assert_has_the_proofs(folder, document):
    assert set(pinned("proofs")) - surface.proof_fields(document) == set()
    assert set(pinned("proof_files")) - surface.written(folder) == set()


def test_the_published_proofs():
    assert_has_the_proofs(PUBLISHED_PROOFS, read_json(PUBLISHED_PROOFS / "proofs.json"))


@pytest.mark.slow
def test_what_prove_writes(solve):
    assert_has_the_proofs(Path("proofs"), solve.json("prove --seed 1 -o proofs"))
