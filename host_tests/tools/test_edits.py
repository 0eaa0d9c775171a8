"""Files that a maker drops on a drive. emulator/test_edits.py has them on real CircuitPython."""

import shutil
import sys
import traceback

import pytest

from host_tests import matches
from host_tests.extended import Extended
from kortkamp.edits import running, sources
from kortkamp.link.ring import PROTOCOL
from kortkamp.rules import checksum
from kortkamp.ui import files
from kortkamp_tools.build import FIRMWARE
from kortkamp_tools.build.drive import firmware_files

LOBBY = "kortkamp/shell/text/nb/lobby.txt"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lib")
    for name, content in firmware_files("pico").items():
        if name.endswith((".txt", ".layout")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def drive(built, tmp_path, monkeypatch):
    """The `lib` folder, read as a board reads it."""
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(files, "FROM_SOURCE", False)
    monkeypatch.setattr(files, "FOLDER", f"{tmp_path.as_posix()}/kortkamp/")
    return tmp_path


def test_a_file_that_is_as_built_is_not_tidied(drive, monkeypatch):
    monkeypatch.setattr(files.as_typed, "pieces", None)
    assert files.Words("nb", ("shell/lobby", "common"))["learn"] == "Lær"
    assert files.read_pieces("games/stress/play", "%s.layout")


def test_an_edit_on_the_drive_is_read_as_it_was_meant(drive):
    seal = (drive / LOBBY).read_bytes().partition(b"\n")[0]
    (drive / LOBBY).write_bytes(seal + b"\r\nlearn\t=Lek \r\n")
    words = files.Words("nb", ("shell/lobby",))
    assert (words["learn"], words["ladder"]) == ("Lek", "Ladder")


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"greeting = Hej!", "nb/intro.txt: greeting needs the blanks of: Hi, %s!"),
        ("hello = Hallå".encode("cp1252"), "save shell/text/nb/intro.txt as UTF-8"),
    ],
)
def test_a_mistake_on_the_drive_is_named(drive, content, told):
    (drive / "kortkamp/shell/text/nb/intro.txt").write_bytes(content)
    with pytest.raises(ValueError, match=told):
        files.Words("nb", ("shell/intro",))


def run_in_parts(path, name="dropped"):
    namespace = {"__name__": name}
    for code in running.compiled(str(path), []):
        exec(code, namespace)
    return namespace


@pytest.mark.parametrize("game", ["stress", "gris"])
def test_rules_that_are_compiled_in_parts_play_the_same(game, capsys, monkeypatch):
    matches.print_record(game, 3, 7, 1, {})
    whole = capsys.readouterr().out
    rules = sys.modules[f"kortkamp.games.{game}.rules"]
    assert max(map(len, running.parts(rules.__file__))) < 3000
    monkeypatch.setattr(rules, "GAME", run_in_parts(rules.__file__)["GAME"])
    matches.print_record(game, 3, 7, 1, {})
    assert capsys.readouterr().out == whole != ""


def test_every_file_of_the_games_can_be_dropped():
    for path in FIRMWARE.glob("games/*/[!_]*.py"):
        assert path.stat().st_size < 1024 * sources._MOST_KB
        assert run_in_parts(path), path


def test_a_late_part_keeps_its_line_numbers(tmp_path):
    methods = "".join(f"\n    def number_{at}(self):\n        return 1 // {at - 30}\n" for at in range(40))
    (tmp_path / "long.py").write_text("class Long:\n    size = 1\n" + methods)
    long = run_in_parts(tmp_path / "long.py")["Long"]()
    with pytest.raises(ZeroDivisionError) as failure:
        long.number_30()
    assert traceback.extract_tb(failure.tb)[-1].line == "return 1 // 0" and long.size == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "differs"),
    [
        ("games/stress/rules.py", "_LOCK_MS = const(1000)", "_LOCK_MS = const(200)", True),
        ("games/gris/bot.py", "        return", "         return", True),
        ("games/stress/rules.py", "\n", "  # a remark\r\n\r\n", False),
        ("games/stress/play.py", "import", "import  ", False),
    ],
)
def test_only_a_change_to_the_rules_changes_their_checksum(tmp_path, monkeypatch, name, old, new, differs):
    shutil.copytree(
        FIRMWARE, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("text", "art", "__*__")
    )
    text = (tmp_path / name).read_bytes()
    assert old.encode() in text
    (tmp_path / name).write_bytes(text.replace(old.encode(), new.encode()))
    monkeypatch.setattr(checksum, "_PACKAGE", tmp_path)
    assert (checksum.rules_checksum() != PROTOCOL >> 8) == differs


def test_a_build_has_the_checksum_of_the_source_as_it_is_then(tmp_path):
    """`flash --watch` builds many times in one process."""
    program = """
from kortkamp_tools.build.sources import FIRMWARE, firmware_sources
before = firmware_sources("pico")["kortkamp/link/ring.py"]
with open(FIRMWARE / "games/stress/rules.py", "a") as rules:
    rules.write("SLOTS = 5")
print(before != firmware_sources("pico")["kortkamp/link/ring.py"])
"""
    assert Extended(tmp_path).python("-c", program).strip() == "True"
