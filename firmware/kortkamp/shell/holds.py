"""The screens of a match that stands still for this board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory
from kortkamp.match.table import GIVE_UP, RESEAT, RESUME, SIT_OUT
from kortkamp.rules.game import NEVER
from kortkamp.shell.ways_out import end_match, flat_battery, shared
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import Screen

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next


class Paused(Menu):
    WORDS = ("common", "shell/menu")
    ACTIONS = dict(CHOOSING, resume=(keys.GO, keys.BACK))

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

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        shell = self._shell
        node = shell.node
        if "resume" in (name, action):
            node.submit(at_ms, 0, RESUME)
        elif name == "leave":
            return end_match(shell, at_ms)
        elif name != "give_up":
            return name
        elif node.board in node.table.owners:
            shell.wish = SIT_OUT
            node.submit(at_ms, node.table.owners.index(node.board), RESEAT, GIVE_UP)
        return None

    def draw(self) -> None:
        self.draw_titled(flat_battery(self._shell, self.words) or self.words["paused"], "resume")


class Countdown(Screen):
    """Before a paused match goes on. The cards stay hidden, so a pause is no time to think."""

    LAYOUTS = ("shell/holds",)
    WORDS = ("common", "shell/menu")

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.node = shell.node
        self._count = memory.load("kortkamp.games.common.countdown").Countdown(front, self.boxes["count"])

    def update(self) -> None:
        resume_at = self.node.table.resume_at
        self._count.update(0 if resume_at == NEVER else max(1, resume_at - self.node.time_ms()))

    def glow(self, pixels: Lights) -> None:
        pixels.countdown(self._count.seconds)

    def draw(self) -> None:
        self.boxes["heading"].text(self.words["get_ready" if self._count.seconds else "linking"])
        self._count.draw()
