import io
import threading
from types import SimpleNamespace

import psutil
import pytest
from serial.tools import list_ports

from host_tests.tools.flash.bench import OWNERS_CODE, boot_out, call, contents, put, release
from kortkamp.config import read_config
from kortkamp_tools import build
from kortkamp_tools.cli import main
from kortkamp_tools.flash import session
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop, Port

SYSTEMS = {
    "linux": (
        "vfat",
        [("media/kari/CIRCUITPY" + tail, f"/dev/ttyACM{n}") for n, tail in enumerate(("", "1", "2"))],
    ),
    "macos": (
        "msdos",
        [
            ("Volumes/" + name, f"/dev/cu.usbmodem{n}101")
            for n, name in enumerate(("CIRCUITPY", "CIRCUITPY 1", "NO NAME"))
        ],
    ),
    "windows": ("FAT", [("E", "COM10"), ("F", "COM3"), ("G", "COM7")]),
}


def has(board, files):
    return files.items() <= contents(board.root).items()


@pytest.mark.parametrize("system", SYSTEMS)
def test_three_boards_get_their_own_files_whatever_their_drives_are_called(laptop, monkeypatch, system):
    fstype, places = SYSTEMS[system]
    kinds = ("pybadge", "macropad", "pico")
    boards = [laptop.plug_in(kind, *place) for kind, place in zip(kinds, places, strict=True)]
    stick = laptop.folder / "stick" / "CIRCUITPY"
    put(stick, {"code.py": b"not a board"})
    roots = [stick, *(board.root for board in boards)]
    mounts = [SimpleNamespace(mountpoint=str(root), fstype=fstype, opts="rw,nosuid") for root in roots]
    ports = [SimpleNamespace(device="bluetooth", vid=None, pid=None, serial_number=None, location=None)]
    for board in boards:
        usb = {"vid": board.usb_id[0], "pid": board.usb_id[1], "serial_number": board.uid.lower()}
        ports.append(SimpleNamespace(device="/data", location=f"{board.device}:1.2", **usb))
        ports.append(SimpleNamespace(device=board.device, location=f"{board.device}:1.0", **usb))
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    monkeypatch.setattr(list_ports, "comports", lambda: ports[::-1])
    laptop.ports, laptop.drives = Laptop().ports, Laptop().drives

    result = call(laptop, "flash")

    assert result.status == 0, result.text
    for board, kind, line in zip(boards, kinds, result.text.splitlines()[-3:], strict=True):
        assert has(board, release(kind))
        assert f"{board.model.title} ({board.root}, {board.device})" in line
        assert line.startswith("ok") and line.endswith("verified, and the game is running")
    assert contents(stick) == {"code.py": b"not a board"}


def test_one_board_failing_does_not_stop_the_others(laptop):
    first, second, third = (laptop.plug_in() for _ in range(3))
    second.drive.changes_left = 9
    result = call(laptop, "flash")
    assert result.status == 1
    assert [line.split()[0] for line in result.text.splitlines()[-4:-1]] == ["ok", "FAILED", "ok"]
    assert "replug the board and flash again" in result.text
    assert has(first, release("macropad")) and has(third, release("macropad"))
    assert not second.held


def test_the_board_is_held_during_every_write(laptop, monkeypatch):
    board, held = laptop.plug_in(), []
    monkeypatch.setattr(board.drive, "_settle", lambda path: held.append(board.held))
    assert call(laptop, "flash").status == 0
    assert held and all(held) and not board.held
    assert board.drive.changes[0] == board.drive.changes[-1] == "kortkamp.updating"


@pytest.mark.parametrize("arguments", [(), ("--name", "Åse")])
def test_a_second_flash_writes_no_file(laptop, arguments):
    board = laptop.plug_in()
    call(laptop, "flash", *arguments)
    board.drive.changes.clear()
    result = call(laptop, "flash", *arguments)
    assert board.drive.changes == []
    assert "0 files written; verified, and the game is running" in result.text


def test_an_update_writes_only_what_changed_and_removes_only_its_own(laptop, monkeypatch):
    board = laptop.plug_in()
    call(laptop, "flash")
    put(board.root, {"lib/kortkamp/mine.txt": b"notes"})
    monkeypatch.setattr(build, "drive_files", lambda kind: release(kind, 2))
    board.drive.changes.clear()
    assert call(laptop, "flash").status == 0
    changed = {path for path in board.drive.changes if not path.startswith("kortkamp.")}
    assert changed == {"code.py", "lib/kortkamp/app.mpy", "lib/kortkamp/new.mpy", "lib/kortkamp/old/menu.mpy"}
    assert has(board, release("macropad", 2) | {"lib/kortkamp/mine.txt": b"notes"})
    assert not (board.root / "lib/kortkamp/old").exists()


def test_a_dry_run_lists_the_changes_and_disturbs_nothing(laptop):
    board = laptop.plug_in()
    new = laptop.plug_in("pybadge", state="bootloader")
    laptop.plug_in(state="other")
    before = contents(laptop.folder)
    result = call(laptop, "flash", "--dry-run")
    assert result.status == 0
    assert "would back up code.py" in result.text and "would write lib/neopixel.mpy" in result.text
    assert "adafruit-circuitpython-pybadge-en_US-10.2.1.uf2" in result.text
    assert contents(laptop.folder) == before
    assert board.holds == 0 and new.state == "bootloader"


def test_a_file_that_the_board_reads_differently_fails_and_keeps_the_marker(laptop):
    board = laptop.plug_in()
    board.misreads["lib/kortkamp/app.mpy"] = b"C app ?"
    result = call(laptop, "flash")
    assert result.status == 1
    assert "such as lib/kortkamp/app.mpy" in result.text
    assert (board.root / "kortkamp.updating").exists()


