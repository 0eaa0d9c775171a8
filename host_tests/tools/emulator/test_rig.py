"""The rig itself, with small programs on the real board files."""

import subprocess
import sys

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.tools.emulator.probe import (
    boards,
    both_chips,
    every_board,
    key_events,
    probe,
    run,
    start,
    value,
)
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.emulator.rig import SLICE_MS, Board, Rig, Timeout
from kortkamp_tools.emulator.serial_ports import SerialPorts

pytestmark = pytest.mark.emulator


@every_board
def test_every_key_is_stamped_with_its_time_despite_bounce(kind):
    rig = start(board := probe(kind))
    keys = range(len(BOARDS[kind].keys))
    for key in keys:
        board.tap(key, rig.now_ms + 7.3 * key, bounce_ms=2 if key % 2 else 0)
    rig.run_ms(150)
    events = [[event for event in key_events(board) if event[0] == key] for key in keys]
    presses = [(key, stamp) for (key, _, stamp), *_ in events]
    assert all(each[0][1] and not each[-1][1] for each in events)
    assert {len(each) for each in events[::2]} == {2}
    for key, stamp in presses:
        # The scan, the 1024 Hz counter and the whole milliseconds can each cost up to 1 ms.
        assert -3 < stamp - presses[0][1] - 7.3 * key < (5 if key % 2 else 3)


@every_board
def test_the_screen_shows_what_was_drawn_and_when(kind):
    rig = start(board := probe(kind))
    screen, began_ms = board.screen, rig.now_ms
    corner = (screen.width - 1, screen.height - 1)
    run(rig, board, f"canvas[5, 9] = canvas[{corner}] = 1; parts.display.refresh()")
    picture = screen.image()
    assert picture.getpixel((5, 9)) == picture.getpixel(corner) == (255, 255, 255)
    assert sorted(picture.getcolors())[0] == (2, (255, 255, 255))
    (first_ms,) = screen.change_times((5, 9, 6, 10), began_ms)
    assert began_ms < first_ms < screen.last_change_ms < rig.now_ms
    assert screen.change_times((6, 0, 100, 60), began_ms) == []
    assert screen.image(began_ms).getbbox() is None
    assert screen.image(first_ms).getbbox() == (5, 9, 6, 10)
    assert (screen.lit, screen.inverted, screen.brightness, screen.complaints) == (True, False, 1, [])
    if kind != "macropad":
        run(rig, board, "canvas[7, 7] = 2; parts.display.refresh()")
        assert screen.image().getpixel((7, 7)) == (255, 0, 0)


@boards("macropad", "pico", "pybadge")
def test_pixels_and_speaker(kind):
    rig = start(board := probe(kind))
    began_ms = rig.now_ms
    run(rig, board, "parts.pixels[0] = 1, 128, 255; parts.pixels[-1] = 85, 0, 170; parts.pixels.show()")
    rig.run_ms(1)
    (frame,) = board.pixels.frames_after(began_ms)
    assert (frame.colours[0], frame.colours[-1]) == ((1, 128, 255), (85, 0, 170))
    assert set(frame.colours[1:-1]) == {(0, 0, 0)}

    assert board.speaker.hertz == 0
    run(rig, board, "parts.speaker.tone(880, 4)")
    assert (board.speaker.hertz, board.speaker.duty) == pytest.approx((880, 0.5), rel=0.02)
    run(rig, board, "parts.speaker.tone(0, 4)")
    assert board.speaker.hertz == 0


def test_clockwise_counts_down():
    rig = start(board := probe())
    rig.run_to(board.turn(3))
    assert value(rig, board, "parts.knob.position") == -3
    rig.run_to(board.turn(-5))
    assert value(rig, board, "parts.knob.position") == 2


@both_chips
def test_the_two_clocks_agree_across_the_wrap(kind):
    rig = start(board := probe(kind, head_start_ms=61_500))
    ticks = []
    while not ticks or ticks[-1] > 1000:
        assert rig.now_ms < 6000
        before, eighths, after = value(rig, board, "parts.ticks_ms(), parts.eighths(), parts.ticks_ms()")
        assert ((eighths >> 3) - before) % 2**21 <= (after - before) % 2**29 + 1
        ticks.append(after)
        rig.run_ms(97)
    assert ticks[0] > 2**29 - 2000


