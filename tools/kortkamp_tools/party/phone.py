"""A phone's board: the real firmware, on parts that lead to a page."""

from binascii import crc32
from collections import deque
from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any, cast

from kortkamp.app import App
from kortkamp.boards.description import GRID_ROLES, Board, Key, Panel, Pixels, Speaker
from kortkamp.boards.parts import Parts, Silence
from kortkamp.match.table import PAUSE, PLAYING, Table
from kortkamp.ui.box import Box
from kortkamp.ui.files import Words
from kortkamp.ui.sound import Sound
from kortkamp.ui.style import SIZES
from kortkamp_tools.declaration import Noting
from kortkamp_tools.party.port import Port
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.devices import Keys, Nvm
from kortkamp_tools.sim.handheld import deaf_ms

WIDTH, HEIGHT = SIZES[-1][1:3]
_LAMPS = 8
# Its keys are for a browser with a keyboard. Nothing limits a page's current.
BOARD = Board(
    name="phone",
    targets=(),
    panel=Panel(WIDTH, HEIGHT, 16),
    keys=tuple(Key(role) for role in GRID_ROLES),
    link=("", ""),
    knob=("", ""),
    pixels=Pixels("", _LAMPS, 20 * _LAMPS),
    speaker=Speaker(""),
    touch=True,
)
_AWAKE_MS = 30_000
_NAP_MS = 10


class _Lamps(list[int]):
    n = _LAMPS

    def show(self) -> None:
        pass


class _Page(Noting):
    """The page lays rows out itself, and has a button for whatever a prompt names."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(WIDTH, HEIGHT, True)
        self._changed = changed

    def prompt(self, box: Box, prompt: list[tuple[str, int]], words: Words, ink: int, lead: str) -> None:
        super().prompt(box, prompt, words, ink, lead)
        box.text(lead, ink)

    def finish(self) -> None:
        super().finish()
        self.stale = False
        self._changed()


class _WholeTunes(Sound):
    """Wi-Fi would spoil the timing of single notes."""

    def __init__(self, send: Callable[[tuple[int, ...]], None]) -> None:
        super().__init__(Silence())
        self._send = send

    def play(self, tune: tuple[int, ...]) -> None:
        self._send(tune)


class PhoneBoard:
    """Times are the party's milliseconds. It is charged nothing for its work, and paints no dots."""

    def __init__(self, board_id: int, name: str, language: str, now: float, rng: Random) -> None:
        self.cpu = Cpu(now - rng.uniform(1000, 2000), 0)
        self.cpu.time = self.wake_at = self._nudged_at = now
        self.port = Port()
        self.lamps = _Lamps([0] * _LAMPS)
        self.tunes: deque[tuple[int, ...]] = deque(maxlen=4)  # not yet sent to the page
        self.listeners: list[Callable[[str, int, int, int], None]] = []  # hear the table's events
        self.changes = 0  # of what the page shows or sounds
        self.on_change: Callable[[], object] = lambda: None
        self.attended = True
        self._keys = Keys(self.cpu)
        parts = Parts()
        vars(parts).update(
            kind=BOARD.name,
            board=BOARD,
            uid=b"",
            entropy=crc32(rng.randbytes(8)) >> 2,
            ticks_ms=self.cpu.ticks_ms,
            eighths=self.cpu.eighths,
            keys=self._keys,
            event=SimpleNamespace(),
            knob=None,
            uart=self.port,
            pixels=self.lamps,
            speaker=Silence(),
            nvm=Nvm(),
        )
        cast(Nvm, parts.nvm).preset(introduced_nvm(board_id))
        self.app = app = App(
            parts,
            {"name": name, "lang": language},
            [],
            lambda _: _Page(self._changed),
            lambda _: _WholeTunes(self._play),
        )
        self.node, self.front = app.node, app.front
        self.take_id(board_id)
        self.table.listener = self._hear
        self.front.saved.set("brightness", 5)
        app.shell.preferences.apply()

    def _play(self, tune: tuple[int, ...]) -> None:
        self.tunes.append(tune)
        self._changed()

    def _changed(self) -> None:
        self.changes += 1
        self.on_change()

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        self.app.shell.hear(event, seat, a, b)
        for listener in self.listeners:
            listener(event, seat, a, b)

    @property
    def table(self) -> Table:
        return self.node.table

    @property
    def game(self) -> Any:  # noqa: ANN401
        return self.table.contest.game if self.table.contest else None

    def take_id(self, board_id: int) -> None:
        """Seats count from the lowest id. Only for a board with no seat to lose."""
        self.node.me = (board_id, self.node.me[1])
        if not self.node.ring.stream:
            self.table.boards[0] = self.node.me
        self.node.ring.restart()

    def step(self) -> None:
        now = self.cpu.time = self.wake_at
        Cpu.running = _UNCHARGED
        if now - self._nudged_at > _AWAKE_MS:  # a phone dims itself
            self._nudged_at = now
            self.front.keep_awake()
        if not self.attended:
            self._pause_bots()
        wait_ms = self.app.step()
        stream = self.node.ring.stream
        if wait_ms == 1 and stream and stream.promise:
            # A board looks every millisecond whether it can promise what is awaited; its lag says when.
            wait_ms = max(1, min(_NAP_MS, stream.awaited - stream.promise))
        if wait_ms > 0 and not self.node.ring.framer.ready():
            self.wake_at = min(self.cpu.time_after(now, wait_ms), max(now, self._keys.next_event()))

    def _pause_bots(self) -> None:
        """People miss a board that has gone, but bots would play on."""
        if not self.node.ring.stream and self.table.phase() == PLAYING:
            self.node.submit(self.front.ticker.now, 0, PAUSE)

    def receive(self, now: float, data: bytes) -> None:
        self.port.buffer += data
        self.wake_at = min(self.wake_at, now)

    def set_key(self, time: float, key: int, pressed: bool) -> None:
        """`time` may be past; the press keeps it if that is within the node's lag."""
        self._keys.change(time, key, pressed)
        self.wake_at = min(self.wake_at, max(self.cpu.time, self._keys.next_event()))

    def touch(self, time: float, action: str, value: object) -> None:
        """The same for one of the screen's actions."""
        self._keys.tap(time, action, value)
        self.wake_at = min(self.wake_at, max(self.cpu.time, self._keys.next_event()))

    def deaf_ms(self, time: float, key: int) -> float:
        return deaf_ms(self.app, self.cpu, time, key)


_UNCHARGED = Cpu(0, 0)
