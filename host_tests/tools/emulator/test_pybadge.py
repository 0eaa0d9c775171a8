"""What only the emulated SAMD51 does. test_rig.py runs it beside the other boards."""

import pytest

from host_tests.tools.emulator.probe import key_events, probe, run, start, value
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import find_image
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.emulator.samd51 import clocks

pytestmark = pytest.mark.emulator("pybadge")

POLLING = """
import supervisor, time
time.sleep(0.1)
print("start")
until = supervisor.ticks_ms() + 200
while supervisor.ticks_ms() < until:
    pass
print("waited")
for _ in range(3000):
    supervisor.ticks_ms()
print("counted")
"""


def test_skipping_an_idle_loop_saves_most_steps_and_changes_no_time(monkeypatch):
    def trace():
        rig = Rig([board := Board("pybadge", {"code.py": POLLING})])
        rig.run_until_printed("start")
        running = []
        rig.run_until(
            lambda: running.append(not board.chip.asleep) or "waited" in board.console.text, 300, 0.05
        )
        rig.run_until_printed("counted")
        began_ms, waited_ms, counted_ms = map(board.console.time_of, ("start", "waited", "counted"))
        return sum(running) / len(running), (waited_ms - began_ms, counted_ms - waited_ms)

    share, times_ms = trace()
    monkeypatch.setattr(clocks._Idling, "goes_round", lambda *_: False)
    whole_share, true_times_ms = trace()
    assert share < 0.5 < 0.9 < whole_share
    assert times_ms == pytest.approx(true_times_ms, abs=1.5)


def test_a_laptops_write_reaches_the_drive_and_sets_off_auto_reload():
    rig = Rig([board := Board("pybadge", {"code.py": "import time\ntime.sleep(0.1)\nprint('old')"})])
    with pytest.raises(ValueError, match="running"):
        board.mount()
    rig.run_until_printed("old")
    files = {"code.py": b"print(len(open('lib/long.txt').read()), 'bytes')", "lib/long.txt": b"x" * 9000}
    board.mount().write(files)
    rig.run_until_printed("9000 bytes")
    rig.run_ms(1500)
    assert files.items() <= board.drive.files().items()


def test_a_write_waits_for_the_wire_and_a_full_buffer_loses_its_oldest_bytes():
    rig = start(board := probe("pybadge"))
    rig.wires[0].plug()
    times_ms = []
    rig.wires[0].on_byte = lambda at_ms, _byte: times_ms.append(at_ms)
    sent = bytes(range(200)) * 3
    run(rig, board, "parts.uart.write(bytes(range(200)) * 3)")
    assert times_ms[-1] - times_ms[0] == pytest.approx((len(times_ms) - 1) * 10 / 115.2, rel=0.001)
    assert len(times_ms) >= len(sent) - 2
    rig.run_ms(5)
    heard = value(rig, board, "bytes(heard)")
    assert 512 <= len(heard) <= 514
    assert sent.endswith(heard)


def test_the_clock_drifts_as_asked():
    # An interrupt stamps a key. A typed question could wait some milliseconds for the garbage collector.
    rig = start(board := probe("pybadge", clock_ppm=20_000))
    first_ms, second_ms = board.tap(0), board.tap(0, rig.now_ms + 500)
    rig.run_ms(550)
    first, second = [stamp for _, pressed, stamp in key_events(board) if pressed]
    assert second - first == pytest.approx(1.02 * (second_ms - first_ms), abs=2)


def test_the_clock_leaps_only_when_its_race_is_asked_for():
    spinning = """
import board, keypad, supervisor, time
keys = keypad.Keys([board.D5], value_when_pressed=False, interval=0.001)  # its scan reads the clock too
time.sleep(0.1)
print("start")
last, laps = supervisor.ticks_ms(), 0
while True:
    now, laps = supervisor.ticks_ms(), laps + 1
    if now - last & 0x1FFFFFFF > 100:
        print("leap", (now - last & 0x1FFFFFFF) // 1000, "s")
    last = now
"""
    rig = Rig([board := Board("pybadge", {"code.py": spinning})])
    rig.run_until_printed("start")
    rig.run_ms(2000)
    assert "leap" not in board.console.text
    board.chip.counter.race()
    rig.run_until_printed("leap 262144 s", 50)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"<html>" * 512, lambda good: good[:-100]])
def test_a_bad_image_is_refused(tmp_path, damage):
    (image := tmp_path / "pybadge.uf2").write_bytes(damage(find_image("pybadge").read_bytes()))
    with pytest.raises(Failure, match="not a UF2 image for a SAMD51"):
        Rig([Board("pybadge", {}, image=image)])


@pytest.mark.emulator("macropad")
def test_another_chips_image_or_uid_is_refused():
    with pytest.raises(Failure, match="not a UF2 image for a SAMD51"):
        Rig([Board("pybadge", {}, image=find_image("macropad"))])
    with pytest.raises(ValueError, match="16 bytes"):
        Board("pybadge", {}, uid=bytes(8))
