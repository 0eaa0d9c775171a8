"""The limits on light, measured in what is sent to the pixels."""

from random import Random

import pytest

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.rules import catalog
from kortkamp.ui import keys

MA_PER_CHANNEL = 20
MOST_MA = {"macropad": 200, "pybadge": 100, "pico": 100}


def milliamps(pixels):
    return sum(map(sum, pixels)) * MA_PER_CHANNEL / 255


def flash_times(frames, pixel):
    """When the pixel began to brighten after having darkened, beyond the rounding of its channels."""
    times, last, rising = [], 0, False
    for time, pixels in frames:
        level = sum(pixels[pixel])
        if abs(level - last) > 3:
            if level > last and not rising:
                times.append(time)
            rising = level > last
        last = level
    return times


def at_full_brightness(kind, **options):
    (user,) = switch_on(kind, **options)
    user.choose("settings", "brightness", "brightness")
    user.press(keys.BACK)
    frames = []
    user.board.pixel_listeners.append(lambda pixels: frames.append((user.world.now, pixels)))
    return user, frames


def mash(user, key_numbers, seconds):
    rng = Random(1)
    end = user.world.now + 1000 * seconds
    while user.world.now < end:
        user.board.tap(user.world.now, rng.choice(key_numbers), hold_ms=15)
        user.wait(rng.uniform(20, 90))


def assert_within_limits(user, frames):
    assert max(milliamps(pixels) for _, pixels in frames) <= MOST_MA[user.board.model.name]
    flashes = [flash_times(frames, pixel) for pixel in range(user.board.model.pixels)]
    assert max(map(len, flashes)) > 0
    for times in flashes:
        assert all(fourth - first >= 1000 for first, fourth in zip(times, times[3:], strict=False))


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("kind", ("macropad", "pico"))
def test_mashing_in_a_game_keeps_to_the_limits(kind, game):
    user, frames = at_full_brightness(kind, setup=setup_for(game, level=2))
    start(user)
    pause = keys.KNOB if user.front.grid else keys.PAD_START
    mash(user, [key for key in range(user.board.model.keys) if key != pause], 15)
    assert_within_limits(user, frames)


@pytest.mark.parametrize("kind", MOST_MA)
def test_mashing_the_brightness_keeps_to_the_limits(kind):
    user, frames = at_full_brightness(kind)
    user.choose("settings")
    user.move_to("brightness")
    mash(user, [user.front.meanings.index(meaning) for meaning in (keys.LEFT, keys.RIGHT, keys.OK)], 6)
    assert_within_limits(user, frames)


@pytest.mark.parametrize("kind", MOST_MA)
def test_every_pixel_at_full_comes_close_to_the_cap(kind):
    user, frames = at_full_brightness(kind)
    user.choose("settings", "selftest", "lights")
    user.wait(3000)
    assert_within_limits(user, frames)
    assert max(milliamps(pixels) for _, pixels in frames) > 0.95 * MOST_MA[kind]


@pytest.mark.parametrize("kind", MOST_MA)
def test_screen_and_lights_dim_after_a_minute_and_wake_at_a_press(kind):
    user, other = switch_on(kind, "pico")
    user.press(keys.GO)

    def light():
        return user.board.image().convert("L").getextrema()[1], milliamps(user.board.pixels)

    user.wait(59000)
    screen, pixels = light()
    user.wait(2000)
    assert 0 < light()[0] < screen / 2
    assert 0 < light()[1] < pixels / 2
    user.press(keys.DOWN)
    user.wait(400)
    assert light() == (screen, pixels)


@pytest.mark.parametrize("game", (None, "stress"))
def test_an_idle_screen_goes_dark_and_the_press_that_wakes_it_does_nothing_else(game):
    user, other = switch_on("macropad", "macropad")
    if game:
        start(user, other)
    user.wait(30_000)
    before = (user.board.image(), user.board.table.events, user.board.table.ready)
    user.wait(620_000)
    assert user.board.image().getbbox() is None and milliamps(user.board.pixels) > 0
    user.tap(keys.BOTTOM_LEFT if game else keys.BOTTOM_RIGHT, gap_ms=600)
    assert (user.board.image(), user.board.table.events, user.board.table.ready) == before
