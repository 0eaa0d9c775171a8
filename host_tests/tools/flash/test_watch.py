import itertools

import pytest

from host_tests.tools.flash.bench import call, put, release
from kortkamp_tools import build
from kortkamp_tools.build import checks
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import watch

APP = "lib/kortkamp/app.mpy"


@pytest.fixture
def saves(laptop, monkeypatch):
    """Steps to take while it watches, some looks apart, and then Ctrl-C."""
    steps, stamps, looks = [], {}, itertools.count(1)
    monkeypatch.setattr(watch, "firmware_now", lambda: dict(stamps))
    monkeypatch.setattr(build, "source_map", lambda board: None)

    def on_sleep():
        if next(looks) % 5 == 0:
            if not steps:
                raise KeyboardInterrupt
            steps.pop(0)()
            stamps["file"] = len(steps)

    laptop.on_sleep = on_sleep
    return steps


def plug_in(laptop, monkeypatch, *kinds):
    boards = [laptop.plug_in(kind) for kind in kinds]
    console = type(laptop.console(boards[0].device))
    monkeypatch.setattr(console, "printed_lines", lambda self, timeout_s: iter(self.board.prints))
    return boards


def test_each_save_reaches_every_board_but_a_mistake_reaches_none(laptop, saves, monkeypatch):
    boards = plug_in(laptop, monkeypatch, "macropad", "pybadge")
    seen = []

    def save(edition, check):
        seen.append([(board.root / APP).read_bytes() for board in boards])
        monkeypatch.setattr(build, "drive_files", lambda board: release(board, edition))
        monkeypatch.setattr(checks, "check", check)

    def mistake():
        raise Failure("intro.txt:2: a mistake")

    saves += [lambda: save(2, lambda: None), lambda: save(3, mistake), lambda: save(4, lambda: None)]
    result = call(laptop, "flash", "--watch", "--name", "Ada", "--name", "Bo")
    assert seen == [[b"C app %d" % edition] * 2 for edition in (1, 2, 2)]
    assert [(board.root / APP).read_bytes() for board in boards] == [b"C app 4"] * 2
    assert result.status == 0 and result.text.count("a mistake\nThe boards are left as they are") == 1
    assert "port1 | kortkamp ready" in result.text
    assert b"Bo" in (boards[1].root / "settings.toml").read_bytes()
    assert not any(board.held for board in boards)


def test_it_goes_on_after_a_save_with_no_board(laptop, saves, monkeypatch):
    (board,) = plug_in(laptop, monkeypatch, "macropad")

    def replug():
        laptop.boards.append(board)
        monkeypatch.setattr(build, "drive_files", lambda kind: release(kind, 2))

    saves += [laptop.boards.clear, *[lambda: None] * 3, replug]
    result = call(laptop, "flash", "--watch")
    assert "no board found" in result.text and (board.root / APP).read_bytes() == b"C app 2"


def test_flash_names_each_edit_that_it_replaces(laptop):
    board = laptop.plug_in()
    assert "your edit" not in call(laptop, "flash").text
    edits = {APP: b"mine", "lib/kortkamp/app.py": b"mine too", "code.py": b"import kortkamp  # edited"}
    put(board.root, edits)
    for flags in (["--dry-run"], ["--name", "Ada"]):
        text = call(laptop, "flash", *flags).text
        assert sorted(line.split()[4] for line in text.splitlines() if "your edit" in line) == sorted(edits)
    kept = {file.read_bytes() for file in (board.root / "kortkamp_backup").rglob("*") if file.is_file()}
    assert kept >= set(edits.values())


@pytest.mark.parametrize("flag", ["--restore", "--dry-run"])
def test_watching_needs_a_real_flash(laptop, flag):
    assert call(laptop, "flash", "--watch", flag).status == 2
