import json

import pytest

from host_tests.thorough import sample
from kortkamp_tools import build
from kortkamp_tools.build import sources
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.libraries import NOTICE
from kortkamp_tools.cli import main
from kortkamp_tools.commands import build as command
from kortkamp_tools.commands.build import LEDGER, write_folder
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure

OLD = {"code.py": b"old", "lib/gone/a.mpy": b"a", "lib/b.mpy": b"b"}
NEW = {"code.py": b"new", "lib/b.mpy": b"b", "lib/c.mpy": b"c"}


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("board", sample(BOARDS, ["macropad", "pybadge"]))
def test_a_drive_is_compiled_and_complete(board):
    files = build.drive_files(board)
    assert [name for name in files if name.endswith(".py")] == ["code.py"]
    assert {data[:2] for name, data in files.items() if name.endswith(".mpy")} == {b"C\x06"}
    assert {name for name in files if not name.startswith("lib/kortkamp/")} == {
        "code.py",
        NOTICE,
        "lib/neopixel.mpy",
        "lib/adafruit_display_text/__init__.mpy",
        "lib/adafruit_display_text/label.mpy",
    }
    assert [other for other in BOARDS if f"lib/kortkamp/boards/{other}.mpy" in files] == [board]
    assert not [name for name in files if "/laptop/" in name or name.endswith(("touch.mpy", "panel.mpy"))]
    assert not [name for name, data in files.items() if name.endswith(".txt") and b".touch" in data]
    assert files[NOTICE].count(b"Permission is hereby granted") == 2
    assert b"Roy Hooper" in files[NOTICE]
    assert not [name for name, data in files.items() if str(build.FIRMWARE).encode() in data]


def test_data_is_copied_and_litter_is_not(tmp_path, monkeypatch):
    package = tmp_path / ".hidden home" / "kortkamp"
    for name in ("a.py", "art/font.bin", "__pycache__/a.pyc", ".DS_Store", "._a.py", "a.py~"):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_bytes(b"x = 1\r\n")
    monkeypatch.setattr(sources, "FIRMWARE", package)
    assert sources.firmware_sources("pico") == dict.fromkeys(
        ("kortkamp/a.py", "kortkamp/art/font.bin"), b"x = 1\r\n"
    )


def test_a_syntax_error_names_file_and_line():
    with pytest.raises(Failure, match="kortkamp/bad.py.*line 2"):
        compile_mpy("kortkamp/bad.py", b"x = 1\ndef\n")


def test_the_command_writes_a_macropad_by_default(tmp_path):
    assert main(["build", str(tmp_path / "new" / "drive")]) == 0
    assert contents(tmp_path / "new" / "drive") == build.drive_files("macropad")


def test_a_wrong_board_names_the_right_ones(tmp_path, capsys):
    assert main(["build", "--board", "uno", str(tmp_path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert all(board in line for board in BOARDS)


def test_stale_files_go_and_other_files_stay(tmp_path):
    write_folder(tmp_path, OLD | {"lib/edited.mpy": b"ours"})
    (tmp_path / "lib/mine.py").write_bytes(b"mine")
    (tmp_path / "lib/edited.mpy").write_bytes(b"mine now")
    write_folder(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"lib/mine.py": b"mine", "lib/edited.mpy": b"mine now"}
    assert not (tmp_path / "lib/gone").exists()


@pytest.mark.parametrize("name", ["code.py", "lib", "lib/b.py", "lib/c.mpy/inside"])
def test_someone_elses_file_in_the_way_stops_the_build(tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(Failure, match="in the way"):
        write_folder(tmp_path, NEW)
    assert contents(tmp_path) == {name: b"mine"}


def test_an_edited_file_is_not_replaced(tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / "code.py").write_bytes(b"edited")
    with pytest.raises(Failure, match="code.py"):
        write_folder(tmp_path, NEW)
    assert contents(tmp_path) == OLD | {"code.py": b"edited"}


@pytest.mark.parametrize("writes", range(len(NEW) + 2))
def test_an_interrupted_build_can_be_followed_by_any_other(tmp_path, monkeypatch, writes):
    write_folder(tmp_path, OLD)
    real_write, allowed = command._write, list(range(writes))
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(command, "_write", lambda *args: (allowed.pop(), real_write(*args)))
        write_folder(tmp_path, NEW)
    write_folder(tmp_path, {"code.py": b"third"})
    assert contents(tmp_path) == {"code.py": b"third"}


def test_a_bad_ledger_removes_nothing(tmp_path):
    (outside := tmp_path / "outside").write_bytes(b"a")
    (folder := tmp_path / "drive").mkdir()
    (folder / LEDGER).write_text(json.dumps({"../outside": [command._digest(b"a")]}))
    write_folder(folder, NEW)
    assert outside.exists()
    (folder / LEDGER).write_text("[")
    with pytest.raises(Failure, match="damaged"):
        write_folder(folder, OLD)
    assert contents(folder) == NEW
