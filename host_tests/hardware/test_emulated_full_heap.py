"""The error screen with no heap left, on real CircuitPython. test_boot.py has the same against fakes."""

import pytest

from host_tests.hardware.test_emulated_start import (
    LISTENING,
    READY,
    ask,
    assert_lit_and_right,
    game,
    started,
    text_lines,
)
from host_tests.tools.emulator.probe import both_chips
from kortkamp.match.table import READY as READY_VERB
from kortkamp_tools.emulator.rig import Rig
from kortkamp_tools.saves import introduced_nvm

pytestmark = pytest.mark.emulator

# fill() takes every block there is, for `holder[0]`. crumble() gives back small pieces, far apart.
FILLING = b"""
kept = [None]
def fill(holder):
    for size in (4096, 512, 64, 0):
        try:
            while True:
                holder[0] = (holder[0], bytes(size) if size else None)
        except MemoryError:
            pass
def crumble(holder):
    gaps = None
    try:
        while True:
            holder[0], gaps = (holder[0], None), (gaps, bytes(20))
    except MemoryError:
        fill(holder)
def own(app):
    app.front.held = holder = [None]
    fill(holder)
def all_but(size):
    import supervisor, time
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        time.sleep(0.1)
        spare = [bytes(size)]
        fill(kept)
        spare[0] = None
"""
IN_A_MATCH = {
    "the game's own objects": "own(app); bytes(999)",
    "something that outlives the game": "kept[0] = app; fill(kept); bytes(999)",
    "small gaps": "kept[0] = app; crumble(kept); bytes(999)",
    "another error": "kept[0] = app; e = ValueError('x'); fill(kept); raise e",
}


def assert_shown_until_a_key(rig, board, picture):
    shown_ms = rig.run_until_printed("kortkamp: Kortkamp stopped: MemoryError")
    with rig.dozing():
        rig.run_ms(3300)
    board.screen.image().save(picture)
    assert_lit_and_right(board.screen)
    assert text_lines(board.screen) in (3, 4)
    assert board.chip.watchdog_resets_ms == []
    assert board.console.time_of("Code done", shown_ms) is None
    board.tap(0)
    rig.run_until_printed(READY, after_ms=rig.now_ms)


@both_chips
@pytest.mark.parametrize("filler", IN_A_MATCH)
def test_a_heap_that_fills_in_a_match_is_reported_and_a_key_restarts(kind, filler, tmp_path):
    rig = started(board := game(kind, FILLING + LISTENING, nvm=introduced_nvm()))
    ask(rig, board, f"app.node.submit(app.ticker.now, 0, {READY_VERB}, 1)")
    rig.run_ms(500)
    assert ask(rig, board, "bool(table.live())")
    board.console.write(IN_A_MATCH[filler].encode() + b"\r")
    assert_shown_until_a_key(rig, board, tmp_path / "screen.png")
    assert ("ValueError: x" in board.console.text) == (filler == "another error")


@both_chips
@pytest.mark.parametrize("free", [600, 20_000, 60_000])
def test_a_start_with_too_little_heap_is_reported_and_a_key_restarts(kind, free, tmp_path):
    rig = Rig([board := game(kind, FILLING + b"all_but(%d)\n" % free)])
    assert_shown_until_a_key(rig, board, tmp_path / "screen.png")
