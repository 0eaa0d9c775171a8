"""The pages in real Chromium."""

import json
import shutil
from contextlib import contextmanager

import pytest

from kortkamp_tools.party.site import page_files, qr_code

UPRIGHT, SIDEWAYS = {"width": 390, "height": 740}, {"width": 780, "height": 360}
_SITE = "http://127.0.0.1:1/secret/"  # never reached: the browser answers it itself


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


def new_page(browser, **options):
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(15_000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("console", lambda entry: entry.type == "error" and page.faults.append(entry.text))
    return page


def open_page(browser, address, **options):
    page = new_page(browser, **options)
    page.goto(address)
    return page


def as_phone(size=UPRIGHT, locale="en-GB", **options):
    return options | {"viewport": size, "locale": locale, "has_touch": True, "is_mobile": True}


_NO_LAPTOP = """
window.said = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() { window.socket = this; setTimeout(() => this.onopen?.()); }
  send(text) { said.push(JSON.parse(text)); }
  close() {}
};
window.heartbeat = setInterval(() => window.socket?.onmessage?.({ data: "{}" }), 500);
"""


class Staged:
    """One of the real pages, with the test in the laptop's place."""

    def __init__(self, browser, name, **options):
        self.page = page = new_page(browser, **options)
        files = page_files(name) | {"join.svg": qr_code(_SITE)}

        def answer(route):
            body, kind = files[route.request.url.removeprefix(_SITE).partition("?")[0]]
            route.fulfill(body=body, content_type=kind)

        page.route("**/*", answer)
        page.add_init_script(_NO_LAPTOP)
        page.goto(_SITE)
        page.wait_for_selector("#name") if name == "phone" else page.wait_for_function("window.socket")

    def tell_once_asked(self, **answer):
        self.page.fill("#name", "Anna")
        self.page.press("#name", "Enter")
        self.page.wait_for_function("said.length")
        self.tell(**answer)

    def join(self):
        self.tell_once_asked(welcome="Anna")
        self.heard()
        return self

    def tell(self, **message):
        self.page.evaluate("(data) => socket.onmessage({ data })", json.dumps(message))

    def settle(self, after_ms=None):
        """Every animation is put at its end, or so long after its start."""
        self.page.evaluate(
            """(after) => document.getAnimations().forEach((one) => {
              if (after !== null) [one.currentTime, one.playbackRate] = [after, 1e-9];
              else if (Number.isFinite(one.effect.getComputedTiming().endTime)) one.finish();
            })""",
            after_ms,
        )

    def heard(self):
        return self.page.evaluate("said.splice(0)")


_LOOK = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [element.ariaLabel ?? element.innerText.split("\\n")[0], [x + width / 2, y + height / 2]];
  });
  const text = document.body.innerText;
  return { text, buttons: all("button"), hand: all(".tray .place"), piles: all(".middle .place") };
}"""


class Phone:
    """A guest at a real party, who knows only what the page shows, and acts only by touch."""

    def __init__(self, browser, address, name, size=UPRIGHT, locale="en-GB", **options):
        self.page = open_page(browser, address, **as_phone(size, locale, **options))
        if name:
            self.page.fill("#name", name)
            self.page.tap("#join")

    def look(self):
        seen = self.page.evaluate(_LOOK)
        self.text, self.buttons, self.hand, self.piles = (
            seen["text"],
            dict(seen["buttons"]),
            seen["hand"],
            seen["piles"],
        )
        return self

    def says(self, words):
        return words in self.look().text

    def until(self, done, seconds=20):
        for _ in range(seconds * 20):
            if done():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"it never came to that; the page says {self.look().text!r}")

    def sees(self, words):
        self.until(lambda: self.says(words))

    def touch(self, place):
        self.page.touchscreen.tap(*place)

    def tap(self, label):
        self.until(lambda: label in self.look().buttons)
        self.page.wait_for_timeout(700)  # until a new screen takes it
        self.touch(self.look().buttons[label])
