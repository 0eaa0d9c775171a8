import errno
import functools
import http.server
import os
import shutil
import ssl
import threading
import urllib.error

import pytest
import truststore

from host_tests.tools.flash.bench import MODEL, OWNERS_CODE, call, contents, image_for, make_uf2, put, release
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import uf2
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Port

RP2040 = 0xE48BFF56
GOOD = image_for("macropad")
PATH = "/bin/adafruit_macropad_rp2040/en_US/adafruit-circuitpython-adafruit_macropad_rp2040-en_US-10.2.1.uf2"


class Site(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        image = self.server.images.get(self.path.split("/")[2])
        if image is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(GOOD)))
        self.end_headers()
        self.wfile.write(image)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(laptop):
    with http.server.HTTPServer(("127.0.0.1", 0), Site) as server:
        server.asked, server.images = [], {model.board_id: image_for(name) for name, model in MODEL.items()}
        laptop.download_site = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def assert_plays(board):
    assert board.image == image_for(board.model.option)
    assert release(board.model.build).items() <= contents(board.root).items()


def test_two_new_boards_share_one_download(laptop, site):
    boards = [laptop.plug_in(state="bootloader") for _ in range(2)]
    result = call(laptop, "flash", "--yes", "--board", "macropad")
    assert result.status == 0 and result.text.count("the game is running") == 2
    assert site.asked == [PATH]
    for board in boards:
        assert_plays(board)


def test_only_look_alikes_are_asked_about(laptop, site):
    boards = [laptop.plug_in(kind, state="bootloader") for kind in ("pybadge", "pico", "pico2", "macropad")]
    laptop.answers = ["what?", " Pico ", "macropad"]
    result = call(laptop, "flash", "--yes")
    assert result.status == 0 and result.text.count("\nok ") == 4
    for board in boards:
        assert_plays(board)


def test_with_nobody_to_ask_it_does_not_guess(laptop, site):
    laptop.plug_in(state="bootloader")
    result = call(laptop, "flash", "--yes")
    assert result.status == 1 and "--board macropad or pico" in result.text
    assert site.asked == []


@pytest.mark.parametrize("version", ["7.3.3", "8.2.10", "9.1.4"])
def test_an_old_circuitpython_is_replaced_and_the_owners_code_kept(laptop, site, version):
    board = laptop.plug_in(version=version)
    result = call(laptop, "flash", "--yes", "--name", "Åse")
    assert result.status == 0, result.text
    assert_plays(board)
    assert contents(board.root)["kortkamp_backup/files/code.py"] == OWNERS_CODE


@pytest.mark.parametrize("version", ["9.2.0", "10.0.3"])
def test_a_recent_circuitpython_stays(laptop, site, version):
    board = laptop.plug_in(version=version)
    assert call(laptop, "flash").status == 0
    assert board.version == version and site.asked == []


@pytest.mark.parametrize(("version", "is_noted"), [("10.3.1", False), ("11.0.0", True)])
def test_a_circuitpython_from_the_future_is_warned_of(laptop, version, is_noted):
    laptop.plug_in(version=version)
    for command in ("flash", "doctor"):
        result = call(laptop, command)
        assert result.status == 0 and (f"{version} is newer than this Kortkamp" in result.text) == is_noted


@pytest.mark.parametrize(
    ("version", "name", "product", "is_unsafe"),
    [
        ("2.0.0-adafruit.5", "SAMD51J19A-Arcade-D51", 0x002B, True),
        ("2.0.0-adafruit.7", "SAMD51J19A-pyBadge-v0", 0x0033, True),
        ("3.7.0", "SAMD51J19A-PyBadge-M4", 0x0033, True),
        ("3.9.0", "SAMD51J19A-PyBadge-M4", 0x0033, False),
        ("3.10.0", "SAMD51J19A-PyBadge-M4", 0x0033, False),
    ],
)
def test_an_early_pybadge_bootloader_is_known_and_stops_the_flash(
    laptop, site, version, name, product, is_unsafe
):
    board = laptop.plug_in("pybadge", state="bootloader")
    put(
        board.boot_root,
        {"INFO_UF2.TXT": f"UF2 Bootloader v{version} SFHWRO\r\nBoard-ID: {name}\r\n".encode()},
    )
    laptop.other_ports.append(Port("its own", (0x239A, product)))
    for arguments in (("doctor",), ("flash", "--dry-run"), ("flash", "--yes")):
        result = call(laptop, *arguments)
        assert ("can erase the firmware" in result.text) == is_unsafe and "other firmware" not in result.text
    if is_unsafe:
        assert result.status == 1 and "copy the updater from" in result.text
        assert list(contents(board.boot_root)) == ["INFO_UF2.TXT"] and site.asked == []
    else:
        assert result.status == 0
        assert_plays(board)


