"""Walks the built firmware through every game on MicroPython, and prints what is in memory at each stop."""

import gc
import json
import sys

from kortkamp.boards.description import PAD_ROLES, Board, Key, Panel, Pixels, Speaker


class Anything:
    """Takes any call, and so stands in for the display, the pixels and the speaker."""

    width, height, n = 160, 128, 8

    def __init__(self, *arguments, **named):
        pass

    def __getattr__(self, name):
        return Anything

    def __getitem__(self, index):
        return 0

    def __setitem__(self, index, value):
        pass


class Wire(Anything):
    in_waiting = 0


class Keys:
    overflowed = False
    events = []

    def __bool__(self):
        return bool(self.events)

    def get_into(self, event):
        if self.events:
            event.key_number, event.pressed = self.events.pop(0)
            event.timestamp = Parts.now
            return True
        return False


class Parts:
    now = 0
    kind, uid, entropy, knob = "test", b"board", 1, None
    keys, event, uart, nvm = Keys(), Anything(), Wire(), bytearray(4096)
    display = pixels = speaker = Anything()
    send_rows = send_block = None
    nvm_erases = False
    board = Board(
        "test",
        (),
        Panel(160, 128, 16),
        tuple(map(Key, PAD_ROLES)),
        ("", ""),
        None,
        Pixels("", 8, 100),
        Speaker(""),
    )

    def ticks_ms(self):
        return Parts.now

    def eighths(self):
        return 8 * Parts.now


sys.modules["displayio"] = sys.modules["bitmaptools"] = Anything()
B, A, START, DOWN, UP, RIGHT = 0, 1, 2, 5, 6, 4
app = __import__("kortkamp.app", None, None, ("App",)).App(Parts(), {}, [])


def wait(span_ms):
    end = Parts.now + span_ms
    while Parts.now < end:
        Parts.now += min(max(app.step(), 1), end - Parts.now)


def tap(*keys):
    for key in keys:
        wait(max(0, app.shell.navigator.deaf_until - app.ticker.now))
        Parts.keys.events += [(key, True), (key, False)]
        wait(150)


def move_to(name):
    while app.front.screen.rows()[app.front.screen.cursor][0] != name:
        tap(DOWN)


def choose(name):
    if name not in [row[0] for row in app.front.screen.rows()]:
        choose("learn" if name in ("howto", "practice", "goal") else "more")
    move_to(name)
    tap(A)


def stop(name):
    gc.collect()
    heap = gc.mem_alloc()
    names = [sys.modules[key].__name__ if key[0] == "_" else key for key in sys.modules]
    modules = [name for name in names if name.startswith(("kortkamp.", "adafruit"))]
    print(json.dumps([name, type(app.front.screen).__name__, heap, modules]))


wait(3000)
for step in ("language", "name", "learn_or_play"):
    stop(step)
    tap(START)
for _ in range(2):
    stop("menu")
    for page in ("howto", "practice", "seats", "records", "settings", "options"):
        choose(page)
        stop(page)
        tap(B)
        if app.front.screen.panel:
            tap(B)
        stop("menu")
    for game in ("stress", "firelike", "gris", "gris_table"):
        tap(START)
        if app.shell.navigator.pages:
            stop("goal")
            tap(START)
        wait(4000)
        stop(game)
        tap(START)
        if game == "gris_table":
            tap(A)
        choose("howto")
        tap(B)
        stop(game + " paused")
        if game == "gris_table":
            choose("people")
            choose("add")
            wait(4000)
            stop(game)
            tap(START, A)
        choose("leave")
        if game == "gris_table":
            choose("yes")
        tap(RIGHT)
        stop("menu")
