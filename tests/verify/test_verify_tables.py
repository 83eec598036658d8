import random
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from paths import SAMPLES
from reference import exact

from solver import Threes, ThreesPosition, Tricet, evaluate, solve_turn, text_advice, verify_policy


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize(
    ("command", "options", "of"),
    [
        ("table", "tricet", ""),
        ("table", "threes --high --keep one-face", ""),
        ("table", "tricet --lives 2,2,2", ""),
        ("table", "tricet --objective safe", "--of values"),
        ("table", "tricet --lives 5,3", "--of values"),
        ("table", "tricet --lives 6", "--of positions"),
        ("table", "tricet --lives 3 --exact", "--of positions"),
        ("table", "tricet --lives 4 --players 3", "--of positions"),
        ("table", "threes --dice 2 --players 4", "--of positions"),
        ("table", "threes --dice 1 --high --players 3 --rounds 2", "--of positions"),
        ("", "tricet", ""),
    ],
)
def test_our_own_exports_verify_clean(solve, command, options, of, format):
    solve(f"{command} {options} {of} -o ours.{format}")
    assert solve.json(f"verify {options} ours.{format}")["checked"] > 10


@pytest.mark.parametrize(
    ("theirs", "of", "fits"),
    [
        ("tricet --miss stop", "values", "--miss stop"),
        ("tricet --keep one-face --all-hit end", "values", "--all-hit end --keep one-face"),
        ("tricet --objective sum", "values", "--objective sum"),
        ("tricet --miss reroll --lives 4", "positions", "--miss reroll"),
        ("threes --high --free-threes", "keeps", "--high --free-threes"),
    ],
)
def test_a_table_under_other_rules_says_which(solve, theirs, of, fits):
    solve(f"table {theirs} --of {of} -o theirs.csv")
    assert solve.json(f"verify {theirs.split()[0]} theirs.csv", status=1)["fits"] == [fits]


def test_the_sample_claims_fit_stop(solve):
    assert "This fits `--miss stop`." in solve("verify tricet", SAMPLES / "claims-stop.csv").out
    assert solve("verify tricet --miss stop", SAMPLES / "claims-stop.csv").status == 0


@pytest.mark.parametrize(
    ("value", "right"),
    [
        *(
            (text, True)
            for text in ("6", "6.3", "6,254", "6.25398e0", "504205555/80621568", "6.2539785259449")
        ),
        *((text, False) for text in ("6.2", "6.250", "6.2539785258", "504205556/80621568", "7")),
    ],
)
def test_a_value_is_judged_to_the_digits_that_it_prints(solve, value, right):
    Path("v.csv").write_text(f"dice;banked;value\n5;0;{value}\n")
    assert solve("verify threes v.csv").status == (0 if right else 1)


def test_a_bare_zero_among_decimals_is_no_free_pass(solve):
    Path("c.csv").write_text("hits,probability\n0,0.022\n3,0\n6,1.7%\n")
    assert [f["where"] for f in solve.json("verify tricet c.csv", status=1)["faults"]] == ["line 3"]


@pytest.mark.slow
def test_nor_is_a_column_of_zeros(solve):
    Path("c.csv").write_text("total,probability\n6,0\n30,0\n")
    assert [f["where"] for f in solve.json("verify tricet c.csv", status=1)["faults"]] == ["line 3"]


def test_a_longer_table_of_hits_is_the_chain(solve):
    Path("c.csv").write_text("hits,probability\n6,0.04%\n7+,1.67%\n")
    assert solve("verify tricet c.csv").status == 0


@pytest.mark.parametrize(("objective", "status"), [("margin", 0), ("reach", 1)])
@pytest.mark.slow
def test_counts_are_tested(solve, objective, status):
    chances = solve_turn(Tricet(), objective).distribution
    counts = Counter(random.Random(1).choices(list(chances), list(chances.values()), k=50_000))
    Path("c.csv").write_text("total,count\n" + "".join(f"{t},{n}\n" for t, n in counts.items()))
    assert solve("verify tricet c.csv").status == status


def test_a_keep_table_is_legal_and_complete(solve):
    rows = solve("table threes --dice 3").out.splitlines()
    rows[3] = "3,0,1 1 3,1,0"
    del rows[6]
    Path("k.csv").write_text("\n".join(rows))
    verdict = solve.json("verify threes --dice 3 k.csv", status=1)
    found = [(fault["kind"], fault["where"]) for fault in verdict["faults"]]
    assert (
        found == [("illegal", "line 4"), ("missing", "1 1 6 with 0 banked")]
        and verdict["value"] is None
    )


