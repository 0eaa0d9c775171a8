"""Leaving, watching and joining, on real CircuitPython."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.emulator.test_pages import reporting
from kortkamp.ui import keys
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

pytestmark = pytest.mark.emulator("macropad")


def test_two_macropads_leave_watch_and_join():
    files = reporting()
    rig = Rig([Board("macropad", files, nvm=introduced_nvm()) for _ in range(2)])
    first, second = rig.boards
    rig.run_until_printed("kortkamp ready")
    rig.run_ms(2300)  # until then, a board reads the console for a laptop's knock

    def press(board, *meanings):
        for meaning in meanings:
            if meaning not in (keys.UP, keys.DOWN) or meaning == meanings[0]:
                with rig.dozing():
                    rig.run_ms(900)  # until a new screen takes presses
            board.tap(keys.KNOB if meaning == keys.OK else keys.GRID.index(meaning))
            rig.run_ms(120)

    def screens():
        rig.run_ms(300)
        began_ms = rig.now_ms
        for board in rig.boards:
            board.console.write(b"?")
        rig.run_until_printed(") end", after_ms=began_ms)
        reports = [eval(b.console.text.rpartition("report ")[2].rpartition(" end")[0]) for b in rig.boards]
        print([report[:2] for report in reports])
        for name, _, modules, _ in reports:
            assert name != "Play" or "kortkamp.match.seating" not in modules
        return [report[0] for report in reports]

    def start():
        for board in rig.boards:
            press(board, keys.GO)
        assert screens() == ["Play", "Play"]

    start()
    press(first, keys.OK)
    assert screens() == ["Paused", "Paused"]
    press(first, keys.UP, keys.OK)
    assert screens() == ["Ending", "Paused"]
    press(first, keys.BACK, keys.UP, keys.OK)  # leave my seat
    assert screens() == ["Watching", "Countdown"]
    press(first, keys.GO)
    rig.run_ms(1500)
    press(second, keys.OK)
    assert screens() == ["Watching", "Paused"]
    press(second, keys.UP, keys.OK)
    assert screens() == ["Lobby", "Lobby"]

    press(first, keys.LEFT)  # Gris with real cards
    start()
    press(first, keys.OK, keys.OK)
    assert screens() == ["Paused", "Paused"]
    press(first, keys.UP, keys.UP, keys.OK)
    assert screens() == ["People", "Paused"]
    press(first, keys.DOWN, keys.OK)
    assert screens() == ["Countdown", "Countdown"]
