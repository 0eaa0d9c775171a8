"""The drawing of the handhelds."""

from itertools import combinations

import pytest
from PIL import Image

from kortkamp_tools.drawing.layout import arrange
from kortkamp_tools.drawing.picture import picture, seen
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.sdl import pygame

# What a 1366x768 laptop leaves for the boards.
ROOM = (1350, 658)


@pytest.mark.parametrize("kinds", [["macropad"], ["pybadge"], ["pico"], list(MODELS)])
@pytest.mark.parametrize("people", [8, 2, 1])
def test_one_to_eight_boards_fit_a_small_laptop_with_nothing_overlapping(kinds, people):
    for count in range(1, 9):
        layout = arrange([MODELS[kinds[at % len(kinds)]] for at in range(count)], ROOM, range(people, count))
        assert layout.size[0] <= ROOM[0] and layout.size[1] <= ROOM[1]
        bodies = [pygame.Rect(place.body) for place in layout.places]
        assert all(pygame.Rect((0, 0), layout.size).contains(body) for body in bodies)
        assert not any(one.colliderect(other) for one, other in combinations(bodies, 2))
        for place, body in zip(layout.places, bodies, strict=True):
            parts = [pygame.Rect(box) for box in (place.screen, *place.keys, *place.strip)]
            assert len(place.keys) == place.model.keys and all(map(body.contains, parts))
            assert not any(one.colliderect(other) for one, other in combinations(parts, 2))
        for place in layout.places[:people]:
            assert place.zoom >= (2 if kinds == ["macropad"] or count <= 2 else 1)


def test_the_picture_holds_each_screen_pixel_for_pixel():
    world = World(list(MODELS))
    world.run(2000)
    image = picture(world.boards, ROOM)
    for board, place in zip(world.boards, arrange(list(MODELS.values()), ROOM).places, strict=True):
        x, y, width, height = place.screen
        screen = board.image().resize((width, height), Image.Resampling.NEAREST)
        assert screen.getbbox() and image.crop((x, y, x + width, y + height)) == screen


def test_a_faint_light_shows_and_keeps_its_hue():
    dark, faint, bright = seen((0, 0, 0)), seen((4, 0, 0)), seen((100, 0, 0))
    assert dark[0] + 40 < faint[0] < bright[0] == 255
    assert faint[0] > 1.5 * max(faint[1:])
