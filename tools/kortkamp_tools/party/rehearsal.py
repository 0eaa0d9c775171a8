"""A party in virtual time, for tests and `bench`: phones on a made-up Wi-Fi, and simulated boards on USB."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from kortkamp_tools.party import evening
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.keepsakes import Keepsakes
from kortkamp_tools.party.room import Room
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.uart import BYTE_MS
from kortkamp_tools.sim.world import World

_LEAST_WIFI_MS = 3
_USB_MS = 0.5  # each way, beside the wait for the laptop's next look
_HOLD_MS = 40


class SimulatedPhone:
    """Does what the page does. Each message takes 3 ms and up to `jitter_ms` more, and none overtakes."""

    powered = True

    def __init__(
        self, room: Room, name: str, jitter_ms: float = 0, language: str = "en", token: str = ""
    ) -> None:
        """With no page's `token`, it is someone who knows every game and climbs no ladder."""
        self.room = room
        self.guest = Door(room).admit(
            {"token": token or room.rng.randbytes(16).hex(), "name": name, "language": language}
        )
        self.board = self.guest.board
        for setting in () if token else ("unseen", "climbing"):
            self.board.front.saved.set(setting, 0)
        self.jitter_ms = jitter_ms
        self.online = True
        self._rate = 1 + room.rng.uniform(-50e-6, 50e-6)
        self._arrived = {"out": 0.0, "back": 0.0}
        self.reload()
        self._ping()

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        """To a scripted player, it is its board."""
        return getattr(self.board, name)

    def hang_up(self) -> None:
        """As a page does when its phone is locked, if it gets the chance."""
        self.online = False
        self._socket = object()
        self.guest.leave(self.room.now)

    def reload(self) -> None:
        """A new page has a clock and a socket of its own."""
        self.online = True
        self._offset = self.room.rng.uniform(-1e6, 1e6)
        self._socket = object()
        self.guest.arrive(self.room.now)

    def let_time_pass(self, duration_ms: float) -> None:
        """While the room's clock stands still."""
        self._offset += duration_ms

    def hold_up(self, until: float) -> None:
        """The Wi-Fi delivers nothing from this phone before then."""
        self._arrived["back"] = until

    def travel(self, way: str, arrive: Callable[[], object]) -> None:
        room, socket = self.room, self._socket
        delay_ms = _LEAST_WIFI_MS + room.rng.uniform(0, self.jitter_ms)
        self._arrived[way] = max(self._arrived[way], room.now + delay_ms)
        if self.online:
            room.ring.after(self._arrived[way] - room.now, lambda: socket is self._socket and arrive())

    def _send(self, **message: object) -> None:
        message["at"] = self.room.now * self._rate + self._offset
        self.travel("back", lambda: self.guest.hear(message, self.room.now))

    def _ping(self) -> None:
        self.travel("out", partial(self._send, pong=self.guest.ping(self.room.now)))
        if self.board in self.room.guests:
            self.room.ring.after(self.guest.timing.ping_ms(), self._ping)

    def set_key(self, time: float, key: int, pressed: bool) -> None:
        self.room.ring.after(time - self.room.now, partial(self._send, key=key, down=pressed))

    def tap(self, time: float, key: int) -> None:
        self.set_key(time, key, True)
        self.set_key(time + _HOLD_MS, key, False)

    def touch(self, time: float, action: str, value: object) -> None:
        self.room.ring.after(time - self.room.now, partial(self._send, do=action, value=value))

    def script(self, level: int, company: int) -> Player:
        return Player(cast(World, _Clock(self.room)), cast(Handheld, self), level, company)


class _Clock:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.rng, self.after = room.rng, room.ring.after

    @property
    def now(self) -> float:
        return self._room.now


class SimulatedLink:
    def __init__(self, world: World, board: Handheld) -> None:
        self.board = board
        self.key, self.title = board.uid.hex(), board.model.name
        self._world = world
        self._sent = bytearray()
        board.link_to_laptop()
        board.wire.deliver = lambda start, data: world.after(
            start + _USB_MS - world.now, partial(self._sent.extend, data)
        )

    def read(self) -> bytes:
        data = bytes(self._sent)
        self._sent.clear()
        return data

    def write(self, data: bytes) -> None:
        # The simulated UART gives every byte its time, which USB does not.
        self.board.receive(self._world.now + _USB_MS - len(data) * BYTE_MS, data)


class Rehearsal:
    def __init__(
        self, kinds: Sequence[str] = (), seed: int = 1, record: Path | None = None, folder: Path | None = None
    ) -> None:
        """Guests' records are kept in `folder`."""
        self.world = World(kinds, seed, ppm=50)
        self._record = record
        self._keepsakes = Keepsakes(folder)
        self._open(seed)

    def _open(self, seed: int) -> None:
        self.links = [SimulatedLink(self.world, board) for board in self.world.boards]
        self.plugged = list(self.links)
        self.room = Room(SimpleNamespace(poll=lambda: self.plugged), self._record, seed, self._keepsakes)
        self._began_at = self.world.now  # the world's time at the room's 0
        self._stalled_ms = 0.0

    def run(self, duration_ms: float) -> None:
        room = self.room
        end = room.now + duration_ms
        while room.now < end:
            until = min(end, room.now + (_USB_MS if self.links else 10))
            self._run_boards(self._began_at + self._stalled_ms + until - self.world.now)
            room.run(until)

    def _run_boards(self, duration_ms: float) -> None:
        if self.links:
            self.world.run(duration_ms)

    def stall(self, duration_ms: float) -> None:
        """The laptop stands still. Boards on USB do not."""
        self._run_boards(duration_ms)
        self._stalled_ms += duration_ms
        self.room.run(self.room.time_at(self.room.now + self._stalled_ms))

    def start_again(self, kept: str, after_ms: float) -> None:
        """With a new room, from an evening as JSON."""
        self._run_boards(after_ms)
        self._open(self.room.rng.getrandbits(32))
        evening.restore(self.room, json.loads(kept))

    def run_until(self, done: Callable[[], object], timeout_ms: float) -> bool:
        end = self.room.now + timeout_ms
        while not done() and self.room.now < end:
            self.run(10)
        return bool(done())
