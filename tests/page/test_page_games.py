"""Whole games on the page, in Chromium and WebKit: from a file, and from a host that goes away."""

import csv
import random
from pathlib import Path

import pytest
from phones import Chromium, chromium, host, webkit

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
        if hand := len(phone.ids("#roll .blank")):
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
    pad = "return d1.getBoundingClientRect().top"
    at_first = phone.run(pad)
    phone.taps("d1 d2 d3 d4 d5 d6 d1 d1 d1 d1 d1")
    assert "cost a die" in phone.text("#steal") and phone.run(pad) == pytest.approx(at_first, abs=1)
    phone.taps("quick")
    assert phone.text(".numbers") == "1 2 3+"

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
    assert "cannot yet advise" in phone.text("#basis") and "win" not in phone.text(".options")
    phone.taps("menu games review2")
    assert "cannot work out win chances" in phone.text("main")


def practise(phone):
    phone.load({"game": "threes", "rounds": "1"})
    phone.taps("opponent help-coach level-best")
    phone.roll("11366")
    phone.until("!document.querySelector('.stage').innerText.includes('…')")
    phone.taps("pick2 pick3 take")
    assert phone.text("#news").startswith("Keeping 3 6 costs")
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
