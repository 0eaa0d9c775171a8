"""The pictures in the guides: the bare boards from KiCad, and the rest ray-traced from the STL files."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from hardware.cad import board, hosts, kicad
from hardware.cad.board import HARDWARE, Board
from hardware.cad.render import Decal, Solid, photograph
from hardware.case import contents, printed, sizes
from hardware.case.shapes import around, disc, middle, placed, prism, rectangle, sideways, spanning, union

_CREAM, _RED, _WHITE = (0.74, 0.69, 0.58), (0.45, 0.02, 0.02), (0.88, 0.88, 0.88)
_DARK, _METAL, _GREEN = (0.02, 0.02, 0.025), (0.45, 0.45, 0.47), (0.02, 0.2, 0.07)
_LIT = (0.1, 0.95, 0.25)
_PIECES = {"front": _CREAM, "back": _RED, "door": _RED, "caps": _RED, "diffuser": _WHITE, "pegs": _CREAM}
# By the start of a footprint's name.
_PARTS = {"RaspberryPi": _GREEN, "SW_": _METAL, "LED": _WHITE, "JST": _WHITE, "C_": (0.4, 0.25, 0.1)}
_APART = {
    "diffuser": 60,
    "front": 96,
    "cover": 48,
    "caps": 52,
    "DS1": 26,
    "pegs": 9,
    "back": -44,
    "door": -72,
}

Things = dict[str, list[Solid | Decal]]


def write() -> None:
    for project in board.PROJECTS:
        bare_board(project)
    for name, scene in (("handheld", face), ("top-edge", top_edge), ("back", back), ("exploded", exploded)):
        scene().save(HARDWARE / "case" / f"{name}.jpg", quality=88)
    adapter_on_hosts().save(HARDWARE / "adapter" / "hosts.jpg", quality=88)


def bare_board(project: str) -> None:
    for side, name in (("top", "front"), ("bottom", "back")):
        with TemporaryDirectory() as scratch:
            kicad.render(project, side, Path(scratch, "render.png"))
            picture = Image.open(Path(scratch, "render.png")).convert("RGBA")
        picture.crop(picture.getbbox()).quantize(48).save(HARDWARE / project / f"{name}.png", optimize=True)


def face() -> Image.Image:
    return photograph(_together(_handheld(lit=True)), (-42, -200, 285), (0, -33, -2))


def top_edge() -> Image.Image:
    return photograph(_together(_handheld(lit=True)), (-110, 235, 105), (0, -22, -3), (1100, 620))


def back() -> Image.Image:
    """Face down, with the door beside it."""
    things = _handheld(lit=False)
    turned = []
    for name, each in things.items():
        for thing in each:
            if isinstance(thing, Solid) and name == "door":
                lift = -sizes.DOOR_BOTTOM - sizes.TOP - sizes.CAP_PROUD
                turned.append(replace(thing, shape=thing.shape.translate((-90, 0, lift))))
            elif isinstance(thing, Solid) and "door's" not in name:
                turned.append(replace(thing, shape=thing.shape.rotate((0, 180, 0))))
    return photograph(turned, (-10, -300, 335), (-31, -32, 0), (1100, 620))


def exploded() -> Image.Image:
    handheld = board.read("handheld")
    things = {name: each for name, each in _handheld(lit=False).items() if "screw" not in name}
    frame = rectangle(*sizes.COVER[:2])
    edges = prism(frame - frame.offset(-0.5), sizes.CEILING, sizes.CEILING + sizes.COVER[2])
    things["cover"] = [Solid(placed(edges, handheld.parts["DS1"]), (0.35, 0.6, 0.75))]
    apart = [_lifted(thing, _APART.get(name, 0)) for name, each in things.items() for thing in each]
    return photograph(apart, (-140, -350, 185), (0, -30, 9), (860, 1250))


def adapter_on_hosts() -> Image.Image:
    adapter, size = board.read("adapter"), (640, 480)
    sheet = Image.new("RGB", (2 * size[0] + 8, 2 * size[1] + 8), "white")
    views = (
        ("PyBadge, from behind", hosts.pybadge, (190, 115, 190), (0, -12, -7)),
        ("MacroPad", hosts.macropad, (-205, 190, 225), (-4, -38, 0)),
        ("Pico-LCD-1.3 on an expander", hosts.pico_lcd, (-255, 90, 240), (0, -52, -2)),
        ("Pico on a breadboard", hosts.breadboard, (-225, 130, 230), (2, -44, -2)),
    )
    for index, (title, host, eye, target) in enumerate(views):
        on_headers = host is hosts.pybadge
        parts = _assembly(adapter, "adapter")
        things = _together(
            {name: each for name, each in parts.items() if on_headers or name not in ("J4", "J5")}
        )
        things += [*host(adapter), *_plugs(adapter)] + (
            [] if on_headers else [Solid(printed.fitted_clip(), _RED)]
        )
        panel = photograph(things, eye, target, size)
        ImageDraw.Draw(panel).text((14, 10), title, "black", ImageFont.load_default(24))
        sheet.paste(panel, (index % 2 * (size[0] + 8), index // 2 * (size[1] + 8)))
    return sheet


def _assembly(each: Board, project: str) -> Things:
    things: Things = {}
    for name, solid in contents.parts(each).items():
        colours = (colour for start, colour in _PARTS.items() if each.parts[name].footprint.startswith(start))
        things[name] = [Solid(solid, next(colours, _DARK))]
    for jack in each.using("Jack"):
        bore = placed(sideways(disc(3.6), 0, 20, sizes.JACK_AXIS), jack)
        things[jack.reference] = [Solid(contents.parts(each)[jack.reference] - bore, _DARK)]
    size = np.ptp(each.edge, axis=0)
    print_on_it = Decal(
        Image.open(HARDWARE / project / "front.png"), (*middle(around(each.edge)), 0.02), tuple(size)
    )
    return things | {"board": [Solid(contents.bare(each), (0.08, 0.09, 0.05)), print_on_it]}


def _handheld(lit: bool) -> Things:
    handheld, pieces = board.read("handheld"), printed.assembled()
    things = _assembly(handheld, "handheld")
    things |= {name: [Solid(pieces[name], _PIECES[name])] for name in pieces}
    things |= {name: [Solid(solid, _METAL)] for name, solid in contents.screws(handheld).items()}
    things["front"] = list(_front(handheld, pieces["front"]))
    things["BT1"] = list(_holder(handheld))
    things["A1"] = list(_pico(handheld))
    glass = (*handheld.parts["DS1"].at, sizes.DISPLAY_STANDOFF + sizes.DISPLAY_THICKNESS + 0.02)
    picture = Decal(Image.open(HARDWARE / "case" / "screen.png"), glass, sizes.PICTURE, glows=True)
    things["DS1"] = [*_display(handheld), picture]
    if lit:
        things["diffuser"] = [Solid(pieces["diffuser"], _WHITE), *_glow(handheld, pieces["diffuser"])]
    return things


def _front(handheld: Board, shell: Manifold) -> Iterator[Solid]:
    """The lettering's grooves are tinted, since the sun would wash out half of each letter."""
    window = rectangle(*sizes.PICTURE).offset(3).translate(handheld.parts["DS1"].at)
    grooves = prism(around(handheld.edge) - window, sizes.TOP - sizes.ENGRAVING - 0.05, sizes.TOP - 0.03)
    yield from (Solid(shell - grooves, _CREAM), Solid(shell ^ grooves, (0.36, 0.32, 0.25)))


