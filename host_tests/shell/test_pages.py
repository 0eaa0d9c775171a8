"""The how-to, the practice round and the self-test."""

import pytest

from host_tests.ui.user import LAYOUTS, switch_on
from kortkamp.ui import keys


@pytest.fixture(params=LAYOUTS)
def user(request):
    return switch_on(request.param)[0]


def test_the_how_to_shows_this_boards_keys_and_ends_in_the_menu(user):
    user.choose("howto")
    user.press(keys.RIGHT, keys.RIGHT)
    assert ("card card run" if user.front.grid else "◀ ▶ ▲ ▼ Lay that card") in user.reads()
    user.press(keys.LEFT)
    assert "2/8" in user.reads()
    user.press(*[keys.OK] * 7)
    assert user.on == "Lobby"


def test_the_key_test_passes_only_when_every_key_and_turn_has_answered(user):
    user.choose("settings", "selftest", "keys")
    user.tap(*range(1, user.board.model.keys))
    user.wait(6500)
    assert ("3 missing" if user.front.grid else "1 missing") in user.reads()
    user.choose("keys")
    user.tap(*range(user.board.model.keys))
    if user.front.grid:
        user.turn(1)
        user.turn(-1)
    user.wait(1500)
    assert "✓ all work" in user.reads()


def test_the_light_test_lights_each_channel_and_then_each_pixel_alone(user):
    user.choose("settings", "selftest")
    user.move_to("lights")
    seen = set()
    user.board.pixel_listeners.append(lambda lit: seen.add(tuple(tuple(map(bool, rgb)) for rgb in lit)))
    user.press(keys.OK)
    user.wait(11000)
    count = user.board.model.pixels
    assert {(channel,) * count for channel in ((1, 0, 0), (0, 1, 0), (0, 0, 1))} <= seen
    assert {tuple((pixel == lit,) * 3 for pixel in range(count)) for lit in range(count)} <= seen


def test_the_screen_test_turns_every_dot_white_and_dark(user):
    user.choose("settings", "selftest", "screen")
    user.wait(1900)
    frames = []
    for _ in range(4):
        frames.append(user.board.image().convert("L").tobytes())
        user.wait(1400)
    assert all(min(dot) < 20 and max(dot) == 255 for dot in zip(*frames, strict=True))


def test_the_speaker_test_plays_a_rising_tune(user):
    user.choose("settings", "selftest")
    user.move_to("speaker")
    heard = []
    user.board.after_step.append(lambda: heard.append(user.board.speaker.hertz))
    user.press(keys.OK)
    user.wait(1500)
    assert list(dict.fromkeys(filter(None, heard))) == [523, 659, 784, 1047, 2093]
    assert heard[-1] == 0


def test_the_cable_test_follows_the_wiring():
    user, other = switch_on(*LAYOUTS)
    user.choose("settings", "selftest")

    def verdict():
        user.wait(1200)
        return user.board.texts()[-2]

    assert verdict() == "✓ 2 boards"
    user.board.wire.deliver = None
    assert verdict() == "in, but no ring"
    user.world.connect()
    assert verdict() == "no signal"
    user.world.connect([user.board])
    assert verdict() == "✓ looped to itself"


def test_back_returns_to_the_row_that_was_left(user):
    user.choose("settings", "selftest", "screen")
    for screen, row in (
        ("SelfTest", "screen"),
        ("Settings", "selftest"),
        ("Lobby", "settings"),
        ("Lobby", "more"),
    ):
        user.press(keys.BACK)
        assert (user.on, user.screen.row()) == (screen, row)
    user.press(keys.GO)
    user.pause()
    user.choose("howto")
    user.press(keys.BACK)
    assert (user.on, user.screen.row()) == ("Paused", "howto")
