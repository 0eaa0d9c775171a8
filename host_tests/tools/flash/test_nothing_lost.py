import errno
import itertools
import json

import pytest

from host_tests.tools.flash.bench import OWNERS_CODE, CablePulled, WatchedDrive, call, contents, put, release
from kortkamp_tools import build
from kortkamp_tools.flash.install import carry_out
from kortkamp_tools.flash.manifest import digest
from kortkamp_tools.flash.plan import plan_install, plan_restore

OLD, NEW = release("macropad"), release("macropad", 2)
SHADOWS = {
    "code.txt": b"print('runs before code.py')",
    "neopixel.py": b"# the root is searched first",
    "kortkamp/notes.txt": b"a folder beats a module",
    "lib/kortkamp/app.py": b"# a .py beats an .mpy",
}
BYSTANDERS = {"main.py": b"# loses to code.py", "boot.py": b"# mine", "lib/hid.mpy": b"C hid"}
OWNERS = {"code.py": OWNERS_CODE, "lib/neopixel.mpy": b"C older", **SHADOWS, **BYSTANDERS}


def install(drive, files, name=None):
    carry_out(drive, plan_install(drive, files, name), lambda: None, lambda step: None)


def restore(drive):
    carry_out(drive, plan_restore(drive), lambda: None, lambda step: None)


def outside_backup(root):
    return {path: data for path, data in contents(root).items() if not path.startswith("kortkamp_backup/")}


def pulls(tmp_path, start, action):
    """A drive for each point at which `action` can lose its cable."""
    for changes in itertools.count():
        root = tmp_path / str(changes)
        put(root, start)
        try:
            action(WatchedDrive(root, changes_left=changes))
        except CablePulled:
            yield root
        else:
            assert changes > 15
            return


def assert_runs_no_mix(root, before):
    """Whatever CircuitPython starts is whole, and either waits on the marker or has its own files."""
    now = outside_backup(root)
    if "kortkamp.updating" not in now:
        assert now == {path: data for path, data in before.items() if "_backup/" not in path}
    program = now.get("code.txt") or now.get("code.py")
    assert program in (None, OLD["code.py"], NEW["code.py"], OWNERS_CODE, SHADOWS["code.txt"])
    if program in OWNERS.values():
        assert now.get("lib/neopixel.mpy") == OWNERS["lib/neopixel.mpy"]


def flashed(tmp_path, files=OLD):
    put(tmp_path / "start", OWNERS)
    install(WatchedDrive(tmp_path / "start"), files)
    return contents(tmp_path / "start")


@pytest.mark.parametrize(("is_update", "repair_with"), [(False, NEW), (False, OLD), (True, NEW), (True, OLD)])
def test_after_a_pull_at_any_write_flashing_again_repairs_the_board(tmp_path, is_update, repair_with):
    start = flashed(tmp_path) if is_update else OWNERS
    for root in pulls(tmp_path, start, lambda drive: install(drive, NEW)):
        assert_runs_no_mix(root, start)
        install(WatchedDrive(root), repair_with)
        repaired = outside_backup(root)
        del repaired["kortkamp.json"]
        assert repaired == repair_with | BYSTANDERS
        restore(WatchedDrive(root))
        assert outside_backup(root) == OWNERS


def test_after_a_pull_at_any_write_restoring_brings_the_owners_files_back(tmp_path):
    for root in pulls(tmp_path, OWNERS, lambda drive: install(drive, NEW)):
        if contents(root) != OWNERS:
            restore(WatchedDrive(root))
        assert contents(root) == OWNERS


def test_an_interrupted_restore_can_be_repeated(tmp_path):
    start = flashed(tmp_path)
    for root in pulls(tmp_path, start, restore):
        assert_runs_no_mix(root, start)
        restore(WatchedDrive(root))
        assert contents(root) == OWNERS


def test_settings_survive_a_pull_while_a_name_is_written(tmp_path):
    wifi = b'CIRCUITPY_WIFI_SSID = "hytta"\n'
    start = flashed(tmp_path) | {"settings.toml": wifi}
    for root in pulls(tmp_path, start, lambda drive: install(drive, NEW, "Åse")):
        install(WatchedDrive(root), NEW, "Åse")
        assert (root / "settings.toml").read_bytes() == wifi + 'KORTKAMP_NAME = "Åse"\n'.encode()


