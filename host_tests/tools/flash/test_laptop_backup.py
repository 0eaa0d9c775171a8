"""The laptop's copy of a drive, and restoring from it."""

import errno
import itertools
import os
import shutil
import zipfile

import platformdirs
import pytest

from host_tests.tools.flash.bench import OWNERS_CODE, boot_out, call, contents, put, release, zipped
from kortkamp_tools.common.data_folder import FOLDER_VARIABLE
from kortkamp_tools.flash import archive
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.laptop import Laptop

REPLACED = {"code.py": OWNERS_CODE, "lib/neopixel.mpy": b"C older"}
BYSTANDERS = {"macros/blåbær.py": b"# mine", "settings.toml": b'WIFI = "hytta"\n'}
OWNERS = REPLACED | BYSTANDERS
SAVED = "kortkamp_backup/files/code.py"
HELLO = b'print("Hello World!")\n'


@pytest.fixture
def board(laptop):
    board = laptop.plug_in()
    put(board.root, OWNERS)
    return board


def files(board):
    left_out = ("boot_out.txt", "kortkamp_backup/")
    return {path: data for path, data in contents(board.root).items() if not path.startswith(left_out)}


def reformat(board, program=HELLO):
    shutil.rmtree(board.root)
    put(board.root, {"boot_out.txt": boot_out(board.board_id, board.uid), "code.py": program})


def copies(laptop):
    return sorted(laptop.copies().rglob("drive-*.zip"))


def succeeds(laptop, *arguments):
    result = call(laptop, "flash", *arguments)
    assert result.status == 0, result.text
    return result.text


def test_all_of_the_owners_files_are_synced_to_the_laptop_before_the_drive_is_touched(
    laptop, board, monkeypatch
):
    put(board.root, {".Trashes/501/old.py": b"thrown away", "._code.py": b"litter"})
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    board.drive.changes_left = 0
    assert call(laptop, "flash").status == 1
    (copy,) = copies(laptop)
    assert zipped(copy) == BYSTANDERS | {f"kortkamp_backup/files/{path}": REPLACED[path] for path in REPLACED}
    assert copy.parent.parent.name == board.uid and copy.stat().st_ino in synced
    if os.name == "posix":
        assert {folder.stat().st_ino for folder in copy.parents[:4]} <= set(synced)


def test_a_new_copy_is_made_only_when_the_owners_files_have_changed(laptop, board):
    succeeds(laptop), succeeds(laptop)
    assert len(copies(laptop)) == 1
    put(board.root, {"macros/blåbær.py": b"# edited"})
    succeeds(laptop)
    assert [zipped(copy)["macros/blåbær.py"] for copy in copies(laptop)] == [b"# mine", b"# edited"]


DAMAGE = {
    "gone": lambda root: shutil.rmtree(root / "kortkamp_backup"),
    "one file gone": lambda root: (root / SAVED).unlink(),
    "cut": lambda root: put(root, {SAVED: b""}),
    "noise": lambda root: put(root, {SAVED: b"\xff" * 19, "kortkamp_backup/backup.json": b"\xff"}),
    "gone with the list": lambda root: (
        shutil.rmtree(root / "kortkamp_backup"),
        put(root, {"kortkamp.json": b"", "code.py": b"\xff" * 9}),
    ),
}


