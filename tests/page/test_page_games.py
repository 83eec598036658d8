"""Whole games on the page, in Chromium and WebKit: from a file, and from a host that goes away."""

import csv
import json
import random
import re
from pathlib import Path

import pytest
from phones import PAUSE, Chromium, chromium, host, webkit

from solver.page import build as page

CATCH_LOG = """URL.createObjectURL = (blob) => void blob.text().then((text) => window.log = text);
HTMLAnchorElement.prototype.click = () => {};"""


@pytest.fixture(params=["chromium", "webkit"])
def phone(request, tmp_path):
    if request.param == "webkit":
        with webkit(tmp_path) as phone:
            yield phone
    else:
        with chromium() as browser:
            yield Chromium(browser.new_page(viewport={"width": 360, "height": 640}, locale="en"))


def play_out(phone, solve):
    """Play to the end, with a reload on the way. The log must pass, and tell the same story."""
    dice, rolled = random.Random(5), []
    while not phone.text(".winner"):
        if phone.ids(".pad.hits"):
            phone.tap("#steal-dice")
        elif hand := len(phone.ids("#roll .blank")):
            rolled.append(sorted(dice.choices(range(1, 7), k=hand)))
            phone.roll(rolled[-1])
        else:
            phone.until("!document.querySelector('#basis').innerText.includes('…')")
            phone.tap("#" + dice.choice(phone.ids("button.option")[:2]))
        if len(rolled) == 4:
            before = phone.text(".top"), phone.text(".prompt")
            phone.reload()
            assert (phone.text(".top"), phone.text(".prompt")) == before
    phone.run(CATCH_LOG)
    phone.until("document.querySelector('.card')")
    phone.tap("#export")
    phone.until("window.log")
    log = phone.run("return window.log")
    command = phone.text("code").removeprefix("solve ")
    phone.tap("#back")
    Path(command.split()[2]).write_text(log, encoding="utf-8")
    rows = [row for row in csv.DictReader(log.splitlines()) if not row["note"]]
    assert [list(map(int, row["roll"].split())) for row in rows] == rolled
    winners = [player["name"][3:] for player in solve.json(command)["players"] if player["wins"]]
    assert winners and all(name in phone.text(".winner") for name in winners)


def test_tricet_from_a_file(phone, solve):
    solve("page -o advisor.html")
    phone.open(Path("advisor.html").resolve().as_uri())
    lives = {"lives1": 7, "lives2": 9, "lives3": 6}
    phone.start("tricet", players=3, name1="Eva", **lives, spite=True, miss="stop", low_target=12)
    assert phone.text("#rules") == "spite · target 30 · low target 12 · a miss ends the steal"
    play_out(phone, solve)
    keep_the_score(phone)
    join_steal_and_share(phone)
    practise(phone)
    own_totals(phone)
    assert "too old" not in phone.text("#page")
    without_at = "<script>delete Array.prototype.at</script>"
    old = page.single_file().replace("<body>", f"<body>{without_at}")
    Path("old.html").write_text(old, encoding="utf-8")
    phone.open(Path("old.html").resolve().as_uri())
    assert phone.text("#page").startswith("This browser is too old")


def keep_the_score(phone):
    joined = {"players": "2", "name1": "Eva", "name2": "Ota", "lives1": "9", "lives2": "5"}
    phone.load(joined | {"healing": "on", "heal_cap": "9"}, "t29 t28 t35 c0 h0 t29", quick=["turn"])
    phone.taps("sheet turn1")
    phone.reload()
    phone.tap("#t20")
    phone.until("document.querySelector('.card')")
    assert "turn 3 (Eva, total 35) no longer fits: the game is over" in phone.text("#correction")
    phone.taps("unfix t30 t20")
    phone.until("document.querySelector('.card')")
    assert "Not graded" in phone.text(".card")
    assert "Chosen: Heal yourself. Better: Hit Ota." in phone.text(".choice")

    phone.taps("again menu names")
    phone.fill("#name2", "Otakar")
    phone.taps("cancel no start")
    assert phone.text(".board") == "Eva 9 Otakar 9"
    phone.taps("menu games")
    assert phone.text("#tally") == "Eva 1 of 1 Ota 0 of 1"
    phone.taps("delete2 no resume1")
    assert phone.text(".winner") == "Eva wins!"
    phone.taps("games delete2 yes")
    assert phone.ids(".danger") == ["delete1"]

    phone.taps("back menu setup")
    phone.fill("#heal_cap", "12")
    phone.fill("#name1", "Ida")
    assert phone.run("return [lives1.placeholder, first.options[0].text]") == ["12", "Ida"]
    phone.taps("language cancel yes")


