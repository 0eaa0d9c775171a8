"""The screens of a match that stands still for this board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import LEAVE, READY, RESUME
from kortkamp.rules.game import NEVER
from kortkamp.ui import keys, sound
from kortkamp.ui.menu import Menu
from kortkamp.ui.screen import Screen
from kortkamp.ui.style import GOLD

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.menu import Row


class Paused(Menu):
    WORDS = ("common", "shell/menu")
    LIT = (keys.UP, keys.DOWN, keys.OK, keys.GO)

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._shell = shell

    def rows(self) -> list[Row]:
        return [(name, self.words[name], "") for name in ("resume", "howto", "settings", "leave")]

    def navigate(self, meaning: int) -> None:
        if meaning in (keys.GO, keys.BACK):
            self.choose("resume", keys.OK)
        else:
            super().navigate(meaning)

    def choose(self, name: str, meaning: int) -> None:
        if meaning != keys.OK:
            return
        if name in ("resume", "leave"):
            self._shell.node.submit(self.front.ticker.now, 0, RESUME if name == "resume" else LEAVE)
        else:
            self._shell.open(name)

    def draw(self) -> None:
        self.draw_titled(self.words["paused"], "go_on")


class _Hold(Screen):
    LAYOUTS = ("shell/holds",)
    WORDS = ("common", "shell/menu")

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.node = shell.node


class Countdown(_Hold):
    """Before a paused match goes on. The cards stay hidden, so a pause is no time to think."""

    _seconds = 0

    def update(self) -> None:
        front = self.front
        resume_at = self.node.table.resume_at
        if resume_at == NEVER:
            self._seconds = 0
            return
        left_ms = max(1, min(3000, resume_at - self.node.time_ms()))
        seconds = (left_ms + 999) // 1000
        if seconds != self._seconds:
            self._seconds = seconds
            front.sound.play(sound.TICK)
        if seconds > 1:
            front.wake(front.ticker.now + left_ms - 1000 * (seconds - 1))

    def glow(self, pixels: Lights) -> None:
        pixels.countdown(self._seconds)

    def draw(self) -> None:
        self.boxes["heading"].text(self.words["get_ready" if self._seconds else "linking"])
        self.boxes["count"].headline(str(self._seconds or ""))


class Watching(_Hold):
    """A board with no seat passes the others' traffic on, and waits."""

    def navigate(self, meaning: int) -> None:
        if not self.node.table.live() and meaning in (keys.GO, keys.OK, keys.BACK):
            self.node.submit(self.front.ticker.now, 0, LEAVE if meaning == keys.BACK else READY, 1)

    def update(self) -> None:
        self.LIT = () if self.node.table.live() else (keys.GO, keys.BACK)

    def draw(self) -> None:
        table = self.node.table
        advice = "next_match" if table.live() else "waiting" if table.ready >> self.node.board & 1 else "go"
        self.boxes["heading"].text(self.words["match_on" if table.live() else "match_over"], GOLD)
        self.boxes["body"].paragraph(self.words[advice])