def test_restore_leaves_the_drive_as_it_was_but_for_the_name(laptop):
    board = laptop.plug_in()
    put(board.root, OWNERS)
    before = contents(board.root)
    call(laptop, "flash", "--name", "Åse")
    assert not SHADOWS.keys() & contents(board.root).keys() and not (board.root / "kortkamp").exists()
    result = call(laptop, "flash", "--restore")
    assert result.status == 0 and "6 files put back" in result.text
    assert contents(board.root) == before | {"settings.toml": 'KORTKAMP_NAME = "Åse"\n'.encode()}
    assert not (board.root / "kortkamp_backup").exists() and not board.held


@pytest.mark.parametrize("edit", [OLD["code.py"] + b"# tweak", OLD["code.py"][:4], b"", b"\xff" * 9])
def test_an_edited_or_torn_copy_of_our_code_does_not_displace_the_owners(tmp_path, edit):
    put(tmp_path, {"code.py": OWNERS_CODE})
    install(WatchedDrive(tmp_path), OLD)
    put(tmp_path, {"code.py": edit})
    install(WatchedDrive(tmp_path), OLD)
    restore(WatchedDrive(tmp_path))
    assert outside_backup(tmp_path) == {"code.py": OWNERS_CODE}
    assert contents(tmp_path)["kortkamp_backup/kept/1/code.py"] == edit


def test_every_program_that_the_owner_wrote_is_kept_and_the_last_replaced_comes_back(tmp_path):
    for program in (b"first", b"second"):
        put(tmp_path, {"code.py": program})
        install(WatchedDrive(tmp_path), OLD)
    put(tmp_path, {"code.py": b"third"})
    restore(WatchedDrive(tmp_path))
    programs = {path: data for path, data in contents(tmp_path).items() if path.endswith("code.py")}
    kept = "kortkamp_backup/kept"
    assert programs == {"code.py": b"second", f"{kept}/1/code.py": b"first", f"{kept}/2/code.py": b"third"}


@pytest.mark.parametrize(
    "owners",
    [{"lib/neopixel.mpy": OLD["lib/neopixel.mpy"]}, {"lib": b"a file"}, {"code.py/inside.txt": b"a folder"}],
    ids=["same as ours", "file for folder", "folder for file"],
)
def test_odd_files_of_the_owner_outlast_flash_and_restore(tmp_path, owners):
    put(tmp_path, owners)
    install(WatchedDrive(tmp_path), OLD)
    assert OLD.items() <= contents(tmp_path).items()
    restore(WatchedDrive(tmp_path))
    assert contents(tmp_path) == owners


def test_an_empty_folder_that_hides_the_game_goes(tmp_path):
    install(WatchedDrive(tmp_path), OLD)
    (tmp_path / "kortkamp").mkdir()
    install(WatchedDrive(tmp_path), OLD)
    assert not (tmp_path / "kortkamp").exists()


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"[]", b'{"format": 1, "files": {"main.py": 3}}'])
def test_a_damaged_list_removes_nothing_and_keeps_the_backup(tmp_path, damage):
    root = tmp_path / "start"
    put(root, flashed(tmp_path) | {"kortkamp.json": damage})
    install(WatchedDrive(root), NEW)
    assert (OLD | NEW | BYSTANDERS).items() <= contents(root).items()
    restore(WatchedDrive(root))
    assert OWNERS.items() <= contents(root).items()


@pytest.mark.parametrize("flashes_again", [True, False])
@pytest.mark.parametrize(
    "damage", [b"", b"[" * 5000, b'{"format": 1, "files": {}}'], ids=["empty", "deep", "bare"]
)
@pytest.mark.parametrize("has_program", [True, False])
def test_the_game_is_removed_even_if_its_list_was_lost(
    laptop, monkeypatch, damage, flashes_again, has_program
):
    board = laptop.plug_in()
    if not has_program:
        (board.root / "code.py").unlink()
    before = contents(board.root)
    call(laptop, "flash")
    put(board.root, {"kortkamp.json": damage})
    if flashes_again:
        call(laptop, "flash")
        monkeypatch.setattr(build, "drive_files", lambda kind: NEW)  # so that only the mended list can tell
    result = call(laptop, "flash", "--restore")
    assert result.status == 0 and "may be your own libraries: lib/neopixel.mpy" in result.text
    assert contents(board.root) == before | {"lib/neopixel.mpy": OLD["lib/neopixel.mpy"]}


