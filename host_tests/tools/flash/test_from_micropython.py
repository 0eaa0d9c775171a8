"""Real mpremote against real MicroPython, whose files are on a littlefs in memory, as on a Pico's flash."""

import os
import select
import shutil
import subprocess
import sys
import threading
import time

import pytest

from host_tests.tools.flash.bench import MODEL, FakeConsole, call, image_for, zipped
from kortkamp_tools.flash import archive, uf2
from kortkamp_tools.flash.console import Console

MICROPYTHON = os.environ.get("KORTKAMP_MICROPYTHON") or shutil.which("micropython")
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not MICROPYTHON, reason="needs Linux, and MicroPython in KORTKAMP_MICROPYTHON"
)

FILES = {b"main.py": b"print('thermostat')\r\n", b"lib/deep/all.bin": bytes(range(256)) * 9, b"empty": b""}
START = """
import os, sys, vfs
class Flash:
    def __init__(self, blocks):
        self.blocks, self.data = blocks, {}
    def readblocks(self, block, buffer, at=0):
        buffer[:] = self.data.get(block, b"\\xff" * 4096)[at : at + len(buffer)]
    def writeblocks(self, block, buffer, at=0):
        self.data.setdefault(block, bytearray(4096))[at : at + len(buffer)] = buffer
    def ioctl(self, what, argument):
        return {4: self.blocks, 5: 4096}.get(what, 0)
def mount(blocks, path):
    flash = Flash(blocks)
    vfs.VfsLfs2.mkfs(flash)
    vfs.mount(vfs.VfsLfs2(flash), path)
class machine:
    bootloader = lambda: print("\\a")
sys.modules["machine"] = machine
vfs.umount("/")
mount(352, "/")
os.mkdir("lib")
os.mkdir("lib/deep")
for path, data in %r.items():
    with open(path, "wb") as file:
        file.write(data)
"""


class Pico:
    """Joins MicroPython to a port. The Unix build ends at a soft reset, so it is started again."""

    def __init__(self, board, program):
        self.board, self.program, self.on = board, program, True
        self.near, self.far = os.openpty()
        self.pull_at, self.said = None, b""
        self.start()

    def start(self):
        import tty

        self.wire, terminal = os.openpty()
        tty.setraw(terminal)
        command = [MICROPYTHON, "-i", "-c", self.program]
        self.process = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal)
        os.close(terminal)
        banner = b""
        while not banner.endswith(b">>> "):
            banner += os.read(self.wire, 4096)
        assert b"Traceback" not in banner, banner

    def stop(self):
        self.process.kill()
        self.process.wait()
        os.close(self.wire)

    def serve(self):
        while self.on and not (self.pull_at and self.pull_at in self.said):
            ready = select.select([self.near, self.wire], [], [], 0.01)[0]
            if self.near in ready:
                os.write(self.wire, os.read(self.near, 4096))
            if self.wire in ready:
                self.pass_on()

    def pass_on(self):
        try:
            said = os.read(self.wire, 4096)
        except OSError:
            self.stop()
            self.start()
            os.write(self.wire, b"\1")
            return
        self.said += said
        os.write(self.near, said.replace(b"\r", b"").replace(b"\n", b"\r\n"))
        if b"\a" in said:
            self.board.open_bootloader()


@pytest.fixture
def plug_in(laptop):
    running = []
    uf2.cache_image(laptop, MODEL["pico"], image_for("pico"))

    def plug_in(files=FILES, then="", patience_s=8):
        board = laptop.plug_in("pico", state="micropython")
        pico = Pico(board, START % files + then)
        running.append((pico, threading.Thread(target=pico.serve)))
        running[0][1].start()
        laptop.console = lambda device: (
            Console(os.ttyname(pico.far), patience_s) if board.state == "micropython" else FakeConsole(board)
        )
        laptop.on_sleep = lambda: time.sleep(0.02)
        return pico

    yield plug_in
    for pico, thread in running:
        pico.on = False
        thread.join()
        pico.stop()
        os.close(pico.near)
        os.close(pico.far)


def flash(laptop):
    result = call(laptop, "flash", "--board", "pico", "--yes")
    return result, {file.name: zipped(file) for file in laptop.copies().glob("*/unmarked/*")}


def as_text(files):
    return {path.decode(): data for path, data in files.items()}


def test_every_file_is_copied_whatever_its_name_and_then_the_game_is_installed(laptop, plug_in):
    odd = {
        "blåbær.py".encode(): "blåbær.py",
        b"MAIN.PY": "MAIN.PY",
        b"it's 50%": "it's 50%",
        b"..\\..\\up": "..%5C..%5Cup",
        b"c:\x1b[2J\n": "c%3A%1B[2J%0A",
        b"...": "..%2E",
        b"%41": "%2541",
    }
    many = {b"log%d" % number: b"%d" % number for number in range(25)}
    card = "mount(8192, '/sd')\nopen('/sd/film', 'w').close()"
    pico = plug_in(FILES | many | {name: name for name in odd}, then=card)
    result, copies = flash(laptop)
    assert result.status == 0 and "the game is running" in result.text, result.text
    assert copies == {"micropython-1.zip": as_text(FILES | many) | {odd[name]: name for name in odd}}
    assert pico.board.image == image_for("pico") and "35 files copied to" in result.text


def test_a_cable_pull_in_mid_copy_keeps_what_came_and_replaces_nothing(laptop, plug_in):
    pico = plug_in(patience_s=1.5)
    pico.pull_at = b"\\xfe\\xff"
    result, copies = flash(laptop)
    assert result.status == 1 and "lib/deep/all.bin: lost contact" in result.text
    assert copies == {"micropython-incomplete-1.zip": {"empty": b"", "main.py": FILES[b"main.py"]}}
    assert pico.board.state == "micropython"


def test_a_file_that_cannot_be_read_stops_the_flash_but_not_the_copy(laptop, plug_in):
    pico = plug_in(then="open = lambda path, mode, real=open: real(path.replace(b'empty', b'gone'), mode)")
    result, copies = flash(laptop)
    assert result.status == 1 and "empty: the board reported: OSError" in result.text
    assert copies["micropython-incomplete-1.zip"].keys() == {"main.py", "lib/deep/all.bin"}
    assert pico.board.state == "micropython"


def test_more_than_the_limit_stops_the_flash(laptop, plug_in, monkeypatch):
    monkeypatch.setattr(archive, "MOST_FILES", 2)
    pico = plug_in()
    result, _ = flash(laptop)
    assert result.status == 1 and "or 2 files, the limit" in result.text and pico.board.state == "micropython"


def test_a_laptop_that_cannot_take_the_copy_stops_the_flash(laptop, plug_in):
    laptop.copies().write_bytes(b"a file in the way")
    pico = plug_in()
    result, _ = flash(laptop)
    assert result.status == 1 and "cannot keep a copy" in result.text and pico.board.state == "micropython"
