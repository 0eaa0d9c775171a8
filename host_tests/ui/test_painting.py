"""However a picture came about, and whichever way it was sent, the screen shows the same dots."""

from random import Random
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from kortkamp.ui import blocks, style
from kortkamp.ui.box import Box
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.view import View
from kortkamp_tools import art
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.graphics import Bitmap, Display
from kortkamp_tools.sim.models import MODELS


def screen(kind, quick):
    model = MODELS[kind]
    display = Display(model, Cpu(0, 0))
    colour = model.board.panel.bits > 1
    parts = SimpleNamespace(
        display=display,
        board=model.board,
        send_rows=display.send_rows if quick and not colour else None,
        send_block=display.send_block if quick and colour else None,
    )
    return View(parts), display


def show(view, seed):
    """Four things at random. Neighbouring seeds put them in the same places."""
    places, rng = Random(seed // 3), Random(seed)
    for at in range(4):
        width, height = view.width // 2, view.height // 2
        box = Box(
            view,
            at % 2 * width + places.randrange(3),
            at // 2 * height,
            width - places.randrange(2, 9),
            height,
        )
        ink = rng.randrange(16)
        text = "".join(rng.choices("Wil.å 10", k=rng.randrange(20)))
        kind = places.randrange(6)
        if kind == 0:
            box.text(text, ink | rng.choice((0, style.BAR)) | rng.choice((0, style.CENTRE, style.RIGHT)))
        elif kind == 1:
            box.headline(text, ink, 3)
        elif kind == 2:
            look = rng.choice((0, style.DARK, style.BACK, style.HINT))
            box.card(rng.randrange(-1, 52), look, rng.choice((8, 8, 5, 1, 0)))
        elif kind == 3:
            box.picture(Sheet("courts", 1), rng.choice("JQK"), ink, places.randrange(3))
        elif kind == 4:
            box.meter(rng.randrange(11), 10, ink)
        else:
            box.fill(ink)
    view.finish()
    while view.stale:
        view.paint_one()


def alike(first, second):
    """But for RGB565's rounding."""
    return max(high for _, high in ImageChops.difference(first.image(), second.image()).getextrema()) < 8


@pytest.mark.parametrize("kind", ["macropad", "pico", "pico-lcd"])
def test_the_quick_way_after_any_history_equals_displayio_from_blank(kind):
    view, display = screen(kind, quick=True)
    for seed in range(36):
        show(view, seed)
        fresh, plain = screen(kind, quick=False)
        show(fresh, seed)
        assert alike(display, plain), seed


@pytest.mark.parametrize("shift", [(3, 0), (-3, 0), (0, 4), (0, -4)])
@pytest.mark.parametrize("painted", [True, False])
def test_a_picture_that_shifts_never_blinks_out_and_leaves_no_trail(shift, painted):
    pig = Sheet("games/common/pig", 1)

    def put(view, across, down):
        Box(view, 30 + across, 20 + down, 80, 80).picture(pig, "p", style.PINK)
        view.finish()

    view, display = screen("pybadge", quick=True)
    fresh, wanted = screen("pybadge", quick=True)
    put(view, 0, 0)
    view.paint_one()
    snout = display.image().getpixel((70, 60))
    put(view, *shift)
    view.paint_one()
    assert display.image().getpixel((70, 60)) == snout != wanted.image().getpixel((70, 60))
    if painted:
        put(fresh, *shift)
    else:
        view.finish()
    for each in (view, fresh):
        while each.stale:
            each.paint_one()
    assert alike(display, wanted)


@pytest.mark.parametrize(("kind", "quick"), [("pybadge", True), ("pybadge", False), ("pico-lcd", True)])
def test_a_games_own_felt_covers_the_screen_and_loses_nothing_on_it(kind, quick):
    view, display = screen(kind, quick)
    fresh, wanted = screen(kind, quick)
    show(view, 1)
    for each in (view, fresh):
        each.cover(0x481838)
        show(each, 1)
    assert alike(display, wanted)
    assert display.image().getpixel((view.width - 1, 0)) == pytest.approx((0x48, 0x18, 0x38), abs=7)


def test_a_heap_in_small_pieces_only_makes_the_blocks_smaller(monkeypatch):
    def small_bitmap(width, height, values):
        if width * height > 200:
            raise MemoryError
        return Bitmap(width, height, values)

    roomy, wanted = screen("pybadge", quick=True)
    for seed in range(0, 18, 3):
        show(roomy, seed)
    monkeypatch.setattr(blocks, "Bitmap", small_bitmap)
    view, display = screen("pybadge", quick=True)
    for seed in range(0, 18, 3):
        show(view, seed)
    assert alike(display, wanted) and display.refreshes > 3 * wanted.refreshes


def test_a_heap_with_no_gap_for_a_row_is_painted_a_row_at_a_time(monkeypatch):
    def no_gap(*_):
        raise MemoryError

    sent = []
    panel = blocks.Blocks(160, 128, lambda *block: sent.append(block[:4]))
    monkeypatch.setattr(blocks, "Bitmap", no_gap)
    sent.clear()
    panel.fill(4, 9, 150, 2, style.GOLD)
    assert list(panel.parts(6, 20, 100, 2, style.FELT)) == [(0, 0), (0, -1)]
    assert sent == [(4, 9, 150, 1), (4, 10, 150, 1), (6, 20, 100, 1), (6, 21, 100, 1)]


def test_a_full_heap_is_not_asked_again_until_the_next_screen(monkeypatch):
    asked = []

    def no_gap(width, height, _):
        asked.append(height)
        raise MemoryError

    panel = blocks.Blocks(160, 128, lambda *block: None)
    monkeypatch.setattr(blocks, "Bitmap", no_gap)
    for _ in range(2):
        list(panel.parts(0, 0, 100, 8, style.FELT))
    panel.new_screen()
    panel.fill(0, 0, 100, 8, style.GOLD)
    assert asked == 2 * [8, 4, 2, 1]


@pytest.mark.parametrize(("width", "height"), [(28, 42), (28, 41), (48, 64)])
def test_a_card_in_a_race_needs_a_gap_in_the_heap_only_once_and_for_half_of_it(monkeypatch, width, height):
    view, display = screen("pico-lcd", quick=True)
    fresh, wanted = screen("pico-lcd", quick=False)
    for each, card in ((view, 0), (fresh, 3)):
        each.card(10, 10, width, height, card)
        each.finish()
        while each.stale:
            each.paint_one()
    made = []
    monkeypatch.setattr(blocks, "Bitmap", lambda *size: made.append(size) or Bitmap(*size))
    for card in (1, 2, 3):
        view.card(10, 10, width, height, card)
        view.rush()
    assert made == [(width, (height + 1) // 2, 65536)]
    assert alike(display, wanted)


def test_a_block_that_lies_in_the_heaps_last_gap_is_not_kept(monkeypatch):
    asked, made = [], []

    def no_gap(size):
        asked.append(size)
        raise MemoryError

    panel = blocks.Blocks(160, 128, lambda *block: None)
    monkeypatch.setattr(blocks, "bytearray", no_gap, raising=False)
    monkeypatch.setattr(blocks, "Bitmap", lambda *size: made.append(size) or Bitmap(*size))
    panel.rushing = True
    for _ in range(2):
        list(panel.parts(0, 0, 28, 42, style.FELT))
    assert (len(made), len(asked)) == (4, 1)


@pytest.mark.parametrize("kind", ["macropad", "pico"])
@pytest.mark.parametrize("quick", [True, False])
def test_a_screen_stays_in_view_until_the_next_is_painted_and_then_leaves_nothing(kind, quick):
    view, display = screen(kind, quick)
    for seed in range(0, 18, 3):
        before = display.image()
        view.let_go()
        view.let_go()
        assert display.image() == before
        fresh, wanted = screen(kind, quick=False)
        for each in (view, fresh):
            show(each, seed)
        assert alike(display, wanted), seed


def test_a_panel_with_no_backlight_is_dimmed_by_painting_it_again():
    view, display = screen("pico", quick=True)
    show(view, 1)
    bright = display.image()
    seen = []
    for dimmed in (True, False):
        view.dim(dimmed)
        while view.stale:
            view.paint_one()
        seen.append(display.image())
    assert seen[1] == bright
    assert 0 < max(high for _, high in seen[0].getextrema()) < 70


def test_the_rectangles_of_every_sheet_give_back_its_drawing():
    for path in art.FIRMWARE.glob("**/art/*.small.txt"):
        name = path.name.partition(".")[0]
        sheet = Sheet(f"{path.parent.parent.relative_to(art.FIRMWARE).as_posix()}/{name}")
        for letter, drawing in art.drawn(path, gap=name == "font").items():
            tile = Image.new("L", drawing.size)
            panel = SimpleNamespace(
                tile=tile, values=range(256), rectangle=lambda on, *box: on.paste(box[4], box[:4])
            )
            sheet.stamp(panel, [sheet.index(letter)], 0, 0, 255)
            assert tile.tobytes() == drawing.tobytes(), (path.name, letter)
