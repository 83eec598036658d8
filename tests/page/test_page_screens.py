"""The page under a finger and a keyboard, in Chromium."""

import json

import pytest
from phones import Chromium, chromium

from solver.page.build import single_file

KEY = "tricet-solver"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_phone(browser, tmp_path):
    """Any script error, or any request but that for the file, fails the test."""
    (path := tmp_path / "page.html").write_text(single_file(), encoding="utf-8")
    contexts, trouble = [], []

    def open_phone(width=360, height=640, locale="en", font=16, script=""):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, locale=locale, has_touch=True))
        page = contexts[-1].new_page()
        page.on("request", lambda sent: sent.url == path.as_uri() or trouble.append(sent.url))
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        session = contexts[-1].new_cdp_session(page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        page.add_init_script(script)
        page.goto(path.as_uri())
        return Chromium(page)

    yield open_phone
    for context in contexts:
        context.close()
    assert not trouble


@pytest.fixture
def phone(open_phone):
    return open_phone()


def store(phone, text):
    phone.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    phone.reload()


def stored(phone, key=KEY):
    return phone.run(f"return localStorage.getItem({key!r})")


def advised(phone):
    phone.until("!document.querySelector('#basis').innerText.includes('…')")
    return phone.text("#basis")


def test_a_turn_by_keyboard_needs_no_set_up(phone):
    keys = phone.page.keyboard
    keys.type("665321\n6651")
    keys.press("Backspace")
    keys.type("5")
    assert "sum 12" in phone.text("#aside") and "Best mean +12.38" in phone.text(":focus")
    keys.type("\n\n")
    assert phone.text("#news") == "Total 34. Your steal number is 4."
    phone.page.focus("#undo")
    for _ in range(3):
        keys.press("Enter")
        assert phone.ids(":focus") == ["undo"]
    assert phone.page.get_attribute("#roll", "aria-label") == "6 6"


def test_the_keyboard_picks_dice_for_the_coach_and_counts_hits(phone):
    phone.load({"players": "2", "lives": "3"})
    phone.taps("menu help-coach back")
    keys = phone.page.keyboard
    keys.type("665321" + "12")
    keys.press("Backspace")
    keys.press("Enter")
    phone.until("window.rethink")
    assert phone.text("#news").startswith("If you keep 1, your chance")
    keys.type("\n\n6666\n")
    assert "36 is 6 over" in phone.text("#steal")
    keys.type("001")
    assert phone.text(".winner") == "Player 1 wins!"


def test_the_czech_number_row_enters_dice(open_phone):
    phone = open_phone(locale="cs")
    for key in "+ěščřž":
        phone.page.dispatch_event("body", "keydown", {"key": key})
    assert phone.run("return document.querySelector('.hand').children.length") == 6
    assert json.loads(stored(phone))["games"][0]["moves"] == [f"d{n}" for n in range(1, 7)]
    assert "Nejlepší průměr +" in phone.text(".main.option")


def test_earlier_totals_count_and_the_turn_is_judged(phone):
    phone.start("threes", name1="A", name2="B", scores1=18, scores2=10, rounds=1)
    phone.roll("33122")
    assert advised(phone) == "Playing to win: solved."
    assert phone.ids("[data-first]") == ["k33"] and "win 4.98%" in phone.text("#k33")
    phone.tap("#more")
    phone.tap("#k12233")
    phone.tap("#quick")
    for total, words, winner in [
        (12, "that beats 23", "B wins!"),
        (13, "that ties the best", "A and B share the win!"),
        (15, "that misses 23 by 2", "A wins!"),
    ]:
        phone.tap(f"#t{total}")
        assert words in phone.text("#news") and phone.text(".winner") == winner
        phone.tap("#undo")


def test_victims_keep_their_seats_and_enter_takes_the_best(phone):
    """The other two have one life each, so a steal of 4s is wasted on them."""
    lives = {"lives1": "1", "lives2": "9", "lives3": "1", "lives4": "12"}
    phone.load({"players": "4", "spite": "on"} | lives, "t30 t34")
    phone.until("document.querySelector('#supposed')")
    assert phone.ids(".option") == ["c0", "c2", "c3"]
    assert phone.ids(".option.main") == ["c3"] and "Best" in phone.text("#c3")
    phone.page.keyboard.press("Enter")
    assert "from Player 4" in phone.text("#steal")


def test_whom_to_hit_a_restart_and_going_out(phone):
    phone.start("tricet", players=3, lives1=25, lives2=30, lives3=27, spite=True)
    phone.tap("#quick")
    phone.tap("#t34")
    assert advised(phone) == "Playing to win: an estimate." and "Put out" in phone.text("#c1")
    assert "Player 2 and Player 3 to vary" in phone.text("#supposed")
    phone.tap("#c2")
    phone.tap("#x6")
    assert "All hit!" in phone.text("#steal") and "Hits so far: 6" in phone.text("#steal")
    phone.tap("#x0")
    assert phone.text("#steal").startswith("A miss: it cost a die.")
    assert phone.text("#steal").endswith("Throws left: up to 5")
    phone.taps("quick a7")
    assert "Player 3 is out." in phone.text("#news") and phone.text(".out") == "Player 3 0"
    with phone.page.expect_download() as download:
        phone.taps("menu export")
    assert download.value.suggested_filename in phone.text("code")
    assert "25 30 0,stand-in dice" in download.value.path().read_text(encoding="utf-8")


def test_hidden_advice_and_trying_again(phone):
    phone.start("threes", rounds=1)
    phone.taps("menu help-none back")
    phone.roll("13666")
    assert not phone.ids(".option") and "%" not in phone.text(".stage")
    phone.tap("#pick0")
    assert phone.text("#take:disabled") == "Every 3 must be kept"
    for n in range(1, 5):
        phone.tap(f"#pick{n}")
    phone.tap("#take")
    phone.roll("33333")
    phone.run("[0, 1, 2, 3, 4].forEach((n) => window[`pick${n}`].click())")
    phone.tap("#take")
    phone.until("document.querySelector('.card')")
    assert phone.ids(".card button") == ["retry0-0"]
    phone.tap("#retry0-0")
    assert "%" not in phone.text(".stage")
    for name in ("pick1", "take"):
        phone.tap(f"#{name}")
    assert phone.text(".result") == "That is the best keep."
    phone.tap("#return")
    assert phone.text(".winner") == "Player 2 wins!"


def test_undo_stays_in_its_game_and_redo_survives_a_reload(phone):
    phone.roll("6")
    phone.taps("preset-high preset-tricet")
    assert len(phone.ids("#roll .blank")) == 5
    phone.start("tricet", name1="<img src=x>")
    phone.roll("4")
    seen = phone.text("#page")
    phone.tap("#undo")
    phone.reload()
    assert phone.ids("#undo:disabled") and "<img src=x> to roll" in phone.text("#page")
    phone.tap("#redo")
    assert phone.text("#page") == seen and len(phone.ids("#roll .blank")) == 5


@pytest.mark.parametrize(
    ("game", "fields", "error"),
    [
        ("threes", {"scores2": "x"}, "Player 2 – Score: enter a whole number from 0 to 999."),
        ("threes", {"rounds": 0}, "Rounds: enter a whole number from 1 to 10."),
        ("tricet", {"low_target": 30}, "Low target: enter a whole number from 6 to 29."),
        ("tricet", {"healing": True, "lives1": 31}, "Player 1 – Lives: enter a whole number"),
        ("tricet", {"name1": "Eva", "name2": " EVA"}, "Player 2: someone else has this name"),
        ("tricet", {"name1": "player 2"}, "Player 1: someone else has this name"),
        ("tricet", {"lives2": 0}, "Player 2 – Lives: at least two players must still be in."),
    ],
)
def test_an_error_names_its_field(phone, game, fields, error):
    phone.start(game, **fields)
    assert phone.text("#problem").startswith(error) and phone.ids(":focus") == [[*fields][-1]]


def test_eight_names_show_whole_and_the_pad_stays_put(phone):
    places = [phone.page.locator(".pad").bounding_box()]
    names = {f"name{row}": f"Wilhelmin{letter}" for row, letter in enumerate("abcdefgh", 1)}
    for moves in ("", "t27 r123456 k6", "t33 r123456"):
        phone.load({"players": "8"} | names, moves)
        places.append(phone.page.locator(".pad").bounding_box())
    assert all(place == pytest.approx(places[0], abs=1) for place in places)
    assert phone.run("""return [...document.querySelectorAll('.board span')]
        .every((name) => name.scrollWidth <= name.clientWidth)""")


def test_enter_leaves_a_field_and_the_form_survives_a_reload(phone):
    phone.tap("#setup")
    phone.page.focus("#name1")
    phone.page.keyboard.type("Eva\n12\nOta")
    phone.reload()
    phone.tap("#start")
    assert phone.text(".board") == "Eva 12 Ota 30"


def test_the_form_copes_with_what_no_longer_fits(phone):
    draft = {"players": "5", "first": "5", "miss": "gone"}
    store(phone, json.dumps(json.loads(VERSION_1) | {"draft": draft}))
    phone.select("#players", "3")
    phone.tap("#start")
    assert phone.text("#problem") == "A steal roll with no hit: pick one from the list."
    phone.select("#miss", "stop")
    phone.tap("#start")
    assert phone.text("[aria-current=true]") == "Player 1 30"


VERSION_1 = """{"version": 1, "language": "en", "advice": true, "quick": ["steal"], "draft": null,
"games": [{"setup": {"game": "tricet", "players": "2", "name1": "Eva", "spite": "on"},
"moves": ["d6", "d6", "d6", "d6", "d5", "d5", "k556666", "h2", "t27"]}]}"""


def test_version_1_opens(phone):
    store(phone, VERSION_1)
    assert phone.text(".board") == "Eva 30 Player 2 19" and not phone.ids("#storage")


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (VERSION_1[:-9], ""),
        ("null", ""),
        (VERSION_1.replace('"2"', '"99"'), ""),
        (VERSION_1.replace('"t27"', '"t99"'), "Eva 30 Player 2 22"),
    ],
)
def test_damaged_storage_is_set_aside(phone, text, board):
    store(phone, text)
    assert "damaged" in phone.text("#storage") and phone.text(".board") == board
    phone.roll("6")
    assert stored(phone, f"{KEY}.damaged") == text and not phone.ids("#storage")