@both_chips
def test_a_reset_and_a_power_cut_keep_nvm_and_the_uid(kind):
    rig = start(board := probe(kind))
    first_noise = value(rig, board, "os.urandom(8)")
    run(rig, board, "parts.nvm[0:3] = b'abc'; parts.nvm[0:3] = b'xyz'")
    board.drive.write({"notes/Read me first.txt": "hei"})
    board.reset()
    rig.run_until_printed("ready", after_ms=rig.now_ms)
    assert value(rig, board, "open('/notes/Read me first.txt').read()") == "hei"
    board.power_off()
    board.power_on(rig.now_ms + 100)
    rig.run_until_printed("ready", after_ms=rig.now_ms)
    assert value(rig, board, "bytes(parts.nvm[0:3]), parts.uid") == (b"xyz", board.uid)
    assert value(rig, board, "os.urandom(8)") != first_noise
    assert board.uid.hex().upper().encode() in board.drive.files()["boot_out.txt"]


@boards("pico", "pybadge")
@pytest.mark.emulator("macropad")
def test_a_mixed_ring_with_a_late_board_a_pulled_wire_and_noise(kind):
    rig = start(probe(), probe(kind, power_on_ms=400), probe(clock_ppm=200))
    first, second, third = rig.boards
    assert len({value(rig, board, "parts.uid") for board in rig.boards}) == 3
    assert len({value(rig, board, "parts.entropy") for board in rig.boards}) == 3
    for number, board in enumerate(rig.boards):
        run(rig, board, f"parts.uart.write(b'from {number}')")
    rig.run_ms(2)
    assert [value(rig, board, "bytes(heard)") for board in rig.boards] == [b"from 2", b"from 0", b"from 1"]

    rig.wires[0].pull()
    run(rig, first, "parts.uart.write(b'lost')")
    rig.run_ms(2)
    rig.wires[0].plug()
    run(rig, first, "parts.uart.write(b'!')")
    assert value(rig, second, "bytes(heard)") == b"from 0!"
    assert rig.wires[0].sent == b"from 0lost!"

    rig.wires[1].noise = 0.2
    run(rig, second, "parts.uart.write(bytes(200))")
    rig.run_ms(5)
    noisy = value(rig, third, "bytes(heard[6:])")
    assert len(noisy) == 200
    assert 20 < 200 - noisy.count(0) < 60


def test_bytes_take_the_same_time_in_both_directions():
    byte_ms = 10 / 115.2
    rig = start(probe(), probe())
    times_ms = {board: [] for board in rig.boards}
    for board, wire in zip(rig.boards, rig.wires, strict=True):
        wire.on_byte = lambda at_ms, _byte, board=board: times_ms[board].append(at_ms)
    delays_ms = []
    for sender, echoer in (rig.boards, rig.boards[::-1]):
        echoer.console.write(b"u = parts.uart; exec('while not u.in_waiting: pass\\nu.write(b\"!\")')\n")
        rig.run_ms(40)
        run(rig, sender, "parts.uart.write(b'0123456789')")
        rig.run_ms(10)
        sent_ms = times_ms[sender][-10:]
        assert sent_ms[-1] - sent_ms[0] == pytest.approx(9 * byte_ms, abs=0.002)
        delays_ms.append(times_ms[echoer][-1] - byte_ms - sent_ms[0])
    assert all(SLICE_MS < delay_ms < 0.15 for delay_ms in delays_ms)
    assert delays_ms[0] == pytest.approx(delays_ms[1], abs=0.03)


@both_chips
def test_the_same_seed_gives_the_same_run(kind):
    def trace(seed):
        rig = start(board := probe(kind), seed=seed)
        board.tap(2, bounce_ms=2)
        rig.run_ms(50)
        return (
            value(rig, board, "parts.uid, parts.entropy"),
            key_events(board),
            board.pixels.frames,
            rig.now_ms,
        )

    assert trace(1) == trace(1)
    assert trace(1)[0] != trace(2)[0]


@both_chips
def test_the_watchdog_resets_a_board_only_once_it_is_no_longer_fed(kind):
    rig = start(board := probe(kind))
    run(rig, board, "import watchdog; dog = microcontroller.watchdog; dog.timeout = 0.25")
    run(rig, board, "microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET")
    for _ in range(4):
        rig.run_ms(150)
        run(rig, board, "microcontroller.watchdog.feed()")
    fed_ms = rig.now_ms
    rig.run_until_printed("ready", after_ms=fed_ms)
    assert board.chip.watchdog_resets_ms == [pytest.approx(fed_ms + 250, abs=5)]
    board.console.write(b"microcontroller.reset()\n")
    rig.run_until_printed("ready", after_ms=rig.now_ms)
    assert len(board.chip.watchdog_resets_ms) == 1


