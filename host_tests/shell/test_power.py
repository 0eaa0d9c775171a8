"""The battery: its gauge, its warnings, and when a board may switch itself off."""

import pytest

from host_tests.test_saved import kept
from host_tests.ui.user import setup_for, start, switch_on, win
from kortkamp.match.table import PAUSED, PLAYING
from kortkamp.ui import keys
from kortkamp.ui.renderer import BOX

FRESH, LOW, FLAT, CHARGER = 2.9, 2.1, 1.8, 4.7
PYBADGE_FRESH, PYBADGE_LOW, PYBADGE_FLAT = 4.1, 3.55, 3.4
IDLE_MS = 600_000


def handheld(volts=FRESH, kind="pico", **options):
    (user,) = switch_on(kind, volts=volts, **options)
    return user


def duel():
    """Ada has revision B, and Bo a board without a battery."""
    users = switch_on("pico", "macropad", volts=FRESH, names=("Ada", "Bo"), setup=setup_for("stress"))
    start(*users)
    return users


def drain(user, volts, wait_ms=15_000):
    user.board.battery.volts = volts
    user.wait(wait_ms)


def bars(user):
    """None if the menu has no gauge."""
    user.reads()
    shown = [thing[1:3] for thing in user.board.view.shown if thing and thing[0] == BOX]
    outline, inside = (
        [(box.x, box.y) in shown for box in user.screen.boxes.all(n)] for n in ("battery", "bars")
    )
    return sum(inside) if all(outline) else None


def idle(*users):
    """Ten minutes, without simulating them on a link, and then long enough to switch off."""
    for user in users:
        user.front.active_at -= IDLE_MS
        user.front.wake(0)
    users[0].wait(13_000)


@pytest.mark.parametrize(
    ("kind", "volts", "expected"),
    [
        ("pico", 3.2, 3),
        ("pico", 2.5, 2),
        ("pico", 2.25, 1),
        ("pico", CHARGER, None),
        ("pico", None, None),
        ("pybadge", 4.2, 3),
        ("pybadge", 3.7, 1),
        ("pybadge", 0, None),
        ("pybadge", None, None),
        ("macropad", FRESH, None),
    ],
)
def test_the_menu_has_a_gauge_only_on_a_battery(kind, volts, expected):
    assert bars(handheld(volts, kind)) == expected


def test_a_dip_gives_no_warning_and_a_rest_no_bar():
    user = handheld(2.3)
    drain(user, FLAT, 1000)
    drain(user, 2.45)
    assert user.on == "Lobby" and bars(user) == 1


def test_a_low_battery_is_told_once_until_it_has_been_changed():
    user = handheld()
    drain(user, LOW)
    assert "Batteries low" in user.reads()
    user.press(keys.GO)
    drain(user, LOW + 0.1)
    drain(user, LOW)
    assert user.on == "Lobby" and bars(user) == 0 and not user.board.table.ready
    drain(user, CHARGER)
    drain(user, LOW, 25_000)
    assert "Batteries low" in user.reads()


def test_the_warning_waits_for_the_end_of_the_round_and_gives_the_result_back():
    ada, bo = duel()
    drain(ada, LOW)
    assert ada.on == "Play" and bo.board.table.phase() == PLAYING
    win(ada)
    ada.wait(2500)
    assert "Batteries low" in ada.reads() and kept(ada.board.nvm)["wins_stress"] == 1
    ada.press(keys.OK)
    assert ada.on == bo.on != "Play" and not ada.board.table.ready


def test_a_flat_board_pauses_tells_the_others_and_comes_back_to_its_seat():
    ada, bo = duel()
    match_id = bo.board.table.match_id
    drain(ada, FLAT, 10_000)
    assert "Batteries empty" in ada.reads() and "Ada: battery empty" in bo.reads() and bo.on == "Paused"
    ada.wait(20_000)
    assert not ada.board.powered and "No signal Ada: battery empty" in bo.reads()
    ada.restart()
    ada.wait(2000)
    assert [(user.on, user.board.table.match_id) for user in (ada, bo)] == [("Paused", match_id)] * 2
    assert "battery" not in bo.reads()


def test_nobody_can_play_on_against_a_board_that_is_going_out():
    ada, bo = duel()
    drain(ada, FLAT, 10_000)
    bo.press(keys.GO)
    bo.wait(4000)
    assert bo.board.table.phase() == PAUSED and "Batteries empty" in ada.reads()


@pytest.mark.parametrize("fed", [None, CHARGER], ids=["laptop", "charger"])
def test_usb_saves_a_flat_board(fed):
    user = handheld(FLAT)
    user.wait(15_000)
    assert "Switching off in" in user.reads()
    drain(user, fed)
    assert user.board.powered and user.on == "Lobby"


