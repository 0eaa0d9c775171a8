"""One picture of what the chosen game is about, and of the keys that it is played with."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.rules import catalog
from kortkamp.shell.help import picture_of, read_help
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.screen import CLOSE, ONWARD, Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, GREY, SKY

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.screen import Next, Value

_STEP_MS = const(250)
_STEPS = const(32)
# By the letter that goal.txt gives a key: one of the upper job, or of the lower.
_INKS = {"u": GOLD, "l": SKY}


class Goal(Screen):
    """The first time, it goes on by itself, so that one press is still enough to be ready."""

    LAYOUTS = ("shell/pages/goal",)
    WORDS = ("common",)
    ACTIONS = {"play": (keys.GO, keys.OK), "back": (keys.BACK,)}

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
        # A grid's keys are shown as pictures.
        self._names = self.jobs if front.grid else memory.load("kortkamp.ui.key_names").key_names(front)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self.front.effect(effects.CLICK)
        return self._end(action == "play")

    def _end(self, ready: bool) -> Next:
        saved = self.front.saved
        if self._timed:
            saved.set("unseen", saved.get("unseen") & ~(1 << self._chosen[0]))
        return ONWARD if ready else CLOSE

    def update(self) -> Next:
        table = self._shell.node.table
        if (table.setup.kind, table.edits) != self._chosen:
            return CLOSE  # nobody is made ready for a change that they have not seen
        if self._timed and self.frame(self._since_ms, _STEP_MS, _STEPS) == _STEPS:
            return self._end(not table.contest)  # a watcher has not asked to play
        return None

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
        self.prompt(boxes["hint"], ("play",), GREEN)
        if self._timed:
            boxes["time"].meter(self.frame(self._since_ms, _STEP_MS, _STEPS), _STEPS, GREEN)


PAGE = Goal