def test_damaged_storage_stays_if_there_is_no_room_for_its_copy(open_phone):
    no_room = """{
        const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
            if (key.endsWith(".damaged")) throw new Error();
            set.call(this, key, text);
        };
    }"""
    phone = open_phone(script=no_room)
    store(phone, VERSION_1[:-9])
    phone.roll("665321")
    assert stored(phone) == VERSION_1[:-9] and "not saving" in phone.text("#storage")


def test_a_newer_versions_games_are_left_alone(phone):
    store(phone, '{"version": 5}')
    phone.roll("665321")
    assert "newer" in phone.text("#storage") and stored(phone) == '{"version": 5}'


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })",
        "Storage.prototype.setItem = () => { throw new Error() }",
    ],
)
def test_without_storage_it_works_and_says_so(open_phone, script):
    phone = open_phone(script=script)
    phone.roll("665321")
    assert "not saving" in phone.text("#storage") and phone.ids("[data-first]") == ["k66"]


def test_a_game_asks_the_browser_to_keep_its_storage(open_phone):
    phone = open_phone(script="asked = 0; navigator.storage.persist = async () => ++asked")
    phone.roll("6")
    assert phone.run("return asked") == 0
    phone.start("tricet")
    phone.roll("66")
    assert phone.run("return asked") == 1