def test_a_restore_that_leaves_part_of_the_game_says_so(laptop, monkeypatch):
    board = laptop.plug_in()
    call(laptop, "flash")
    put(board.root, {"kortkamp.json": b""})
    monkeypatch.setattr(build, "drive_files", lambda kind: NEW)
    result = call(laptop, "flash", "--restore")
    assert result.status == 1 and "Kortkamp removed" not in result.text
    assert "not on the flash list: lib/kortkamp/app.mpy, lib/kortkamp/old/menu.mpy" in result.text
    assert contents(board.root)["code.py"] == OWNERS_CODE


def test_the_owners_notes_among_the_games_files_stay_and_are_named(laptop):
    board = laptop.plug_in()
    call(laptop, "flash")
    put(board.root, {"lib/kortkamp/notes.txt": b"mine"})
    result = call(laptop, "flash", "--restore")
    assert result.status == 0 and "Kortkamp removed" in result.text and "notes.txt" in result.text
    assert contents(board.root)["lib/kortkamp/notes.txt"] == b"mine"


class FullDrive(WatchedDrive):
    """Has no more clusters than are in use now, and `spare` more."""

    def __init__(self, root, spare=0):
        super().__init__(root)
        self.capacity = self.used() + spare

    def used(self):
        return sum(-(-one.stat().st_size // 512) if one.is_file() else 1 for one in self.root.rglob("*"))

    def free_bytes(self):
        return (self.capacity - self.used()) * 512

    def _settle(self, changed):
        if self.free_bytes() < 0:
            raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("edits", [{}, {"code.py": OLD["code.py"] + b"# tweak"}], ids=["plain", "edited"])
def test_a_restore_works_on_a_drive_with_no_room_at_all(laptop, monkeypatch, edits):
    monkeypatch.setattr(build, "drive_files", lambda kind: OLD | {"lib/kortkamp/art.bin": bytes(9000)})
    board = laptop.plug_in()
    put(board.root, OWNERS | {"code.py": b"#" * 60_000})
    before = contents(board.root)
    call(laptop, "flash")
    put(board.root, edits)
    board.drive = FullDrive(board.root)
    result = call(laptop, "flash", "--restore")
    assert result.status == 0 and outside_backup(board.root) == before, result.text


def test_an_update_may_use_the_room_of_the_files_that_it_removes(laptop, monkeypatch):
    board = laptop.plug_in()
    for name in ("old", "new"):
        files = OLD | {f"lib/kortkamp/{name}{number}.mpy": bytes(3000) for number in range(20)}
        monkeypatch.setattr(build, "drive_files", lambda kind, files=files: files)
        assert call(laptop, "flash").status == 0
        board.drive = FullDrive(board.root, spare=40)


def test_a_list_cannot_reach_outside_its_drive(tmp_path):
    listed = {path: [digest(b"thesis")] for path in ("../thesis.txt", str(tmp_path / "thesis.txt"))}
    put(
        tmp_path,
        {"thesis.txt": b"thesis", "drive/kortkamp.json": json.dumps({"format": 1, "files": listed}).encode()},
    )
    install(WatchedDrive(tmp_path / "drive"), OLD)
    assert (tmp_path / "thesis.txt").read_bytes() == b"thesis"


def test_a_drive_in_format_1_can_be_restored(tmp_path):
    """Written out in full, because every later release must still open it."""
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    manifest = {"format": 1, "version": "1.0.0", "files": {"code.py": [abc], "lib/a.mpy": [abc]}}
    put(tmp_path, {"kortkamp.json": json.dumps(manifest).encode(), "code.py": b"abc", "lib/a.mpy": b"abc"})
    put(tmp_path / "kortkamp_backup", {"backup.json": b'{"format": 1}', "files/code.py": b"mine"})
    restore(WatchedDrive(tmp_path))
    assert contents(tmp_path) == {"code.py": b"mine"}
