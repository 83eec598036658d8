import pytest
from logs import save

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file


@pytest.mark.parametrize(
    ("name", "lives", "winners"),
    [
        ("exactly the target", [30, 30], []),
        ("short of the target", [24, 30], []),
        ("a steal with two hits", [30, 22], []),
        ("no hit", [30, 30], []),
        ("a restart", [30, 23], []),
        ("a double restart", [30, 17], []),
        ("hits after a miss, under discard", [30, 20], []),
        ("hits after a miss, under stop", [30, 28], []),
        ("hits after a miss, under reroll", [30, 18], []),
        ("an elimination, with damage to spare", [30, 0], [1]),
        ("the roller loses the last life", [0, 30], [2]),
        ("steal number 1 takes every life", [30, 0], [1]),
        ("an excess above 6 is taken directly", [30, 23], []),
        ("spite picks the victim", [30, 30, 24], []),
        ("healing", [16, 30], []),
        ("the healing cap", [30, 30], []),
    ],
)
def test_the_results_of_tricet_worked_out_from_the_rules(solve, name, lives, winners):
    (end,) = [case["end"] for case in solve.json("vectors tricet")["cases"] if case["name"] == name]
    assert (end["lives"], end["winners"]) == (lives, winners)


def test_threes_away(solve):
    cases = {case["name"]: case for case in solve.json("vectors threes")["cases"]}
    assert cases["the rule text's example"]["end"]["scores"] == [9, 0]
    assert cases["a tie shares the win"]["end"]["winners"] == [1, 2]
    assert not cases["a forced 3 left behind"]["steps"][0]["legal"]


@pytest.mark.parametrize(
    "options",
    [
        "tricet",
        "tricet --dice 1",
        "tricet --target 36 --keep one-face --all-hit end",
        "tricet --dice 3 --variant faster --variant healing --heal-cap 5 --variant slower",
        "threes",
        "threes --dice 1",
        "threes --dice 7 --high --free-threes --keep one-face",
    ],
)
def test_each_case_as_a_log_is_clean_exactly_if_it_is_legal(solve, options):
    kinds = (Tricet, TricetPosition) if "tricet" in options else (Threes, ThreesPosition)
    for case in solve.json(f"vectors {options}")["cases"]:
        rows = [
            {
                "player": s["player"],
                "roll": s["roll"],
                "keep": s["keep"],
                "choice": s.get("victim") or s.get("choice"),
            }
            for s in case["steps"]
        ]
        verdict = verify_file(
            kinds[0](**case["rules"]), save("log.csv", rows), position=kinds[1](**case["start"])
        )
        broken = [fault for fault in verdict.faults if fault.kind != "dice"]
        assert bool(broken) != all(step["legal"] for step in case["steps"]), case["name"]
