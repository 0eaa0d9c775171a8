"""The screens of a match that stands still for this board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import GIVE_UP, RESEAT, RESUME, SIT_OUT
from kortkamp.rules.game import NEVER
from kortkamp.shell.ways_out import end_match, shared
from kortkamp.ui import keys, sound
from kortkamp.ui.menu import Menu
from kortkamp.ui.screen import Screen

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
        names = ["resume", "howto", "settings"]
        company = shared(self._shell)
        if company:
            names.append("people" if self._shell.node.table.setup.real_cards() else "give_up")
        rows = [(name, self.words[name], "") for name in names]
        return rows + [("leave", self.words["end" if company else "leave"], "")]

    def navigate(self, meaning: int) -> None:
        if meaning in (keys.GO, keys.BACK):
            self.choose("resume", keys.OK)
        else:
            super().navigate(meaning)

    def choose(self, name: str, meaning: int) -> None:
        if meaning != keys.OK:
            return
        shell = self._shell
        node = shell.node
        if name == "resume":
            node.submit(self.front.ticker.now, 0, RESUME)
        elif name == "leave":
            end_match(shell)
        elif name != "give_up":
            shell.open(name)
        elif node.board in node.table.owners:
            shell.wish = SIT_OUT
            node.submit(self.front.ticker.now, node.table.owners.index(node.board), RESEAT, GIVE_UP)

    def draw(self) -> None:
        self.draw_titled(self.words["paused"], "go_on")


class Countdown(Screen):
    """Before a paused match goes on. The cards stay hidden, so a pause is no time to think."""

    LAYOUTS = ("shell/holds",)
    WORDS = ("common", "shell/menu")
    _seconds = 0

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.node = shell.node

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
