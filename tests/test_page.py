"""The published page, in a real browser. `solve results --check` keeps it current."""

import random
import re
import shutil
from base64 import b64encode
from pathlib import Path

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game, solve_turn
from solver.present.page import same_page

PAGE = Path(__file__).parents[1] / "results/advisor.html"

# Plays a turn by pressing the page's own buttons, and reads the advice back.
ASK = """([fields, kept, roll]) => {
    const form = document.getElementById("setup");
    for (const [name, value] of Object.entries(fields)) {
        form.elements[name][name === "win" ? "checked" : "value"] = value;
    }
    form.querySelector("[name=game]").dispatchEvent(new Event("input", { bubbles: true }));
    const press = (selector) => document.querySelector(selector).click();
    const enter = (faces) => faces.forEach((face) => press(`[data-face="${face}"]`));
    const showAll = () => document.getElementById("more").hidden || press("#more");
    if (kept.length) {
        enter([...kept, ...roll.map(() => 1)]);
        showAll();
        press(`[data-keep="${kept.join("")}"]`);
    }
    enter(roll);
    showAll();
    return [...document.querySelectorAll("[data-keep]")].map((button) => [
        button.dataset.keep, button.matches(".best"), button.querySelector("small").textContent,
    ]);
}"""


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright comes with the dev extra")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("there is no chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A phone. Any script error, or any request but that for the file, fails the test."""
    page, trouble = browser.new_page(viewport={"width": 360, "height": 640}, locale="en-GB"), []
    page.on("request", lambda request: request.url == PAGE.as_uri() or trouble.append(request.url))
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.goto(PAGE.as_uri())
    yield page
    page.close()
    assert not trouble


def questions(dice):
    for miss in ("discard", "stop", "reroll"):
        rules, fields = Tricet(miss=miss), {"game": "tricet", "miss": miss}
        plain, game = solve_turn(rules), solve_game(rules)
        for _ in range(40):
            own, other = dice.randint(1, 30), dice.randint(1, 30)
            yield fields | {"win": False}, plain
            yield (
                fields | {"win": True, "own": own, "other": other},
                game.at(TricetPosition([own, other])).turn,
            )
    for mode in ("low", "high"):
        rules = Threes(mode=mode)
        for _ in range(40):
            beat, shared, come = (
                dice.randint(0, 30),
                dice.choice([0, 1, 1, 2, 6]),
                dice.randint(1, 5),
            )
            come -= bool(shared)
            position = ThreesPosition([beat] * shared + [0] * (come + 1), seat=shared + 1)
            fields = {
                "game": mode,
                "win": True,
                "beat": beat if shared else "",
                "shared": shared,
                "come": come,
            }
            yield {"game": mode, "win": False}, solve_turn(rules)
            yield fields, solve_game(rules, position, cache=False).turn


def test_the_advice_is_the_librarys(page):
    dice = random.Random(1)
    for fields, turn in questions(dice):
        faces = [dice.randint(1, 6) for _ in range(turn.rules.dice)]
        split = dice.randrange(len(faces))
        kept, roll = sorted(faces[:split]), faces[split:]
        shown = page.evaluate(ASK, [fields, kept, roll])
        advice = turn.advise(roll, turn.rules.turn.score(kept))
        expected = [["".join(map(str, option.keep)), not option.loss] for option in advice]
        assert [button[:2] for button in shown] == expected, (fields, kept, roll)
        values = [float(re.search(r"-?[\d.]+", words.replace("−", "-"))[0]) for *_, words in shown]
        scale = 100 if fields["win"] else 1
        assert values == pytest.approx([scale * float(a.value) for a in advice], abs=0.0101)


def test_a_whole_turn_by_keyboard_with_undo(page):
    page.keyboard.type("665321")
    page.keyboard.press("Enter")
    page.keyboard.type("6651")
    page.keyboard.press("Backspace")
    page.keyboard.type("5")
    assert page.inner_text("#aside") == "sum 12" and "Best" in page.inner_text(":focus")
    page.keyboard.press("Enter")
    assert page.inner_text("#result") == "Your steal number is 4."
    page.click("#undo")
    assert page.inner_text("#aside") == "sum 12"


def test_czech_on_a_narrow_phone(page):
    page.click("#language")
    page.click("summary")
    page.check("[name=win]")
    page.fill("[name=own]", "31")
    assert "od 1 do 30" in page.inner_text("#problem")
    page.fill("[name=own]", "4")
    for face in "555666":
        page.click(f'[data-face="{face}"]')
    assert re.search(r"Nejlepší\s+výhra \d+,\d\d", page.inner_text(".best"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for target in page.locator("button:visible, select:visible, summary").all():
        assert min(target.bounding_box()[side] for side in ("width", "height")) >= 44


def test_the_page_is_small_and_names_no_address():
    assert PAGE.stat().st_size < 3_000_000 and "://" not in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize(("value", "same"), [(1001, True), (1002, False)])
def test_the_check_forgives_only_rounding(value, same):
    one, other = (b64encode(b"\5" + n.to_bytes(2)).decode() for n in (1000, value))
    assert same_page(f'"packed": "{one}"', f'"packed": "{other}"') == same
    assert not same_page(f'"packed": "{one}"', f'<p>"packed": "{one}"')
