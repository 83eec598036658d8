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
    Path(command.split()[2]).write_text(log, encoding="utf-8")
    rows = csv.DictReader(log.splitlines())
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
    phone.reload()
    assert phone.ids("body") == ["new"] and "Ota" in phone.text(".board")
    phone.run("caches.keys().then((names) => window.kept = names.length)")
    phone.until("window.kept === 1")
    play_out(phone, solve)