@pytest.mark.parametrize("flashes_again", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_the_laptop_stands_in_for_a_damaged_backup(laptop, board, damage, flashes_again):
    succeeds(laptop)
    DAMAGE[damage](board.root)
    if flashes_again:
        succeeds(laptop)
    assert "the laptop's copy stands in" in succeeds(laptop, "--restore")
    assert files(board) == OWNERS and laptop.asked == []


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_backup_that_cannot_be_read_is_passed_over_only_if_the_laptop_has_it(laptop, board, has_copy):
    def read(path, real=board.drive.read):
        if path == SAVED:
            raise OSError(errno.EIO, "Input/output error")
        return real(path)

    succeeds(laptop)
    if not has_copy:
        shutil.rmtree(laptop.copies())
    board.drive.read = read
    assert call(laptop, "flash", "--restore").status == (0 if has_copy else 1)
    assert contents(board.root)["code.py" if has_copy else SAVED] == OWNERS_CODE


def test_an_edit_inside_the_drives_backup_is_not_lost(laptop, board):
    succeeds(laptop)
    put(board.root, {SAVED: b"edited there"})
    succeeds(laptop, "--restore")
    assert zipped(copies(laptop)[-1])[f"kortkamp_backup/displaced/{SAVED}"] == b"edited there"


def test_what_another_laptop_backed_up_since_wins(laptop, board):
    succeeds(laptop)
    laptop.copies = lambda: laptop.folder / "another laptop"
    put(board.root, {"code.py": b"newer"})
    succeeds(laptop)
    del laptop.copies
    succeeds(laptop, "--restore")
    assert files(board) == OWNERS | {"code.py": b"newer"}


def test_a_damaged_copy_on_the_laptop_gives_way_to_the_one_before(laptop, board):
    succeeds(laptop)
    put(board.root, {"notes.txt": b"new"})
    succeeds(laptop)
    newest = copies(laptop)[-1]
    newest.write_bytes(newest.read_bytes()[:50] + b"\0\0" + newest.read_bytes()[52:])
    DAMAGE["gone"](board.root)
    assert f"{newest} is damaged" in succeeds(laptop, "--restore")
    assert files(board) == OWNERS | {"notes.txt": b"new"}


def test_a_backup_from_an_earlier_release_is_copied_at_the_next_flash(laptop, board):
    succeeds(laptop)
    shutil.rmtree(laptop.copies())
    (board.root / "kortkamp.id").unlink()
    put(board.root / "kortkamp_backup", {"backup.json": b'{"format": 1}', "kept/1/code.py": b"first"})
    assert "only on the drive" in call(laptop, "doctor").text
    succeeds(laptop)
    (copy,) = copies(laptop)
    assert zipped(copy)["kortkamp_backup/kept/1/code.py"] == b"first"
    assert f"backup on the laptop: {copy}" in call(laptop, "doctor").text
    DAMAGE["gone"](board.root)
    succeeds(laptop, "--restore")
    assert files(board) == OWNERS


def test_a_drive_that_a_pull_at_any_write_destroys_gets_everything_back(laptop, board):
    for changes in itertools.count():
        board.drive.changes, board.drive.changes_left = [], changes
        if call(laptop, "flash").status == 0:
            break
        reformat(board)
        board.drive.changes_left, laptop.answers = None, ["1"]
        succeeds(laptop, "--restore")
        assert files(board) == OWNERS
        shutil.rmtree(board.root / "kortkamp_backup")
        shutil.rmtree(laptop.copies())
    assert changes > 20


@pytest.mark.parametrize("answers", [[], [""]], ids=["no terminal", "none"])
def test_a_reformatted_drive_gets_no_copy_unasked(laptop, board, answers):
    succeeds(laptop)
    reformat(board)
    laptop.answers = answers
    result = call(laptop, "flash", "--restore", "--yes")
    assert result.status == 1 and f'--from "{copies(laptop)[0]}"' in result.text
    assert files(board) == {"code.py": HELLO}


def test_a_reformatted_drive_that_was_flashed_again_is_told_of_its_old_copy(laptop, board):
    succeeds(laptop)
    (copy,) = copies(laptop)
    reformat(board)
    assert f'--from "{copy}"' in succeeds(laptop) and f'--from "{copy}"' in call(laptop, "doctor").text
    before = contents(laptop.folder)
    assert "would write macros/blåbær.py" in succeeds(laptop, "--restore", "--from", copy, "--dry-run")
    assert contents(laptop.folder) == before
    succeeds(laptop, "--restore", "--from", copy)
    assert files(board) == OWNERS


def test_two_boards_with_one_uid_each_get_their_own_files_back(laptop, board):
    twin = laptop.plug_in()
    twin.uid = board.uid
    reformat(twin, b"the twin's")
    for arguments in ((), ("--restore",)):
        for one in (board, twin):
            succeeds(laptop, "--drive", one.root, *arguments)
            shutil.rmtree(one.root / "kortkamp_backup", ignore_errors=True)
    assert files(board) == OWNERS and files(twin) == {"code.py": b"the twin's"} and laptop.asked == []


def test_another_file_that_has_gone_is_named_and_comes_back_only_when_asked_for(laptop, board):
    succeeds(laptop)
    (board.root / "macros/blåbær.py").unlink()
    assert f'macros/blåbær.py; `kortkamp flash --restore --from "{copies(laptop)[0]}"`' in succeeds(laptop)
    succeeds(laptop, "--restore")
    assert "macros/blåbær.py" not in files(board)
    succeeds(laptop, "--restore", "--from", copies(laptop)[0])
    assert files(board) == OWNERS


def test_a_copy_never_holds_the_game_even_if_its_list_was_lost(laptop, board):
    succeeds(laptop)
    put(board.root, {"kortkamp.json": b""})
    succeeds(laptop)
    assert zipped(copies(laptop)[-1]).keys() & release("macropad").keys() == {"lib/neopixel.mpy"}


def test_a_full_laptop_stops_the_flash_and_keeps_no_half_copy(laptop, board, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = call(laptop, "flash")
    assert result.status == 1 and "cannot keep a copy" in result.text and "No space" in result.text
    assert board.drive.changes == [] and contents(laptop.copies()) == {}


def test_a_drive_past_the_limit_is_refused(laptop, board):
    for name in "abc":
        put(board.root, {name: b""})
        os.truncate(board.root / name, 11 << 20)
    assert "larger than 32 MB" in call(laptop, "flash").text and board.drive.changes == []


def test_a_zip_cannot_reach_outside_the_drive_or_steer_the_terminal(laptop, board):
    with zipfile.ZipFile(laptop.folder / "odd.zip", "w") as odd:
        for name in ("../up", f"{laptop.folder}/top", "%2E%2E/up", "a%5C..%5Cup", "kortkamp.id", "a\x9b2J"):
            odd.writestr(name, b"odd")
    assert "write a\\x9b2J" in succeeds(laptop, "--restore", "--from", odd.filename, "--dry-run")
    succeeds(laptop, "--restore", "--from", odd.filename)
    assert [path for path, data in contents(laptop.folder).items() if data == b"odd"] == ["CIRCUITPY/a\x9b2J"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "cannot read"),
        (b"PK", "not a ZIP"),
        (archive.pack({"bomb": bytes(archive.LARGEST_BYTES + 1)}), "larger than 32 MB"),
    ],
    ids=range(3),
)
def test_a_wrong_file_for_from_is_refused(laptop, board, data, cause):
    put(laptop.folder, {"copy.zip": data} if data else {})
    result = call(laptop, "flash", "--restore", "--from", laptop.folder / "copy.zip")
    assert result.status == 1 and cause in result.text and board.holds == 0


