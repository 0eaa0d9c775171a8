"""A phone's own screen, lights and buttons, as plain data for its page."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

from kortkamp.ui import renderer, style
from kortkamp.ui.sheet import Sheet
from kortkamp_tools.declaration import Area, Declaration, Spot
from kortkamp_tools.party.phone import PhoneBoard

# The classes in phone.css, by a button's ink.
_HUES = {
    style.WHITE: "white",
    style.RED: "red",
    style.GOLD: "yellow",
    style.GREEN: "green",
    style.BLUE: "blue",
    style.ORANGE: "orange",
    style.PINK: "pink",
    style.SKY: "cyan",
    style.PURPLE: "purple",
}
_NARROWEST_SPOT = 24


@lru_cache(maxsize=256)
def _picture(sheet: Sheet, index: int, ink: int, scale: int) -> list[tuple[int, str]]:
    """SVG paths, each with its ink."""
    rectangles: list[tuple[int, str]] = []

    def note(_: object, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        rectangles.append((ink, f"M{left} {top}H{right}V{bottom}H{left}z"))

    panel: Any = SimpleNamespace(tile=None, rectangle=note, values=2 * list(range(len(style.COLOURS))))
    sheet.stamp(panel, index, 0, 0, ink, scale)
    return [(ink, "".join(path for _, path in run)) for ink, run in groupby(rectangles, itemgetter(0))]


def _room_for(card: Area, spots: list[Spot]) -> Area:
    """A page stretches the screen to its own shape, so a card gets all of the box that it was cut to fit."""
    return next((spot.area for spot in spots if spot.area.holds(card.x, card.y)), card)


def _for_a_finger(area: Area) -> Area:
    more = max(0, _NARROWEST_SPOT - area.width)
    return area._replace(x=area.x - more // 2, width=area.width + more)


def scene(board: PhoneBoard) -> dict[str, Any]:
    """Flat, so that just the entries that differ can be sent. A thing's name is its place in the list."""
    front = board.front
    said = Declaration(front)
    found: dict[str, Any] = {
        "lamps": list(board.lamps),
        "volume": front.sound.volume,
        "language": front.language,
        "menu": bool(said.actions),
        "spots": [(action, value, key, *_for_a_finger(area)) for action, value, key, area in said.spots],
        "buttons": [(*button[:4], _HUES.get(button.ink, "")) for button in said.buttons],
    }
    if rows := said.rows:
        found["list"] = {
            "area": Area.of(rows.box),
            "rows": rows.rows,
            "cursor": rows.cursor,
            "choosing": "choose" in said.actions,
            "stepping": rows.stepping,
        }
    for at, thing in enumerate(said.things):
        if thing and thing[0] == renderer.PICTURE:
            sheet, ink = thing[5], thing[6] & style.INK
            found[str(at)] = (*thing[:5], _picture(sheet, thing[6] >> 8, ink, thing[4] // sheet.height), ink)
        elif thing and thing[0] == renderer.CARD:
            found[str(at)] = (renderer.CARD, *_room_for(Area(*thing[1:5]), said.spots), *thing[5:])
        elif thing and thing[5] != "":
            found[str(at)] = thing
    return found