def join_steal_and_share(phone):
    phone.load({"game": "threes", "players": "3", "name1": "Eva", "name2": "Ota"})
    phone.taps("menu setup")
    phone.select("#next", "3")
    phone.fill("#left", "1")
    assert phone.text("#played") == "Already played this round: Eva, Ota."
    phone.taps("start")
    assert phone.text("#prompt h2") == "Player 3 to roll, round 3 of 3"

    phone.load({"players": "2", "lives2": "9"}, "t34")
    pad = "return document.querySelector('.pad').getBoundingClientRect().top"
    at_first = phone.run(pad)
    assert "34 is 4 over, so throw for 4s." in phone.text("#steal")
    phone.taps("x1 steal-dice d1 d1 d1 d1 d1")
    assert "cost a die" in phone.text("#steal") and phone.run(pad) == pytest.approx(at_first, abs=1)
    phone.taps("quick")
    assert phone.text(".numbers") == "1 2 3+ Throw by throw"

    phone.run("""navigator.canShare = () => true;
        navigator.share = async ({ files }) => { window.shared = files[0].name };
        const writeText = async (text) => { window.copied = text };
        Object.defineProperty(navigator, "clipboard", { value: { writeText } });
        HTMLAnchorElement.prototype.click = () => { window.downloaded = true };""")
    phone.taps("h1 menu export copy")
    shared, copied, downloaded = phone.run("return [shared, copied, window.downloaded ?? false]")
    assert copied == phone.text("code") and copied.split()[3] == shared and not downloaded


def own_totals(phone):
    phone.load({"players": "3", "name1": "Eva", "lives": "30"}, quick=["turn"])
    phone.taps("menu setup on on on")
    phone.select("#on3_what", "gain")
    assert phone.ids("#heal_cap")
    for name, text in {"on1_from": "7", "on2_from": "30", "on3_from": "28", "on3_to": "30"}.items():
        phone.fill(f"#{name}", text)
    phone.taps("remove-on1 start")
    assert phone.text("#problem") == "Own rule 2 – Total: the total 30 has a rule already."
    phone.fill("#on2_to", "29")
    phone.select("#victim", "previous")
    phone.taps("start t30 t29 t32 quick h2")
    assert phone.text(".board") == "Eva 30 Player 2 26 Player 3 29"
    assert phone.text("#rules") == (
        "target 30 · the previous player is hit · a miss costs a die · 28–29: the roller gains "
        "1 life · 30: every opponent loses 1 life · at most 30 lives"
    )
    phone.taps("quick d1 d2 d3 d5 d6 d6")
    phone.until("document.querySelector('#supposed')")
    assert phone.text("#supposed") == "The page supposes that people keep 5s and 6s."
    assert "win ≈" in phone.text(".options")


def practise(phone):
    phone.load({"game": "threes", "rounds": "1"})
    phone.taps("opponent help-coach level-best")
    phone.roll("11366")
    phone.taps("pick2 pick3 take")
    phone.until("window.rethink")
    assert phone.text("#news").startswith("If you keep 3 6, your chance of winning the game is")
    phone.run("Math.random = () => 0")  # every die is a 1, and one's own mistakes come first
    phone.taps("rethink pick2 pick4 take anyway throw pick0 pick1 pick2 take")
    phone.until("document.querySelector('#watched .kept')")
    phone.taps("skip")
    phone.until("document.querySelector('.card')")
    phone.taps("undo")
    assert "Player 1 to roll" in phone.text("#prompt")

    phone.taps("redo menu drill")
    first_deal = phone.text("main")  # the games may not have been reviewed in time for it
    phone.taps(" ".join(phone.ids(".hand button")) + " take")
    assert phone.text("#progress").startswith("1–1")
    phone.taps("next")
    assert "went wrong on this phone" in first_deal + phone.text("main")


def test_at_the_table(phone, solve):
    solve("page -o advisor.html")
    phone.open(Path("advisor.html").resolve().as_uri())
    learn_and_go_back(phone)
    tap_fast(phone)
    list_and_copy_the_games(phone)


def learn_and_go_back(phone):
    phone.taps("lesson")
    assert "33 is 3 over" in phone.text("main") and phone.ids(".marked")
    phone.taps("back opponent preset-low card")
    assert phone.text("#title") == "The card: Threes Away" and len(phone.ids("#lines li")) == 3
    for title in ("Play the computer", ""):
        phone.until(f"history.state?.depth === {1 + bool(title)}")
        phone.run("history.back()")
        phone.until(f"(window.title?.innerText ?? '') === {title!r}")
    phone.taps("opponent preset-high level-card")
    assert phone.text("#rules").startswith("highest total wins")
    phone.until("!history.state")