@boards("macropad", "pybadge", "pico-lcd")
def test_the_screen_reports_its_state(kind):
    rig = start(board := probe(kind))
    screen = board.screen
    invert, off, on = {"macropad": (0xA7, 0xAE, 0xAF), "pybadge": (0x21, 0x28, 0x29)}.get(
        kind, (0x20, 0x28, 0x29)
    )
    run(rig, board, f"parts.display.brightness = 0.25; parts.display.bus.send({invert}, b'')")
    assert (screen.inverted, screen.brightness) == (True, pytest.approx(0.25, abs=0.01))
    assert screen.image().getcolors() == [(screen.width * screen.height, (255, 255, 255))]
    run(rig, board, f"parts.display.bus.send({off}, b'')")
    assert (screen.on, screen.lit, screen.image().getbbox()) == (False, False, None)
    run(rig, board, f"parts.display.bus.send({on}, b'')")
    assert screen.lit
    run(rig, board, "parts.display.bus.reset()")
    assert (screen.asleep, screen.on) == (True, False)


def test_a_timeout_shows_the_traceback():
    rig = Rig([Board("macropad", {"code.py": "import time\ntime.sleep(0.1)\n1 / 0"})])
    with pytest.raises(Timeout, match="ZeroDivisionError"):
        rig.run_until_printed("never", timeout_ms=3000)


def test_impossible_calls_are_refused():
    rig = Rig([board := Board("macropad", {})])
    rig.run_ms(5)
    with pytest.raises(ValueError, match="keys 0 to 12"):
        board.press(13)
    with pytest.raises(ValueError, match="in the past"):
        board.press(0, at_ms=4)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@both_chips
def test_mpremote_reads_and_resets_a_board(kind):
    rig = Rig([board := Board(kind, {"code.py": "import time\ntime.sleep(0.1)\nprint('ready')"})])
    rig.run_until_printed("Press any key")
    board.console.write(b"\r")
    rig.run_until_printed(">>>")

    def mpremote(*args):
        command = [sys.executable, "-m", "mpremote", "connect", ports.paths[0], "resume", "exec", *args]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout

    with SerialPorts(rig) as ports:
        long_script = f"import microcontroller as m; print(m.cpu.uid.hex(), len('{'x' * 2000}'))"
        assert mpremote(long_script).split() == [board.uid.hex(), "2000"]
        with ports.paused():
            board.drive.write({"code.py": "import time\ntime.sleep(0.1)\nprint('new program')"})
        mpremote("--no-follow", "import microcontroller; microcontroller.reset()")
    rig.run_until_printed("new program")


@pytest.mark.emulator("macropad")
def test_the_buses_and_the_pixels_follow_the_processors_clock():
    rig = start(board := probe())
    mcu = board.chip.mcu

    def loop_ms():
        return value(rig, board, "-time.monotonic_ns() + 0 * sum(range(20000)) + time.monotonic_ns()") / 1e6

    run(rig, board, "microcontroller.cpu.frequency = 125_000_000; parts.uart.baudrate = 115200")
    slow_ms = loop_ms()
    run(rig, board, "microcontroller.cpu.frequency = 200_000_000")
    assert slow_ms / loop_ms() == pytest.approx(1.6, rel=0.05)
    assert (mcu.clk_sys, mcu.clk_peri) == (200e6, 48e6)
    assert board.uart.baud_rate == pytest.approx(115200, rel=0.01)
    run(rig, board, "parts.pixels[0] = 1, 128, 255; parts.pixels.show()")
    rig.run_ms(1)
    assert board.pixels.colours[0] == (1, 128, 255)


@pytest.mark.emulator("macropad", "pybadge")
def test_bytes_cross_only_between_equal_baud_rates():
    rig = start(sender := probe(), receiver := probe("pybadge"))

    def heard(sender_baud, receiver_baud):
        run(rig, receiver, f"parts.uart.baudrate = {receiver_baud}; heard[:] = b''")
        run(rig, sender, f"parts.uart.baudrate = {sender_baud}; parts.uart.write(b'kortkamp' * 3)")
        rig.run_ms(5)
        return value(rig, receiver, "bytes(heard)")

    assert heard(460800, 460800) == b"kortkamp" * 3
    for garbage in (heard(115200, 460800), heard(460800, 115200)):
        assert garbage and b"kort" not in garbage


@pytest.mark.emulator("macropad")
def test_a_dozing_board_skips_its_idle_turns_but_keeps_time_and_misses_nothing():
    rig = start(board := probe())
    spin = r"exec('turns = 0\nwhile not parts.uart.in_waiting: turns += 1')"

    def turns_until_a_byte():
        board.console.write(spin.encode() + b"\n")
        board.tap(3, rig.now_ms + 50)
        board.chip.at(rig.now_ms + 200, board.uart.feed_byte, 7)
        rig.run_ms(210)
        return value(rig, board, "turns")

    awake = turns_until_a_byte()
    with rig.dozing():
        assert turns_until_a_byte() < awake / 4
    assert value(rig, board, "bytes(heard)") == b"\7\7"
    assert [(key, pressed) for key, pressed, _ in key_events(board)] == [(3, 1), (3, 0)] * 2
