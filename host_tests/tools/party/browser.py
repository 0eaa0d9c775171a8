"""Guests in real Chromium, who know only what their pages show, and act only by touch."""

import shutil
from contextlib import contextmanager

import pytest

UPRIGHT, SIDEWAYS = {"width": 390, "height": 740}, {"width": 780, "height": 360}
RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()

_LOOK = """() => {
  const middle = (e) => {
    const { x, y, width, height } = e.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const said = (e) => e.textContent.replaceAll("\\ufe0e", "");
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    texts: all(".text, #list .label, #list .value, #notice:not([hidden])").map((e) => [said(e), middle(e)]),
    buttons: all("#buttons button").map((e) => [said(e), middle(e)]),
    cards: all("#things .card:not(.count)").filter(said).map((e) => [said(e), middle(e)]),
  };
}"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("the pages are tested only where `chromium` is on the PATH; .ci/run installs it")
    driver = pytest.importorskip(
        "playwright.sync_api", reason="`python3 tools/run.py test` installs Playwright"
    )
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def open_page(browser, address, **options):
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(15_000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("console", lambda entry: entry.type == "error" and page.faults.append(entry.text))
    page.goto(address)
    return page


class Phone:
    def __init__(self, browser, address, name, size=UPRIGHT, locale="en-GB", **options):
        options |= {"viewport": size, "locale": locale, "has_touch": True, "is_mobile": True}
        self.page = open_page(browser, address, **options)
        if name:
            self.page.fill("#name", name)
            self.page.tap("#join")

    def look(self):
        seen = self.page.evaluate(_LOOK)
        self.texts, self.buttons = dict(seen["texts"]), dict(seen["buttons"])
        self.cards = sorted(seen["cards"], key=lambda card: (round(card[1][1] / 20), card[1][0]))
        return self

    def says(self, words):
        return any(words in text for text in self.look().texts)

    def until(self, done, seconds=20):
        for _ in range(seconds * 20):
            if done():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"it never came to that; the page says {list(self.look().texts)}")

    def sees(self, words):
        self.until(lambda: self.says(words))

    def touch(self, place):
        self.page.touchscreen.tap(*place)

    def tap(self, label):
        self.until(lambda: label in self.look().buttons | self.texts)
        self.page.wait_for_timeout(700)  # until a new screen takes it
        self.touch((self.texts | self.buttons)[label])