def tap_fast(phone):
    """With the page's clock stopped, every tap comes at once after the last."""

    def middle(name):
        return phone.run(f"""const {{ x, y, width, height }} = {name}.getBoundingClientRect();
            return [x + width / 2, y + height / 2]""")

    def press(*names):
        for name in names:
            phone.press_at(*middle(f"document.getElementById({name!r})"))

    def moves():
        return " ".join(
            json.loads(phone.run("return localStorage['tricet-solver']"))["games"][0]["moves"]
        )

    stop_clock = "const stopped = performance.now(); performance.now = () => stopped"
    duel = {"players": "2", "lives": "2"}
    phone.load(duel, "r666666", advice=True)
    phone.until("!basis.innerText.includes('…')")
    phone.run(PAUSE + stop_clock)
    press("k666666", "x6")
    assert moves() == "r666666 k666666" and phone.text("#refused")
    phone.run("const later = performance.now() + 350; performance.now = () => later")
    press("x0", "x0", "undo", "undo")
    assert moves() == "r666666 k666666" and not phone.text("#refused")
    phone.taps("steal-dice")
    press(*["d1"] * 11, "d2")
    assert moves().endswith("k666666" + " d1" * 11 + " d2") and not phone.text("#refused")

    phone.load({"game": "threes", "players": "2", "rounds": "1"}, quick=["turn"])
    phone.run(PAUSE + stop_clock)
    press("t5", "t5")
    assert moves() == "t5" and phone.text("#refused").startswith("Not taken")
    phone.taps("quick d1 d2 d4 d5 d6")
    press("k1")
    assert moves().endswith("d6") and phone.text("#refused")

    computers = {"players": "3", "lives1": "60", "level2": "card", "level3": "obvious"}
    phone.load(computers, "t29")
    place = middle("skip")
    phone.run("Math.random = () => 0.7")  # every die is a 5
    phone.taps("skip")
    phone.until("window.quick")
    phone.run(PAUSE)
    before = phone.text("#page")
    phone.press_at(*place)
    assert phone.text("#page") == before
    assert re.findall(r"(\w+ \d): total", phone.text("#news")) == [
        "Player 1",
        "Computer 2",
        "Computer 3",
    ]


def list_and_copy_the_games(phone):
    moon = {"game": "threes", "players": "2", "rounds": "1", "moon": "win", "ties": "replay"}
    phone.load(moon | {"name1": "Eva"}, "t7 t7 t30", quick=["turn"])
    phone.taps("again t9 t8 sheet turn0 menu games")
    assert phone.text("#tally") == "Eva 1 of 2 Player 2 1 of 2"
    assert "no date · with a play-off · with a moon" in phone.text("main")
    phone.select("#evening", "0")
    assert phone.text("#tally") == "Eva 1 of 1 Player 2 0 of 1"
    phone.select("#evening", "")

    phone.run(CATCH_LOG)
    phone.taps("save-all")
    phone.until("window.log")
    Path("games.json").write_text(phone.run("return window.log"), encoding="utf-8-sig")
    phone.taps("delete2")
    assert phone.text("#prompt").startswith("Delete “2. Threes Away” (Eva and Player 2; ")
    phone.taps("yes delete1 yes back back")
    assert phone.text("#rules") == "lowest total wins · the moon wins"
    phone.taps("menu games")
    for name, news in [("advisor.html", "not a file of saved games"), ("games.json", "in: 2.")]:
        phone.choose_file("#file", Path(name).resolve())
        phone.until(f"window.news?.innerText.includes({news!r})")
    assert phone.text("#tally") == "Eva 1 of 2 Player 2 1 of 2"

    phone.taps("resume2")
    assert phone.text("#was") == "It was: Eva: total 9."
    phone.taps("sheet the-start")
    phone.fill("#scores2", "3")
    phone.taps("start")
    assert phone.text(".winner") == "Eva wins!" and phone.text(".board") == "Eva 9 Player 2 11"


def test_threes_offline_after_a_new_version(phone, solve, monkeypatch):
    solve("page -o site/")
    with host(Path.cwd()) as address:
        phone.open(f"{address}site/")
        phone.until("navigator.serviceWorker.controller")
        phone.start("threes", players=3, name2="Ota", rounds=2, moon="score")
        read = page._read
        monkeypatch.setattr(
            page, "_read", lambda path: read(path).replace("<body>", "<body id=new>")
        )
        solve("page -o site")
        phone.run("document.dispatchEvent(new Event('visibilitychange'))")
        phone.until("document.body?.id === 'new' && document.querySelector('.board')")
        phone.run("""caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))
            .then(() => window.emptied = true)""")
        phone.until("window.emptied")
        phone.reload()
        phone.run("""const look = () => caches.match('index.html').then((found) => {
            window.refilled = found;
            if (!found) setTimeout(look, 50);
        }); look()""")
        phone.until("window.refilled")
    phone.reload()
    assert phone.ids("body") == ["new"] and "Ota" in phone.text(".board")
    phone.run("caches.keys().then((names) => window.kept = names.length)")
    phone.until("window.kept === 1")
    play_out(phone, solve)