@pytest.mark.parametrize("start", [{"version": "8.2.10"}, {"state": "other"}], ids=["old", "other"])
def test_an_early_bootloader_stops_the_flash_however_it_was_reached(laptop, site, start):
    board = laptop.plug_in("pybadge", **start)
    laptop.on_sleep = board.open_bootloader = functools.partial(board.open_bootloader, "3.7.0")
    result = call(laptop, "flash", "--yes")
    assert result.status == 1 and "copy the updater from" in result.text
    assert list(contents(board.boot_root)) == ["INFO_UF2.TXT"]


@pytest.mark.parametrize(("kind", "is_told"), [("pybadge", True), ("macropad", False)])
def test_a_pybadge_that_keeps_its_circuitpython_is_told_how_to_check_its_bootloader(laptop, kind, is_told):
    laptop.plug_in(kind)
    result = call(laptop, "flash")
    assert result.status == 0 and ("bootloader: not checked" in result.text) == is_told


def test_an_rp2040s_bootloader_has_a_low_version_and_no_such_fault(laptop):
    laptop.plug_in().open_bootloader("3.0")
    assert "can erase" not in call(laptop, "doctor").text


def test_the_download_trusts_the_systems_certificates_and_names_one_that_fails(laptop, monkeypatch):
    def refuse(request, timeout, context):
        assert isinstance(context, truststore.SSLContext) and context.check_hostname
        raise urllib.error.URLError(ssl.SSLCertVerificationError(1, "certificate has expired"))

    monkeypatch.setattr(uf2.urllib.request, "urlopen", refuse)
    laptop.plug_in("pybadge", state="bootloader")
    result = call(laptop, "flash")
    assert result.status == 1 and "certificate has expired" in result.text and "clock" in result.text


def test_a_huge_image_is_refused_with_the_limit(laptop):
    laptop.plug_in("pybadge", state="bootloader")
    put(laptop.folder, {"film.uf2": GOOD})
    os.truncate(laptop.folder / "film.uf2", 33 << 20)
    assert "larger than 32 MB" in call(laptop, "flash", "--uf2", laptop.folder / "film.uf2").text


def test_other_firmware_is_told_how_to_open_the_bootloader_and_waited_for(laptop, site):
    board = laptop.plug_in("pybadge", state="other")
    laptop.on_sleep = lambda: laptop.slept_s == 20 and board.open_bootloader()
    result = call(laptop, "flash", "--yes")
    assert result.status == 0 and "double-tap reset" in result.text and "hold the knob" in result.text
    assert_plays(board)


def test_the_wait_for_a_bootloader_ends(laptop):
    laptop.plug_in(state="other")
    laptop.plug_in()
    result = call(laptop, "flash", "--yes", "--wait", "7")
    assert result.status == 1 and laptop.slept_s == 7
    assert "no bootloader drive appeared" in result.text and "the game is running" in result.text


def test_offline_it_names_the_file_and_leaves_the_board_as_it_is(laptop):
    board = laptop.plug_in(version="8.2.10")
    result = call(laptop, "flash")
    assert result.status == 1 and PATH in result.text and "--uf2 FILE" in result.text
    assert board.state == "circuitpython" and not board.held


@pytest.mark.parametrize("served", [None, GOOD[:1024], b"<html>Log in to the hotel's wifi</html>"])
def test_a_bad_download_is_neither_installed_nor_cached(laptop, site, served):
    board = laptop.plug_in(state="bootloader")
    site.images["adafruit_macropad_rp2040"] = served
    result = call(laptop, "flash", "--board", "macropad")
    assert result.status == 1 and "--uf2 FILE" in result.text
    assert list(contents(board.boot_root)) == ["INFO_UF2.TXT"] and not laptop.cache().exists()