def test_a_laptop_that_writes_late_is_waited_for(laptop):
    board = laptop.plug_in()
    board.misreads["code.py"] = OWNERS_CODE
    laptop.on_sleep = lambda: laptop.slept_s > 30 and board.misreads.clear()
    assert call(laptop, "flash").status == 0


@pytest.mark.parametrize(
    "prints",
    [
        ["Traceback (most recent call last):", "MemoryError: no room"],
        ["Running in safe mode! Not running saved code."],
        ["kortkamp ready version=0.1.0 board=macropad"],
    ],
)
def test_a_game_that_does_not_come_up_is_reported_in_the_boards_words(laptop, prints):
    laptop.plug_in().prints = list(prints)
    result = call(laptop, "flash")
    assert result.status == 1
    assert "the game did not start" in result.text and prints[-1] in result.text


def test_a_drive_that_mounts_late_is_waited_for(laptop):
    board = laptop.plug_in()
    board.mounted = False
    laptop.on_sleep = lambda: setattr(board, "mounted", laptop.slept_s >= 3)
    assert call(laptop, "flash").status == 0


def test_other_gadgets_are_left_alone(laptop):
    laptop.plug_in()
    laptop.other_ports.append(Port("modem", (0x0403, 0x6001), "A5"))
    laptop.other_drives.append(Drive(laptop.folder / "gone"))
    result = call(laptop, "flash")
    assert result.status == 0 and "modem" not in result.text


def test_given_ports_are_paired_with_given_drives_by_uid(laptop):
    first, second, unnamed = laptop.plug_in(), laptop.plug_in("pico"), laptop.plug_in()
    drives = ["--drive", first.root, "--drive", second.root, "--drive", first.root]
    result = call(laptop, "flash", *drives, "--port", second.device, "--port", first.device)
    assert result.status == 0 and result.text.count("the game is running") == 2
    assert f"Pico ({second.root}, {second.device})" in result.text
    assert unnamed.drive.changes == []


def test_names_go_to_the_boards_in_order(laptop):
    boards = [laptop.plug_in(), laptop.plug_in()]
    one_name = call(laptop, "flash", "--name", "Åse")
    assert one_name.status == 2 and "one --name per board" in one_name.text
    assert boards[0].drive.changes == []
    result = call(laptop, "flash", "--name", "Åse", "--name", "Kristoffer")
    assert "Kristoffer is shown as Kristoff" in result.text
    assert [read_config(board.root / "settings.toml")[0]["name"] for board in boards] == ["Åse", "Kristoff"]


def test_a_bad_setting_is_named_but_does_not_stop_the_flash(laptop):
    put(laptop.plug_in().root, {"settings.toml": b"# mine\nKORTKAMP_LANG = 'sv'\n"})
    result = call(laptop, "flash")
    assert result.status == 0 and "line 2 is ignored: KORTKAMP_LANG takes en or nb" in result.text


@pytest.mark.parametrize("arguments", [(), ("--dry-run",)])
def test_many_files_take_few_lines(laptop, monkeypatch, arguments):
    many = release("macropad") | {f"lib/kortkamp/{number}.mpy": b"C" for number in range(120)}
    monkeypatch.setattr(build, "drive_files", lambda kind: many)
    laptop.plug_in()
    result = call(laptop, "flash", *arguments)
    assert result.status == 0 and len(result.text.splitlines()) < 10
    assert ("would write 123 files in lib/kortkamp" in result.text) == bool(arguments)


def test_a_terminal_gets_one_progress_bar_per_board(laptop, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(session, "sys", SimpleNamespace(stdout=terminal))
    laptop.plug_in(), laptop.plug_in()
    assert call(laptop, "flash").status == 0
    *bars, _ = [line.split("\r")[-1] for line in terminal.getvalue().split("\n")]
    assert len(bars) == 2 and all("100%" in bar and "6/6 files" in bar for bar in bars)


@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_a_second_command_waits_for_the_first_or_is_told(laptop, command):
    board = laptop.plug_in()
    first_has_turn, first_may_end = threading.Event(), threading.Event()

    def first():
        with laptop.turn():
            first_has_turn.set()
            first_may_end.wait(5)
            put(board.root, release("macropad"))

    threading.Thread(target=first).start()
    first_has_turn.wait(5)
    laptop.turn_timeout_s = 0.01
    told = call(laptop, command)
    assert told.status == 1 and "at work on the boards still" in told.text and board.holds == 0
    laptop.turn_timeout_s = 5
    threading.Timer(0.2, first_may_end.set).start()
    waited = call(laptop, command)
    assert waited.status == 0 and "waiting for it" in waited.text, waited.text


@pytest.mark.thorough
def test_the_real_command_puts_the_real_game_on_a_folder_with_no_port(tmp_path, capsys):
    put(tmp_path, {"boot_out.txt": boot_out("raspberry_pi_pico2", "AB12"), "._code.py": b"litter"})
    assert main(["flash", "--drive", str(tmp_path)]) == 0
    assert build.drive_files("pico").items() <= contents(tmp_path).items()
    assert not (tmp_path / "._code.py").exists()
    assert "not checked on the board" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("version", "released", "resets"), [("10.1.3", True, 1), ("10.1.3", False, 0), ("10.1.4", True, 0)]
)
def test_a_pybadge_that_cannot_get_its_display_back_is_reset(laptop, version, released, resets):
    board = laptop.plug_in("pybadge", version=version)
    if released:
        del board.display.refresh
    result = call(laptop, "flash")
    assert (result.status, board.resets, "the game is running" in result.text) == (0, resets, not resets)
