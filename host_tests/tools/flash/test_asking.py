"""What cannot be kept or undone is asked first."""

import pytest

from host_tests.tools.flash.bench import MODEL, OWNERS_CODE, call, contents, image_for, put, zipped
from kortkamp_tools.flash import uf2

STARTS = {
    "MicroPython": {"state": "micropython"},
    "other firmware": {"state": "other"},
    "in its bootloader": {"state": "bootloader"},
    ".mpy libraries will not load": {"version": "8.2.10"},
    "your program may need changes": {"version": "9.1.4"},
}


@pytest.fixture(autouse=True)
def cached_images(laptop):
    for kind in ("pico", "pybadge"):
        uf2.cache_image(laptop, MODEL[kind], image_for(kind))


@pytest.mark.parametrize("loss", STARTS)
@pytest.mark.parametrize(
    ("answers", "words"), [([], "give --yes"), ([""], "as you chose"), (["what?", "No"], "as you chose")]
)
def test_without_a_yes_the_board_is_left_as_it_was(laptop, loss, answers, words):
    board, laptop.answers = laptop.plug_in("pico", **STARTS[loss]), list(answers)
    state, before = board.state, contents(laptop.folder)
    result = call(laptop, "flash", "--board", "pico")
    assert result.status == 1 and loss in result.text and words in result.text
    assert (board.state, contents(laptop.folder)) == (state, before) and not board.held


@pytest.mark.parametrize("loss", STARTS)
def test_a_dry_run_says_what_it_would_ask(laptop, loss):
    board = laptop.plug_in("pico", **STARTS[loss])
    before = contents(laptop.folder)
    result = call(laptop, "flash", "--board", "pico", "--dry-run")
    assert result.status == 0 and "would ask first" in result.text and loss in result.text
    assert contents(laptop.folder) == before and laptop.asked == [] and board.holds == 0


@pytest.mark.parametrize("loss", list(STARTS)[1:])
def test_one_yes_is_enough(laptop, loss):
    board, laptop.answers = laptop.plug_in("pico", **STARTS[loss]), [" Y "]
    laptop.on_sleep = lambda: board.state == "other" and board.open_bootloader()
    result = call(laptop, "flash", "--board", "pico")
    assert result.status == 0 and board.image == image_for("pico") and len(laptop.asked) == 1


def test_a_yes_for_one_board_is_none_for_another_that_opens_its_bootloader(laptop):
    laptop.plug_in("pico", state="other")
    laptop.answers = ["y"]
    laptop.on_sleep = lambda: laptop.slept_s == 2 and laptop.plug_in("pico", state="bootloader")
    assert call(laptop, "flash", "--board", "pico").status == 1
    assert laptop.boards[1].state == "bootloader"


@pytest.mark.parametrize("version", ["8.2.10", "7.3.3"], ids=["from the drive", "through the REPL"])
def test_an_old_circuitpythons_files_are_on_the_laptop_before_it_is_replaced(laptop, version):
    board = laptop.plug_in("pico", version=version)
    put(board.root, {"lib/hid.mpy": b"C old"})
    board.open_bootloader = lambda: None
    assert "no bootloader drive appeared" in call(laptop, "flash", "--yes").text
    (copy,) = laptop.copies().glob(f"{board.uid}/*/circuitpython-1.zip")
    assert zipped(copy).items() >= {"code.py": OWNERS_CODE, "lib/hid.mpy": b"C old"}.items()


@pytest.mark.parametrize("version", ["3.7.0", "3.15.0"])
def test_the_firmware_that_a_pybadges_bootloader_shows_is_copied(laptop, version):
    board = laptop.plug_in("pybadge")
    board.open_bootloader(version)
    put(board.boot_root, {"CURRENT.UF2": b"UF2\nan arcade game"})
    call(laptop, "flash", "--dry-run")
    assert not laptop.copies().exists()
    call(laptop, "flash")
    assert contents(laptop.copies()) == {"unknown/unmarked/firmware-1.uf2": b"UF2\nan arcade game"}
