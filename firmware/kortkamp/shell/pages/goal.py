"""One picture of what the chosen game is about, and of the keys that it is played with."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules import catalog
from kortkamp.shell.help import picture_of, read_help
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.screen import Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, GREY, SKY

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights

_STEP_MS = const(250)
_STEPS = const(32)
# By the letter that goal.txt gives a key: one of the upper job, or of the lower.
_INKS = {"u": GOLD, "l": SKY}


class Goal(Screen):
    """The first time, it goes on by itself, so that one press is still enough to be ready."""

    LAYOUTS = ("shell/pages/goal",)
    WORDS = ("shell/goal",)
    LIT = (keys.GO, keys.BACK)

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._shell = shell
        self._timed = not shell.knows_goal()
        self._since_ms = front.ticker.now
        table = shell.node.table
        self._chosen = (table.setup.kind, table.edits)
        try:
            words = read_help(self, table.setup, "goal")
            lines = (words["goal"], words["rule"], words["keys"])
        except OSError:  # a game with no goal.txt
            words = front.read_words((catalog.folder(table.setup.kind) + "/menu",))
            lines = (words["title"], words["about"], "||")
        self._goal, self._rule = lines[:2]
        self.jobs, *self._labels = lines[2].split("|")
        self._sheet, self._picture = picture_of(table.setup.kind, words.get("picture") or "m")
        self._caps = Sheet("shell/keys", front.view.size)
        self._names = front.key_names()

    def navigate(self, meaning: int) -> None:
        if meaning in (keys.GO, keys.OK, keys.BACK):
            self.front.effect(effects.CLICK)
            self._end(meaning != keys.BACK)

    def _end(self, ready: bool) -> None:
        front = self.front
        if self._timed:
            front.saved.set("unseen", front.saved.get("unseen") & ~(1 << self._chosen[0]))
        front.close()
        if ready:
            front.base.navigate(keys.GO)

    def update(self) -> None:
        table = self._shell.node.table
        if (table.setup.kind, table.edits) != self._chosen:
            self.front.close()  # nobody is made ready for a change that they have not seen
        elif self._timed and self.frame(self._since_ms, _STEP_MS, _STEPS) == _STEPS:
            self._end(not table.contest)  # a watcher has not asked to play

    def glow(self, pixels: Lights) -> None:
        for key, job in enumerate(self.jobs):
            if job in _INKS:
                pixels.key(key, lights.YELLOW if job == "u" else lights.BLUE, lights.SOFT)
        pixels.key(keys.BOTTOM_RIGHT, lights.GREEN)  # but no red key among the cards'

    def draw(self) -> None:
        boxes = self.boxes
        boxes["goal"].text(self._goal, GOLD | BAR)
        boxes["picture"].picture(self._sheet, self._picture, scale=0)
        boxes["rule"].text(self._rule, CREAM)
        for box, job, name in zip(boxes.all("keys"), self.jobs, self._names):
            if self.front.grid and box.width:
                box.picture(self._caps, "j" if job in _INKS else "n", _INKS.get(job, GREY))
            elif job in _INKS:
                box.text(name, _INKS[job] | BAR)
            elif len(name) == 1:
                box.text(name, GREY)
        for box, label, job in zip(boxes.all("jobs"), self._labels, "ul"):
            box.text(label, _INKS[job] if job in self.jobs else SKY)
        boxes["hint"].text(self.words["play"], GREEN)
        if self._timed:
            boxes["time"].meter(self.frame(self._since_ms, _STEP_MS, _STEPS), _STEPS, GREEN)


PAGE = Goal
