"""`--rules FILE`."""

from pathlib import Path

import pytest

CLUB = """# Fridays
dice = 2
miss = "stop"
spill = true
variants = ["léčení"]
on = ["10:others:-1"]
"""
FLAGS = "--dice 2 --miss stop --spill --variant healing --on 10:others:-1"


@pytest.mark.parametrize("saved", [CLUB.encode(), CLUB.replace("\n", "\r\n").encode("utf-8-sig")])
def test_it_says_what_the_flags_say(solve, saved):
    Path("club.toml").write_bytes(saved)
    assert solve("tricet --rules club.toml") == solve(f"tricet {FLAGS}")


def test_flags_override_it(solve):
    Path("club.toml").write_text(CLUB, encoding="utf-8")
    rules = solve.json("tricet --rules club.toml --miss discard --on 9:me:0")["rules"]
    assert (rules["miss"], rules["on"], rules["variants"]) == ("discard", ["9:me:0"], ["healing"])
    Path("threes.toml").write_text('mode = "high"\nstarter = "rotates"', encoding="utf-8")
    assert solve.json("threes --rules threes.toml")["rules"]["mode"] == "high"
    rules = solve.json("threes --rules threes.toml --low")["rules"]
    assert (rules["mode"], rules["starter"]) == ("low", "rotates")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"heal-cap = 9", "'heal-cap' is no rule of Třicet; the keys are dice, target"),
        (b"[tricet]\ndice = 5", "'tricet' is no rule"),
        (b'dice = "5"', "dice must be a whole number"),
        (b"target = 30.0", "target must be a whole number"),
        (b"spill = 1", "spill must be true or false"),
        (b"miss = true", "miss must be one of"),
        (b"variants = [3]", "variants: there is no variant 3"),
        (b"on = {30 = -1}", "on must be a list"),
        (b"miss = stop", "line 1"),
        ("dice = 5".encode("utf-16"), "UTF-8"),
    ],
)
def test_what_is_wrong_is_named(solve, saved, cause):
    Path("club.toml").write_bytes(saved)
    said = solve.refuses("tricet --rules club.toml")
    assert cause in said and "club.toml" in said


def test_it_must_exist_and_is_never_written_over(solve):
    assert "cannot read club.txt" in solve.refuses("tricet --rules club.txt")
    Path("club.txt").write_text("dice = 2", encoding="utf-8")
    assert "--rules" in solve.refuses("tricet --rules club.txt -o club.txt")
