"""Real mpremote against real CircuitPython. Only USB mass storage is stood in for."""

import contextlib
import shutil
import sys

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.settings_samples import SAMPLES
from host_tests.tools.flash.bench import MODEL, call, contents, put, zipped
from host_tests.tools.flash.boot_rom import drag, used_flash
from kortkamp import VERSION
from kortkamp_tools import build
from kortkamp_tools.build import sources
from kortkamp_tools.build.libraries import NOTICE
from kortkamp_tools.emulator.images import find_image
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.emulator.serial_ports import SerialPorts
from kortkamp_tools.flash import rescue, uf2
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop, Port
from kortkamp_tools.saves import Image

pytestmark = pytest.mark.emulator
needs_pty = pytest.mark.skipif(sys.platform != "linux", reason="mpremote knows only Linux's pseudo-terminals")

READY = "kortkamp ready"
SCORES = b"saved scores"
OWNERS_PROGRAM = b"""import microcontroller, time
if microcontroller.nvm[4000] == 255:
    microcontroller.nvm[4000:4012] = b"saved scores"
while True:
    print("my macros")
    time.sleep(0.02)
"""


def needing_images(*kinds):
    return [pytest.param(kind, marks=pytest.mark.emulator(kind)) for kind in kinds]


class MirroredDrive(Drive):
    """A folder whose every change is copied into the emulated board's flash."""

    def __init__(self, root, board, ports):
        super().__init__(root)
        self._board, self._ports, self.changes = board, ports, 0
        with ports.paused():
            self._mirrored = board.drive.files()
        put(root, self._mirrored)

    def _settle(self, changed):
        before, now = self._mirrored, contents(self.root)
        with self._ports.paused():
            self._board.drive.remove(*(before.keys() - now.keys()))
            self._board.drive.write(dict(now.items() - before.items()))
        self._mirrored = now
        self.changes += 1


class EmulatedLaptop(Laptop):
    start_timeout_s = 180  # the emulator is several times slower than a board

    def __init__(self, folder, ports, boards):
        self._folder = folder
        self._drives = [MirroredDrive(folder / board.uid.hex(), board, ports) for board in boards]
        self._ports = [
            Port(path, MODEL[board.kind].usb_id, board.uid.hex().upper())
            for path, board in zip(ports.paths, boards, strict=False)
        ]

    def ports(self):
        return self._ports

    def drives(self):
        return self._drives

    def console(self, device):
        return Console(device, patience_s=60)

    def cache(self):
        return self._folder / "cache"


@needs_pty
def test_flash_over_another_program_then_over_the_game_then_restore(tmp_path):
    board = Board("macropad", {"code.py": OWNERS_PROGRAM, "neopixel.py": b"raise SystemExit"})
    rig = Rig([board])
    rig.run_until_printed("my macros")
    with SerialPorts(rig) as ports:
        laptop = EmulatedLaptop(tmp_path, ports, [board])
        (drive,) = laptop.drives()
        for starts, arguments in enumerate([(), ("--name", "Åse"), ("--name", "Åse")], start=1):
            drive.changes = 0
            result = call(laptop, "flash", *arguments)
            assert result.status == 0 and "verified, and the game is running" in result.text, result.text
            assert board.console.text.count(READY) == starts
        assert drive.changes == 0

        # Damage that only the board can see must fail the check.
        with ports.paused():
            assert build.drive_files("macropad").items() <= board.drive.files().items()
            board.drive.write({NOTICE: b"damaged"})
        assert f"missing or changed: {NOTICE}" in call(laptop, "doctor").text

        drive.remove("kortkamp_backup/files/code.py")  # so that it comes from the laptop
        result = call(laptop, "flash", "--restore")
        assert result.status == 0, result.text
    rig.run_until_printed("my macros", after_ms=rig.now_ms)
    assert board.drive.files()["code.py"] == OWNERS_PROGRAM
    assert board.nvm[4000:].startswith(SCORES)


@needs_pty
@pytest.mark.parametrize("kind", needing_images("macropad", "pybadge"))
def test_watching_flashes_a_save_and_tells_where_it_crashed(tmp_path, monkeypatch, kind):
    clone = shutil.copytree(build.FIRMWARE.parent, tmp_path / "firmware") / "kortkamp"
    for module in (build, sources):
        monkeypatch.setattr(module, "FIRMWARE", clone)
    layout = clone / "ui/layout.py"
    sound = layout.read_text(encoding="utf-8")
    line = "    start = int(words[axis])\n"
    number = sound[: sound.index(line)].count("\n") + 1
    saves = [sound.replace(line, "    start = int(words[99])\n")]
    board = Board(kind, build.drive_files(kind))
    rig = Rig([board])
    rig.run_until_printed(READY)
    with SerialPorts(rig) as ports:
        laptop = EmulatedLaptop(tmp_path, ports, [board])
        looks = iter(range(100))

        def save_or_stop(seconds):
            if "IndexError" in board.console.text or next(looks, None) is None:
                raise KeyboardInterrupt
            if saves and board.console.text.count(READY) == 2:
                layout.write_text(saves.pop(), encoding="utf-8")

        monkeypatch.setattr(laptop, "sleep", save_or_stop)
        result = call(laptop, "flash", "--watch")
    assert result.status == 0 and "the game is running" in result.text, result.text
    place = f", line {number}" * (kind == "macropad")
    assert f' File "firmware/kortkamp/ui/layout.py"{place}, in _spans\n' in result.text, result.text
    functions = [line.split()[-1] for line in result.text.splitlines() if 'File "firmware' in line]
    assert functions[-5:] == ["Title.__init__", "Screen.__init__", "Layout.__init__", "_measure", "_spans"]
    assert " or File" not in result.text


