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

from measure import HERE, SOLVE, print_table
from playwright.sync_api import sync_playwright

from solver import InputError, Tricet, TricetPosition, solve_game

GAMES = 400
TABLES = [
    ("tricet", {"players": 3}, ""),
    ("tricet", {"players": 4}, ""),
    ("tricet", {"players": 3, "spite": "on"}, "--variant spite"),
    ("tricet", {"players": 4, "spite": "on"}, "--variant spite"),
    ("tricet", {"players": 3, "healing": "on"}, "--variant healing"),
    ("threes", {"players": 3, "rounds": 3}, "--rounds 3"),
]
# With `spite`: the players, the least and the most lives of each, and how many positions are drawn.
LATE_POSITIONS = [(3, 15, 30, 40), (4, 7, 14, 40), (5, 1, 7, 50), (6, 1, 4, 50), (6, 3, 7, 40)]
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


def spite(scratch: Path) -> None:
    rows = []
    for players, least, most, positions in LATE_POSITIONS:
        tables = [str(scratch / f"spite-{alive}.csv") for alive in range(2, players + 1)]
        for alive, table in enumerate(tables, 2):
            command = (
                f"table tricet --of positions --variant spite --players {alive} --lives {most}"
            )
            subprocess.run([*SOLVE, *command.split(), "-o", table], check=True)
        fields = {"players": str(players), "spite": "on"}
        job = {"fields": fields, "tables": tables, "positions": positions, "lives": [least, most]}
        found = json.loads(
            subprocess.check_output(["node", HERE / "page_spite.js", json.dumps(job)])
        )
        for method in sorted({position["method"] for position in found}):
            alike = [position for position in found if position["method"] == method]
            choices = [one for position in alike for one in position["choices"]]
            keeps = [one for position in alike for one in position["keeps"]]
            error = f"{100 * max(position['error'] for position in alike):.2f}"
            table = f"{players}, {least} to {most} lives"
            rows.append([table, method, *judged(choices), *judged(keeps), error])
    figures = ["wrong", "mean cost", "wrong lead", "called best"]
    columns = [f"{what}: {figure}" for what in ("Victim", "Keep") for figure in figures]
    print_table(["Players", "Method", *columns, "Largest error"], rows)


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
    print_table(["Lives", "Compared", "Median error", "Largest", "No chance", "Unsolved"], rows)


def judged(decisions: list[dict[str, float]]) -> list[str]:
    """How often the page's first option was not the best, and at what mean cost; the 95th
    percentile of its lead in those cases; and how many of them it did not call about equal."""
    wrong = [one for one in decisions if one["cost"] > 1e-9]
    leads = sorted(one["lead"] for one in wrong) or [0]
    return [
        f"{len(wrong)} of {len(decisions)}",
        f"{100 * statistics.mean(one['cost'] for one in decisions):.3f}",
        f"{100 * leads[len(leads) * 19 // 20]:.2f}",
        str(sum(not one["close"] for one in wrong)),
    ]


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
                page.wait_for_timeout(600)  # or the tap would count as a double one
                page.evaluate("more.click()")
                page.wait_for_timeout(600)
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
