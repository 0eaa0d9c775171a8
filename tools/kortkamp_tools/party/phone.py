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
from kortkamp.match import restore, snapshot
from kortkamp.match.table import LINKED, PAUSE, PLAYING, READY, Table
from kortkamp.rules import catalog
from kortkamp.saved import LARGEST
from kortkamp.shell.climbing import follow_ladder
from kortkamp.ui.sound import Sound
from kortkamp_tools.party.paper import HEIGHT, WIDTH, Paper
from kortkamp_tools.party.port import Port
from kortkamp_tools.saves import nvm_holding
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.devices import Keys, Nvm
from kortkamp_tools.sim.handheld import deaf_ms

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
# What a newcomer has saved: no game's goal is seen yet, and the bots come from the foot of the ladder.
NEWCOMER = {"intro": 0, "unseen": LARGEST, "climbing": 1, "brightness": 5}
_AWAKE_MS = 30_000
_NAP_MS = 10
_DEAL_MS = 500  # one that is under way has reached every board by then


class _Lamps(list[int]):
    n = _LAMPS

    def show(self) -> None:
        pass


class _WholeTunes(Sound):
    """Wi-Fi would spoil the timing of single notes."""

    def __init__(self, send: Callable[[tuple[int, ...]], None]) -> None:
        super().__init__(Silence())
        self._send = send

    def play(self, tune: tuple[int, ...]) -> None:
        self._send(tune)


class PhoneBoard:
    """Times are the party's milliseconds. It is charged nothing for its work, and paints no dots."""

    def __init__(
        self, board_id: int, name: str, language: str, saved: dict[str, int], now: float, rng: Random
    ) -> None:
        self.cpu = Cpu(now - rng.uniform(1000, 2000), 0)
        self.cpu.time = self.wake_at = self._nudged_at = now
        self.port = Port()
        self.lamps = _Lamps([0] * _LAMPS)
        self.paper = Paper(self._changed)
        self.tunes: deque[tuple[int, ...]] = deque(maxlen=4)  # not yet sent to the page
        self.listeners: list[Callable[[str, int, int, int], None]] = []  # hear the table's events
        self.changes = 0  # of what the page shows or sounds
        self.on_change: Callable[[], object] = lambda: None
        self.attended = True
        self._pause_from: float | None = None  # when it was told to pause, until that is done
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
        cast(Nvm, parts.nvm).preset(nvm_holding(NEWCOMER | saved | {"id": board_id}))
        config = {"name": name, "lang": language}
        self.app = app = App(parts, config, [], lambda _: self.paper, lambda _: _WholeTunes(self._play))
        self.node, self.front, self.shell = app.node, app.front, app.shell
        self.table.listener = self._hear

    def _play(self, tune: tuple[int, ...]) -> None:
        self.tunes.append(tune)
        self._changed()

    def _changed(self) -> None:
        self.changes += 1
        self.on_change()

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        self.shell.hear(event, seat, a, b)
        for listener in self.listeners:
            listener(event, seat, a, b)

    @property
    def table(self) -> Table:
        return self.node.table

    @property
    def game(self) -> Any:  # noqa: ANN401
        return self.table.contest.game if self.table.contest else None

    @property
    def id(self) -> int:
        return self.node.me[0]

    def step(self) -> None:
        now = self.cpu.time = self.wake_at
        Cpu.running = _UNCHARGED
        if now - self._nudged_at > _AWAKE_MS:  # a phone dims itself
            self._nudged_at = now
            self.front.keep_awake()
        if self._pause_from is not None or not self.attended:
            self._try_to_pause(now)
        wait_ms = self.app.step()
        stream = self.node.ring.stream
        if wait_ms == 1 and stream and stream.promise:
            # A board looks every millisecond whether it can promise what is awaited; its lag says when.
            wait_ms = max(1, min(_NAP_MS, stream.awaited - stream.promise))
        if wait_ms > 0 and not self.node.ring.framer.ready():
            self.wake_at = min(self.cpu.time_after(now, wait_ms), max(now, self._keys.next_event()))

    def news_at(self) -> float:
        """When its page may next have something new to show, apart from what the others do."""
        node, front = self.node, self.front
        if node.pending:
            return self.cpu.time
        wait_ms = min(front.wake_at - front.ticker.now, node.sequencer.due - node.time_ms())
        return min(self.cpu.time + wait_ms, self._keys.next_event())

    def _try_to_pause(self, now: float) -> None:
        table = self.table
        in_round = self.is_seated() and self.game.playing
        if self._pause_from is not None and (
            table.paused or not in_round and now - self._pause_from > _DEAL_MS
        ):
            self._pause_from = None
        # People miss a phone that has gone, but bots would play on.
        left_with_bots = not (self.attended or self.node.ring.stream) and table.phase() == PLAYING
        if (in_round and self._pause_from is not None or left_with_bots) and not self.node.pending:
            self.submit(PAUSE)

    # What reaches it from outside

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

    # What the party does on its owner's behalf

    def is_seated(self) -> bool:
        return self.node.board in self.table.owners

    def is_ready(self) -> bool:
        return bool(self.table.ready >> self.node.board & 1)

    def submit(self, verb: int, seat: int = 0, a: int = 0, b: int = 0) -> bool:
        """One of the table's verbs. False if the link cannot take it now."""
        return self.node.submit(self.front.ticker.now, seat, verb, a, b)

    def pause(self) -> None:
        """Its round, if it is in one."""
        self._pause_from = self.cpu.time

    def get_ready(self) -> None:
        """As a tap on Play would, so a newcomer is shown the goal first."""
        if self.table.contest or self.shell.knows_goal():
            self.submit(READY, a=1)
        else:
            self._open_alone("goal")

    def open_lessons(self) -> None:
        """From the picture of the goal, which has then been seen."""
        kind, saved = self.table.setup.kind, self.front.saved
        saved.set("unseen", saved.get("unseen") & ~(1 << kind))
        self._open_alone(f"games.{catalog.module_name(kind)}.lessons")

    def _open_alone(self, page: str) -> None:
        navigator = self.shell.navigator
        while navigator.pages:
            navigator.close()
        navigator.open(page)

    def take_id(self, board_id: int) -> None:
        """Seats count from the lowest id. Only for a board with no seat to lose."""
        self.node.me = (board_id, self.node.me[1])
        if not self.node.ring.stream:
            self.table.boards[0] = self.node.me
        self.node.ring.restart()

    def take_table(self, table: Table) -> None:
        """A copy, in place of whatever it holds, so that it brings nothing of its own to a meeting."""
        node, own = self.node, self.table
        if table is own:
            return
        node.table = copy = restore.load(snapshot.save(table), own.listener)
        copy.past, copy.make_room = own.past, own.make_room
        self._pause_from = None
        node.pending.clear()
        node.sequencer.begin(copy, [node.me], [0])
        self.submit(LINKED)
        if table.edits or table.contest:  # the bots are chosen, whatever rung this player has reached
            follow_ladder(node, self.front.saved)
            copy.setup.level = table.setup.level


_UNCHARGED = Cpu(0, 0)