def _glow(handheld: Board, diffuser: Manifold) -> Iterator[Solid]:
    """An impression: how the light really spreads depends on the plastic."""
    skin = diffuser.translate((0, 0.03, 0.03))
    for pixel in handheld.using("LED"):
        cell = prism(spanning(pixel.at[0] - 2.4, -2.2, pixel.at[0] + 2.4, 9), 0.8, sizes.FAR)
        yield Solid(skin ^ cell, _LIT, glows=True)


def _holder(handheld: Board) -> Iterator[Solid]:
    outline = around(handheld.parts["BT1"].body)
    x, y = middle(outline)
    axis = -handheld.thickness - sizes.HOLDER_HEIGHT + 7.2
    tray = prism(outline, axis - 4, -handheld.thickness) - prism(outline.offset(-1.4), -sizes.FAR, -3)
    yield Solid(tray, _DARK)
    for side in (-1, 1):
        for near, far, colour in ((-25, 10, (0.03, 0.1, 0.35)), (10, 25, _METAL)):
            cell = sideways(disc(14.2), near, far, axis).rotate((0, 0, 90 - 90 * side))
            yield Solid(cell.translate((x + side * 7.5, y, 0)), colour)


def _display(handheld: Board) -> Iterator[Solid]:
    display, low = handheld.parts["DS1"], sizes.DISPLAY_STANDOFF
    module = contents.parts(handheld)["DS1"] ^ prism(around(display.body), low, low + 1.6)
    left, near, right, far = around(display.body).bounds()
    panel = prism(spanning(left + 5.5, near, right - 6.5, far), low + 1.6, low + sizes.DISPLAY_THICKNESS)
    pins = union(prism(rectangle(0.64, 0.64).translate(at), low - 8.5, low + 2.4) for at in display.leads)
    yield from (Solid(module, (0.35, 0.03, 0.02)), Solid(panel, _DARK), Solid(pins, _METAL))


def _pico(handheld: Board) -> Iterator[Solid]:
    pico, axis = handheld.parts["A1"], -handheld.thickness - sizes.USB_AXIS
    socket = placed(sideways(rectangle(8.2, 3), 25.4, 40, axis), pico)
    mouth = placed(sideways(rectangle(7, 1.8, 0.5), 22, 40, axis), pico)
    solid = contents.parts(handheld)["A1"] - mouth
    yield from (Solid(solid - socket, _GREEN), Solid(solid ^ socket, _METAL))


def _plugs(each: Board) -> Iterator[Solid]:
    for jack in each.using("Jack"):
        reach = sizes.JACK_NOSE[0]
        plug = sideways(disc(7), reach, reach + 16, sizes.JACK_AXIS) + sideways(
            disc(3), reach, 400, sizes.JACK_AXIS
        )
        yield Solid(placed(plug, jack), (0.12, 0.12, 0.13))


def _together(things: Things) -> list[Solid | Decal]:
    return [thing for each in things.values() for thing in each]


def _lifted(thing: Solid | Decal, by: float) -> Solid | Decal:
    if isinstance(thing, Solid):
        return replace(thing, shape=thing.shape.translate((0, 0, by)))
    x, y, z = thing.middle
    return replace(thing, middle=(x, y, z + by))
