"""The committed STL files can be printed, fit the committed board, and are what their source gives."""

import math
from dataclasses import replace

import numpy as np
import pytest

from hardware.cad import board
from hardware.case import caps, contents, fit, printed, sizes
from hardware.case.shapes import union
from host_tests.thorough import sample

BODIES = {"front": 1, "back": 1, "door": 1, "caps": 8, "diffuser": 1, "pegs": 4, "clip": 1}
LONGEST_BRIDGE_MM = 9
BUTTONS = caps.buttons(board.read("handheld"))
MOVES = [
    ("J1", 0, -1, "front: in the way of the plug in LINK OUT"),
    ("A1", 1, 0, "back: in the way of the USB plug"),
    ("A1", 0, -1, "back: in the way of a paper clip on BOOTSEL"),
    ("BT1", 0, -1, "door: in the way of BT1"),
    ("DS1", 2, 0, "front: in the way of the picture"),
    ("DS1", 0, 0.6, "pegs: in the way of the board"),
    ("L1", 10, 20, "DS1: in the way of L1"),
    ("D4", -3, 0, "back: in the way of the light of D4"),
    ("SW9", 0, 3, "front: in the way of SW9"),
    ("SW10", 1, 0, "front: in the way of a paper clip on RESET"),
]


@pytest.fixture(scope="module")
def pieces():
    return printed.assembled()


def moved(reference, right, up, project="handheld"):
    def shifted(points):
        return [(x + right, y + up) for x, y in points]

    each = board.read(project)
    part = each.parts[reference]
    part = replace(part, at=shifted([part.at])[0], body=shifted(part.body), cutouts=shifted(part.cutouts))
    return replace(each, parts=each.parts | {reference: part})


@pytest.mark.parametrize("name", printed.PIECES)
def test_a_piece_is_watertight_with_nothing_floating(name):
    mesh = printed.on_the_bed(name)
    assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
    lows = [body.bounding_box()[2] for body in printed.read(name).decompose()]
    assert lows == pytest.approx([lows[0]] * BODIES[name], abs=0.01)
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("name", printed.PIECES)
def test_a_piece_needs_no_supports(name):
    """Nothing leans out by more than 45°, except short, flat bridges."""
    mesh = printed.on_the_bed(name)
    down = -mesh.face_normals[:, 2]
    hanging = (down > 0.72) & (mesh.triangles_center[:, 2] > 0.01)
    assert mesh.area_faces[hanging & (down < 0.999)].sum() < 0.1
    sides = np.linalg.norm(mesh.triangles - np.roll(mesh.triangles, 1, axis=1), axis=2)
    assert sides[hanging].max(initial=0) < LONGEST_BRIDGE_MM


@pytest.mark.parametrize("name", printed.PIECES)
def test_a_file_is_what_the_source_gives(name):
    piece, committed = printed.PIECES[name], printed.read(name)
    built = piece.build(board.read(piece.project))
    difference = union([built - committed, committed - built])
    assert difference.volume() < 3, "run `python -m hardware.cad case`"


def test_the_case_clears_the_board_display_cells_and_plugs(pieces):
    assert fit.misfits(board.read("handheld"), pieces) == []


@pytest.mark.parametrize("button", sample(BUTTONS, BUTTONS[:1]), ids=lambda button: button.value)
def test_a_button_moved_half_a_millimetre_is_caught(pieces, button):
    assert fit.misfits(moved(button.reference, 0.5, 0), pieces) == [f"no cap is centred on {button.value}"]


@pytest.mark.parametrize(("reference", "right", "up", "complaint"), sample(MOVES, MOVES[::3]))
def test_another_moved_part_is_caught(pieces, reference, right, up, complaint):
    assert complaint in fit.misfits(moved(reference, right, up), pieces)


@pytest.mark.parametrize(
    ("name", "spoil", "complaint"),
    [
        (
            "door",
            lambda door: door.trim_by_plane((0, 0, -1), -sizes.BOTTOM),
            "the door's hook catches nothing",
        ),
        ("door", lambda door: door.trim_by_plane((-1, 0, 0), -17), "the door slides with its screw in"),
        ("door", lambda door: door + door.translate((1, 0, 0)), "the door does not come off"),
        ("diffuser", lambda bar: bar.scale((0.9, 1, 1)), "the diffuser can fall out"),
    ],
)
def test_a_piece_that_would_not_hold_is_caught(pieces, name, spoil, complaint):
    assert complaint in fit.misfits(board.read("handheld"), pieces | {name: spoil(pieces[name])})


def test_the_clip_fits_the_adapter_and_not_one_with_a_moved_hole():
    assert fit.clip_misfits(board.read("adapter"), printed.fitted_clip()) == []
    assert fit.clip_misfits(moved("H1", 0.5, 0, "adapter"), printed.fitted_clip()) == [
        "clip: a screw in H1 finds no hole to bite in"
    ]


@pytest.mark.parametrize("from_the_pins", [29.3, 30.0, 30.2])
def test_the_window_shows_the_whole_picture_of_each_photographed_display(pieces, from_the_pins):
    handheld = board.read("handheld")
    display = handheld.parts["DS1"]
    shift = display.pads["1"][0] - from_the_pins - display.at[0]
    for error in (-0.4, 0.4):
        picture = contents.ways_in(handheld)["the picture"].translate((shift + error, 0, 0))
        assert (picture ^ pieces["front"]).is_empty()


def test_it_is_as_small_as_the_guide_says(pieces):
    width, height, thickness = np.ptp(
        np.reshape((pieces["front"] + pieces["back"]).bounding_box(), (2, 3)), axis=0
    )
    assert round(thickness, 1) <= 18
    assert f"{width:.0f} x {height:.0f} x {thickness:.0f} mm" in (
        board.HARDWARE / "case/README.md"
    ).read_text("utf-8")


@pytest.mark.parametrize("pair", [("LEFT", "RIGHT"), ("UP", "DOWN")])
def test_opposite_arrows_are_at_most_12_mm_apart(pair):
    assert math.dist(*(board.read("handheld").named(name).at for name in pair)) <= 12


def test_the_power_switchs_knob_stays_below_the_cases_skin(pieces):
    tip = contents.parts(board.read("handheld"))["SW9"].bounding_box()[4]
    assert 0 < pieces["front"].bounding_box()[4] - tip < 1


def test_the_board_is_within_a_factorys_cheapest_size():
    assert np.ptp(board.read("handheld").edge, axis=0).round(3).max() <= 100