@pytest.mark.parametrize(
    ("suffix", "data"),
    [(".uf2", GOOD[:700]), (".uf2", GOOD[:40] + b"\2" + GOOD[41:]), (".sha256", b"\xff"), (".sha256", None)],
    ids=["cut", "one byte", "damaged checksum", "no checksum"],
)
def test_a_cached_image_that_has_changed_is_fetched_again(laptop, site, suffix, data):
    uf2.pinned_image(laptop, MODEL["macropad"], print)
    assert "cache: MacroPad" in call(laptop, "doctor").text
    file = (laptop.cache() / PATH.rpartition("/")[2]).with_suffix(suffix)
    file.unlink() if data is None else file.write_bytes(data)
    assert "cache: none" in call(laptop, "doctor").text
    board = laptop.plug_in(state="bootloader")
    assert call(laptop, "flash", "--yes", "--board", "macropad").status == 0
    assert_plays(board)
    assert site.asked == [PATH, PATH] and uf2.cached_image(laptop, MODEL["macropad"]) == GOOD


def test_a_given_image_needs_no_network(laptop):
    board = laptop.plug_in(state="bootloader")
    put(laptop.folder, {"mine.uf2": GOOD})
    assert (
        call(laptop, "flash", "--yes", "--board", "macropad", "--uf2", laptop.folder / "mine.uf2").status == 0
    )
    assert_plays(board)


BAD_IMAGES = {
    "not a UF2": b"",
    "cut short": GOOD[:-100],
    "is cut short": GOOD[:512] + GOOD[1024:],
    "it is cut short": GOOD[:1536] + GOOD[:512],
    "damaged": GOOD[:512] + bytes(512) + GOOD[1024:],
    "not for the MacroPad's chip": image_for("pico2"),
    "for a Pico, not a MacroPad": image_for("pico"),
    "for another board": make_uf2("adafruit_feather_rp2040", RP2040),
    "8.2.10 is too old": make_uf2("adafruit_macropad_rp2040", RP2040, "8.2.10"),
    "holds MicroPython": make_uf2("rp2", RP2040, banner="MicroPython"),
}


@pytest.mark.parametrize("cause", BAD_IMAGES)
def test_a_wrong_image_is_refused(laptop, cause):
    board = laptop.plug_in(state="bootloader")
    put(laptop.folder, {"mine.uf2": BAD_IMAGES[cause]})
    result = call(laptop, "flash", "--board", "macropad", "--uf2", laptop.folder / "mine.uf2")
    assert result.status == 1 and cause in result.text and PATH.rpartition("/")[2] in result.text
    assert list(contents(board.boot_root)) == ["INFO_UF2.TXT"]


def test_a_pybadge_image_needs_no_family_but_must_start_above_the_bootloader():
    assert uf2.check_image(make_uf2("pybadge", 0, start=0x4000), MODEL["pybadge"]) == "10.2.1"
    with pytest.raises(Failure, match="SAMD51"):
        uf2.check_image(make_uf2("pybadge", 0, start=0x2000), MODEL["pybadge"])


def test_a_pico_2_image_may_start_with_an_extra_block():
    assert uf2.check_image(make_uf2("", 0xE48BFF57)[:512] + image_for("pico2"), MODEL["pico2"]) == "10.2.1"


def test_a_write_error_counts_only_if_the_bootloader_is_still_there(laptop, monkeypatch):
    def fail(file):
        raise OSError(errno.EIO, "Input/output error")

    root = laptop.folder / "RPI-RP2"
    put(root, {"INFO_UF2.TXT": b"Board-ID: RPI-RP2"})
    monkeypatch.setattr(uf2.os, "fsync", fail)
    with pytest.raises(Failure, match="cannot write to the bootloader"):
        uf2.write_image(laptop, Drive(root), GOOD)
    laptop.on_sleep = lambda: shutil.rmtree(root)
    uf2.write_image(laptop, Drive(root), GOOD)
