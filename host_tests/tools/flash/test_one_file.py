"""`kortkamp build`, mostly as NAME.uf2."""

import struct
import sys

import fatfs
import pytest

from host_tests.tools.flash.bench import MODEL, boot_out, call, contents, image_for, make_uf2, put, release
from host_tests.tools.flash.boot_rom import FLASH_START, drag, used_flash
from kortkamp_tools import build
from kortkamp_tools.flash import uf2

RP2040 = 0xE48BFF56
NVM, DRIVE = 0xFF000, 0x100000


def one_file(laptop, board="pico", stock=None, name="game.uf2"):
    put(laptop.folder, {"stock.uf2": stock or image_for(board)})
    return call(laptop, "build", "--board", board, "--uf2", laptop.folder / "stock.uf2", laptop.folder / name)


def wrong_pages(image, flash):
    pages = uf2.pages_of(image).items()
    return [address for address, page in pages if flash[address - FLASH_START :][:256] != page]


def files_in(volume):
    """Read by FatFs, which CircuitPython uses too."""
    fat = fatfs.create_extended_partition(fatfs.RamDisk(bytearray(volume)))
    fat.mount()
    paths = [f"{folder.rstrip('/')}/{name}" for folder, _, names in fat.walk("/") for name in names]
    files = {path[1:]: bytes(fat.read_file(path)) for path in paths}
    fat.unmount()
    return files


@pytest.mark.parametrize(("board", "flash_mb"), [("macropad", 8), ("pico", 2), ("pico-lcd", 2)])
def test_the_boot_rom_writes_every_page_rightly_on_a_used_flash_and_spares_the_saved_data(
    laptop, board, flash_mb
):
    result = one_file(laptop, board)
    assert result.status == 0 and "replaces everything" in result.text
    image, flash = (laptop.folder / "game.uf2").read_bytes(), used_flash(2 << 20)
    saved = flash[NVM:DRIVE]
    assert drag(image, flash) and flash[NVM:DRIVE] == saved
    assert wrong_pages(image, memoryview(flash)) == wrong_pages(image_for(board), memoryview(flash)) == []
    assert struct.unpack_from("<H", flash, DRIVE + 19)[0] * 512 == (flash_mb - 1) << 20
    assert b"CIRCUITPY  \x08" in flash[DRIVE:]


def test_the_same_pages_with_no_padding_come_out_wrong(laptop):
    one_file(laptop)
    pages = uf2.pages_of((laptop.folder / "game.uf2").read_bytes())
    drive = {address: page for address, page in pages.items() if address >= uf2.DRIVE_START}
    image, flash = uf2.from_pages(uf2.pages_of(image_for("pico")) | drive, RP2040), used_flash(2 << 20)
    assert drag(image, flash) and wrong_pages(image, memoryview(flash))


def test_a_later_flash_knows_the_game_and_the_board_as_its_own(laptop):
    one_file(laptop, "pico-lcd")
    flash = used_flash(2 << 20)
    drag((laptop.folder / "game.uf2").read_bytes(), flash)
    board = laptop.plug_in("pico")
    put(board.root, files_in(flash[DRIVE:]) | {"boot_out.txt": boot_out(board.board_id, board.uid)})
    assert release("pico-lcd").items() <= contents(board.root).items()
    result = call(laptop, "flash")
    assert "as pico-lcd" in result.text and "0 files written" in result.text and board.drive.changes == []
    assert call(laptop, "flash", "--restore").status == 0
    assert not release("pico-lcd").keys() & contents(board.root).keys()