def test_from_is_for_one_board(laptop, board):
    laptop.plug_in()
    put(laptop.folder, {"copy.zip": archive.pack(OWNERS)})
    assert call(laptop, "flash", "--restore", "--from", laptop.folder / "copy.zip").status == 2


def test_a_name_that_is_not_utf_8_comes_back_as_it_was(tmp_path):
    odd = {"bl\udce5.py": b"Latin-1", "%E5 ": b"looks escaped"}
    assert archive.unpack(BoardFolder(tmp_path).add("drive.zip", archive.pack(odd))) == odd


def test_a_uid_or_a_mark_cannot_lead_out_of_the_laptops_folder(laptop, board):
    put(board.root, {"kortkamp.id": b"../../up"})
    assert BoardFolder.find(laptop, "../..", board.drive).path == laptop.copies() / "unknown" / "unmarked"


def test_the_tenth_version_is_newer_than_the_ninth(tmp_path):
    folder = BoardFolder(tmp_path)
    for number in range(11):
        folder.add("a.bin", bytes([number]))
    assert [file.read_bytes()[0] for file in folder.versions("a.bin")] == [*range(10, -1, -1)]


def test_the_copies_are_in_the_data_folder_and_doctor_says_where(laptop, monkeypatch):
    assert f"kept in {laptop.copies()}" in call(laptop, "doctor").text
    monkeypatch.delenv(FOLDER_VARIABLE)
    assert Laptop().copies() == platformdirs.user_data_path("kortkamp", appauthor=False) / "boards"


def test_a_copy_in_its_first_layout_can_be_restored(laptop, board):
    """Written out in full, because every later release must still open it."""
    reformat(board, release("macropad")["code.py"])
    put(board.root, {"kortkamp.id": b"0123abcd\n"})
    folder = laptop.copies() / board.uid / "0123abcd"
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / "drive-1.zip", "w") as copy:
        copy.writestr("kortkamp_backup/files/code.py", b"mine")
    succeeds(laptop, "--restore")
    assert files(board) == {"code.py": b"mine"}
