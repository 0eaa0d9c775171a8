"""The laptop's and the firmware's ends of USB together, over pseudo-terminals, on a clock of the test's."""

import os
import select
import sys
import time
from random import Random
from types import SimpleNamespace

import pytest
import serial

from kortkamp.link.ring import Ring
from kortkamp.link.usb import KNOCK, OFFER, watch
from kortkamp.rules.rng import Rng
from kortkamp.ticker import Ticker
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.party.usb import UsbBoards, UsbLink

needs_pty = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells when a pty is closed")
MACROPAD = BOARDS["macropad"].targets[0].usb_id
STEP_MS = 10


class Console:
    """`usb_cdc.console`, at the near end of a pseudo-terminal."""

    out_waiting = 0

    def __init__(self):
        import tty

        self.near, far = os.openpty()
        tty.setraw(far)
        self.device = os.ttyname(far)
        os.close(far)
        self.typed = bytearray()  # ever
        self._taken = 0

    def _events(self):
        poller = select.poll()
        poller.register(self.near)
        return poller.poll(0)[0][1]

    @property
    def connected(self):
        return not self._events() & select.POLLHUP

    @property
    def in_waiting(self):
        while self._events() & select.POLLIN:
            self.typed += os.read(self.near, 4096)
        return len(self.typed) - self._taken

    def read(self, size):
        assert size <= self.in_waiting, "it would block"
        self._taken += size
        return bytes(self.typed[self._taken - size : self._taken])

    def reset_input_buffer(self):
        self.read(self.in_waiting)

    def write(self, data):
        if self.connected:
            os.write(self.near, data)


class Cable:
    in_waiting = 0

    def write(self, data):
        pass

    def reset_input_buffer(self):
        pass


class Board:
    """The firmware's link, or a program that prints `says`."""

    def __init__(self, desk, number, socket, usb_id=MACROPAD, says=None):
        self.desk, self.says = desk, says
        self.console = Console()
        self.port = SimpleNamespace(
            device=self.console.device, vid=usb_id[0], pid=usb_id[1], serial_number=number, location=socket
        )
        self.start()

    def start(self):
        self.ticker = Ticker(lambda: self.desk.now, lambda: self.desk.now << 3)
        self.cable = Cable()
        self.ring = Ring(self.cable, self.ticker, Rng(self.console.near), lambda *_: None)
        self.laptop = watch(self.console, self.ring)

    def step(self):
        if self.says is not None:
            self.console.write(self.says)
            return
        self.ticker.update()
        self.ring.receive()
        self.ring.transmit()
        if self.desk.now % 250 == 0:
            next(self.laptop)

    def on_cable(self):
        return self.ring.framer.uart is self.cable

    def company(self):
        return self.ring.stream.size if self.ring.stream and not self.on_cable() else 0


class Desk:
    def __init__(self):
        self.now = 0
        self.boards, self.links = [], []
        self.relaying = True
        self.usb = UsbBoards(lambda: [board.port for board in self.boards], lambda: self.now / 1000, 0.01)

    def plug(self, *details, **more):
        self.boards.append(Board(self, *details, **more))
        return self.boards[-1]

    def unplug(self, board):
        self.boards.remove(board)
        os.close(board.console.near)

    def step(self):
        self.now += STEP_MS
        for board in self.boards:
            board.step()
        if self.relaying:
            links = self.links = self.usb.poll()
            for place, link in enumerate(links):
                links[(place + 1) % len(links)].write(link.read())
        time.sleep(0.0003)

    def until(self, condition):
        """Returns how many of its own milliseconds that took."""
        began, deadline = self.now, time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.usb.notes()
            self.step()
        return self.now - began

    def until_linked(self, *boards):
        self.until(lambda: all(board.company() == len(boards) for board in boards))

    def keys(self):
        return [link.key for link in self.links]


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.usb.close()
    for board in list(desk.boards):
        desk.unplug(board)


@needs_pty
def test_the_ring_follows_boards_that_come_go_and_restart(desk):
    first = desk.plug("B", "1-2:1.0")
    desk.until(lambda: desk.keys() == ["B"])
    second = desk.plug("A", "1-1:1.0")
    desk.until_linked(first, second)
    third = desk.plug("C", "1-3:1.0")
    desk.until_linked(first, second, third)
    assert [(link.key, link.title) for link in desk.links] == [(key, "MacroPad") for key in "BAC"]

    desk.unplug(second)
    desk.until_linked(first, third)
    second = desk.plug("A", "2-1:1.0")
    first.console.write(b"soft reboot\r\n")
    first.start()
    desk.until_linked(first, second, third)
    assert (desk.keys(), desk.usb.notes()) == (["B", "A", "C"], [])
    assert set(first.console.typed) <= set(b"0123456789abcdef" + KNOCK)

    desk.usb.close()
    assert desk.until(lambda: all(board.on_cable() for board in desk.boards)) <= 250


