"""The one menu: who is here, the games as pictures, and ready."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.match.setup import GAME_ROW, RULE_ROW, STAYS_ROW
from kortkamp.match.table import ADJUST, READY
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.shell.climbing import follow_ladder
from kortkamp.shell.help import picture_of
from kortkamp.shell.power import LOW, ON_USB
from kortkamp.shell.roster import Roster
from kortkamp.shell.values import table_option
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CHANGED
from kortkamp.ui.style import CREAM, GOLD, GREEN, GREY, ORANGE, PINK, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.match.table import Player
    from kortkamp.shell.greeting import Greeting
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Actions, Next, Offer, Value

_NEWS_MS = const(3000)
_GREETING_MS = const(2500)
_BOUNCE_MS = const(50)
_TURNING_MS = const(500)  # a change of game within this time is the answer to this board's own press
# The rows beside the picture. The first list leads to the others.
PANELS = {
    "": ("ready", "learn", "ladder", "options", "more"),
    "learn": ("practice", "goal", "howto", "up"),
    "more": ("settings", "records", "seats", "up"),
}


class Lobby(Menu):
    LAYOUTS = ("shell/lobby",)
    panel = ""

    def __init__(self, front: Front, shell: Shell) -> None:
        self._shell = shell
        self._node = shell.node
        self._events = shell.node.table.events
        self._news_until = 0
        self._turned_at = -_TURNING_MS  # when this board last asked for another game
        self._chosen_at = -_TURNING_MS  # when one came, whoever asked
        # The boards, their looks and the count of edits, when this board said that it was ready.
        self._ready_for: tuple[list[Player], dict[int, int], int] | None = None
        self._greeting: Greeting | None = None
        self._greeted_at = 0
        super().__init__(front)
        self._roster = Roster(self, shell.node)

    def read_words(self) -> None:
        self._kind = self._node.table.setup.kind
        self.WORDS = ("common", "shell/lobby", "shell/options", catalog.folder(self._kind) + "/menu")
        super().read_words()
        self._sheet = picture_of(self._kind, "m")[0]

    def _ready(self) -> int:
        return self._node.table.ready >> self._node.board & 1

    def _say_ready(self, ready: int) -> None:
        node = self._node
        sent = node.submit(self.front.ticker.now, 0, READY, ready)
        self._ready_for = (node.table.boards, node.looks, node.table.edits) if sent and ready else None

    def rows(self) -> list[Row]:
        table = self._node.table
        about = catalog.ABOUT[self._kind]
        rows = []
        for name in PANELS[self.panel]:
            if name == "ladder" and (about.real_cards or len(table.boards) > 1):
                continue
            if name != "practice" or about.lessons:
                rows.append((name, self.words["is_ready" if name == "ready" and self._ready() else name], ""))
        return rows

    def actions(self) -> Actions:
        actions = dict(CHOOSING, play=(keys.GO,))
        if self.panel:
            actions["choose"] = (keys.OK, keys.RIGHT)
            actions["back"] = (keys.BACK, keys.LEFT)
        else:
            actions["previous"] = (keys.LEFT,)
            actions["next"] = (keys.RIGHT,)
            if self._ready():
                actions["not_ready"] = (keys.BACK,)
        return actions

    def offers(self) -> list[Offer]:
        arrows = zip(("previous", "next"), [] if self.panel else self.boxes.all("arrows"))
        return [(action, None, NONE, box, 0) for action, box in arrows]

    def bookmark(self) -> tuple[str, int]:
        return self.panel, self.cursor

    def return_to(self, bookmark: tuple[str, int]) -> None:
        self.panel, self.cursor = bookmark

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self._news_until = 0
        self._greeting = None
        if action == "play":
            # Never the way back to not ready, so that pressing it once too often does no harm.
            self.return_to(("", 0))
            return self._get_ready()
        if action == "back":
            return super().do("choose", "up", at_ms)
        return super().do(action, value, at_ms)

    def _get_ready(self) -> Next:
        self.front.effect(effects.TICK)
        if not self._shell.knows_goal():
            return "goal"
        table = self._node.table
        if table.setup.undecided and "look-up" in table.setup.rules and len(table.boards) >= 3:
            return "looking"
        self._say_ready(1)
        return None

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if action in ("previous", "next"):
            self._turned_at = at_ms
            self._node.submit(at_ms, self._kind, ADJUST, GAME_ROW, 129 if action == "next" else 127)
            return None
        if action == "not_ready" or name == "ready" and self._ready():
            self._say_ready(0)
            return None
        if name == "ready":
            return self._get_ready()
        if name in PANELS:
            self.return_to((name, 0))
            return CHANGED
        self._say_ready(0)
        if name == "up":
            left, self.panel = self.panel, ""
            self.cursor = [row[0] for row in self.rows()].index(left)
            return CHANGED
        return catalog.lessons(self._kind) if name == "practice" else name

    def update(self) -> Next:
        table = self._node.table
        now = self.front.ticker.now
        follow_ladder(self._node, self.front.saved)
        self._stay_ready()
        self._greet()
        self._roster.update()
        if table.events != self._events:
            self._events = table.events
            self._news_until = now + _NEWS_MS
        if table.setup.kind == self._kind:
            return None
        self.read_words()
        self._chosen_at = now
        return None if now - self._turned_at < _TURNING_MS else CHANGED

    def _greet(self) -> None:
        boards = self._node.table.boards
        if self._greeting and not self.frame(self._greeted_at, _GREETING_MS, 1):
            return
        self._greeting = None
        if len(boards) > 1 and any([board[0] not in self._shell.greeted for board in boards]):
            self._greeting = memory.load("kortkamp.shell.greeting").next_greeting(self._shell, self.words)
            self._greeted_at = self.front.ticker.now
            self.front.wake(self._greeted_at + _GREETING_MS)

    def _stay_ready(self) -> None:
        """A new name, face or board makes the boards meet again, which must not cost anyone their ready."""
        table = self._node.table
        if self._ready_for and table.linked:
            boards, looks, edits = self._ready_for
            anew = boards != table.boards or looks != self._node.looks
            if len(boards) <= len(table.boards) and anew and edits == table.edits:
                self._say_ready(1)

    def glow(self, pixels: Lights) -> None:
        if not pixels.under_keys and self._ready():
            pixels.fill(lights.GREEN, lights.SOFT)
        super().glow(pixels)

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        # A colour screen takes too long over so large a picture.
        still = self.front.view.colour or self._greeting
        bounce = 0 if still else (-1, 2, -1, 0)[self.frame(self._chosen_at, _BOUNCE_MS, 3)]
        sheet, picture, caption, about = self._greeting or (self._sheet, "m", words["title"], words["about"])
        boxes["picture"].moved(0, bounce).picture(sheet, picture, PINK if self._greeting else WHITE, 0)
        boxes["game"].headline(caption)
        boxes["caption"].text(caption, GOLD)
        boxes["about"].text(about, CREAM)
        for box, arrow in zip(boxes.all("arrows"), "◀▶"):
            box.headline("" if self.panel else arrow, SKY)
        name = self.row()
        self.draw_rows(GREEN if name == "ready" else GOLD)
        hint, ink = self._hint(name)
        if hint:
            boxes["hint"].text(hint, ink)
        else:
            self.prompt(boxes["hint"], ("down" if self.front.grid else "next", "play"), ink)
        self._roster.draw()
        power = self._shell.power
        if power and power.level < ON_USB:
            self._draw_gauge(power.level - LOW)

    def _draw_gauge(self, bars: int) -> None:
        """A battery's outline, with up to three bars in it. With none, it is orange."""
        for box in self.boxes.all("battery"):
            box.fill(GREY if bars > 0 else ORANGE)
        for box in self.boxes.all("bars")[: max(0, bars)]:
            box.fill(GREEN if bars > 1 else GOLD)

    def _hint(self, name: str) -> tuple[str, int]:
        """The latest change, whoever made it, and otherwise what the row of this name is for."""
        front = self.front
        words = self.words
        table = self._node.table
        now = front.ticker.now
        row = table.adjusted_row
        if self._greeting and not self.boxes["about"].width:
            return self._greeting[3], CREAM
        if now < self._news_until and (0 <= row < RULE_ROW + len(table.setup.rules) or row == STAYS_ROW):
            front.wake(self._news_until)
            if row != GAME_ROW:
                option, value = table_option(words, table, row)
                return "%s: %s" % (words[option], value), SKY
            if not self.boxes["about"].width:
                return words["about"], CREAM
        if self._node.slow_link():
            return words["slow_link"], ORANGE
        if name != "ready":
            return self.explain(name), CREAM
        return self._roster.waiting() if self._ready() else "", GREEN
