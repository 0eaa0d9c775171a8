"""A ring of simulated boards and the passing of time."""

import math
from binascii import crc32
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter
from random import Random

from kortkamp.match.setup import Setup
from kortkamp.match.table import ID_MASK
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.handheld import Handheld

_WAKE_AT = attrgetter("wake_at")


class World:
    """Board i's TX goes to board i + 1, and board i gets seat i. The same seed gives the same run."""

    def __init__(
        self,
        kinds: Sequence[str],
        seed: int = 0,
        setup: Setup | None = None,
        noise: float = 0.0,
        language: str = "en",
        names: Sequence[str] = (),
        ppm: float = 0.0,
        brand_new: Collection[int] = (),
        volts: float | None = None,
    ) -> None:
        """The boards at the places in `brand_new` have nothing saved, and so begin with the introduction.

        With `volts`, those that can run on a battery do.
        """
        self.now = 0.0
        self.rng = rng = Random(seed)
        self._calls: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        uids = sorted((rng.randbytes(8) for _ in kinds), key=lambda uid: crc32(uid) & ID_MASK)
        self.boards = [
            Handheld(kind, uid, rng, {"lang": language, "name": names[at] if at < len(names) else ""})
            for at, (kind, uid) in enumerate(zip(kinds, uids, strict=True))
        ]
        for at, board in enumerate(self.boards):
            if at not in brand_new:
                board.nvm.preset(introduced_nvm(crc32(board.uid) & ID_MASK))
            board.wire.noise = noise
            board.volts = volts
            board.ppm = rng.choice((-ppm, ppm))
            board.power_on(rng.uniform(0, 30), uptime_ms=rng.uniform(1500, 60000))
            board.table.seed = seed
            if setup:
                board.table.setup = deepcopy(setup)
        self.connect(self.boards if len(kinds) > 1 else [])

    def connect(self, *rings: Sequence[Handheld]) -> None:
        """Rewire: each sequence becomes a ring, and other boards lose their cables."""
        for board in self.boards:
            board.wire.deliver = None
        for ring in rings:
            for at, board in enumerate(ring):
                board.wire.deliver = ring[(at + 1) % len(ring)].receive

    def after(self, delay_ms: float, call: Callable[[], None]) -> None:
        heappush(self._calls, (self.now + delay_ms, next(self._order), call))

    def run(self, duration_ms: float) -> None:
        end = self.now + duration_ms
        calls = self._calls
        while True:
            board = min(self.boards, key=_WAKE_AT)
            call_at = calls[0][0] if calls else math.inf
            if min(call_at, board.wake_at) > end:
                break
            if call_at <= board.wake_at:
                self.now = max(self.now, call_at)
                heappop(calls)[2]()
            else:
                self.now = max(self.now, board.wake_at)
                board.step()
        self.now = end

    def run_until(self, done: Callable[[], object], timeout_ms: float, every_ms: float = 10) -> bool:
        end = self.now + timeout_ms
        while not done():
            if self.now >= end:
                return False
            self.run(every_ms)
        return True

    def linked(self) -> bool:
        """Whether all boards sit at one table."""
        return all(
            board.powered and board.table.linked and len(board.table.boards) == len(self.boards)
            for board in self.boards
        )

    def tap(self, board: Handheld, *keys: int, gap_ms: float = 200, looking: bool = True) -> None:
        """Press keys one after another, and give the screen time to follow.

        Someone who is `looking` reads a new screen before they press.
        """
        for key in keys:
            while looking and board.powered and (deaf_ms := board.deaf_ms(self.now, key)):
                self.run(deaf_ms)
            board.tap(self.now, key)
            self.run(gap_ms)
