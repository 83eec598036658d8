"""Turns and claims that are held to a bot's play, in place of best play."""

import random
import shlex
import sys

import pytest
from logs import save
from paths import SAMPLES

from solver import Threes, evaluate, solve_turn, verify_file

BOT = [sys.executable, str(SAMPLES / "bot-own-strategy.py")]
RULES = Threes(dice=3)


def its_chances(rules):
    return evaluate(rules, lambda roll, _: [f for f in roll if f == 3] or roll[:1]).distribution


def layouts(chances):
    drawn = random.Random(1).choices(list(chances), list(map(float, chances.values())), k=30_000)
    return {
        "claims": [{"total": total, "probability": f"{p:.9f}"} for total, p in chances.items()],
        "counts": [{"total": total, "count": drawn.count(total)} for total in chances],
        "turns": [{"total": total} for total in drawn],
    }


def test_the_sample(solve):
    sample = SAMPLES / "turns-own-strategy.csv"
    verdict = solve.json("verify threes --timeout 20 --bot", shlex.join(BOT), sample)
    assert "the totals under the bot's play" in verdict["notes"][0]


@pytest.mark.parametrize("layout", ["claims", "counts", "turns"])
def test_the_bots_own_figures_pass_and_those_of_best_play_do_not(tmp_path, layout):
    def verdict_on(chances, **bot):
        rows = layouts({total: float(p) for total, p in chances.items()})[layout]
        return verify_file(RULES, save(tmp_path / "theirs.csv", rows), **bot)

    assert verdict_on(its_chances(RULES), bot=BOT).ok and not verdict_on(its_chances(RULES)).ok
    wrong = verdict_on(solve_turn(RULES).distribution, bot=BOT)
    assert wrong.faults and not wrong.fits and "best play" not in repr(wrong)


def test_a_bot_with_illegal_keeps_is_judged_itself():
    rules = Threes(dice=2, keep="one-face")
    bot = [sys.executable, "-c", (SAMPLES / "bot-own-strategy.py").read_text()]
    verdict = verify_file(rules, SAMPLES / "turns-own-strategy.csv", bot=bot)
    assert {fault.kind for fault in verdict.faults} == {"illegal"}
    assert verdict.fits == ["--keep any"] and "The file was not judged" in verdict.notes[-1]


@pytest.mark.parametrize(
    ("game", "sample", "bot", "cause"),
    [
        ("threes", "log-moon.csv", "bot-own-strategy.py", "only turns, or claims about totals"),
        ("threes", "claims-stop.csv", "bot-own-strategy.py", "only turns, or claims about totals"),
        ("threes --free-threes", "turns.csv", "bot-random.py", "answers vary"),
        ("threes --tolerance 1", "turns.csv", "bot-own-strategy.py", "no tolerance"),
    ],
)
def test_bad_usage(solve, game, sample, bot, cause):
    command = shlex.join([sys.executable, str(SAMPLES / bot)])
    assert cause in solve.refuses(f"verify {game} --dice 2 --bot", command, SAMPLES / sample)