def test_a_table_may_ignore_the_bank_and_be_weak_within_a_tolerance(solve):
    rules = Threes()
    rows = {row.roll: text_advice(rules)(row.roll, 0) for row in solve_turn(rules).rows()}
    Path("k.csv").write_text(
        "roll;keep\n" + "".join(f"{list(r)};{list(k)}\n" for r, k in rows.items())
    )
    verdict = solve.json("verify threes k.csv", status=1)
    costs = [exact(fault["cost"]) for fault in verdict["faults"]]
    assert exact(verdict["value"]) == Fraction(608191, 82944) and costs == sorted(
        costs, reverse=True
    )
    assert sum(costs) == exact(verdict["value"]) - exact(verdict["optimal"])
    assert [solve(f"verify threes k.csv --tolerance {t}").status for t in ("1.07", "1.08")] == [
        1,
        0,
    ]


def test_any_equally_good_keep_is_right():
    turn = solve_turn(Tricet(dice=4), "reach")

    def last_of_the_best(roll, banked):
        return [option.keep for option in turn.advise(roll, banked) if not option.loss][-1]

    assert verify_policy(Tricet(dice=4), last_of_the_best, objective="reach").ok


@pytest.mark.slow
def test_a_solver_that_tries_only_the_highest_and_lowest_dice_is_caught():
    rules, worths = Tricet(), {total: int(total == 30) for total in range(6, 37)}
    turn = solve_turn(rules, worths)

    @cache
    def ends_only(roll, banked):
        ends = {part for n in range(1, len(roll) + 1) for part in (roll[:n], roll[-n:])}
        return next(option.keep for option in turn.advise(roll, banked) if option.keep in ends)

    verdict = verify_policy(rules, ends_only, objective=worths)
    assert (
        not verdict.ok
        and verdict.value == evaluate(rules, ends_only, worths).value < verdict.optimal
    )


def test_a_bot_that_keeps_past_the_score_it_chases_is_caught():
    verdict = verify_policy(
        Threes(), solve_turn(Threes()).keep, position=ThreesPosition([2, 0], seat=2)
    )
    assert verdict.objective == "win" and {fault.kind for fault in verdict.faults} == {"mistake"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("roll,keep\n", "no rows"),
        ("a,b\n1,2\n", "no header"),
        ("dice,banked\n1,2\n", "make no log"),
        ("roll,keep\n6,6,5,6\n", "line 2: more cells"),
        ("roll,keep\n665,6\n667,6\n", "line 3, roll: a die shows 1 to 6, not 7"),
        ("roll,keep\n665,6\n566,66\n", "line 3: line 2 has another keep"),
        ('roll,keep\n"665,6\n65,6\n', "line 2: a quotation mark"),
        ("roll,hod,keep\n6,6,6\n", "both mean roll"),
        ("dice,banked,value\n9,0,1\n", "nothing can be checked"),
        ("dice,value\n6,1\n", "needs a column banked"),
        ("dice,banked,value\n6,0,\n", "line 2, value: the number is missing"),
        ("dice,banked,value\n6,0,1e999999\n", "not a number"),
        ("lives,win\n0 3,0.5\n", "line 2, lives"),
        ("hits,count\n0,0\n", "every count is 0"),
        ("hits,count\n0,1.000\n", "thousands"),
        ("hits,count\n1,5\n1,6\n", "line 3: line 2 has 1 too"),
        ('[\n{"roll": [6], "keep": [6]},\n{"roll": [6], ', "line 3: broken JSON"),
        ('{"roll": [6], "keep": [6], "keep": []}\n', "same key twice"),
        ("[[" * 50_000, "nested too deeply"),
        ("PK\3\4 not a workbook", "no xlsx"),
        ("\0\1\2 binary, all of it", "not text"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_broken_file_is_refused_by_line_and_cause(solve, content, cause):
    Path("theirs").write_text(content)
    assert cause in solve.refuses("verify tricet theirs")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "FILE or --bot"),
        ("c.csv --engine x", "not both"),
        ("missing.csv", "cannot read missing.csv"),
        (".", "cannot read ."),
        ("c.csv --timeout 3", "only for a bot"),
        ("c.csv --tolerance 1", "only for a keep table"),
        ("c.csv --tolerance=-1", "0 or more"),
        ("c.csv --column count", "NAME=THEIRS"),
        ("c.csv --column colour=hits", "no column 'colour'"),
        ("c.csv --column roll=Throw", "no column 'Throw'"),
        ("c.csv -o c.csv", "would replace c.csv"),
        ("c.csv --lives 3 --objective sum", "excludes"),
        ("--bot no-such-program", "cannot start"),
        ("--bot x --timeout 0", "more than 0"),
    ],
)
def test_bad_usage(solve, line, cause):
    Path("c.csv").write_text("hits,count\n1,5\n")
    assert cause in solve.refuses(f"verify tricet {line}")


def test_a_file_past_the_limit_is_refused(solve):
    with Path("big.csv").open("wb") as file:
        file.truncate(200_000_001)
    assert "200 MB" in solve.refuses("verify tricet big.csv")
