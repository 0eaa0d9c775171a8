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
setInterval(() => window.socket?.onmessage?.({ data: "{}" }), 500);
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
