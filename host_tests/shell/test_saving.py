"""The saved data as a player meets it: when it is written, and what the board says about it."""

from binascii import crc32

import pytest

from host_tests.test_saved import FORMAT_1, FORMAT_3, format_2, kept, sealed
from host_tests.test_saved_losses import THEIRS, filled_log
from host_tests.ui.user import LAYOUTS, setup_for, start, switch_on, win
from kortkamp.ui import keys
from kortkamp_tools.saves import introduced_nvm


@pytest.fixture(params=LAYOUTS)
def user(request):
    return switch_on(request.param)[0]


def restart_with(user, data):
    user.board.nvm.preset(data)
    user.board.nvm.writes = 0
    user.restart()


def erases_in_rounds(board):
    """Fills with the erases that fall while a round's clock runs and its cards are on the screen."""
    found = []

    def note(write):
        playing = board.game and board.game.playing and board.table.origin_ms is not None
        if write.erases and playing and type(board.front.screen).__name__ in ("Play", "Watching"):
            found.append(write)

    board.nvm.listeners.append(note)
    return found


def test_nothing_is_written_without_a_change(user):
    user.choose("settings")
    user.press(keys.DOWN, keys.BACK)
    user.restart()
    user.wait(5000)
    assert user.board.nvm.writes == 0


def test_each_win_is_saved_before_an_impatient_player_begins_the_next_match(user):
    stalls = erases_in_rounds(user.board)
    start(user)
    for wins in (1, 2, 3):
        game = user.board.game
        win(user)
        while user.board.game is game:
            user.tap(user.front.meanings.index(keys.GO), gap_ms=60)
        assert kept(user.board.nvm)["wins_stress"] == wins
    assert not stalls


def test_an_rp_board_saves_a_setting_at_once_and_erases_nothing():
    (user,) = switch_on("macropad")
    user.choose("settings", "volume")
    assert (kept(user.board.nvm)["volume"], user.board.nvm.erases) == (3, 0)


def test_a_pybadge_erases_once_for_a_run_of_changes():
    (user,) = switch_on("pybadge")
    user.choose("settings", "volume", "volume", "mute")
    user.wait(1500)
    assert (kept(user.board.nvm)["volume"], kept(user.board.nvm)["mute"], user.board.nvm.erases) == (4, 1, 1)
    user.choose("mute")
    user.press(keys.BACK)
    assert kept(user.board.nvm)["mute"] == 0


def test_what_the_last_press_before_a_match_sets_is_saved_before_its_cards_show(user):
    stalls = erases_in_rounds(user.board)
    user.front.saved.set("unseen", 1)
    user.wait(200)
    user.press(keys.GO)
    assert (user.on, kept(user.board.nvm)["unseen"]) == ("Goal", 1)
    user.press(keys.GO)
    assert user.board.game.playing and kept(user.board.nvm)["unseen"] == 0 and not stalls


@pytest.mark.parametrize("kinds", (LAYOUTS, LAYOUTS[::-1]), ids="+".join)
def test_a_setting_from_a_pause_is_saved_before_the_round_goes_on(kinds):
    user, other = switch_on(*kinds)
    start(user, other)
    user.pause()
    user.choose("settings", "volume")
    other.press(keys.GO)
    assert user.on == "Countdown" and kept(user.board.nvm)["volume"] == 3


def test_a_pybadge_that_watches_does_not_stall_the_round():
    *players, watcher = switch_on("macropad", "macropad", "pybadge", setup=setup_for("stress", 2))
    watcher.world.connect([user.board for user in players])
    watcher.wait(1300)
    start(*players)
    watcher.world.connect(watcher.world.boards)
    watcher.wait(5000)
    watcher.front.saved.set("volume", 3)
    watcher.wait(3000)
    assert watcher.on == "Watching" and not watcher.board.nvm.erases
    players[0].pause()
    assert kept(watcher.board.nvm)["volume"] == 3


