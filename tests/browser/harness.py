"""Drives the app in Chromium, counting every tap."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server

# localhost counts as secure, which would hide what a phone on the home network lacks.
HOST = "card-table.test"
NO_CHROMIUM = (
    "Chromium was not found, so the browser tests cannot run. Install it, or set CHROMIUM."
)
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--ignore-certificate-errors",
]

TOO_SMALL = Path(__file__).with_name("too_small.js").read_text().partition("\n")[2].rstrip(";\n")

expect.set_options(timeout=10_000)


def find_chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(app, certificate=None):
    server = make_server(
        "127.0.0.1", 0, app, threaded=True, request_handler=_Quiet, ssl_context=certificate
    )
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"{'https' if certificate else 'http'}://{HOST}:{server.port}"
    finally:
        server.shutdown()
        server.server_close()


class Handset:
    def __init__(self, browser, site, token=None, width=390, height=664, **options):
        options = {"has_touch": width < 800, "is_mobile": width < 800, **options}
        self.context = browser.new_context(
            base_url=site, viewport={"width": width, "height": height}, **options
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.taps, self.faults = 0, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_breach)
        if token:
            self.page.goto(f"/join/{token}")

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def go(self, path):
        self.page.goto(path)
        return self

    def find(self, name):
        """The visible button, link or label with exactly this name."""
        page = self.page
        found = page.get_by_role("button", name=name, exact=True)
        found = found.or_(page.get_by_role("link", name=name, exact=True))
        found = found.or_(page.locator("label").filter(has=page.get_by_text(name, exact=True)))
        found = found.or_(page.locator("label").and_(page.get_by_text(name, exact=True)))
        return found.filter(visible=True).first

    def tap(self, *targets):
        """Tap each in turn: a name, or a locator."""
        for target in targets:
            (self.find(target) if isinstance(target, str) else target).click()
            self.taps += 1
            self.page.wait_for_load_state()

    def keys(self, text):
        """Tap keypad keys by their names, which are separated by spaces."""
        keypad = self.page.locator(".keypad")
        self.tap(*(keypad.get_by_role("button", name=key, exact=True) for key in text.split()))

    def cards(self, text):
        """Tap in cards like 7H or tiles like r7, choosing each suit as needed."""
        suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
        colours = {"k": "black", "r": "red", "b": "blue", "o": "orange"}
        keypad = self.page.locator(".keypad")
        for code in text.split():
            if code in ("/", "JK"):
                self.tap(
                    keypad.get_by_role("button", name="Joker" if code == "JK" else "Next ").first
                )
                continue
            suit = colours.get(code[0]) or suits[code[-1]]
            name = f"{suit} {code[1:]}" if code[0] in colours else f"{code[:-1]} of {suit}"
            suit_key = keypad.get_by_role("button", name=suit, exact=True)
            if suit_key.get_attribute("aria-pressed") != "true":
                self.tap(suit_key)
            self.tap(keypad.get_by_role("button", name=name, exact=True))

    def turn_to(self, name):
        """Where the pad shows one player at a time."""
        self.tap(self.page.locator(".pad-strip button").filter(has_text=name, visible=True))

    def save(self, label="Save"):
        self.tap(label)
        expect(self.page.locator(".pad")).to_be_hidden()

    @contextmanager
    def budget(self, most):
        before = self.taps
        yield
        assert self.taps - before <= most

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_totals(self, *totals):
        """Of the hands that are saved, and never provisional ones."""
        in_ink = self.page.locator(".side-total:not(.is-pencilled)")
        expect(in_ink).to_have_text([str(total) for total in totals])

    def check_page(self):
        """The page passes axe, has no small print, and does not scroll sideways."""
        assert self.page.evaluate(TOO_SMALL) == [], self.page.url
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