@needs_pty
def test_boards_leave_a_laptop_that_hangs_and_come_back_to_it(desk):
    pair = desk.plug("A", "1-1"), desk.plug("B", "1-2")
    desk.until_linked(*pair)
    desk.relaying = False
    assert 750 <= desk.until(lambda: all(board.on_cable() for board in pair)) <= 1500
    woken = desk.now + 5000  # long after their last offer
    desk.until(lambda: desk.now > woken)
    desk.relaying = True
    desk.until_linked(*pair)


@needs_pty
def test_a_stray_character_costs_a_moment(desk):
    pair = desk.plug("A", "1-1"), desk.plug("B", "1-2")
    desk.until_linked(*pair)
    for stray in b"a\n":
        pair[0].console.typed.append(stray)
        later = desk.now + 2000
        desk.until(lambda later=later: desk.now > later or pair[0].on_cable())
        assert not pair[0].on_cable()
        desk.until_linked(*pair)


@needs_pty
def test_twins_both_play_and_no_other_port_is_opened(desk):
    twins = desk.plug("A", "1-1:1.0"), desk.plug("A", "1-2:1.0")
    others = [desk.plug("A", "1-1:1.2", says=b""), desk.plug("P", "1-3", usb_id=(0x0403, 0x6001), says=b"")]
    desk.until_linked(*twins)
    assert len(set(desk.keys())) == 2
    assert not any(other.console.connected for other in others)


@needs_pty
@pytest.mark.parametrize(
    ("says", "cause"),
    [
        (b"", "another program or an older Kortkamp"),
        (b"\x1b]0;code.py\x1b\\my macros \xc6\xb9abcdef\r\n", "another program or an older Kortkamp"),
        (OFFER % 999, "another release"),
    ],
)
def test_another_program_is_never_typed_at_and_gets_its_port_back(desk, says, cause):
    board = desk.plug("A", "1-1", says=says)
    desk.until(lambda: desk.usb.notes() and not board.console.connected)
    (note,) = desk.usb.notes()
    assert cause in note and board.console.device in note and "kortkamp flash" in note
    assert (board.console.in_waiting, desk.links) == (0, [])

    board.says = None
    desk.until(lambda: desk.keys() == ["A"] and not desk.usb.notes())


@needs_pty
def test_a_busy_port_is_named_and_taken_once_it_is_free(desk):
    board = Board(desk, "A", "1-1")
    with serial.Serial(board.console.device, exclusive=True):
        desk.boards.append(board)
        desk.until(desk.usb.notes)
        assert f"{board.console.device} is busy" in desk.usb.notes()[0]
    desk.until(lambda: desk.keys() == ["A"] and not desk.usb.notes())


@needs_pty
def test_a_board_that_reads_nothing_never_blocks_the_laptop(desk):
    board = desk.plug("A", "1-1")
    desk.until(desk.keys)
    for _ in range(500):  # a megabyte, far more than a terminal holds
        desk.links[0].write(bytes(1000))
    assert 4000 < board.console.in_waiting < 200_000


def test_ports_that_cannot_be_listed_are_a_note():
    def fail():
        raise OSError("no access")

    usb = UsbBoards(fail)
    deadline = time.monotonic() + 30
    while not usb.notes() and time.monotonic() < deadline:
        time.sleep(0.001)
    assert (usb.poll(), usb.notes()) == ([], ["The USB ports cannot be listed: no access."])
    usb.close()


def lone_ring():
    sent = []
    ring = Ring(SimpleNamespace(write=lambda data: sent.append(bytes(data))), Ticker(int, int), Rng(1), print)
    return ring, sent


@pytest.mark.parametrize("seed", range(20))
def test_only_frames_come_out_however_the_console_is_cut_up(seed):
    rng = Random(seed)
    ring, frames = lone_ring()
    printed = b""
    for _ in range(10):
        printed += "\x1b]0;🐍code.py\x1b\\Åse źź\r\n".encode() + OFFER % ring.protocol
        for _ in range(3):
            ring.framer.body[:59] = rng.randbytes(59)
            ring.framer.send(rng.randint(1, 59), 0)
            printed += frames[-1]
        printed += b"soft reboot\r\n"
    cuts = [0, *sorted(rng.sample(range(len(printed)), 400)), len(printed)]
    pieces = iter([printed[start:end] for start, end in zip(cuts, cuts[1:], strict=False)])
    link = UsbLink("A", "Pico", SimpleNamespace(read=lambda: next(pieces), write=len), lambda: 0)
    assert b"".join(link.read() for _ in cuts[1:]) == b"".join(frames)
    assert not link.playing


def test_a_terminal_gets_a_few_offers_and_a_full_one_none():
    ring, _ = lone_ring()
    written = []
    console = SimpleNamespace(connected=True, in_waiting=0, out_waiting=0, read=bytes, write=written.append)
    laptop = watch(console, ring)
    for connected, out_waiting, offers in (
        (True, 0, 8),
        (False, 0, 0),
        (True, 200, 0),
        (False, 0, 0),
        (True, 0, 8),
    ):
        console.connected, console.out_waiting = connected, out_waiting
        for _ in range(100):
            next(laptop)
        assert written == [OFFER % ring.protocol] * offers
        written.clear()
