"""`play` with no flags: its board, and typing a name."""

import pytest

from host_tests.tools.window.test_desk import tap, wait
from kortkamp_tools.window.sdl import pygame


def at_the_name(desk):
    wait(desk, 3000)
    tap(desk, "space")
    wait(desk, 800)
    assert "Your name?" in desk.boards[0].texts()
    return desk.boards[0]


def test_a_colour_screen_is_as_high_as_the_window_allows(play, monkeypatch):
    def share(desk):
        wait(desk, 200)
        screen, window = desk.frame.layout.places[0].screen, pygame.display.get_surface()
        assert desk.boards[0].view.colour
        return screen.height / window.height

    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    assert play(share) > 0.8


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ([*"kari", "return"], "Kari"),
        ([*"hanb", "backspace", "5", *"nyb", "space"], "Hannyb"),
        (["return"], ""),
    ],
)
def test_a_name_is_typed_and_no_letter_does_anything_else(play, typed, name):
    def visit(desk):
        board = at_the_name(desk)
        tap(desk, *typed)
        assert not (desk.boards[1].powered or desk.helping) and board.table.setup.kind == 0
        return type(board.front.screen).__name__, board.app.shell.preferences.name

    assert play(visit) == ("FirstFace" if name else "LearnOrPlay", name)
    assert play(lambda desk: desk.boards[0].app.shell.preferences.name) == name


def test_prompts_name_no_letter_for_the_green_key(play):
    assert "START: skip" in play(lambda desk: at_the_name(desk).texts())


def test_a_board_that_is_named_keeps_its_keys(play):
    def visit(desk):
        board = at_the_name(desk)
        tap(desk, "c")
        return board.model.name, type(board.front.screen).__name__, board.app.shell.preferences.name

    assert play(visit, "--board", "macropad") == ("macropad", "LearnOrPlay", "")
