"""A list of rows, and a notice."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys, sound
from kortkamp.ui.screen import Screen
from kortkamp.ui.style import BAR, GOLD, RIGHT, WHITE

if TYPE_CHECKING:
    from kortkamp.ui.front import Front

    Row = tuple[str, str, str]  # a name for choose(), the label, the value


class Menu(Screen):
    """A scrolling list. BACK closes it."""

    LAYOUTS: tuple[str, ...] = ("menu",)
    LIT: tuple[int, ...] = (keys.UP, keys.DOWN, keys.LEFT, keys.RIGHT, keys.OK, keys.BACK)
    cursor = 0
    _top = 0

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def choose(self, name: str, meaning: int) -> None:
        """OK, LEFT or RIGHT on a row."""

    def navigate(self, meaning: int) -> None:
        rows = self.rows()
        self.front.sound.play(sound.CLICK)
        if meaning == keys.BACK:
            self.front.close()
        elif meaning in (keys.UP, keys.DOWN):
            self.cursor = (self.cursor + (1 if meaning == keys.DOWN else -1)) % len(rows)
        elif meaning != keys.GO:
            self.choose(rows[min(self.cursor, len(rows) - 1)][0], meaning)

    def draw_rows(self) -> str:
        """As many as the box `rows` holds. Returns the name of the row that the cursor is on."""
        rows = self.rows()
        lines = self.boxes["rows"].rows()
        count = len(lines)
        self.cursor = min(self.cursor, len(rows) - 1)
        self._top = max(0, min(self._top, self.cursor, len(rows) - count), self.cursor - count + 1)
        for place in range(min(count, len(rows))):
            _, label, value = rows[self._top + place]
            style = GOLD | BAR if self._top + place == self.cursor else WHITE
            line, arrow = lines[place].split_right("▲")
            left, right = line.split_right(value)
            left.text(label, style)
            right.text(value, style | RIGHT)
            above = place == 0 and self._top
            below = place == count - 1 and self._top + count < len(rows)
            arrow.text("▲" if above else "▼" if below else "", WHITE | RIGHT)
        return rows[self.cursor][0]

    def draw_titled(self, title: str, hint: str = "back") -> None:
        self.boxes["title"].text(title, GOLD)
        self.boxes["hint"].text(self.words[hint])
        self.boxes["rule"].fill(WHITE)
        self.draw_rows()


class Notice(Screen):
    """A title and a few lines. Any key closes it, if it was opened as a page."""

    LAYOUTS = ("menu",)

    def __init__(self, front: Front, title: str, text: str) -> None:
        super().__init__(front)
        self.title = title
        self.text = text

    def press(self, key: int, at_ms: int) -> None:
        self.front.close()

    def draw(self) -> None:
        self.boxes["heading"].text(self.title, GOLD | BAR)
        self.boxes["body"].paragraph(self.text)
