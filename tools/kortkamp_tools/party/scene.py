"""A phone's own screen, lights and buttons, as plain data for its page."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

from kortkamp.ui import view
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import COLOURS, INK
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.touch import words
from kortkamp_tools.touch.screens import touch_of
from kortkamp_tools.touch.spots import Touch


@lru_cache(maxsize=256)
def _picture(sheet: Sheet, index: int, ink: int, scale: int) -> list[tuple[int, str]]:
    """SVG paths, each with its ink."""
    rectangles: list[tuple[int, str]] = []

    def note(_: object, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        rectangles.append((ink, f"M{left} {top}H{right}V{bottom}H{left}z"))

    panel: Any = SimpleNamespace(tile=None, rectangle=note, values=2 * list(range(len(COLOURS))))
    sheet.stamp(panel, index, 0, 0, ink, scale)
    return [(ink, "".join(path for _, path in run)) for ink, run in groupby(rectangles, itemgetter(0))]


def _room_for(place: tuple[int, ...], touch: Touch) -> tuple[int, ...]:
    """A page stretches the screen to its own shape, so a card gets all of the box that it was cut to fit."""
    x, y = place[:2]
    for box, _, _ in touch.spots:
        if box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
            return (box.x, box.y, box.width, box.height)
    return place


def scene(board: PhoneBoard) -> dict[str, Any]:
    """Flat, so that just the entries that differ can be sent. A thing's name is its place in the list."""
    front = board.front
    touch = touch_of(board.front.screen)
    labels = words.topic(front.language, "buttons")
    found: dict[str, Any] = {
        "lamps": list(board.lamps),
        "volume": front.sound.volume,
        "language": front.language,
        "menu": touch.in_menu,
        "spots": [(box.x, box.y, box.width, box.height, key, row) for box, key, row in touch.spots],
        "buttons": [(labels.get(label, label), key, colour) for label, key, colour in touch.buttons],
    }
    for at, thing in enumerate(front.view.shown):
        if thing and thing[0] == view.PICTURE:
            sheet, ink = thing[5], thing[6] & INK
            found[str(at)] = (*thing[:5], _picture(sheet, thing[6] >> 8, ink, thing[4] // sheet.height), ink)
        elif thing and thing[0] == view.CARD:
            found[str(at)] = (view.CARD, *_room_for(thing[1:5], touch), *thing[5:])
        elif thing and thing[0] == view.TEXT and thing[5][:2] + thing[5][-2:] == "◀  ▶":
            found[str(at)] = (*thing[:5], thing[5][2:-2], thing[6])  # a tap on a value only goes forwards
        elif thing and thing[5] != "":
            found[str(at)] = thing
    return found
