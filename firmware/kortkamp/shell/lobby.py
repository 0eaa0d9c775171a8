"""The one menu: who is here, the games as pictures, and ready."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.names import fit_names
from kortkamp.games.common.seat import bot_name
from kortkamp.match.setup import GAME_ROW, RULE_ROW, STAYS_ROW
from kortkamp.match.table import ADJUST, READY
from kortkamp.rules import catalog
from kortkamp.rules.bits import seats_in
from kortkamp.rules.game import NONE
from kortkamp.shell.climbing import follow_ladder
from kortkamp.shell.help import picture_of
from kortkamp.shell.power import LOW, ON_USB
from kortkamp.shell.values import table_option
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CHANGED
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, GREY, ORANGE, PINK, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.match.table import Player
    from kortkamp.shell.greeting import Greeting
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Actions, Next, Offer, Value

_NEWS_MS = const(3000)
_GREETING_MS = const(2500)
_MOST_ROOMY_PLACES = const(4)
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
        self._ready_for: tuple[list[Player], dict[int, int], int] | None = (
            None  # the boards, looks and edits then
        )
        self._greeting: Greeting | None = None
        self._greeted_at = 0
        self._names: list[str] = []
        self._labels: list[str] = []  # the same, cut to fit their places
        self._places: list[Box] = []
        self._greeted: list[Player] = []  # the company in which nobody was left to greet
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
        self._fit_names()
        if table.events != self._events:
            self._events = table.events
            self._news_until = now + _NEWS_MS
        if self._bot[0] != table.setup.level:
            self._bot = (table.setup.level, bot_name(table.setup.level))
        if table.setup.kind == self._kind:
            return None
        self.read_words()
        return None if now - self._turned_at < _TURNING_MS else CHANGED

    def _bots(self) -> int:
        setup = self._node.table.setup
        people = len(self._node.table.boards)
        return 0 if setup.real_cards() else max(0, setup.seats_with(people) - people)

    def _fit_names(self) -> None:
        boards = self._node.table.boards
        places = len(boards) + min(1, self._bots())
        roomy = places <= _MOST_ROOMY_PLACES
        names = [self._name(at) if roomy or name else str(at + 1) for at, (_, name) in enumerate(boards)]
        if names != self._names or places != len(self._places):
            self._names = names
            self._places = self.boxes["seats"].columns(places, gap=1)
            self._labels = fit_names(self._places[0].split_right("")[0], names, "▶" + "✓" * roomy)

    def _greet(self) -> None:
        boards = self._node.table.boards
        if self._greeting and not self.frame(self._greeted_at, _GREETING_MS, 1):
            return
        self._greeting = None
        if len(boards) > 1 and boards != self._greeted:
            self._greeting = memory.load("kortkamp.shell.greeting").next_greeting(self._shell, self.words)
            self._greeted_at = self.front.ticker.now
            if self._greeting:
                self.front.wake(self._greeted_at + _GREETING_MS)
            else:
                self._greeted = boards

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
        """A place per board, and one for the bots: this board's has a pointer. A tick or a bar is ready."""
        table = self._node.table
        bots = self._bots()
        tick = "✓" * (len(self._places) <= _MOST_ROOMY_PLACES)
        for place, box in enumerate(self._places):
            ready = table.ready >> place & 1
            if place < len(self._labels):
                label = "▶" * (place == self._node.board) + self._labels[place] + tick * ready
                box.person(place, label, (GREEN if tick else GREEN | BAR) if ready else WHITE)
            else:
                bot = self.words["bot"]
                name = self._bot[1]
                short = bot[0] if bots == 1 else "+%d" % bots
                names = (bot + " " + name, name) if bots == 1 else ("%s +%d" % (name, bots - 1),)
                box.text(([name for name in names if box.room(name + " ") >= 0] + [short])[0], GREY)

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
        waited_for = seats_in(table.waited_for() & ~table.ready) if self._ready() else []
        if not waited_for:
            return "", GREEN
        more = " +%d" % (len(waited_for) - 1) if waited_for[1:] else ""
        return words["waiting_for"] % (self._name(waited_for[0]) + more), GREEN

    def _name(self, board: int) -> str:
        return self._node.table.boards[board][1] or self.words["player"] % (board + 1)