@needs_pty
def test_circuitpython_gives_up_its_files_through_the_repl(tmp_path):
    files = {"code.py": OWNERS_PROGRAM, "lib/all bytes.mpy": bytes(range(256)) * 5, "lib/a/empty": b""}
    rig = Rig([Board("macropad", files)])
    rig.run_until_printed("my macros")
    with SerialPorts(rig) as ports, contextlib.closing(Console(ports.paths[0], patience_s=60)) as console:
        console.hold()
        rescue.copy_through_repl(console, BoardFolder(tmp_path), "circuitpython")
    assert files.items() <= zipped(tmp_path / "circuitpython-1.zip").items()


@needs_pty
@pytest.mark.emulator("pybadge")
def test_a_pybadge_is_flashed_and_restored(tmp_path):
    board = Board("pybadge", {"code.py": OWNERS_PROGRAM})
    rig = Rig([board])
    rig.run_until_printed("my macros")
    with SerialPorts(rig) as ports:
        laptop = EmulatedLaptop(tmp_path, ports, [board])
        assert "verified, and the game is running" in call(laptop, "flash").text
        with ports.paused():  # as a power cut in mid-save leaves it
            assert Image(board.nvm).contents.values["spare"]
            board.chip.flash[0x7E000:0x80000] = b"\xff" * 8192
        result = call(laptop, "flash", "--restore")
        assert "Kortkamp removed" in result.text and "data is back" in result.text, result.text
        assert board.nvm[4000:].startswith(SCORES)
    rig.run_until_printed("my macros", after_ms=rig.now_ms)


@needs_pty
@pytest.mark.emulator("macropad", "pico")
def test_doctor_tests_each_wire_to_a_neighbour_that_runs_the_game(tmp_path):
    boards = [Board(kind, build.drive_files(kind)) for kind in ("macropad", "pico")]
    rig = Rig(boards)
    rig.run_until_printed(READY)
    with SerialPorts(rig) as ports:
        result = call(EmulatedLaptop(tmp_path, ports, boards[:1]), "doctor")
        assert result.status == 0 and result.text.count("a board that runs the game") == 2, result.text

        assert "fast enough for fair races" in result.text

        rig.wires[1].pull()
        result = call(EmulatedLaptop(tmp_path, ports, boards), "doctor")
        for words in (
            "in (SCL): nothing",
            "out (SDA): reaches Pico",
            "in (GP1): hears MacroPad",
            "(GP0): no",
        ):
            assert words in result.text, result.text


@needs_pty
def test_doctor_finds_16_ms_on_one_wire_too_slow(tmp_path):
    boards = [Board("macropad", build.drive_files("macropad")) for _ in range(2)]
    rig = Rig(boards)
    rig.wires[0].pull()
    rig.wires[0].on_byte = lambda at_ms, byte: boards[1].chip.at(at_ms + 16, boards[1].uart.feed_byte, byte)
    rig.run_until_printed(READY)
    with SerialPorts(rig) as ports:
        result = call(EmulatedLaptop(tmp_path, ports, boards), "doctor")
    assert result.status == 1 and result.text.count("too slow for fair races") == 1, result.text


def test_a_half_updated_board_runs_none_of_the_game():
    files = build.drive_files("macropad") | {"kortkamp.updating": b""}
    files["lib/kortkamp/__init__.py"] = b"print('a mix of versions')"
    board = Board("macropad", files)
    rig = Rig([board])
    rig.run_ms(1500)
    board.console.write(b"\x03")  # the first notice came before USB was up, so start it again
    rig.run_until_printed("Code done running")
    board.console.write(b"\x04")
    rig.run_until_printed("kortkamp flash", after_ms=rig.now_ms)
    rig.run_ms(300)
    assert "a mix of versions" not in board.console.text


@pytest.mark.parametrize("sample", SAMPLES)
def test_circuitpython_starts_with_any_settings_file_and_reads_it_as_the_laptop_does(sample):
    data, entries, unusable = SAMPLES[sample]
    reading = "from kortkamp.config import read_config\nfound = read_config()"
    program = f"""import time
{reading}
time.sleep(0.05)
print("same" if found == {(entries, unusable)!a} else found, "finished")
"""
    files = build.library_files("macropad", reading.encode())
    library = {path: data for path, data in files.items() if path.count("/") == 2}
    rig = Rig([Board("macropad", library | {"code.py": program, "settings.toml": data})])
    rig.run_until_printed("finished")
    assert "same finished" in rig.boards[0].console.text


@pytest.mark.parametrize("kind", needing_images("macropad", "pico", "pico-lcd"))
def test_one_file_goes_through_the_boot_rom_onto_a_used_flash_and_starts_the_game(tmp_path, kind):
    assert (
        call(Laptop(), "build", "--board", kind, "--uf2", find_image(kind), tmp_path / "game.uf2").status == 0
    )
    flash = used_flash(2 << 20)
    assert drag((tmp_path / "game.uf2").read_bytes(), flash)
    board = Board(kind, {})
    rig = Rig([board])
    board.chip.mcu.flash[: len(flash)] = flash  # over all that the emulator loaded
    rig.run_until_printed(f"{READY} version={VERSION} board={kind} ")
    rig.run_ms(1500)  # for CircuitPython to flush its boot_out.txt
    put(tmp_path / "drive", board.drive.files())
    assert "0 files written" in call(Laptop(), "flash", "--drive", tmp_path / "drive").text


@pytest.mark.parametrize("kind", needing_images("macropad", "pybadge", "pico"))
def test_a_real_image_passes_the_check(kind):
    assert uf2.check_image(find_image(kind).read_bytes(), MODEL[kind])
