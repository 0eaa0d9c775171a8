"""Emulated boards in a ring, stepped in turn. The same boards, seed and calls give the same run.

rig = Rig([Board("macropad", files), Board("pico", files, power_on_ms=300)])
rig.run_until(lambda: "ready" in rig.boards[1].console.text, timeout_ms=5000)
pressed_ms = rig.boards[0].tap(4)
rig.run_ms(100)
delay_ms = rig.boards[1].screen.change_times((0, 0, 32, 32), pressed_ms)[-1] - pressed_ms
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.board import Board

__all__ = ["Board", "Rig", "Timeout", "Wire"]

# No board gets further than this ahead of another. Every byte takes just this much longer than on a
# real wire, so the order in which boards are stepped favours none of them.
SLICE_MS = 0.05
# A receiver samples the stop bit 9.5 bits after the start, and has a little under half a bit to spare.
_BAUD_TOLERANCE = 0.04
_MOST_START_BITS = 5  # falling edges in one byte


class Timeout(Failure):
    """What the rig waited for did not happen."""


class Wire:
    """One board's TX to the next one's RX. Between rates that differ, only garbage arrives."""

    def __init__(self, sender: Board, receiver: Board, seed: str) -> None:
        self.plugged = True
        self.noise = 0.0  # the share of bytes that arrive damaged
        self.sent = bytearray()  # as the sender sent them, plugged or not
        self.on_byte: Callable[[float, int], object] | None = None  # a tap: time and byte
        self._sender = sender.chip
        self._receiver = receiver.chip
        self._tx = sender.uart
        self._rx = receiver.uart
        self._random = random.Random(seed)
        sender.uart.on_byte = self._carry

    def pull(self) -> None:
        self.plugged = False

    def plug(self) -> None:
        self.plugged = True

    def _carry(self, byte: int) -> None:
        now_ms = self._sender.now_ms
        self.sent.append(byte)
        if self.on_byte:
            self.on_byte(now_ms, byte)
        if self.plugged:
            if self.noise and self._random.random() < self.noise:
                byte ^= self._random.randrange(1, 256)
            self._receiver.at(now_ms + SLICE_MS, self._arrive, byte, self._tx.baud_rate)

    def _arrive(self, byte: int, baud_rate: float) -> None:
        try:
            ratio = self._rx.baud_rate / baud_rate
        except ZeroDivisionError:  # rp2040py's answer for a UART that is not open
            return
        if abs(ratio - 1) <= _BAUD_TOLERANCE:
            self._rx.feed_byte(byte)
            return
        # A quicker receiver starts a byte at each falling edge, and a slower one makes one byte of several.
        for _ in range(int(min(ratio, _MOST_START_BITS) + self._random.random())):
            self._rx.feed_byte(byte ^ self._random.randrange(1, 256))


class Rig:
    """`wires[n]` leaves `boards[n]`. A single board's wire leads back to itself, and starts pulled."""

    def __init__(self, boards: Sequence[Board], seed: int = 0, noise: float = 0) -> None:
        if not boards:
            raise ValueError("a rig needs a board")
        self.boards = list(boards)
        self.now_ms = 0.0
        self._dozing = False
        for place, board in enumerate(boards):
            board.assemble(f"{seed} {place}")
        self.wires = [
            Wire(board, boards[(place + 1) % len(boards)], f"{seed} {place} wire")
            for place, board in enumerate(boards)
        ]
        for wire in self.wires:
            wire.noise = noise
            wire.plugged = len(boards) > 1

    @contextmanager
    def dozing(self) -> Iterator[None]:
        """For waits. An idle RP2040 skips its instructions, and its own timers are up to 8 ms late."""
        before = self._dozing
        self._allow_dozing(True)
        try:
            yield
        finally:
            self._allow_dozing(before)

    def _allow_dozing(self, allowed: bool) -> None:
        self._dozing = allowed
        for board in self.boards:
            board.chip.allow_dozing(allowed)

    def run_ms(self, duration_ms: float) -> None:
        self.run_to(self.now_ms + duration_ms)

    def run_to(self, time_ms: float) -> None:
        steps = [board.chip.run_to for board in self.boards]
        while self.now_ms < time_ms:
            now_ms = self.now_ms + SLICE_MS
            if self._dozing:
                now_ms = max(now_ms, min([board.chip.quiet_until_ms() for board in self.boards]))
            self.now_ms = now_ms = min(now_ms, time_ms)
            for step in steps:
                step(now_ms)

    def run_until(self, condition: Callable[[], object], timeout_ms: float, poll_ms: float = 1) -> float:
        """Returns the time at which `condition` was found true."""
        deadline_ms = self.now_ms + timeout_ms
        while not condition():
            if self.now_ms >= deadline_ms:
                consoles = "".join(
                    f"\n--- board {place} ---\n{board.console.text[-600:]}"
                    for place, board in enumerate(self.boards)
                )
                raise Timeout(f"still waiting after {timeout_ms:g} emulated ms{consoles}")
            self.run_to(min(self.now_ms + poll_ms, deadline_ms))
        return self.now_ms

    def run_until_printed(self, text: str, timeout_ms: float = 10_000, after_ms: float = 0) -> float:
        """Until every board's console has shown `text`."""
        consoles = [board.console for board in self.boards]
        return self.run_until(
            lambda: all(console.time_of(text, after_ms) is not None for console in consoles), timeout_ms
        )
