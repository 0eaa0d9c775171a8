"""Finds the board, starts the game, and says what went wrong if it cannot."""

from __future__ import annotations

import gc

import board
import supervisor

from kortkamp import TYPE_CHECKING, VERSION, const, memory
from kortkamp.boards.installed import BOARDS

if TYPE_CHECKING:
    from kortkamp.app import App
    from kortkamp.boards.parts import Parts

_DAY_MS = const(86_400_000)
_RESTART_MS = const(864_000_000)


def run(started_ms: int) -> None:
    """Never returns, unless it cannot go on. Ctrl-C passes through to the REPL."""
    parts = None
    try:
        # A board file with no description names no id, and is listed under "".
        name = BOARDS.get(board.board_id) or BOARDS.get("")
        if not name:
            _stop(None, "Unknown board", "%s. See docs/adding-a-board.md" % board.board_id)
            return
        config, bad_lines = memory.load("kortkamp.config").read_config()
        parts = memory.load("kortkamp.boards." + name).make(config)
        memory.forget("kortkamp.config")
        memory.forget("kortkamp.boards")
        app = start(parts, config, bad_lines, started_ms)
        del globals()["start"]  # its code is not needed again
        # Times are small ints, which run out after 12.4 days. A restart before that costs nothing.
        ticker = app.ticker
        while ticker.now < _RESTART_MS or (ticker.now < _RESTART_MS + 2 * _DAY_MS and app.node.table.live()):
            app.step()
        supervisor.reload()
    except Exception as error:
        import traceback

        traceback.print_exception(error)
        reason = "%s: %s" % (type(error).__name__, error)
        _stop(parts, "Kortkamp stopped", reason)


def start(parts: Parts, config: dict[str, str], bad_lines: list[int], started_ms: int) -> App:
    # Left on, the console would be redrawn all through the imports.
    parts.display.auto_refresh = False
    from kortkamp.app import App

    app = App(parts, config, bad_lines)
    while app.step() <= 0:
        pass
    startup_ms = supervisor.ticks_ms() - started_ms & 0x1FFFFFFF
    front, node = app.front, app.node
    memory.forget_constructors(app, app.ticker, node, node.ring, node.ring.framer)
    memory.forget_constructors(front, front.view, front.lights, front.sound, front.saved)
    gc.collect()
    heap = gc.mem_alloc()  # type: ignore[attr-defined]
    print(
        "kortkamp ready version=%s board=%s startup_ms=%d heap=%d" % (VERSION, parts.kind, startup_ms, heap)
    )
    return app


def _stop(parts: Parts | None, title: str, reason: str) -> None:
    print("kortkamp: %s: %s" % (title, reason))
    # Whatever failed may have filled the heap.
    memory.forget("kortkamp.ui")
    memory.forget("kortkamp.match")
    memory.load("kortkamp.halt").halt(parts, title, reason)
