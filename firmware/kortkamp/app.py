"""The whole handheld as one step that never blocks for long, called for ever."""

from __future__ import annotations

from binascii import crc32

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.match.node import Node
from kortkamp.match.table import ID_MASK, OWN_BITS
from kortkamp.rules.game import NEVER
from kortkamp.rules.rng import Rng
from kortkamp.saved import DAMAGED, NEWER, Saved
from kortkamp.shell.shell import Shell
from kortkamp.ticker import Ticker
from kortkamp.ui.front import Front

if TYPE_CHECKING:
    from kortkamp.boards.parts import Parts

# A press counts at once, and a release once the key has stayed open this long.
# Contacts bounce for up to 5 ms, and each of the two stamps can be 1 ms out.
SETTLED_MS = const(8)
_USUAL_EIGHTHS = const(9)  # from a stamp to its reading, on an idle RP2040


class App:
    def __init__(self, parts: Parts, config: dict[str, str], bad_lines: list[int]) -> None:
        self._parts = parts
        self.ticker = ticker = Ticker(parts.ticks_ms, parts.eighths)
        saved = Saved(parts.nvm, parts.nvm_erases)
        chip_id = crc32(parts.uid) & ID_MASK
        if saved.empty:
            saved.set("origin", parts.entropy | 1)  # by it the laptop sees that the data has begun anew
        if saved.had_no_id:
            # Cheap RP boards can share a chip id. A board that could lose a drawn one, and with it its
            # seat, draws none until it meets a twin.
            could_lose = parts.nvm_erases or saved.blocked() or saved.state == NEWER
            saved.set("id", chip_id ^ (0 if could_lose else parts.entropy & OWN_BITS) or 1)
        saved.write()  # a first erase can need a gap of 8 KB in the heap, which there is only now
        me = (saved.get("id") & ID_MASK, config.get("name", ""))
        rng = Rng(parts.entropy ^ chip_id)
        board = parts.board
        fast = board.fast_link and config.get("speed") != "stock"
        self.node = Node(parts.uart, ticker, me, rng, parts.entropy, fast)
        self._roles = bytes([board.roles.index(key.role) for key in board.keys])
        self.front = Front(parts, board, ticker, saved, config.get("lang", "en"))
        # All that the game needs has been taken from the description, which would keep 6 KB.
        parts.board = None  # type: ignore[assignment]  # `del` would not free it
        memory.forget("kortkamp.boards")
        self.shell = Shell(self.front, self.node)
        self.node.table.listener = self.shell.hear
        if bad_lines:
            self.shell.notify("bad_line", bad_lines[0])
        if saved.state in (DAMAGED, NEWER):
            self.shell.notify("damaged" if saved.state == DAMAGED else "newer")
        self._knob_position = parts.knob.position if parts.knob else 0
        self._frame_ready = self.node.ring.framer.ready
        self._again = self._link_again = self._eight_nudges = 0
        self._opened_at = [NEVER] * len(board.roles)  # by role, while a release may yet be a bounce
        self._release_at = NEVER

    def step(self) -> int:
        """Returns how many ms may pass before the next call, unless a key or a frame comes first."""
        parts = self._parts
        # The time is read before the keys, so every press stamped before it is in this step.
        now = self.ticker.update()
        pressed = parts.keys.get_into(parts.event)
        knob = parts.knob
        turned = knob and knob.position != self._knob_position
        if now < self._link_again and not (pressed or turned or self._frame_ready()):
            if now < self._again:
                return self._again - now
            front = self.front
            if front.painting and not (self.node.pending or front.wakes(now)):
                return front.serve(now) - now
        if pressed:
            self._read_keys(now < self._again)
        if now >= self._release_at:
            self._release_keys(now)
        if knob and turned:
            position = knob.position
            self.front.turn(self._knob_position - position)
            self._knob_position = position
        self._link_again = min(self.node.poll(), self._release_at)
        self._again = min(self._link_again, self.shell.serve(now))
        return self._again - now

    def _read_keys(self, was_idle: bool) -> None:
        events = self._parts.keys
        event = self._parts.event
        opened_at = self._opened_at
        nudged_ms = nudge = NEVER
        while True:
            role = self._roles[event.key_number]
            at_ms = self.ticker.when(event.timestamp)
            if at_ms >= self._release_at:
                self._release_keys(at_ms)
            if not event.pressed:
                opened_at[role] = at_ms
                self._release_at = min(self._release_at, at_ms + SETTLED_MS)
            elif opened_at[role] == NEVER:
                if at_ms != nudged_ms:  # the presses of one scan share their time
                    nudged_ms, nudge = at_ms, self._nudge(at_ms, was_idle)
                self.node.nudge = nudge
                self.front.key(role, True, at_ms)
                self.node.nudge = 0
            else:
                opened_at[role] = NEVER
            if not events.get_into(event):
                break
            was_idle = False
        if events.overflowed:
            # A release may be among the lost events.
            events.clear()
            self.front.held = 0

    def _nudge(self, at_ms: int, was_idle: bool) -> int:
        """A stamp is rounded down by up to 2 ms. An idle board has just scanned the key, and knows better.

        In eighths, and centred on 0. A busy board goes by its own average, so that it is not favoured.
        """
        if was_idle:
            nudge = (self.ticker.now - at_ms << 3) + self.ticker.eighths_past() - _USUAL_EIGHTHS
            if -_USUAL_EIGHTHS <= nudge <= _USUAL_EIGHTHS:
                self._eight_nudges += nudge - (self._eight_nudges >> 3)
                return nudge
        return self._eight_nudges >> 3

    def _release_keys(self, now: int) -> None:
        opened_at = self._opened_at
        self._release_at = NEVER
        for role in range(len(opened_at)):
            at_ms = opened_at[role]
            if at_ms <= now - SETTLED_MS:
                opened_at[role] = NEVER
                self.front.key(role, False, at_ms)
            elif at_ms != NEVER:
                self._release_at = min(self._release_at, at_ms + SETTLED_MS)
