"""A phone for the page's tests: Chromium through Playwright, or WebKit through its WebDriver."""

import functools
import json
import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

# A person pauses between screens. Here the page's clock jumps instead.
PAUSE = "const now = performance.now.bind(performance); performance.now = () => now() + 1000;"


class Phone:
    """What both browsers can do. `run` takes the body of a function."""

    def tap(self, selector):
        self.run(PAUSE)
        self.click(selector)

    def text(self, selector):
        words = self.run(f"return document.querySelector({selector!r})?.innerText ?? ''")
        return " ".join(words.split())

    def ids(self, selector):
        return self.run(f"return [...document.querySelectorAll({selector!r})].map((e) => e.id)")

    def until(self, condition):
        for _ in range(400):
            if self.run(f"return !!({condition})"):
                return
            time.sleep(0.1)
        raise AssertionError(f"never true: {condition}")

    def taps(self, names):
        """By id, and from a script, which is much faster than a pointer."""
        for name in names.split():
            self.run(f"document.querySelector('#{name}:enabled').click()")

    def start(self, game, **fields):
        """Fill in the set-up form, and start."""
        self.taps("menu setup")
        self.tap(f"#{game}")
        for name, value in fields.items():
            self.run(PAUSE)
            if value is True:
                self.click(f"#{name}")
            elif self.ids(f"select#{name}"):
                self.select(f"#{name}", str(value))
            else:
                self.fill(f"#{name}", str(value))
        self.tap("#start")

    def load(self, setup, moves="", **more):
        """Open the page on a game as the released page saved it."""
        saved = {"version": 1, "language": "en", "advice": True, "quick": [], "draft": None}
        text = json.dumps(saved | {"games": [{"setup": setup, "moves": moves.split()}]} | more)
        self.run(f"localStorage.setItem('tricet-solver', {text!r})")
        self.reload()

    def roll(self, faces):
        for face in faces:
            self.tap(f"#d{face}")


class Chromium(Phone):
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(10_000)
        self.open, self.reload, self.click, self.fill = (
            page.goto,
            page.reload,
            page.click,
            page.fill,
        )
        self.select = page.select_option
        self.press_at = page.mouse.click

    def choose_file(self, selector, path):
        self.page.set_input_files(selector, path)

    def until(self, condition):
        self.page.wait_for_function(f"() => !!({condition})", timeout=60_000)

    def run(self, body):
        return self.page.evaluate(f"() => {{ {body} }}")


class WebKit(Phone):
    def __init__(self, driver):
        self.driver = driver
        self.find = functools.partial(driver.find_element, "css selector")
        self.open, self.reload, self.run = driver.get, driver.refresh, driver.execute_script

    def click(self, selector):
        # WebDriver would scroll it only to the edge, which may be under the Start button.
        self.run(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        self.find(selector).click()

    def fill(self, selector, text):
        self.click(selector)
        self.run(f"document.querySelector({selector!r}).select()")
        self.find(selector).send_keys(text)

    def press_at(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def choose_file(self, selector, path):
        self.find(selector).send_keys(str(path))

    def select(self, selector, value):
        self.click(f"{selector} [value='{value}']")


def missing(reason):
    """CI installs every browser, so there nothing may be skipped."""
    (pytest.fail if os.environ.get("SOLVE_ALL_BROWSERS") else pytest.skip)(reason)


@contextmanager
def chromium():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright comes with the dev extra")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def webkit(home):
    try:
        from selenium import webdriver
    except ImportError:
        missing("selenium comes with the dev extra")
    if not (program := shutil.which("WebKitWebDriver")) or not shutil.which("Xvfb"):
        missing("WebKit needs WebKitWebDriver and Xvfb on the PATH")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            env = os.environ | {"DISPLAY": display, "HOME": str(home), "LANGUAGE": "en"}
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield WebKit(driver)
        finally:
            screen.terminate()


@contextmanager
def host(folder):
    """Serves a folder, and gives its address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def send_head(self):
            del self.headers["If-Modified-Since"]  # too coarse for two versions in a second
            return super().send_head()

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Quiet, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
