"""What `play` remembers, and how it begins."""

import os
import signal
from contextlib import ExitStack

import filelock
import pytest

from host_tests.test_saved import FORMAT_1, FORMAT_1_VALUES, KEYS, sealed
from host_tests.tools.window.test_desk import tap, wait
from kortkamp.rules import catalog
from kortkamp.saved import Saved
from kortkamp_tools.cli import main
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.progress import Progress


def win(desk):
    desk.boards[0].front.saved.set("wins_stress", wins(desk) + 1)


def wins(desk):
    return desk.boards[0].front.saved.get("wins_stress")


def level_after(*names):
    def visit(desk):
        wait(desk, 3000)
        for name in names:
            tap(desk, name)
            wait(desk, 700)
        contest = desk.boards[0].table.contest
        return contest and catalog.ALL_LEVELS[contest.level]

    return visit


def test_green_alone_leads_through_the_introduction_once_to_the_lowest_bot(play):
    assert play(level_after("space")) is None
    assert play(level_after(*["space"] * 5)) == "beginner"
    assert play(level_after("space")) == "beginner"


def test_flags_ask_for_a_match_at_their_level_and_leave_the_introduction_for_later(play):
    assert play(level_after("space"), "--boards", "1", "--lang", "nb") == "easy"
    assert play(lambda desk: (desk.boards[0].app.shell.intro, desk.boards[0].front.language)) == (1, "nb")
    play(lambda desk: desk.boards[0].front.saved.set("climbing", 1))
    assert play(level_after("space"), "--boards", "1", "--level", "hard") == "hard"
    assert play(lambda desk: desk.boards[0].front.language, "--lang", "en") == "en"


@pytest.mark.parametrize("flags", [("--seed", "1"), ("--autoplay",)])
def test_a_seed_or_autoplay_neither_reads_nor_writes(play, flags, data_folder):
    play(win, *flags)
    assert not data_folder.exists()
    play(win)
    assert (play(wins, *flags), play(wins)) == (0, 1)


def test_it_is_on_disk_while_the_window_is_open(play, data_folder):
    def visit(desk):
        win(desk)
        wait(desk, 4000)
        return Saved((data_folder / "board-1.nvm").read_bytes()).get("wins_stress")

    assert play(visit) == 1


@pytest.mark.parametrize(
    ("damage", "kept"),
    [
        (lambda data: b"", 0),
        (lambda data: data.replace(b"wins_stress", b"wins?stress"), 0),
        (lambda data: data[:1024], 1),
        (lambda data: data * 3, 1),
    ],
)
def test_a_damaged_file_is_kept_and_named(play, data_folder, capsys, damage, kept):
    play(win)
    file = data_folder / "board-1.nvm"
    file.write_bytes(damaged := damage(file.read_bytes()))
    (data_folder / "board-1.damaged-1").write_text("earlier")
    assert play(lambda desk: (wins(desk), desk._note())) == (kept, "Damaged saved data was set aside")
    assert "board-1.damaged-2" in capsys.readouterr().err
    assert (data_folder / "board-1.damaged-2").read_bytes() == damaged
    assert (data_folder / "board-1.damaged-1").read_text() == "earlier"
    assert play(wins) == kept


@pytest.mark.parametrize("board", ["macropad", "pybadge"])
@pytest.mark.parametrize(
    ("data", "snaps"), [(FORMAT_1, 0), (FORMAT_1 + KEYS, 3)], ids=["format 1", "format 2"]
)
def test_the_files_of_earlier_releases_open_whole_on_any_board(play, data_folder, capsys, board, data, snaps):
    data_folder.mkdir()
    (data_folder / "board-1.nvm").write_bytes(data.ljust(4096, b"\xff"))
    play(win, "--board", board)
    saved = play(lambda desk: desk.boards[0].front.saved)
    assert (FORMAT_1_VALUES | {"wins_stress": 13}).items() <= saved.values.items()
    assert (saved.get("wins_snap"), saved.blank, capsys.readouterr().err) == (snaps, False, "")


def test_a_newer_releases_file_is_left_as_it_is(play, data_folder, capsys):
    data_folder.mkdir()
    (data_folder / "board-1.nvm").write_bytes(newer := sealed(4, b"from the future").ljust(4096, b"\xff"))
    play(win)
    assert (
        "a newer Kortkamp" in capsys.readouterr().err and (data_folder / "board-1.nvm").read_bytes() == newer
    )


def test_a_failed_write_is_told_once_and_loses_nothing(play, data_folder, capsys):
    play(win)
    obstacle = data_folder / "board-1.new"
    obstacle.mkdir()
    play(lambda desk: (win(desk), wait(desk, 4000)))
    (message,) = capsys.readouterr().err.splitlines()
    assert "cannot write" in message and play(wins) == 1
    play(lambda desk: (win(desk), wait(desk, 4000), obstacle.rmdir()))
    assert play(wins) == 2


@pytest.mark.parametrize("obstacle", ["folder", "file"])
def test_it_plays_on_where_nothing_can_be_kept(play, data_folder, capsys, obstacle):
    if obstacle == "folder":
        data_folder.write_text("a file")
    else:
        (data_folder / "board-1.nvm").mkdir(parents=True)
    assert play(lambda desk: (win(desk), wait(desk, 200), desk._note())[-1]) == "Progress is not being saved"
    (message,) = capsys.readouterr().err.splitlines()
    assert str(data_folder) in message


def test_two_windows_both_keep_what_they_earn(play, data_folder, capsys):
    def earn(desk, time_ms, **settings):
        win(desk)
        for name, value in {"round_stress": time_ms, **settings}.items():
            desk.boards[0].front.saved.set(name, value)

    play(win)
    first = World(["pybadge"])
    with ExitStack() as stack:
        progress = Progress(data_folder, first.boards, stack)
        first.boards[0].nvm.preset(progress.load(0))
        first.boards[0].power_on(0)
        play(lambda second: earn(second, 900, volume=4))
        earn(first, 950, brightness=1)
    values = play(lambda desk: desk.boards[0].front.saved.values)
    assert [values[name] for name in ("wins_stress", "round_stress", "volume", "brightness")] == [
        3,
        900,
        4,
        1,
    ]
    assert not capsys.readouterr().err


def test_a_folder_that_stays_locked_is_told_and_left_alone(play, data_folder, capsys, monkeypatch):
    monkeypatch.setattr("kortkamp_tools.window.progress._LOCK_S", 0)
    play(win)
    with filelock.FileLock(data_folder / "play.lock"):
        assert play(lambda desk: win(desk) or wins(desk)) == 2
    assert "another window" in capsys.readouterr().err and play(wins) == 1


def test_a_second_player_comes_with_a_key_of_theirs_and_goes_again(play):
    def visit(desk):
        counts = []
        for names in (["space"] * 3, ["k"], ["n"]):
            wait(desk, 1600)
            tap(desk, *names)
            wait(desk, 1600)
            counts.append((len(desk.frame.layout.places), len(desk.boards[0].table.boards)))
        return counts

    assert play(visit) == [(1, 1), (2, 2), (1, 1)]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_progress_is_kept_when_a_signal_comes_twice(name, play, monkeypatch):
    step = Desk.step

    def win_and_signal(desk, elapsed_ms, events):
        if not wins(desk):
            win(desk)
        signal.raise_signal(getattr(signal, name))
        step(desk, elapsed_ms, events)

    monkeypatch.setattr(Desk, "step", win_and_signal)
    assert main(["play", "--game", "stress"]) == (name != "SIGTERM")
    assert play(wins) == 1
