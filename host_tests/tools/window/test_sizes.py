"""A window of any size shows everything, and clicks land where they are aimed."""

import pytest

from host_tests.tools.replay.records import cues, sample
from host_tests.tools.window.test_desk import key_event, mouse_event, open_desk
from kortkamp_tools.replay.show import Show
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.sdl import pygame
from kortkamp_tools.window.viewer import Viewer

pytestmark = pytest.mark.usefixtures("display")
SIZES = [(300, 600), (1, 1), (1, 2000), (3000, 1), (2500, 200), (719, 41)]


def resize(size):
    return pygame.display.set_mode(size, pygame.RESIZABLE).get_rect()


@pytest.mark.parametrize("kinds", [*([kind] for kind in MODELS), [*MODELS][1:], [*MODELS] * 2], ids="+".join)
def test_every_board_lies_within_a_window_of_any_size(kinds):
    desk = Desk(World(kinds), 0, "nb")
    desk.stand_ins[-1].playing = len(kinds) > 1
    for size in SIZES:
        window = resize(size)
        desk.step(20, [])
        for place in desk.frame.layout.places:
            assert window.inflate(2, 2).contains(desk.frame.area(place.body)), size
        for point in (window.center, window.bottomright):
            desk.step(1, [pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT)])
        desk.helping = False
        desk.step(1, [key_event(pygame.KEYDOWN, "h")])
        assert desk.helping
        desk.step(1, [key_event(pygame.KEYDOWN, "h")])


def test_clicks_find_their_keys_and_dots_in_a_shrunken_window():
    desk = open_desk("macropad", "pico")
    resize((300, 600))
    desk.step(20, [])
    for index, (board, place) in enumerate(zip(desk.boards, desk.frame.layout.places, strict=True)):
        board.front.screen.press = lambda key, at_ms: None
        for key, box in enumerate(place.keys):
            desk.step(60, [mouse_event(pygame.MOUSEBUTTONDOWN, desk, box)])
            assert board.front.held == 1 << key
        middle = [side // 2 for side in board.model.screen]
        assert desk.frame.dot_at(index, desk.frame.area(place.screen).center) == pytest.approx(middle, abs=3)
    desk.step(1, [pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(15, 592), button=pygame.BUTTON_LEFT)])
    assert desk.helping


def test_a_replay_fits_too():
    viewer = Viewer(Show(cues(sample("gris")), ["pico-lcd"], "en"), "gris.jsonl", "en", 1.0, cut_at=30)
    for size in SIZES:
        window = resize(size).inflate(2, 2)
        viewer.step(20, [])
        assert all(window.contains(viewer.frame.area(place.body)) for place in viewer.frame.layout.places)