def is_in_sight(phone, selector):
    """Whether it is on the screen from top to bottom, with nothing over it."""
    return phone.run(f"""const shown = document.querySelector({selector!r});
        const {{ x, width, top, bottom }} = shown.getBoundingClientRect();
        const onTop = (y) => document.elementFromPoint(x + width / 2, y);
        return shown.contains(onTop(top + 2)) && shown.contains(onTop(bottom - 2))""")


def test_with_six_players_the_scores_and_undo_stay_in_sight(phone):
    names = {f"name{row}": f"Wilhelmin{letter}" for row, letter in enumerate("abcdef", 1)}
    phone.load({"players": "6", "spite": "on", "healing": "on"} | names, "t27 t32 c0 h1")
    for names in ("quick", "t33", "c3", "x1", "quick", "h2", "sheet turn1", "unfix quick"):
        phone.taps(names)
        assert is_in_sight(phone, ".board") and is_in_sight(phone, "#undo"), names
    phone.roll("123456")
    phone.taps("more")
    phone.run("scrollTo(0, 9999)")
    assert is_in_sight(phone, ".board") and is_in_sight(phone, "#undo")


def test_with_large_type_nothing_is_covered_and_what_comes_next_is_in_sight(open_phone):
    phone = open_phone(font=32)
    phone.load({"players": "6"}, "t27 " * 20 + "t33 x1")
    assert is_in_sight(phone, "#prompt") and is_in_sight(phone, ".pad")
    phone.run("document.querySelector('#steal').scrollIntoView()")
    assert is_in_sight(phone, "#steal")
    phone.taps("sheet")
    assert is_in_sight(phone, "#turn19") and is_in_sight(phone, "#back")
    phone.taps("back menu drill")
    for _ in range(2):
        phone.taps("pick0 take")
        assert is_in_sight(phone, "#next")
        phone.tap("#next")
        assert is_in_sight(phone, ".hand") and is_in_sight(phone, "#take")


