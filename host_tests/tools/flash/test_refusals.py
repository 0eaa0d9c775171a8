"""Each refusal names its cause and its cure, and comes before any write."""

import errno
import os
import sys
from types import SimpleNamespace

import psutil
import pytest
import serial

from host_tests.tools.flash.bench import WatchedDrive, boot_out, call, contents, put
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import drive as drive_module
from kortkamp_tools.flash.console import Console, NoRepl, explain_port_error
from kortkamp_tools.flash.laptop import Laptop


def assert_refused(laptop, cause, cure, *arguments, status=1):
    before = contents(laptop.folder)
    result = call(laptop, "flash", *arguments)
    assert result.status == status, result.text
    assert cause in result.text and cure in result.text, result.text
    assert contents(laptop.folder) == before
    assert not any(board.drive.changes or board.held for board in laptop.boards)


def test_no_board(laptop):
    assert_refused(laptop, "no board found", "charge-only")


@pytest.mark.parametrize("files", [{"photo.jpg": b"x"}, {"boot_out.txt": b""}, {"boot_out.txt": b"\xff\0"}])
def test_not_a_circuitpython_drive(laptop, files):
    put(laptop.folder, files)
    assert_refused(laptop, "not a CircuitPython drive", "top folder", "--drive", laptop.folder)


def test_no_such_folder(laptop):
    assert_refused(laptop, "no such folder", "drive's path", "--drive", laptop.folder / "typo")


def test_an_unsupported_board_is_not_even_stopped(laptop):
    board = laptop.plug_in()
    board.usb_id = (0x239A, 0x8026)
    put(board.root, {"boot_out.txt": boot_out("feather_m4_express", board.uid)})
    assert_refused(laptop, "feather_m4_express is not a supported board", "MacroPad, PyBadge, Pico")
    assert board.holds == 0


def test_an_unsupported_bootloader(laptop):
    board = laptop.plug_in(state="bootloader")
    put(board.boot_root, {"INFO_UF2.TXT": b"Board-ID: SAMD21E18A-Trinket-v0\n"})
    assert_refused(laptop, "Trinket-v0 is not a supported board", "MacroPad")


def test_a_full_drive(laptop):
    laptop.plug_in().drive.free = 2048
    assert_refused(laptop, "too full", "move some of your files")


def test_the_backup_needs_room_too(laptop):
    board = laptop.plug_in()
    board.drive.free = 50_000
    assert call(laptop, "flash", "--dry-run").status == 0
    put(board.root, {"code.py": b"#" * 60_000})
    assert_refused(laptop, "too full", "48 KB are free")


@pytest.mark.parametrize("options", ["ro,nosuid", "readonly,removable"])
def test_a_drive_mounted_read_only(laptop, monkeypatch, options):
    mount = SimpleNamespace(mountpoint=str(laptop.plug_in().root), fstype="vfat", opts=options)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [mount])
    laptop.drives = Laptop().drives
    assert_refused(laptop, "read-only", "boot.py")


