"""The phone page: what its estimates give up against solved tables, and its speed on a slow phone.

Needs Node.js and Chromium. Name `estimates`, `spite`, `own` or `speed` to run only that part.
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from measure import HERE, SOLVE, print_table
from playwright.sync_api import sync_playwright

from solver import GameSolution, InputError, Tricet, TricetPosition, solve_game
from solver.whole_game.ways import victim_weights

GAMES = 400
TABLES = [
    ("tricet", {"players": 3}, ""),
    ("tricet", {"players": 4}, ""),
    ("tricet", {"players": 3, "healing": "on"}, "--variant healing"),
    ("threes", {"players": 3, "rounds": 3}, "--rounds 3"),
]
# With `spite`: the opponents' habits, the least and the most lives of each, and any heal cap.
SPITE_TABLES = [
    (["mixed"] * 2, 1, 30, None),
    (["mixed"] * 3, 1, 30, None),
    (["mixed"] * 4, 1, 14, None),
    (["mixed"] * 5, 3, 7, None),
    (["mixed"] * 6, 1, 5, None),
    (["mixed"] * 7, 1, 4, None),
    (["leader"] * 3, 1, 30, None),
    (["weakest"] * 3, 1, 30, None),
    (["leader", "next", "random"], 1, 20, None),
    (["previous", "mixed", "weakest", "leader"], 1, 8, None),
    (["mixed"] * 2, 1, 30, 30),
    (["leader", "weakest"], 1, 15, 15),
]
SPITE_POSITIONS = 30
HITS_SEEN = 100  # of each opponent, so that the page supposes the habit that the solve is given
# With own totals: the lives, the heal cap if the rule is a gain, and how many rules are drawn.
OWN_TABLES = [([4, 3, 5], None, 30), ([27, 20, 24], None, 30), ([10, 7, 9], 10, 15)]
SETUPS = {
    "one turn": {},
    "Třicet for 2": {"players": "2"},
    "Třicet for 2, `healing`": {"players": "2", "healing": "on"},
    "Třicet for 4": {"players": "4"},
    "Třicet for 8, `spite`": {"players": "8", "spite": "on"},
    "Threes Away for 2, 6 rounds": {"game": "threes", "players": "2", "rounds": "6"},
    "Threes Away for 8, 6 rounds": {"game": "threes", "players": "8", "rounds": "6"},
}
# Milliseconds from the key of a roll's last die to the frame that shows the advice.
ROLL = """async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    let start;
    while (document.querySelector(".pad")) {
        await frame();
        start = performance.now();
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
    }
    await frame();
    return performance.now() - start;
}"""
READY = "() => !document.querySelector('#basis').textContent.includes('…') && performance.now()"


def estimates(scratch: Path) -> None:
    rows = []
    for game, fields, options in TABLES:
        players, tables = fields["players"], []
        for alive in range(2 if game == "tricet" else players, players + 1):
            tables.append(str(scratch / f"{alive}.csv"))
            command = f"table {game} --of positions --players {alive} {options} -o".split()
            subprocess.run([*SOLVE, *command, tables[-1]], check=True)
        form = {name: str(value) for name, value in fields.items()} | {"game": game}
        job = json.dumps({"fields": form, "tables": tables, "games": GAMES})
        found = json.loads(subprocess.check_output(["node", HERE / "page.js", job]))
        errors = sorted(found["errors"])
        cells = [
            mean(found["page"]),
            mean(found["turn"]),
            f"{100 * errors[len(errors) * 19 // 20]:.2f}",
        ]
        rows.append([f"`{f'{game} --players {players} {options}'.strip()}`", *cells])
    print_table(["Table", "The page gives up", "Play for the turn", "95% of chances within"], rows)


def spite(_: Path) -> None:
    dice, rows = random.Random(2027), []
    for habits, least, most, heal_cap in SPITE_TABLES:
        players, variants = len(habits) + 1, ["spite", "healing"] if heal_cap else ["spite"]
        seats = ["reply", *(f"obvious:{habit}" for habit in habits)]
        rules = Tricet(variants=variants, heal_cap=heal_cap)
        game = solve_game(rules, TricetPosition([most] * players), seats=seats)
        positions = [[dice.randint(least, most) for _ in seats] for _ in range(SPITE_POSITIONS)]
        fields = {"players": str(players), "heal_cap": str(heal_cap or "")}
        fields |= dict.fromkeys(variants, "on")
        job = {"fields": fields, "hits": hits_by(habits, dice), "positions": positions}
        answer = subprocess.check_output(
            ["node", HERE / "page_spite.js"], input=json.dumps(job), text=True
        )
        solved = [game.at(TricetPosition(lives)) for lives in positions]
        table = f"{players}, {least} to {most}" + (", `healing`" if heal_cap else "")
        named = ", ".join(f"`{habit}`" for habit in dict.fromkeys(habits))
        rows.append([table, named, *judged(json.loads(answer), solved)])
    victims = ["Wrong victims", "Not called about equal", "Mean cost", "Largest cost"]
    print_table(["Players, lives", "Habits", *victims, "Keeps of a turn", "Chance too low"], rows)


def hits_by(habits: list[str], dice: random.Random) -> list[dict[str, object]]:
    """Turns in which each opponent hits by their habit, as the page records them."""
    players, hits = len(habits) + 1, []
    for seat, habit in list(enumerate(habits, 1)) * HITS_SEEN:
        lives = dice.sample(range(1, 31), players)
        (weights,) = victim_weights(habit, np.array([lives[seat:] + lives[:seat]]))
        (step,) = dice.choices(range(1, players), weights)
        before = {"standing": lives, "mover": seat}
        hits.append({"before": before, "total": 31, "target": (seat + step) % players})
    return hits


def judged(advice: list[dict[str, Any]], solved: list[GameSolution[float]]) -> list[str]:
    costs, unwarned, keeps, too_low = [], 0, [], []
    for page, best in zip(advice, solved, strict=True):
        for total, ranked in page["targets"].items():
            losses = {(use.victim or 1) - 1: use.loss for use in best.choices(int(total))}
            costs.append(losses[ranked[0]["target"]])
            offered = [use["target"] for use in ranked if use["close"] or not use["loss"]]
            unwarned += all(losses[target] for target in offered)
        reached = sum(page["totals"][total] * worth for total, worth in best.turn.worths.items())
        keeps.append(best.value - reached)
        too_low.append(best.value - page["value"])
    return [
        f"{sum(map(bool, costs))} of {len(costs)}",
        str(unwarned),
        f"{100 * statistics.mean(costs):.3f}",
        f"{100 * max(costs):.2f}",
        f"{100 * statistics.mean(keeps):.3f}",
        f"{100 * statistics.mean(too_low):.1f} ({100 * max(too_low):.1f})",
    ]


def own(_: Path) -> None:
    dice, rows = random.Random(2027), []
    for lives, heal_cap, count in OWN_TABLES:
        errors, unsolved, silent = [], 0, 0
        for _rule in range(count):
            lowest = dice.choice([6, dice.randint(6, 36), dice.randint(26, 32)])
            highest, n = min(lowest + dice.choice([0, 0, 2, 4, 8]), 36), dice.randint(1, 5)
            who = dice.choice(["me", "next", "previous", "others"]) if not heal_cap else "me"
            what = "gain" if heal_cap else who.replace("me", "lose")
            fields = {"players": len(lives), "heal_cap": heal_cap or "", "on": 1, "on1_what": what}
            fields |= {"on1_from": lowest, "on1_to": highest, "on1_lives": n}
            fields |= {f"lives{row}": each for row, each in enumerate(lives, 1)}
            job = json.dumps({name: str(value) for name, value in fields.items()})
            chance = json.loads(subprocess.check_output(["node", HERE / "page_own.js", job]))
            if chance is None:
                silent += 1
                continue
            on = f"{lowest}-{highest}:{who}:{n if heal_cap else -n:+}"
            try:
                game = solve_game(Tricet(on=[on], heal_cap=heal_cap), TricetPosition(lives))
            except InputError:  # a stand-off
                unsolved += 1
                continue
            errors.append(100 * abs(chance - game.turn.value))
        table = ", ".join(map(str, lives)) + (", with a gain" if heal_cap else "")
        sizes = [f"{size(errors):.2f}" for size in (statistics.median, max)]
        rows.append([table, str(len(errors)), *sizes, str(silent), str(unsolved)])
    print_table(["Lives", "Compared", "Median error", "Largest", "Left out", "Unsolved"], rows)


def mean(losses: list[float]) -> str:
    interval = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    return f"{100 * statistics.mean(losses):.4f} ± {100 * interval:.4f}"


def speed(scratch: Path) -> None:
    subprocess.run([*SOLVE, "page", "-o", path := scratch / "page.html"], check=True)
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, setup in SETUPS.items():
            page = browser.new_page(viewport={"width": 360, "height": 640})
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            saved = {"version": 1, "language": "en", "advice": True, "quick": [], "draft": None}
            text = json.dumps(saved | {"games": [{"setup": setup, "moves": []}]})
            page.add_init_script(f"localStorage.setItem('tricet-solver', {text!r})")
            first = []
            for _ in range(5):
                page.goto(path.as_uri())
                first.append(page.evaluate(ROLL))
            ready = page.wait_for_function(READY, timeout=300_000, polling=50).json_value()
            later = []
            for _ in range(8):  # whole turns that keep every 1, so each is a new position
                page.evaluate("more.click()")
                page.evaluate("(window.k111111 ?? k11111).click()")
                if page.query_selector(".winner"):
                    break
                later.append(page.evaluate(ROLL))
                page.wait_for_function(READY)
            waits = [f"{statistics.median(ms):.0f} ms ({max(ms):.0f})" for ms in (first, later)]
            rows.append([name, *waits, f"{ready / 1000:.1f} s"])
            page.close()
    print_table(["Game", "First advice", "Later advice", "Ready for the win"], rows)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in (estimates, spite, own, speed):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(Path(scratch))
