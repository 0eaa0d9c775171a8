"""Any other screen, such as a new game's: its things where its layout has them."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from kortkamp.ui import renderer, style
from kortkamp.ui.sheet import Sheet
from kortkamp_tools.party.paper import HEIGHT, WIDTH
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens.sight import Sight, card, tap


def _ink(flags: int) -> str:
    return f"#{style.COLOURS[flags & style.INK]:06x}"


@lru_cache(maxsize=256)
def _paths(sheet: Sheet, index: int, ink: int) -> dict[str, str]:
    """In SVG, by colour."""
    paths: dict[str, str] = {}

    def note(_: object, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        paths[_ink(ink)] = paths.get(_ink(ink), "") + f"M{left} {top}H{right}V{bottom}H{left}z"

    panel: Any = SimpleNamespace(tile=None, rectangle=note, values=2 * list(range(len(style.COLOURS))))
    sheet.stamp(panel, [index], 0, 0, ink)
    return paths


def _place(x: int, y: int, width: int, height: int) -> Data:
    """In hundredths of the screen."""
    return {"at": [round(100 * one, 1) for one in (x / WIDTH, y / HEIGHT, width / WIDTH, height / HEIGHT)]}


def _thing(kind: int, width: int, height: int, value: Any, flags: int) -> Data:  # noqa: ANN401
    if kind == renderer.CARD:
        return {"card": card(value, flags & 255)}
    if kind == renderer.PICTURE:
        size = (value.widths[flags >> 8], value.height)
        return {"paths": _paths(value, flags >> 8, flags & style.INK), "size": size}
    if kind in (renderer.TEXT, renderer.HEADLINE):
        align = "center" if flags & style.CENTRE else "end" if flags & style.RIGHT else "start"
        return {"text": value, "ink": _ink(flags), "align": align, "bar": bool(flags & style.BAR)}
    return {"ink": _ink(flags), "filled": value / max(width, height) if kind == renderer.METER else 1}


def boxes(sight: Sight) -> Data:
    things = [thing for thing in sight.said.things if thing and thing[5] != ""]
    return {
        "kind": "plain",
        "things": [_place(*thing[1:5]) | _thing(thing[0], *thing[3:]) for thing in things],
        "spots": [_place(*spot.area) | tap(spot) | {"label": spot.action} for spot in sight.said.spots],
        "buttons": sight.all_buttons(),
    }
