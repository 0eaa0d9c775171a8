"""The last screen: a short reason, without the game's font, since that may be what failed."""

from __future__ import annotations

import re
import sys
import time
import traceback

import board
import displayio
import supervisor
from adafruit_display_text import wrap_text_to_lines

from kortkamp import TYPE_CHECKING, memory
from kortkamp.boards.installed import BOARDS

if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from kortkamp.boards.parts import Parts

_STOPPED = "Kortkamp stopped"
# For builds with no font of their own. Each character, then its five rows of three dots as octal digits.
_SPARE_FONT = (
    "A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555 "
    "O25552 P65644 Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247 075557 126227 "
    "261247 361216 455711 574616 634757 771222 875757 975716 .00002 ,00024 :02020 '22000 -00700 _00007 "
    "/11244 (12221 )42224 [32223 ]62226 ?61202"
)


def main() -> None:
    """The whole program after a MemoryError and a reload, so it makes parts of its own."""
    name = BOARDS.get(board.board_id, "")
    config: dict[str, str] = {}
    try:
        config = memory.load("kortkamp.config").read_config()[0]
        parts = memory.load("kortkamp.boards." + name).make(config)
    except Exception:  # the reason can still be shown without keys
        parts = None
    _wait(_STOPPED, "MemoryError: out of memory", parts, name, config)


def halt(error: Exception | None, parts: Parts | None, name: str, config: dict[str, str]) -> None:
    """With no error, the trouble is that no board file fits."""
    if error is None:
        _wait("Unknown board", "%s. See docs/adding-a-board.md" % board.board_id, parts, name, config)
    else:
        for line in "".join(traceback.format_exception(error)).rstrip().split("\n"):
            print(_in_the_source(line))
        _wait(_STOPPED, "%s: %s" % (type(error).__name__, error), parts, name, config)


def _in_the_source(line: str) -> str:
    """A line of a traceback, with the module and the line that `build` made it from."""
    place = re.match(r'  File "([^"]+)", line (\d+)(.*)', line)
    if place:
        number = int(place.group(2))
        with open(__file__[: __file__.rfind("halt")] + "origins.txt") as origins:
            for origin in origins:
                if origin.startswith(place.group(1) + " "):
                    _, before, module = origin.split()
                    if number > int(before):
                        line = '  File "%s", line %d%s' % (module, number - int(before), place.group(3))
    return line


def _fresh_display(name: str, config: dict[str, str]) -> BusDisplay | None:
    """For a start that failed before it had its parts. None if there is no way to a screen."""
    try:
        display: BusDisplay = memory.load("kortkamp.boards." + name).screen(config)
    except MemoryError:
        raise  # code.py finds room
    except Exception:  # an unknown board, a board file with only make(), or the very fault to be shown
        return None
    return display


def _wait(title: str, reason: str, parts: Parts | None, name: str, config: dict[str, str]) -> None:
    """Stays until a key restarts the game, or Ctrl-C, or a change to the drive."""
    print("kortkamp: %s: %s" % (title, reason))
    supervisor.runtime.autoreload = True
    display = parts.display if parts else _fresh_display(name, config) or getattr(board, "DISPLAY", None)
    if parts:
        parts.speaker.tone(0, 1)
        if parts.pixels:
            parts.pixels.fill(0)
            parts.pixels.show()
    if display and hasattr(display, "refresh"):  # a released display is an empty object
        _show(display, title, reason, ["Any key restarts"] if parts else [])
    # Time to read it, even for someone in mid-race.
    time.sleep(2)
    if parts:
        parts.keys.clear()
    while not (parts and parts.keys.get_into(parts.event) and parts.event.pressed):
        time.sleep(0.05)
        # What a relay left unread could fill the console's buffer, and Ctrl-C would not get in.
        sys.stdin.read(supervisor.runtime.serial_bytes_available)
    supervisor.reload()


def _show(display: BusDisplay, title: str, reason: str, footer: list[str]) -> None:
    try:
        from terminalio import FONT
    except ImportError:
        columns, write = display.width // 8, _in_spare_font
    else:
        from adafruit_display_text.label import Label

        columns = display.width // 6

        def write(lines: list[str]) -> displayio.Group:
            label: displayio.Group = Label(FONT, text="\n".join(lines), y=6, line_spacing=1.0)
            return label

    room = display.height // 12 - 1 - len(footer)
    group = displayio.Group()
    group.append(write([title] + wrap_text_to_lines(reason, columns)[:room] + footer))
    display.root_group = group
    try:
        display.brightness = 1.0  # it may have been dimmed
    except RuntimeError:
        pass
    display.refresh()


def _in_spare_font(lines: list[str]) -> displayio.Group:
    """Capitals of 8 by 12 dots."""
    glyphs = {entry[0]: entry[1:] for entry in _SPARE_FONT.split()}
    glyphs[" "] = ""
    dots = displayio.Bitmap(4 * max(len(line) for line in lines), 6 * len(lines), 2)
    for row, line in enumerate(lines):
        for column, character in enumerate(line.upper()):
            for y, digit in enumerate(glyphs.get(character, glyphs["?"])):
                for x in range(3):
                    dots[4 * column + x, 6 * row + y] = int(digit) >> 2 - x & 1
    palette = displayio.Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    group = displayio.Group(scale=2)
    group.append(displayio.TileGrid(dots, pixel_shader=palette))
    return group
