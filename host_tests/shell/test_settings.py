"""The settings page."""

import pytest

from host_tests.ui.user import LAYOUTS, switch_on
from kortkamp.ui import keys


@pytest.fixture(params=LAYOUTS)
def user(request):
    return switch_on(request.param)[0]


def test_settings_take_effect_at_once_and_survive_a_restart(user):
    user.choose("settings", "language", "brightness", "volume", "sign_delay", "sign_strength")
    assert "Innstillinger" in user.reads()
    user.wait(2000)
    user.restart()
    user.choose("Mer", "Innstillinger")
    values = [value for name, _, value in user.screen.rows() if name != "backlight"]
    assert values == ["", "", "Norsk", "av", "av", "■■■■□", "■■■□", "av", "2,0 s", "■■■□□", ""]


def test_the_language_is_each_boards_own():
    first, second = switch_on(*LAYOUTS)
    first.choose("settings", "language")
    first.press(keys.BACK, keys.BACK)
    assert "Valg" in first.reads()
    assert "Options" in second.reads()


@pytest.mark.parametrize("name", ("brightness", "volume", "sign_strength"))
def test_a_level_never_goes_below_one(user, name):
    user.choose("settings")
    user.move_to(name)
    user.press(*[keys.LEFT] * 5)
    assert user.front.saved.values[name] == 1
    user.press(*[keys.RIGHT] * 5, keys.OK)
    assert user.front.saved.values[name] == 1


def test_volume_and_mute_reach_the_speaker(user):
    volumes = []
    speaker = user.board.speaker
    user.board.after_step.append(lambda: volumes.append(speaker.volume) if speaker.hertz else None)
    user.choose("settings", "volume")
    assert (volumes[0], volumes[-1]) == (2, 3)
    user.choose("mute")
    volumes.clear()
    user.press(keys.BACK, keys.GO)
    user.wait(4000)
    assert volumes == []
