"""The one menu: who is here, the games as pictures, and ready."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import bot_name
from kortkamp.match.setup import GAME_ROW, RULE_ROW, STAYS_ROW
from kortkamp.match.table import ADJUST, READY
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.shell.help import picture_of
from kortkamp.shell.power import LOW, ON_USB
from kortkamp.shell.values import table_option
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CHANGED
from kortkamp.ui.style import CREAM, GOLD, GREEN, GREY, ORANGE, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.match.table import Player
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Actions, Next, Offer, Value

_NEWS_MS = const(3000)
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
        self._bot = (-1, "")  # a level and its name
        self._turned_at = -_TURNING_MS  # when this board last asked for another game
        self._ready_for: tuple[list[Player], int] | None = None  # the boards and the edits at that press
        super().__init__(front)

    def read_words(self) -> None:
        self._kind = self._node.table.setup.kind
        self.WORDS = ("common", "shell/lobby", "shell/options", catalog.folder(self._kind) + "/menu")
        super().read_words()
        self._sheet = picture_of(self._kind, "m")[0]
        self._chosen_at = self.front.ticker.now

    def _ready(self) -> int:
        return self._node.table.ready >> self._node.board & 1

    def _say_ready(self, ready: int) -> None:
        node = self._node
        sent = node.submit(self.front.ticker.now, 0, READY, ready)
        self._ready_for = (node.table.boards, node.table.edits) if sent and ready else None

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
        self._stay_ready()
        if table.events != self._events:
            self._events = table.events
            self._news_until = now + _NEWS_MS
        if self._bot[0] != table.setup.level:
            self._bot = (table.setup.level, bot_name(table.setup.level))
        if table.setup.kind == self._kind:
            return None
        self.read_words()
        return None if now - self._turned_at < _TURNING_MS else CHANGED

    def _stay_ready(self) -> None:
        """A new name or an arrival makes the boards meet again, which must not cost anyone their ready."""
        table = self._node.table
        if self._ready_for and table.linked:
            boards, edits = self._ready_for
            if len(boards) <= len(table.boards) and boards != table.boards and edits == table.edits:
                self._say_ready(1)

    def glow(self, pixels: Lights) -> None:
        if not pixels.under_keys and self._ready():
            pixels.fill(lights.GREEN, lights.SOFT)
        super().glow(pixels)

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        # A colour screen would flicker, since it erases what moves.
        bounce = 0 if self.front.view.colour else (-1, 2, -1, 0)[self.frame(self._chosen_at, _BOUNCE_MS, 3)]
        boxes["picture"].moved(0, bounce).picture(self._sheet, "m", scale=0)
        boxes["game"].headline(words["title"])
        boxes["caption"].text(words["title"], GOLD)
        boxes["about"].text(words["about"], CREAM)
        for box, arrow in zip(boxes.all("arrows"), "◀▶"):
            box.headline("" if self.panel else arrow, SKY)
        name = self.row()
        self.draw_rows(GREEN if name == "ready" else GOLD)
        hint, ink = self._hint(name)
        if hint:
            boxes["hint"].text(hint, ink)
        else:
            self.prompt(boxes["hint"], ("down" if self.front.grid else "next", "play"), ink)
        self._draw_seats()
        power = self._shell.power
        if power and power.level < ON_USB:
            self._draw_gauge(power.level - LOW)

    def _draw_gauge(self, bars: int) -> None:
        """A battery's outline, with up to three bars in it. With none, it is orange."""
        for box in self.boxes.all("battery"):
            box.fill(GREY if bars > 0 else ORANGE)
        for box in self.boxes.all("bars")[: max(0, bars)]:
            box.fill(GREEN if bars > 1 else GOLD)

    def _draw_seats(self) -> None:
        """A place per board, and one for the bots: this board's has a pointer, and a tick means ready."""
        table = self._node.table
        setup = table.setup
        boards = table.boards
        bots = 0 if setup.real_cards() else max(0, setup.seats_with(len(boards)) - len(boards))
        places = len(boards) + min(1, bots)
        for place, box in enumerate(self.boxes["seats"].columns(places)):
            ready = table.ready >> place & 1
            pointer = "▶" * (place == self._node.board)
            if place < len(boards):
                name = boards[place][1] or self.words["player"] % (place + 1)
                name = box.fit(name, pointer + "✓ ") if places <= 4 else str(place + 1)
                box.person(place, pointer + name + "✓" * ready, GREEN if ready else WHITE)
            else:
                bot = self.words["bot"]
                name = self._bot[1]
                short = bot[0] if bots == 1 else "+%d" % bots
                names = (bot + " " + name, name) if bots == 1 else ("%d x %s" % (bots, name),)
                box.text(([name for name in names if box.room(name + " ") >= 0] + [short])[0], GREY)

    def _hint(self, name: str) -> tuple[str, int]:
        """The latest change, whoever made it, and otherwise what the row of this name is for."""
        front = self.front
        words = self.words
        table = self._node.table
        now = front.ticker.now
        row = table.adjusted_row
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
        return words["waiting"] * self._ready(), GREEN
