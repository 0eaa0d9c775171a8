"""Real mpremote against a scripted board on a pseudo-terminal."""

import contextlib
import os
import select
import sys
import threading
import time

import pytest

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote
from kortkamp_tools.flash.console import Console, NoRepl

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a Linux pseudo-terminal")
BANNER = b"raw REPL; CTRL-B to exit\r\n>"
PATIENCE_S = 0.4


class ScriptedBoard:
    """It has a raw REPL, until it gets `flood_at`. From then on it only prints."""

    def __init__(self, flood_at, flood):
        self.near, self.far = os.openpty()
        os.set_blocking(self.near, False)
        self.heard, self.flood_at, self.flood, self.on = b"", flood_at, flood, True

    def serve(self):
        code, give_up_at = b"", time.monotonic() + 10
        while self.on and time.monotonic() < give_up_at:
            if self.flood_at in self.heard:
                with contextlib.suppress(BlockingIOError):
                    os.write(self.near, self.flood * 200)
                select.select([], [self.near], [], 0.01)
            elif select.select([self.near], [], [], 0.01)[0]:
                byte = os.read(self.near, 1)
                self.heard += byte
                code = code + byte if byte[0] > 4 else self.answer(byte, code)

    def answer(self, byte, code):
        if byte == b"\1" or (byte == b"\4" and not code):
            os.write(self.near, BANNER)
        elif byte == b"\2":
            os.write(self.near, b">>> ")
        elif byte == b"\4":
            results = {b"print(1234*2)": b"2468\r\n\4\4>", b"1/0": b"\4ZeroDivisionError\r\n\4>"}
            os.write(self.near, b"OK" + results.get(code, b""))
        return b""


@contextlib.contextmanager
def attached(flood_at=b"never", flood=b"spam\r\n"):
    board = ScriptedBoard(flood_at, flood)
    console = Console(os.ttyname(board.far), PATIENCE_S)
    thread = threading.Thread(target=board.serve)
    thread.start()
    started = time.monotonic()
    try:
        with contextlib.closing(console):
            yield console, board
        assert time.monotonic() - started < 5
    finally:
        board.on = False
        thread.join()
        os.close(board.near)
        os.close(board.far)


def test_a_program_that_prints_without_pause_and_ignores_ctrl_c_is_given_up_on():
    with attached(flood_at=b"") as (console, _), pytest.raises(NoRepl):
        console.hold()


@pytest.mark.parametrize("flood_at", [b"\1\4", b"1234*2", b"pass\4"], ids=["restart", "probe", "snippet"])
def test_a_flood_ends_every_later_wait_too(flood_at):
    with attached(flood_at) as (console, _), pytest.raises(Failure, match="lost contact"):
        console.hold()
        console.run("pass")


def test_an_endless_line_ends_the_wait_for_the_game():
    with (
        attached(b"\2\4", flood=b".") as (console, _),
        pytest.raises(Failure, match="did not start") as caught,
    ):
        console.hold()
        remote.start_game(console, PATIENCE_S, list)
    assert "....." in str(caught.value) and len(str(caught.value)) < 20_000


def test_raw_paste_mode_is_never_asked_for():
    """An exception in that mode crashes CircuitPython 10.0 on a SAMD51."""
    with attached() as (console, board):
        console.hold()
        with pytest.raises(Failure, match="ZeroDivisionError"):
            console.run("1/0")
    assert b"1/0" in board.heard and b"\5A\1" not in board.heard
