"""The whole handheld as one step that never blocks for long, called for ever."""

from __future__ import annotations

from binascii import crc32

from kortkamp import TYPE_CHECKING, memory
from kortkamp.keyboard import Keyboard
from kortkamp.match.node import Node
from kortkamp.match.table import ID_MASK, OWN_BITS
from kortkamp.rules.rng import Rng
from kortkamp.saved import DAMAGED, NEWER, Saved
from kortkamp.shell.scheduler import Scheduler
from kortkamp.shell.shell import Shell
from kortkamp.ticker import Ticker
from kortkamp.ui.front import Front
from kortkamp.ui.sound import Sound
from kortkamp.ui.view import View

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.boards.parts import Parts, Speaker
    from kortkamp.ui.renderer import Renderer


class App:
    def __init__(
        self,
        parts: Parts,
        config: dict[str, str],
        bad_lines: list[int],
        renderer: Callable[[Parts], Renderer] = View,
        sound: Callable[[Speaker], Sound] = Sound,
    ) -> None:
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
        fast = parts.board.fast_link and config.get("speed") != "stock"
        self.node = node = Node(parts.uart, ticker, me, rng, parts.entropy, fast)
        self.front = front = Front(
            parts, renderer(parts), sound(parts.speaker), ticker, saved, config.get("lang", "en")
        )
        self.shell = shell = Shell(front, node)
        if parts.board.power and parts.battery:
            shell.power = memory.load("kortkamp.shell.power").Power(parts, shell)
        self.keyboard = Keyboard(parts, front, shell.navigator, node)
        self.scheduler = Scheduler(front, shell.navigator, shell.route, shell.idle, node.ring.framer.ready)
        # All that the game needs has been taken from the description, which would keep 6 KB.
        parts.board = None  # type: ignore[assignment]  # `del` would not free it
        memory.forget("kortkamp.boards")
        node.table.listener = shell.hear
        if bad_lines:
            shell.navigator.open("notice", "bad_line", bad_lines[0])
        if saved.state in (DAMAGED, NEWER):
            shell.navigator.open("notice", "damaged" if saved.state == DAMAGED else "newer")
        if not (shell.navigator.pages or front.touch):  # a phone's page has a title of its own
            shell.navigator.open("title")
            shell.navigator.deaf_until = 0  # no screen came before it
        self._frame_ready = node.ring.framer.ready
        self._again = self._link_again = 0

    def step(self) -> int:
        """Keys, the link, and one piece of the rest.

        Returns how many ms may pass before the next call, unless a key or a frame comes first.
        """
        # The time is read before the keys, so every press stamped before it is in this step.
        now = self.ticker.update()
        stirred = self.keyboard.read(now, now < self._again)
        if now < self._link_again and not (stirred or self._frame_ready()):
            if now < self._again:
                return self._again - now
            # Painting changes nothing that the link or the shell would want to know.
            if self.scheduler.painting and now < self.front.wake_at and not self.node.pending:
                return self.scheduler.serve(now) - now
        self._link_again = min(self.node.poll(), self.keyboard.due)
        again = now if self.shell.follow(now) else self.scheduler.serve(now, bool(self.node.pending))
        # A key that was scanned during this work has had to wait, so it does not find the board idle.
        self._again = now if self.keyboard.events else min(self._link_again, again)
        return self._again - now