def test_a_pybadge_whose_save_is_cut_short_still_gets_its_seat_back():
    user, other = switch_on("pybadge", "macropad")
    start(user, other)
    user.pause()
    user.board.nvm.listeners.append(
        lambda write: user.world.after(40, lambda: user.board.cut_power(write.start + 40))
    )
    user.choose("settings", "volume")
    user.wait(2000)
    assert user.board.nvm == b"\xff" * 8192
    user.board.nvm.listeners.clear()
    user.restart()
    assert user.on == other.on == "Paused"


def test_damaged_data_gives_the_defaults_and_one_notice(user):
    restart_with(user, (b"\xff" * 256 + FORMAT_3)[:-6])
    assert "Saved data damaged" in user.reads()
    user.press(keys.OK)
    assert (user.on, user.front.saved.values["wins_stress"]) == ("Lobby", 12)
    user.restart()
    assert user.on == "Lobby"


def test_newer_data_gives_a_notice_and_is_left_alone(user):
    restart_with(user, FORMAT_1 + sealed(4, b"from the future"))
    assert "Newer saved data" in user.reads()
    user.press(keys.OK)
    user.choose("settings", "volume")
    user.wait(3000)
    assert (user.front.sound.volume, user.board.nvm.writes) == (3, 0)


def test_beside_foreign_bytes_an_rp_board_is_simply_new():
    (user,) = switch_on("macropad")
    restart_with(user, THEIRS)
    assert user.on == "Language"
    user.press(keys.GO, keys.GO, keys.GO)
    user.choose("settings", "volume")
    user.restart()
    assert (user.on, user.front.sound.volume) == ("Lobby", 3) and user.board.nvm.startswith(THEIRS)


@pytest.mark.parametrize(("kind", "theirs"), [("pybadge", THEIRS), ("macropad", THEIRS.ljust(4096, b"\0"))])
def test_a_board_asks_before_it_puts_foreign_bytes_at_risk(kind, theirs):
    (user,) = switch_on(kind)
    for answer in (keys.BACK, keys.OK):
        restart_with(user, theirs)
        assert user.on == "Language"
        user.press(keys.GO, keys.GO, keys.GO)
        user.press(keys.OK, keys.BACK, looking=False)
        user.wait(2000)
        user.press(keys.GO)
        assert "another program's data" in user.reads() and not user.board.nvm.writes
        user.press(answer)
        user.choose("settings", "volume")
        user.press(keys.BACK)
        user.wait(2000)
        assert user.on == "Lobby" and bool(user.board.nvm.writes) == (answer == keys.OK)
    user.restart()
    assert (user.on, user.front.sound.volume) == ("Lobby", 3) and user.board.nvm.startswith(THEIRS)


def test_a_win_that_fills_the_log_beside_foreign_bytes_brings_the_question_and_is_then_saved():
    (user,) = switch_on("macropad")
    restart_with(user, filled_log(THEIRS + b"\xff" * 243 + introduced_nvm(1).lstrip(b"\xff")))
    start(user)
    win(user)
    user.wait(3000)
    assert user.on == "Consent" and not user.board.nvm.erases
    user.press(keys.OK)
    assert (user.on, kept(user.board.nvm)["wins_stress"]) == ("Result", 1)
    assert user.board.nvm.startswith(THEIRS)


@pytest.mark.parametrize("read_as", ["", "D’Arcy"])
def test_a_name_entered_over_one_with_a_curled_apostrophe_outlasts_the_upgrade(read_as):
    (user,) = switch_on("macropad", names=["D'Arcy"])
    entries = {"name_over": crc32(read_as.encode()) & 0xFFFFFF | 1, "name0": int.from_bytes(b"Bo", "little")}
    user.board.nvm.preset(format_2(entries))
    for _ in range(2):
        user.restart()
        assert user.board.node.me[1] == "Bo"
