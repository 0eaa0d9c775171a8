"""The last screen: a short reason in the board's own font, since ours may be what failed."""

from __future__ import annotations

import time

import board
import displayio
import supervisor
import terminalio
from adafruit_display_text import wrap_text_to_lines
from adafruit_display_text.label import Label

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.boards.parts import Parts


def halt(parts: Parts | None, title: str, reason: str) -> None:
    """Stays until a key restarts the game, or Ctrl-C."""
    display = parts.display if parts else getattr(board, "DISPLAY", None)
    if parts:
        parts.speaker.tone(0, 1)
    if parts and parts.pixels:
        parts.pixels.fill(0)
        parts.pixels.show()
    if display:
        room = display.height // 12 - (2 if parts else 1)
        lines = [title] + wrap_text_to_lines(reason, display.width // 6)[:room]
        lines += ["Any key restarts"] if parts else []
        group = displayio.Group()
        group.append(Label(terminalio.FONT, text="\n".join(lines), y=6, line_spacing=1.0))
        display.root_group = group
        try:
            display.brightness = 1.0  # it may have been dimmed
        except RuntimeError:
            pass
        display.refresh()
    # Time to read it, even for someone in mid-race.
    time.sleep(2)
    if parts:
        parts.keys.clear()
    while not (parts and parts.keys.get_into(parts.event) and parts.event.pressed):
        time.sleep(0.05)
    supervisor.reload()
