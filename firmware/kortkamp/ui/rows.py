"""How a board lays out a list of rows. Loaded only while a screen has one."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui.style import BAR, CENTRE, GREY, RIGHT, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.ui.box import Box
    from kortkamp.ui.renderer import Renderer, Row


def draw(view: Renderer, box: Box, rows: list[Row], cursor: int, ink: int, stepping: bool) -> None:
    """As many as the box holds. It scrolls no further than it must to show the cursor."""
    lines = box.rows()
    count = len(lines)
    if box.align == CENTRE:  # a short list with no values
        for at, line in enumerate(lines):
            line.text(rows[at][1] if at < len(rows) else "", ink | BAR if at == cursor else WHITE)
        return
    top = view.first_row = max(0, min(view.first_row, cursor, len(rows) - count), cursor - count + 1)
    even = -2 if view.colour else -1  # with such widths, a list scrolls 5 ms sooner
    width = box.room("▲") - 1 & even  # beside the arrows
    font = view.font
    for place in range(min(count, len(rows))):
        _, label, value = rows[top + place]
        style = ink | BAR if top + place == cursor else 0
        if style and value and stepping and font.measure(label + value + " ◀ ▶ ") <= width:
            value = "◀ %s ▶" % value
        y = lines[place].y
        left = width - (font.measure(value) if value else 0) - 1 & even
        view.text(box.x, y, left, label, style or WHITE)
        view.text(box.x + left, y, width - left, value, (style or SKY) | RIGHT)
        above = place == 0 and top
        below = place == count - 1 and top + count < len(rows)
        view.text(box.x + width, y, box.width - width, "▲" if above else "▼" if below else "", GREY | RIGHT)
