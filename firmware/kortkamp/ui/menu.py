"""A screen that is a list of rows."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import CREAM, GOLD, GREY

if TYPE_CHECKING:
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Actions, Next, Offer, Value

MOVING: Actions = {"up": (keys.UP,), "down": (keys.DOWN,)}
CHOOSING: Actions = dict(MOVING, choose=(keys.OK,))
STEPPING: Actions = dict(CHOOSING, less=(keys.LEFT,), more=(keys.RIGHT,))


class Menu(Screen):
    """`choose`, `less` and `more` act on the row that their value names, or else on the cursor's."""

    LAYOUTS: tuple[str, ...] = ("menu",)

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        raise NotImplementedError

    def explain(self, name: str) -> str:
        """What the row of this name is for, if the words say."""
        return self.words.get(name + ".why")

    def row(self) -> str:
        """The name of the cursor's. Someone else can make the list shorter at any time."""
        rows = self.rows()
        return rows[min(self.cursor, len(rows) - 1)][0]

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self.front.effect(effects.CLICK)
        if action == "back":
            return CLOSE
        names = [row[0] for row in self.rows()]
        if value is not None and value not in names:
            return None
        self.cursor = min(self.cursor, len(names) - 1) if value is None else names.index(value)
        if action in MOVING:
            self.cursor = (self.cursor + (1 if action == "down" else -1)) % len(names)
            return None
        return self.choose(names[self.cursor], action, at_ms)

    if FROM_SOURCE:

        def offers(self) -> list[Offer]:
            crowded = self._crowded(self.explain(self.row()))
            return [("back", None, -1, self.boxes["corner"], 0)] if crowded else []

    def draw_rows(self, ink: int = GOLD) -> str:
        """Returns the name of the cursor's."""
        rows = self.rows()
        cursor = min(self.cursor, len(rows) - 1)
        self.front.view.rows(self.boxes["rows"], rows, cursor, ink, "less" in self.actions())
        return rows[cursor][0]

    def _crowded(self, why: str) -> bool:
        """With one line to spare, a row's explanation takes it, and the way back goes on top."""
        return bool(why) and not self.boxes["why"].width

    def draw_titled(self, title: str, way_out: str = "back") -> None:
        """`way_out` is the action that the last line prompts for, if any."""
        boxes = self.boxes
        why = self.explain(self.draw_rows())
        crowded = self._crowded(why)
        large = boxes["large_title"]
        if large.width and 2 * large.room(title) >= large.width:
            large.headline(title)
        elif crowded:
            boxes["corner"].text(self.words["back_key"])
            boxes["short_title"].text(title, GOLD)
        else:
            boxes["title"].text(title, GOLD)
        boxes["rule"].fill(GREY)
        boxes["why"].text(why, CREAM)
        if crowded:
            boxes["hint"].text(why, GREY)
        elif way_out:
            self.prompt(boxes["hint"], (way_out,), GREY)
