"""Every screen, in both languages and on any board. KORTKAMP_SHEETS=FOLDER also writes contact sheets."""

import os
import re
from pathlib import Path

import pytest

from host_tests.thorough import sample
from host_tests.ui.inspector import Inspector, all_words, faults, screen_classes
from host_tests.ui.made_up import BOARDS as MADE_UP
from host_tests.ui.tour import Tour, write_sheets
from host_tests.ui.user import switch_on
from kortkamp import LANGUAGES
from kortkamp.shell.lobby import Lobby
from kortkamp.ui.style import BAR, WHITE
from kortkamp_tools import art
from kortkamp_tools.build import FIRMWARE
from kortkamp_tools.common import boards
from kortkamp_tools.sim.models import MODELS, model_of

# Between them, these have a use for every word.
EVERY_FORM = ("macropad", "pybadge", "oled-pad", "knob-and-strip")
# Marks that are repeated, and letters that are spread out, are never shown as they stand.
PIECES = (".marks", "capitals", "small_letters")


@pytest.fixture(autouse=True)
def made_up_boards(monkeypatch):
    for name, board in MADE_UP.items():
        assert boards.problems(board) == []
        monkeypatch.setitem(MODELS, name, model_of(board))


def tour(kind, language):
    folder = os.environ.get("KORTKAMP_SHEETS")
    inspector = Inspector(kind, keep_pictures=bool(folder), checks_drawing=kind == "macropad")
    Tour(inspector, language).walk()
    if folder:
        write_sheets(inspector.pictures, Path(folder), f"{kind}-{language}")
    unseen = screen_classes() - inspector.classes
    unseen = [screen for screen in unseen if kind != "bare" or screen.__name__ != "LightTest"]
    return inspector, [
        f"{kind}: {fault}" for fault in sorted(inspector.faults) + [f"never shown: {unseen}"] * bool(unseen)
    ]


@pytest.mark.parametrize("language", sample(LANGUAGES, ["nb"]))
def test_every_screen_and_word_is_shown_whole(language):
    inspectors, faults = zip(*(tour(kind, language) for kind in EVERY_FORM), strict=True)
    found = [fault for each in faults for fault in each] + [
        f"never shown: {topic}: {key}"
        for (topic, key), text in all_words(language).items()
        if not (
            key.endswith(PIECES)
            or "touch" in key.split(".")  # test_touch.py has the phones' own tour
            or topic.startswith("laptop/")
            or key.startswith("picture")
            or any(inspector.showed(text) for inspector in inspectors)
        )
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("kind", "language"),
    sample(
        [("pico-lcd", language) for language in LANGUAGES]
        + [(kind, "nb") for kind in MADE_UP if kind not in EVERY_FORM],
        [],
    ),
)
def test_every_screen_fits_any_board(kind, language):
    _, found = tour(kind, language)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "fault, draw",
    [
        ("no glyph", lambda view: view.text(0, 0, 128, "ß")),
        ("clipped", lambda view: view.text(0, 0, 11, "MM")),
        ("clipped", lambda view: view.text(0, 0, 12, "MM", WHITE | BAR)),
        ("clipped", lambda view: view.headline(0, 0, 128, 18, "M" * 11, 1)),
        ("off the screen", lambda view: view.text(0, 56, 128, "low")),
        ("off the screen", lambda view: view.box(-1, 0, 5, 5, WHITE)),
        ("overlap", lambda view: (view.text(0, 0, 128, "one"), view.card(0, 8, 20, 30, 0))),
        ("too small", lambda view: view.card(0, 0, 20, 20, 0)),
    ],
)
def test_the_inspector_finds(fault, draw):
    view = switch_on("macropad")[0].front.view
    draw(view)
    view.finish()
    (found,) = faults(view, [thing for thing in view.wanted if thing])
    assert found.startswith(fault)


def test_the_inspector_finds_a_draw_that_changes_state(monkeypatch):
    monkeypatch.setattr(Lobby, "draw", lambda lobby: setattr(lobby, "cursor", 3))
    inspector = Inspector("macropad", checks_drawing=True)
    switch_on("macropad", watch=inspector.watch)
    assert inspector.faults == {"Lobby: draw() changes cursor"}


def test_the_languages_have_the_same_words_with_the_same_blanks():
    def blanks(language):
        return {name: sorted(re.findall(r"%\S*?[sd]", text)) for name, text in all_words(language).items()}

    assert all(blanks(language) == blanks("en") for language in LANGUAGES)


def test_the_art_sheets_are_made_from_the_drawings():
    on_disk = {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in FIRMWARE.rglob("*.bin")}
    assert on_disk == art.sheets(), "run `python -m kortkamp_tools.art`"