def test_a_board_that_outlives_its_switch_lets_go_of_it():
    """As when USB is plugged in after the last reading."""
    user = handheld(FLAT)
    battery = user.board.battery
    battery.cut_off = lambda: False
    assert user.world.run_until(lambda: battery.switch_off.value, 25_000)
    drain(user, CHARGER, 200)
    assert not battery.switch_off.value
    user.wait(5000)
    assert user.on == "Lobby"


def test_a_pybadge_saves_as_it_goes_flat_and_then_risks_no_erase_until_it_is_charged():
    user = handheld(PYBADGE_FRESH, "pybadge", setup=setup_for("stress", time_limit=0))
    start(user)
    user.board.table.contest.bots.clear()
    user.front.saved.set("volume", 4)
    drain(user, PYBADGE_LOW)
    assert kept(user.board.nvm)["volume"] != 4, "an erase waits for the round to end"
    drain(user, PYBADGE_FLAT, 30_000)
    assert "Battery empty" in user.reads() and kept(user.board.nvm)["volume"] == 4
    erases = user.board.nvm.erases
    user.press(keys.OK)
    user.choose("settings", "mute")
    user.press(keys.BACK)
    user.choose("leave")
    user.wait(3000)
    assert user.on == "Lobby" and user.board.nvm.erases == erases
    drain(user, None)
    assert kept(user.board.nvm)["mute"] == 1


def test_an_idle_handheld_says_so_and_switches_off_with_everything_saved():
    user = handheld()
    user.choose("settings", "mute")
    user.wait(IDLE_MS - 2000)
    assert user.on == "Settings"
    user.wait(5000)
    assert "Still there?" in user.reads()
    user.wait(9000)
    assert not user.board.powered and kept(user.board.nvm)["mute"] == 1


def test_any_key_keeps_it_on_and_does_nothing_else():
    user = handheld()
    user.wait(IDLE_MS + 3000)
    user.press(keys.GO)
    user.wait(60_000)
    assert user.board.powered and user.on == "Lobby" and not user.board.game


def test_a_warning_that_nobody_reads_does_not_keep_it_on():
    user = handheld(LOW)
    user.wait(IDLE_MS + 20_000)
    assert not user.board.powered


def test_linked_boards_switch_off_in_the_menu():
    users = switch_on("pico", "macropad", volts=FRESH)
    idle(*users)
    assert not users[0].board.powered


@pytest.mark.parametrize(("kind", "volts"), [("pico", None), ("pico", CHARGER), ("pybadge", PYBADGE_FRESH)])
def test_it_stays_on_without_the_switch_or_on_usb(kind, volts):
    user = handheld(volts, kind)
    idle(user)
    assert user.board.powered and user.on == "Lobby" and user.front.dark


def test_it_stays_on_in_a_paused_match():
    ada, bo = duel()
    bo.pause()
    idle(ada, bo)
    assert ada.board.powered and ada.on == "Paused" and ada.front.dark


def test_it_stays_on_while_it_carries_the_others_match():
    *players, carrier = switch_on("macropad", "macropad", "pico", volts=FRESH)
    world = carrier.world
    world.connect(world.boards[:2])
    world.run(1500)
    start(*players)
    players[0].pause()
    world.connect(world.boards)
    world.run(3000)
    idle(carrier)
    assert carrier.board.powered and carrier.on == "Watching" and carrier.front.dark


def test_it_stays_on_with_scores_that_it_may_not_save():
    user = handheld()
    user.board.app.shell.asked = True
    saved = user.front.saved
    saved.full, saved.foreign = True, 123
    saved.set("wins_stress", 1)
    idle(user)
    assert user.board.powered and user.front.dark


@pytest.mark.parametrize(("kind", "volts"), [("pico", FRESH), ("pybadge", None), ("pico-lcd", None)])
def test_the_backlight_follows_its_setting_and_outlasts_a_restart(kind, volts):
    user = handheld(volts, kind)
    assert user.board.display.brightness == 1
    user.choose("settings")
    user.move_to("backlight")
    user.press(keys.LEFT, keys.LEFT, keys.BACK)
    user.restart()
    assert user.board.display.brightness == 0.42
    user.wait(61_000)
    assert user.board.display.brightness == 0.1
    user.press(keys.DOWN)
    assert user.board.display.brightness == 0.42


@pytest.mark.parametrize("kind", ["pico", "macropad"])
def test_a_board_that_cannot_dim_a_backlight_has_no_such_setting(kind):
    user = handheld(None, kind)
    user.choose("settings")
    assert "brightness" in user.rows() and "backlight" not in user.rows()