def test_the_screen_stays_awake_only_during_a_game(open_phone):
    phone = open_phone(
        script="""window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- })"""
    )
    phone.roll("6")
    assert phone.run("return locks") == 0
    phone.start("tricet", lives1=1, lives2=1)
    phone.tap("#quick")
    assert phone.run("return locks") == 1
    phone.tap("#t29")
    assert phone.run("return locks") == 0


@pytest.mark.parametrize("locale", ["en", "cs"])
@pytest.mark.parametrize(
    ("width", "height", "font"), [(360, 640, 16), (640, 360, 16), (360, 640, 32)]
)
def test_every_screen_fits(open_phone, width, height, font, locale):
    phone = open_phone(width, height, locale, font)
    assert phone.run("return getComputedStyle(document.body).fontSize") == f"{font}px"

    def check(*in_sight):
        assert phone.run("return document.documentElement.scrollWidth") == width
        assert "undefined" not in phone.text("#page")
        small = phone.run("""return [...document.querySelectorAll('button, select, label')]
            .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44
                || e.scrollWidth > e.offsetWidth + 1)
            .map((e) => e.outerHTML)""")
        assert small == []
        for selector in in_sight:
            box = phone.page.locator(selector).bounding_box()
            assert -1 <= box["y"] <= height - box["height"] + 1, selector

    check("#setup")
    phone.roll("665321")
    check(".hand", "[data-first]")
    phone.taps("setup on")
    check()
    phone.taps("cancel yes")
    lives = {f"lives{row}": 2 for row in range(1, 9)}
    phone.start("tricet", players=8, name1="M" * 24, **lives, spite=True, low_target=12)
    check(".hand", ".pad")
    phone.roll("665554")
    advised(phone)
    check(".hand", "[data-first]")
    phone.tap("#k455566")
    check("[data-first]")
    phone.run("document.querySelector('[data-first]').click()")
    phone.load({"players": "6", "name1": "M" * 24}, "t33 x1")
    check("#prompt small", ".pad")
    phone.start("threes", players=2, name1="M" * 24, rounds=1)
    phone.roll("12666")
    phone.tap("#more")
    phone.tap("#k12666")
    phone.tap("#quick")
    check()
    phone.tap("#t5")
    phone.until("document.querySelector('.card')")
    check(".winner")
    screens = ["export", "back sheet", "the-start", "cancel back games", "delete1", "no back menu"]
    for names in (*screens, "lesson", "card", "back back opponent", "back drill"):
        phone.taps(names)
        check()
