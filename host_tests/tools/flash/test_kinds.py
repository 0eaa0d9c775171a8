"""Which description a board gets, where CircuitPython's board id does not settle it."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from host_tests.tools.flash.bench import boot_out, call, contents, image_for, put, release
from kortkamp_tools import build
from kortkamp_tools.flash.manifest import digest

HINT = "flash with `--board pico-lcd`"


def kinds(board):
    return [path.stem for path in (board.root / "lib/kortkamp/boards").iterdir()]


@pytest.mark.parametrize("chip", ["pico", "pico2"])
def test_a_pico_is_home_built_until_told_otherwise_and_then_stays_what_it_was(laptop, chip):
    board = laptop.plug_in(chip)
    assert HINT in call(laptop, "doctor").text
    assert HINT in call(laptop, "flash").text and kinds(board) == ["pico"]
    for flag, kind in (("Pico-LCD", "pico-lcd"), (chip, "pico"), ("pico-lcd", "pico-lcd"), ("pico", "pico")):
        assert call(laptop, "flash", "--board", flag).status == 0 and kinds(board) == [kind]
        again, doctor = call(laptop, "flash"), call(laptop, "doctor")
        assert "0 files written" in again.text and HINT not in again.text
        assert doctor.status == 0 and ("as pico-lcd" in doctor.text) == (kind == "pico-lcd")


@pytest.mark.parametrize(
    ("chip", "flag", "kind"),
    [("pico", "pico-lcd", "pico-lcd"), ("pico2", "pico-lcd", "pico-lcd"), ("pico2", "pico", "pico")],
)
def test_a_board_in_its_bootloader_gets_the_circuitpython_for_its_chip(laptop, chip, flag, kind):
    board = laptop.plug_in(chip, state="bootloader")
    put(laptop.folder, {"stock.uf2": image_for(chip)})
    assert call(laptop, "flash", "--yes", "--board", flag, "--uf2", laptop.folder / "stock.uf2").status == 0
    assert board.image == image_for(chip) and kinds(board) == [kind]


def test_a_pico_lcd_stays_one_through_a_new_circuitpython_and_a_lost_list(laptop):
    board = laptop.plug_in("pico2")
    call(laptop, "flash", "--board", "pico-lcd")
    put(board.root, {"kortkamp.json": b""})
    put(laptop.folder, {"stock.uf2": image_for("pico2")})
    board.open_bootloader()
    assert call(laptop, "flash", "--yes", "--uf2", laptop.folder / "stock.uf2").status == 0
    assert kinds(board) == ["pico-lcd"]


def test_a_pico_lcd_stays_one_through_a_cable_pull_at_any_write(laptop, monkeypatch):
    board = laptop.plug_in("pico")
    call(laptop, "flash", "--board", "pico-lcd")
    for changes in itertools.count():
        files = release("pico-lcd") | {"lib/kortkamp/boards/pico-lcd.mpy": b"C pins %d" % changes}
        monkeypatch.setattr(build, "drive_files", {"pico-lcd": files}.__getitem__)
        board.drive.changes, board.drive.changes_left = [], changes
        if call(laptop, "flash").status == 0:
            break
        board.drive.changes_left = None
        assert call(laptop, "flash").status == 0 and kinds(board) == ["pico-lcd"]
    assert changes > 10


def test_the_flag_is_for_the_boards_that_it_fits(laptop):
    macropad, pico = laptop.plug_in(), laptop.plug_in("pico")
    assert call(laptop, "flash", "--board", "pico-lcd").status == 0
    assert (kinds(macropad), kinds(pico)) == (["macropad"], ["pico-lcd"])


def test_a_pico_from_release_1_stays_home_built_and_loses_the_files_that_are_gone(laptop):
    board = laptop.plug_in("pico")
    old = release("pico", 0) | {"lib/kortkamp/rules/stress.mpy": b"C", "lib/kortkamp/ui/text/nb/a.txt": b"a"}
    listed = {"format": 1, "version": "1.0.0", "files": {path: [digest(data)] for path, data in old.items()}}
    put(board.root, old | {"kortkamp.json": json.dumps(listed).encode()})
    assert HINT in call(laptop, "flash").text
    assert contents(board.root).keys() == {*release("pico"), "kortkamp.json", "boot_out.txt"}
    assert not (board.root / "lib/kortkamp/ui").exists()


def test_a_new_board_file_needs_no_other_edit(tmp_path):
    shutil.copytree(build.FIRMWARE, tmp_path / "kortkamp")
    source = (build.FIRMWARE / "boards/pico-lcd.py").read_text(encoding="utf-8")
    own = 'Target("acme_one", "Acme", "RP2040", (0x1209, 1), "RPI-RP2", "press its red button")'
    source = source.replace('"pico-lcd"', '"acme"').replace("targets=PICOS", f"targets=({own}, *PICOS)")
    source = source.replace("import Board,", "import Target, Board,")
    put(
        tmp_path,
        {"kortkamp/boards/acme.py": source.encode(), "drive/boot_out.txt": boot_out("acme_one", "AB")},
    )
    program = """import sys
from kortkamp_tools import build, cli
from kortkamp_tools.flash import models
print(models.TO_BOOTLOADER, 0x1209 in models.VENDOR_IDS, models.model_of("raspberry_pi_pico").build)
build.drive_files = lambda kind: {"code.py": kind.encode()}
sys.exit(cli.main(["flash", "--drive", "drive"]))"""
    paths = os.pathsep.join(map(str, (tmp_path, Path(build.__file__).parents[2])))
    environment = os.environ | {"PYTHONPATH": paths, "TMPDIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert "Acme: press its red button" in said and "True pico\n" in said
    assert (tmp_path / "drive/code.py").read_bytes() == b"acme"