@pytest.mark.parametrize("form", ["ours", "whole flash", "one page"])
def test_an_image_that_writes_the_drive_is_neither_flashed_nor_built_on(laptop, form):
    one_file(laptop)
    pages = uf2.pages_of((laptop.folder / "game.uf2").read_bytes())
    if form == "whole flash":
        pages = dict.fromkeys(range(FLASH_START, uf2.DRIVE_START, 256), bytes(256)) | pages
    elif form == "one page":
        pages = uf2.pages_of(image_for("pico")) | {uf2.DRIVE_START + 8192: bytes(256)}
    board = laptop.plug_in("pico", state="bootloader")
    built = one_file(laptop, stock=uf2.from_pages(pages, RP2040), name="second.uf2")
    flashed = call(laptop, "flash", "--board", "pico", "--uf2", laptop.folder / "stock.uf2")
    for result in (built, flashed):
        assert result.status == 1 and "would replace all your files" in result.text
    assert list(contents(board.boot_root)) == ["INFO_UF2.TXT"]


def test_flash_refuses_the_file_even_for_a_board_that_needs_no_circuitpython(laptop):
    one_file(laptop)
    board = laptop.plug_in("pico")
    result = call(laptop, "flash", "--uf2", laptop.folder / "game.uf2")
    assert result.status == 1 and "would replace all your files" in result.text and board.drive.changes == []


@pytest.mark.parametrize(
    ("board", "stock", "cause"),
    [
        ("pybadge", None, "its bootloader cannot write the drive"),
        ("pico2", None, "only an RP2040"),
        ("pico-lcd", image_for("pico2"), "the RP2040"),
        ("macropad", image_for("pico"), "for a Pico, not a MacroPad"),
        ("pico", make_uf2("raspberry_pi_pico", RP2040, start=FLASH_START + NVM - 512), "does not lie below"),
    ],
    ids=range(5),
)
def test_what_cannot_be_one_file_is_refused(laptop, board, stock, cause):
    result = one_file(laptop, board, stock)
    assert result.status == 1 and cause in result.text and not (laptop.folder / "game.uf2").exists()


def test_a_game_too_large_for_the_drive_is_refused(laptop, monkeypatch):
    monkeypatch.setattr(build, "drive_files", lambda kind: {"code.py": bytes(1 << 20)})
    assert "does not fit the board's drive of 1024 KB" in one_file(laptop).text


def test_only_its_own_image_is_replaced(laptop):
    assert one_file(laptop).status == one_file(laptop, "pico-lcd").status == 0
    result = one_file(laptop, name="stock.uf2")
    assert result.status == 1 and "in the way" in result.text
    assert (laptop.folder / "stock.uf2").read_bytes() == image_for("pico")


def test_with_no_image_given_it_takes_the_one_that_flash_would(laptop):
    arguments = ("build", "--board", "pico", laptop.folder / "new" / "GAME.UF2")
    assert "--uf2 FILE" in call(laptop, *arguments).text
    uf2.cache_image(laptop, MODEL["pico"], image_for("pico"))
    assert call(laptop, *arguments).status == 0 and arguments[-1].is_file()


def test_a_stock_image_makes_no_sense_for_a_folder(laptop):
    assert one_file(laptop, name="folder").status == 2 and not (laptop.folder / "folder").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
@pytest.mark.parametrize(
    ("link", "target", "status"), [("lib", "", 1), (".kortkamp-build.partial", "thesis", 0)]
)
def test_a_folder_is_built_without_following_a_link_out_of_it(laptop, link, target, status):
    put(laptop.folder, {"home/thesis": b"thesis", "out/notes": b""})
    (laptop.folder / "out" / link).symlink_to(laptop.folder / "home" / target)
    assert call(laptop, "build", laptop.folder / "out").status == status
    assert contents(laptop.folder / "home") == {"thesis": b"thesis"}


@pytest.mark.parametrize(
    ("ledger", "cause"), [(b"[" * 5000, "damaged"), (b" " * (2 << 20), "1 MB")], ids="ab"
)
def test_a_deep_or_huge_list_of_built_files_is_refused(laptop, ledger, cause):
    put(laptop.folder, {".kortkamp-build.json": ledger})
    assert cause in call(laptop, "build", laptop.folder).text
