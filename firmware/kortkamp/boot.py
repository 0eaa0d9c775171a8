"""Finds the board, starts the game, and says what went wrong if it cannot."""

from __future__ import annotations

import gc
import os
import sys

import board
import microcontroller
import supervisor
from watchdog import WatchDogMode

from kortkamp import ROOMY, TYPE_CHECKING, VERSION, const, memory
from kortkamp.boards.installed import BOARDS
from kortkamp.link.usb import watch

try:
    from usb_cdc import console
except ImportError:  # a chip with no USB of its own
    console = None

if TYPE_CHECKING:
    from collections.abc import Callable

    from usb_cdc import Serial

    from kortkamp.app import App
    from kortkamp.boards.parts import Parts

_FOLDER_MODE = const(0x4000)
_DAY_MS = const(86_400_000)
_RESTART_MS = const(864_000_000)
# The RP2040's longest. A laptop that writes to the drive slows the game, and a reset then would damage files.
_WATCHDOG_S = const(8)
# In place of auto-reload, which any write sets off: the files that `flash` or the owner changes on purpose.
_WATCHED = ("/kortkamp.updating", "/kortkamp.json", "/code.py", "/settings.toml")
# Between looks at one of them. A look takes half a millisecond and leaves garbage, so a match has fewer.
_LOOK_MS = const(250)
_LOOK_IN_MATCH_MS = const(1000)


def run(started_ms: int, step: Callable[[App], object] | None = None, usb: Serial | None = console) -> None:
    """Never returns, unless it cannot go on. Ctrl-C passes through to the REPL.

    A program that looks on passes a `step` that calls the app's, and no `usb` if it reads the console itself.
    """
    parts = app = slow_down = None
    config: dict[str, str] = {}
    name = BOARDS.get(board.board_id)
    if not name:
        _stop(None, None, "", config)
        return
    watchdog = microcontroller.watchdog
    assert watchdog
    autoreload = supervisor.runtime.autoreload
    stamps = [_stamp(path) for path in _WATCHED]
    try:
        try:
            supervisor.runtime.autoreload = False
            if memory.SHORTENED:
                # A board keeps the path of each module that it loads. From their folder, that is 1.9 KB less.
                os.chdir(sys.path.pop(0))
            config, bad_lines = memory.load("kortkamp.config").read_config()
            if sys.platform == "RP2040" and config.get("speed") != "stock":
                slow_down = memory.load("kortkamp.boards.rp2040_clock").speed_up()
            parts = memory.load("kortkamp.boards." + name).make(config)
            memory.forget("kortkamp.config")
            memory.forget("kortkamp.boards")
            app = start(parts, config, bad_lines, started_ms)
            del globals()["start"], globals()["_free_constructors"]  # their code is not needed again
            watchdog.timeout = _WATCHDOG_S
            watchdog.mode = WatchDogMode.RESET
            ticker = app.ticker
            laptop = watch(usb, app.node.ring)
            turn = 0
            while _stamp(_WATCHED[turn]) == stamps[turn] and not _worn_out(app):
                watchdog.feed()
                turn = (turn + 1) % len(_WATCHED)
                look_ms = ticker.now + (_LOOK_IN_MATCH_MS if app.node.table.live() else _LOOK_MS)
                while ticker.now < look_ms:
                    if step:
                        step(app)
                    else:
                        app.step()
                next(laptop)
        finally:
            # These would outlast this program: at the error screen, at the REPL and in the next one.
            watchdog.mode = None
            if memory.SHORTENED:
                sys.path.insert(0, os.getcwd())
                os.chdir("/")
            supervisor.runtime.autoreload = autoreload
            if slow_down:
                slow_down()
        supervisor.reload()
    except MemoryError:
        raise  # for code.py, as is one from the error screen
    except Exception as error:
        app = laptop = None  # they may have filled the heap
        if stamps != [_stamp(path) for path in _WATCHED]:  # it met files of two versions
            supervisor.reload()
            return
        _stop(error, parts, name, config)


def _stamp(path: str) -> object:
    """A file's size and time."""
    try:
        return os.stat(path)[6:9]
    except OSError:
        return None


def _worn_out(app: App) -> bool:
    """Times are small ints, which run out after 12.4 days. A restart before that costs nothing."""
    return app.ticker.now >= _RESTART_MS + (2 * _DAY_MS if app.node.table.live() else 0)


def start(parts: Parts, config: dict[str, str], bad_lines: list[int], started_ms: int) -> App:
    # Left on, the console would be redrawn all through the imports.
    parts.display.auto_refresh = False
    if ROOMY:
        folder = __file__[: __file__.rfind("/") + 1]
        dropped = _dropped_sources(folder)
        checksum = memory.load("kortkamp.edits.sources").patch(folder, dropped) if dropped else 0
        memory.forget("kortkamp.edits.sources")
    from kortkamp.app import App

    app = App(parts, config, bad_lines)
    if ROOMY:
        memory.meanwhile = app.shell.meanwhile
        app.node.ring.protocol ^= checksum << 8  # so it links only with boards that have the same files
    while app.step() <= 0:
        pass
    startup_ms = supervisor.ticks_ms() - started_ms & 0x1FFFFFFF
    _free_constructors(app)
    gc.collect()
    heap = gc.mem_alloc()  # type: ignore[attr-defined]
    print(
        "kortkamp ready version=%s board=%s startup_ms=%d heap=%d" % (VERSION, parts.kind, startup_ms, heap)
    )
    return app


if ROOMY:

    def _dropped_sources(folder: str) -> list[str]:
        """The games' .py files, by their paths within the folder. A Mac leaves hidden twins of them."""
        return [
            "games/%s/%s" % (game, file)
            for game in os.listdir(folder + "games")
            if os.stat(folder + "games/" + game)[0] & _FOLDER_MODE
            for file in os.listdir(folder + "games/" + game)
            if file.endswith(".py") and not file.startswith(".")
        ]


def _free_constructors(app: App) -> None:
    """There is only one of each of these parts. This gives a PyBadge about 4 KB."""
    front, shell, node = app.front, app.shell, app.node
    for part in (
        (app, app.ticker, app.keyboard, app.scheduler, node, node.sequencer, node.ring, node.ring.framer)
        + (shell, shell.navigator, shell.preferences, shell.power or shell, front.effects)
        + (front, front.view, front.view.panel, front.lights, front.sound, front.saved)  # type: ignore[attr-defined]
    ):
        type(part).__init__ = None  # type: ignore[method-assign]  # `del` would not free the code
    type(front).note_keys = None  # type: ignore[method-assign, assignment]


def _stop(error: Exception | None, parts: Parts | None, name: str, config: dict[str, str]) -> None:
    for package in ("app", "_front", "ui", "shell", "games", "match"):
        memory.forget("kortkamp." + package)
    memory.load("kortkamp.halt").halt(error, parts, name, config)
