"""A round in WebKit, the engine of every iPhone's browser. Debian has it as webkit2gtk-driver."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.party.command import party

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.real_time,
    pytest.mark.skipif(
        not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
        reason="it needs Debian's webkit2gtk-driver, xvfb and xauth",
    ),
]

MANY_FIT = 23  # a seed: some deals have hardly a card that fits within the time limit
A_CARD_THAT_FITS = """
const cards = (selector) => [...document.querySelectorAll(selector + " [data-card]")];
const fits = (card, top) => [1, 12].includes((card.dataset.card - top.dataset.card + 13 * 9) % 13);
return cards(".tray").find((card) => cards(".middle").some((top) => fits(card, top)))?.parentNode;
"""
THE_BUTTON = """
const label = (button) => button.ariaLabel ?? button.innerText.trim();
return [...document.querySelectorAll("button")].find((button) => label(button) === arguments[0]);
"""


class WebKit:
    """As much of WebDriver as this takes."""

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        for _ in range(100):
            try:
                self.address += "/" + self.ask("", capabilities={})["sessionId"]
                return
            except URLError:
                time.sleep(0.1)
        raise AssertionError("WebKit did not start")

    def ask(self, path, **fields):
        request = Request(self.address + path, json.dumps(fields).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return json.load(answer)["value"]

    def run(self, script, *arguments):
        return self.ask("/execute/sync", script=script, args=arguments)

    def until(self, script, *arguments):
        ends_by = time.monotonic() + 20
        while not (found := self.run(script, *arguments)):
            assert time.monotonic() < ends_by, self.run("return document.body.innerText")
            time.sleep(0.05)
        return found

    def press(self, element):
        steps = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.ask("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def tap(self, label):
        self.until(THE_BUTTON, label)
        time.sleep(0.8)  # until a new screen takes it
        self.press(self.run(THE_BUTTON, label))


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    call = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    driver = subprocess.Popen(call, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        browser = WebKit(port)
        browser.ask("/window/rect", width=450, height=780)
        yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def test_a_round_of_stress(tmp_path):
    record = tmp_path / "record.jsonl"
    with party("--record", str(record), seed=MANY_FIT) as running, webkit() as browser:
        browser.ask("/url", url=running.join)
        browser.run("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")
        (name,) = browser.until("return document.getElementById('name')").values()
        browser.ask(f"/element/{name}/value", text="Anna")
        for label in (
            "Take a seat",
            "Options",
            "More: Time limit",
            "More: Time limit",
            "Play",
            "Got it, play",
        ):
            browser.tap(label)
        ends_by = time.monotonic() + 90
        while not browser.run("return document.querySelector('.result')"):
            assert time.monotonic() < ends_by
            if target := browser.run(A_CARD_THAT_FITS) or browser.run(THE_BUTTON, "Resume"):
                browser.press(target)
            time.sleep(0.25)
        assert browser.run("return faults") == []
    ((_, *lines),) = check_record(record.read_text(encoding="utf-8"))
    assert (
        sum(line["event"] == "play" and line["seat"] == 0 for line in lines) >= 3
        and lines[-1]["event"] == "round"
    )
