"""The chosen game's bots, from the weakest: who they are, who is beaten, and a challenge."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import FACES, bot_name
from kortkamp.match.setup import LEVEL_ROW
from kortkamp.match.table import ADJUST
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.shell.climbing import beaten, follow_ladder
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, ONWARD, Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, GOLD, GREEN, GREY, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Offer, Value

_LARGE = const(2)


class Ladder(Screen):
    LAYOUTS = ("shell/pages/ladder",)
    ACTIONS = {
        "previous": (keys.LEFT, keys.UP),
        "next": (keys.RIGHT, keys.DOWN),
        "back": (keys.BACK,),
        "challenge": (keys.GO, keys.OK),
    }

    def __init__(self, front: Front, shell: Shell) -> None:
        self._node = shell.node
        self._kind = kind = shell.node.table.setup.kind
        self.WORDS = ("common", "shell/ladder", "shell/options", catalog.folder(kind) + "/habits")
        super().__init__(front)
        self.levels = catalog.ABOUT[kind].ladder
        self._names = [bot_name(level) for level in self.levels]
        self._beaten = beaten(front.saved, kind)
        self.cursor = min(self._beaten, len(self.levels) - 1)
        self._challenged = False
        size = front.view.size
        self._portraits = Sheet(FACES, 1)
        self._faces = self._portraits if size == _LARGE else Sheet(FACES)
        self._lock = Sheet("shell/pages/lock", size)

    def update(self) -> Next:
        setup = self._node.table.setup
        if setup.kind != self._kind:  # someone has plugged in, and chosen another game
            return CLOSE
        # Not before the level is set, since the goal's picture closes at any change.
        return ONWARD if self._challenged and setup.level == self.levels[self.cursor] else None

    def offers(self) -> list[Offer]:
        rows = [self.boxes[name].columns(len(self.levels)) for name in ("faces", "marks")]
        return [("point", rung, NONE, box, 0) for row in rows for rung, box in enumerate(row)]

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        """To point at the cursor's rung is to challenge it."""
        self.front.effect(effects.CLICK)
        self._challenged = False
        if action == "back":
            return CLOSE
        if action in ("previous", "next"):
            self.cursor = (self.cursor + (1 if action == "next" else -1)) % len(self.levels)
        elif action == "point" and value != self.cursor:
            self.cursor = value
        elif self.cursor > self._beaten:
            self.cursor = self._beaten
        else:
            self._challenge()
        return None

    def _challenge(self) -> None:
        front = self.front
        node = self._node
        front.saved.set("climbing", 1)
        follow_ladder(node, front.saved)
        steps = self.cursor - self.levels.index(node.table.setup.level)
        self._challenged = not steps or node.submit(
            front.ticker.now, self._kind, ADJUST, LEVEL_ROW, 128 + steps
        )

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        cursor = self.cursor
        level = self.levels[cursor]
        word = catalog.ALL_LEVELS[level]
        boxes["portrait"].picture(self._portraits, str(level), scale=0)
        boxes["name"].text(self._names[cursor], GOLD)
        boxes["big_name"].headline(self._names[cursor])
        boxes["level"].text(words[word], GREY)
        boxes["habit"].paragraph(words.get("habit_" + word))
        self._draw_rungs()
        if cursor > self._beaten:
            boxes["hint"].text(words["locked"] % self._names[self._beaten])
        else:
            self.prompt(boxes["hint"], ("challenge",), lead=words["beaten"] * (cursor < self._beaten))

    def _draw_rungs(self) -> None:
        boxes = self.boxes
        count = len(self.levels)
        faces = boxes["faces"].columns(count)
        marks = boxes["marks"].columns(count, 1)
        for rung, line in enumerate(boxes["cursor"].columns(count, 1)):
            if boxes["faces"].width:
                faces[rung].picture(self._faces, str(self.levels[rung]))
            if rung > self._beaten:
                marks[rung].picture(self._lock, "l", GREY)
            elif rung < self._beaten:
                marks[rung].text("✓", GREEN)
            else:
                marks[rung].text("▶", GOLD | BAR)
            if rung == self.cursor:
                line.fill(WHITE)


PAGE = Ladder