def test_a_drive_that_turns_out_read_only_at_the_first_write(laptop, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    board = laptop.plug_in()
    laptop.drives = lambda: [drive_module.Drive(board.root)]
    laptop.copies = Laptop().copies  # outside the folder, as the copy comes before that write
    monkeypatch.setattr(drive_module, "open", refuse, raising=False)
    assert_refused(laptop, "read-only", "plug it in again")


@pytest.mark.parametrize(
    ("platform", "error", "cause", "cure"),
    [
        ("linux", serial.SerialException(errno.EACCES, "denied"), "not permitted", "dialout"),
        ("linux", serial.SerialException(errno.EAGAIN, "no lock"), "is busy", "close the program"),
        ("darwin", serial.SerialException(errno.EBUSY, "busy"), "is busy", "close the program"),
        (
            "win32",
            serial.SerialException("could not open: PermissionError(13)"),
            "is busy",
            "close the program",
        ),
        ("linux", serial.SerialException(errno.ENOENT, "gone"), "cannot open", "replug"),
    ],
)
def test_a_port_that_will_not_open(laptop, platform, error, cause, cure):
    board = laptop.plug_in()
    board.port_error = explain_port_error(board.device, error, platform)
    assert_refused(laptop, cause, cure)
    assert_refused(laptop, cause, cure, "--dry-run")
    assert_refused(laptop, cause, cure, "--drive", board.root, "--port", board.device)


@pytest.fixture
def silent_port():
    if sys.platform != "linux":
        pytest.skip("needs a Linux pseudo-terminal")
    near, far = os.openpty()
    yield os.ttyname(far)
    os.close(near)
    os.close(far)


def test_mpremote_finds_a_taken_port_busy(silent_port):
    with (
        serial.Serial(silent_port, exclusive=True),
        pytest.raises(Failure, match="is busy; close the program"),
    ):
        Console(silent_port)


def test_mpremote_gives_up_on_a_silent_port(silent_port, capsys):
    console = Console(silent_port, patience_s=0.1)
    with pytest.raises(NoRepl):
        console.hold()
    console.close()
    assert capsys.readouterr().out == ""


def test_a_program_that_ignores_ctrl_c(laptop):
    board = laptop.plug_in()
    board.stops = False
    assert_refused(laptop, "does not stop for Ctrl-C", "--drive")
    assert_refused(laptop, "does not stop for Ctrl-C", "safe mode", "--drive", board.root, "--port", "port0")


@pytest.mark.parametrize(
    ("kind", "flag", "state"),
    [
        ("pico2", "macropad", "bootloader"),
        ("pybadge", "pico", "bootloader"),
        ("pico", "pico2", "bootloader"),
        ("macropad", "pybadge", "bootloader"),
        ("pico", "macropad", "circuitpython"),
        ("macropad", "pico-lcd", "circuitpython"),
    ],
)
def test_a_board_that_is_not_what_the_flag_says(laptop, kind, flag, state):
    laptop.plug_in(kind, state=state)
    laptop.answers = [kind]
    for more in ((), ("--dry-run",)):
        assert_refused(laptop, f"--board says {flag}", "--board", "--board", flag, *more)


@pytest.mark.parametrize(
    ("path", "limit"),
    [(path, "16 MB") for path in ("code.py", "boot_out.txt", "kortkamp.json", "kortkamp_backup/backup.json")]
    + [("settings.toml", "64 KB")],
)
def test_a_huge_file_on_the_drive(laptop, path, limit):
    board = laptop.plug_in()
    put(board.root, {path: b""})
    os.truncate(board.root / path, 17 << 20)
    assert_refused(laptop, f"larger than {limit}", "the limit for", "--drive", board.root)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
@pytest.mark.parametrize("arguments", [("--name", "Åse"), ("--restore",)])
@pytest.mark.parametrize(
    ("link", "target"),
    [(path, "home") for path in ("lib", "lib/kortkamp", "kortkamp_backup", "kortkamp_backup/kept")]
    + [(path, "home/thesis.txt") for path in ("code.py", "kortkamp.json", "lib/kortkamp/app.mpy")]
    + [(path, "home/new.txt") for path in ("kortkamp.updating", "kortkamp.partial", "kortkamp.new.toml")],
)
def test_a_link_that_leads_outside_the_drive(laptop, link, target, arguments):
    board = laptop.plug_in()
    put(laptop.folder, {"home/thesis.txt": b"thesis"})
    (board.root / link).parent.mkdir(parents=True, exist_ok=True)
    (board.root / link).unlink(missing_ok=True)
    (board.root / link).symlink_to(laptop.folder / target)
    assert_refused(laptop, "is a link", "replace it", *arguments)


def test_a_port_with_no_drive(laptop):
    laptop.plug_in().mounted = False
    assert_refused(laptop, "no drive with this board's UID", "file manager")


def test_a_drive_with_no_port(laptop):
    laptop.plug_in().has_port = False
    assert_refused(laptop, "no serial port has this drive's UID", "--drive")


def test_a_copy_of_a_drive(laptop):
    put(laptop.folder / "stick", contents(laptop.plug_in().root))
    laptop.other_drives.append(WatchedDrive(laptop.folder / "stick"))
    assert_refused(laptop, "same UID", "press reset")


def test_a_port_of_another_board(laptop):
    first, second = laptop.plug_in(), laptop.plug_in()
    assert_refused(laptop, "no --drive has", "check the path", "--drive", first.root, "--port", second.device)


def test_too_old_with_no_port(laptop):
    board = laptop.plug_in(version="9.1.4")
    assert_refused(laptop, "9.1.4 is too old", "hold the knob", "--drive", board.root)


@pytest.mark.parametrize("path", ["kortkamp.json", "kortkamp_backup/backup.json"])
@pytest.mark.parametrize("arguments", [(), ("--restore",)])
def test_a_format_from_a_newer_release(laptop, path, arguments):
    put(laptop.plug_in().root, {path: b'{"format": 2}'})
    assert_refused(laptop, "newer Kortkamp", "update kortkamp", *arguments)


def test_nothing_to_restore(laptop):
    laptop.plug_in()
    assert_refused(laptop, "nothing to restore", "no backup", "--restore")


@pytest.mark.parametrize(
    "arguments",
    [
        ("--name", " "),
        ("--name", "a\nb"),
        ("--name", "\udcc5se"),
        ("--name", "A", "--restore"),
        ("--lang", "sv"),
        ("--lang", "nb", "--restore"),
        ("--port", "x"),
        ("--from", "drive-1.zip"),
        ("--wait", "-1"),
        ("--drive", ""),
    ],
)
def test_wrong_calls(laptop, arguments):
    laptop.plug_in()
    assert_refused(laptop, arguments[0], "", *arguments, status=2)
