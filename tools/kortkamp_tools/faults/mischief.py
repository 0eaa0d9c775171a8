"""The faults. Each begins now and has mended itself by the time that it returns, in ms from now."""

from collections.abc import Callable
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any

from kortkamp.link.frames import CONTROL, Framer
from kortkamp.ui import keys
from kortkamp_tools.faults.ledger import Ledger
from kortkamp_tools.faults.witness import Witness
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.uart import BUFFER_BYTES
from kortkamp_tools.sim.world import World

# Keys that play but cannot choose "leave" in a menu.
_GRID_MASH = (6, 7, 8, 10)
_PAD_MASH = (keys.PAD_UP, keys.PAD_DOWN, keys.PAD_LEFT, keys.PAD_RIGHT)
_FLOATING_EVERY_MS = 70


def frame(body: bytes, key: int = 0) -> bytes:
    """`body` as it goes on the wire, with a good checksum."""
    sent: list[bytes] = []
    uart: Any = SimpleNamespace(write=lambda data: sent.append(bytes(data)))
    framer = Framer(uart)
    framer.body[: len(body)] = body
    framer.send(len(body), key)
    return sent[0]


class Mischief:
    def __init__(self, world: World, rng: Random, witness: Witness, ledger: Ledger, guest: Handheld) -> None:
        self._world = world
        self._rng = rng
        self._witness = witness
        self._ledger = ledger
        self._guest = guest
        self.ring = [board for board in world.boards if board is not guest]
        self.members = list(self.ring)
        self.kinds: list[Callable[[], float]] = [
            self.pull_one_wire,
            self.pull_all_wires,
            self.pull_in_mid_play,
            self.pull_in_mid_play,
            self.restart,
            self.restart,
            self.noise,
            self.poor_cable,
            self.junk,
            self.full_buffer,
            self.full_key_queue,
            self.mash,
            self.race,
            self.impossible_frames,
            self.wire_to_itself,
            self.guest_joins,
        ]
        self.rewire()

    def rewire(self) -> None:
        self._world.connect(self.ring if len(self.ring) > 1 else [])

    def _any(self) -> Handheld:
        return self._rng.choice(self.ring)

    def _a_while(self) -> float:
        return self._rng.choice((20, 150, 320, 1000, 3000)) * self._rng.uniform(0.7, 1.3)

    def _set_for(self, duration_ms: float, thing: object, **values: object) -> float:
        for name, value in values.items():
            self._world.after(
                duration_ms, partial(setattr, thing, name, not value if name == "plugged" else 0)
            )
            setattr(thing, name, value)
        return duration_ms

    def _pull(self, boards: list[Handheld]) -> float:
        duration_ms = self._a_while()
        for board in boards:
            self._set_for(duration_ms, board.wire, plugged=False)
            listener = self.ring[(self.ring.index(board) + 1) % len(self.ring)]
            if not listener.model.knob:  # only the MacroPad holds an open RX still
                for delay_ms in range(0, int(duration_ms), _FLOATING_EVERY_MS):
                    self._world.after(delay_ms, partial(self._feed_junk, listener, 20))
        return duration_ms

    def _feed_junk(self, board: Handheld, most: int) -> None:
        board.receive(self._world.now, self._rng.randbytes(self._rng.randint(1, most)))

    def pull_one_wire(self) -> float:
        return self._pull([self._any()])

    def pull_all_wires(self) -> float:
        return self._pull(self.ring)

    def pull_in_mid_play(self) -> float:
        """Just as the first board applies a move, so that the others are left a play behind."""
        until = self._world.now + 1500
        armed = [True]

        def pull(board: Handheld, *event: object) -> None:
            if armed and self._world.now < until:
                armed.clear()
                for other in self.ring:
                    self._set_for(400, other.wire, plugged=False)
                    if other is not board and other.powered:
                        other.uart.drop_what_is_coming()

        for board in self.members:
            board.listeners.append(partial(pull, board))
        return 1900

    def restart(self) -> float:
        board = self._any()
        holders = [other for other in self.members if other.powered and other.game and other is not board]
        if not (board.powered and holders):
            return 0
        self._ledger.switch_off(board)

        def power_on() -> None:
            board.power_on(self._world.now, uptime_ms=self._rng.uniform(1500, 65_000))
            self._witness.restarted(board)

        duration_ms = self._a_while()
        self._world.after(duration_ms, power_on)
        return duration_ms

    def noise(self) -> float:
        share = self._rng.choice((0.003, 0.01, 0.03, 0.2))
        duration_ms = 2 * self._a_while()
        for board in self._rng.sample(self.ring, self._rng.randint(1, len(self.ring))):
            self._set_for(duration_ms, board.wire, noise=share, loss=share / 3, echo=share / 3)
        return duration_ms

    def poor_cable(self) -> float:
        """One that carries 115200 baud, and perhaps twice that. The ring must settle while it is still in."""
        wire = self._any().wire
        wire.good_baud = self._rng.choice((115_200, 256_000))
        share = self._rng.choice((0.01, 0.1, 1.0))
        self._set_for(7000, wire, fast_noise=share)
        return 3000 if share == 1 else 7000

    def junk(self) -> float:
        self._feed_junk(self._any(), 600)
        return 60

    def full_buffer(self) -> float:
        board = self._any()
        board.stall(self._world.now, 150)
        board.receive(self._world.now, self._rng.randbytes(2 * BUFFER_BYTES))
        return 200

    def _hammer(self, board: Handheld, presses: int, every_ms: float) -> float:
        for press in range(presses):
            key = self._rng.choice(_GRID_MASH if board.model.knob else _PAD_MASH)
            self._world.after(press * every_ms, partial(self._tap, board, key))
        return presses * every_ms

    def _tap(self, board: Handheld, key: int) -> None:
        board.tap(self._world.now, key, hold_ms=4)

    def full_key_queue(self) -> float:
        board = self._any()
        board.stall(self._world.now, 250)
        return self._hammer(board, 60, 4)

    def mash(self) -> float:
        return self._hammer(self._any(), 40, 40)

    def race(self) -> float:
        """Presses a few ms apart all round the ring, with the first board too busy to see its own."""
        heats, every_ms = 8, 150
        for heat in range(heats):
            delay_ms = float(heat * every_ms)
            boards = self._rng.sample(self.ring, len(self.ring))
            self._world.after(delay_ms, partial(self._stall, boards[0], self._rng.uniform(0, 40)))
            for board in boards:
                key = self._rng.choice(_GRID_MASH if board.model.knob else _PAD_MASH)
                self._world.after(delay_ms, partial(self._tap, board, key))
                delay_ms += self._rng.uniform(1, 10)
        return heats * every_ms

    def _stall(self, board: Handheld, duration_ms: float) -> None:
        board.stall(self._world.now, duration_ms)

    def impossible_frames(self) -> float:
        board = self._any()
        stream = board.node.ring.stream
        if not (board.powered and stream):
            return 0
        head = bytes(2 * stream.size + 1)
        bodies = (
            head[:-1],  # cut short
            head + bytes([stream.position << 5 | 6]) + bytes(6),  # from the receiver itself
            head + bytes([(stream.position ^ 1) << 5 | 20]) + bytes(20),  # too long a message
            head + bytes([(stream.position ^ 1) << 5 | 6]) + bytes(3),  # a message that runs off the end
            bytes(2) + (stream.promise + 20_000 & 0xFFFF).to_bytes(2, "little") + head[4:],  # from the future
            bytes([CONTROL + 1, 9, 1, 1, 2, 3]),  # a ring of nine
            bytes([CONTROL + 9]) + self._rng.randbytes(12),
        )
        for body in bodies:
            board.receive(self._world.now, frame(body, stream.key_in if body[0] < CONTROL else 0))
        return 20

    def wire_to_itself(self) -> float:
        board = self._any()
        others = [other for other in self.ring if other is not board]
        self._world.connect([board], others)
        duration_ms = self._a_while()
        self._world.after(duration_ms, self.rewire)
        return duration_ms

    def guest_joins(self) -> float:
        """It may be idle, in a match of its own, or of another version; then it is taken out again."""
        guest = self._guest
        if guest.powered or guest in self.ring or (len(self.ring) == 8 and self._rng.random() < 0.5):
            return 0
        world = self._world
        guest.power_on(world.now, uptime_ms=2000)
        self._witness.restarted(guest)
        kind = self._rng.choice(("idle", "playing", "other version"))
        if kind == "playing":
            guest.tap(world.now + 300, guest.front.meanings.index(keys.GO))
        guest.node.ring.protocol += kind == "other version"

        def plug_in() -> None:
            self.ring.insert(self._rng.randrange(len(self.ring)), guest)
            self.rewire()

        def take_out() -> None:
            self.ring.remove(guest)
            self.rewire()

        world.after(600, plug_in)
        if kind == "other version" or len(self.ring) == 8 or self._rng.random() < 0.3:
            duration_ms = 600 + self._a_while()
            world.after(duration_ms, take_out)
            return duration_ms
        return 600
