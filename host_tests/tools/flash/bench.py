"""A pretend laptop with pretend boards: folders for drives, and CPython for the REPL."""

import ast
import binascii
import builtins
import contextlib
import importlib
import io
import os
import shutil
import struct
import zipfile
from types import SimpleNamespace

from kortkamp import VERSION
from kortkamp_tools.cli import Parser
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.console import NoRepl
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop, Port
from kortkamp_tools.flash.models import MODELS
from kortkamp_tools.sim.devices import Nvm
from kortkamp_tools.sim.flash_memory import RP_FLASH, SAMD51_FLASH

MODEL = {model.option: model for model in reversed(MODELS)}
OWNERS_CODE = b"print('my macros')\n"


def release(board, edition=1):
    """A small stand-in for `drive_files`. Edition 2 changes, adds and drops a file."""
    files = {
        "lib/neopixel.mpy": b"C neopixel",
        "lib/kortkamp/app.mpy": b"C app %d" % edition,
        f"lib/kortkamp/boards/{board}.mpy": b"C pins",
        "code.py": b"import kortkamp.app  # edition %d\n" % edition,
    }
    return files | {"lib/kortkamp/old/menu.mpy" if edition == 1 else "lib/kortkamp/new.mpy": b"C more"}


def put(root, files):
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)


def contents(root):
    return {
        file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*") if file.is_file()
    }


def zipped(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def boot_out(board_id, uid, version="10.2.1"):
    lines = [f"Adafruit CircuitPython {version} on 2026-05-12; A board with a chip", f"Board ID:{board_id}"]
    lines += [f"UID:{uid}"] if int(version.split(".")[0]) >= 8 else []
    return "".join(f"{line}\r\n" for line in lines).encode()


def make_uf2(board_id, family, version="10.2.1", start=0x10000000, banner="Adafruit CircuitPython"):
    # The padding makes the banner straddle two blocks.
    flash = (b"\1" * 250 + f"{banner} {version} on 2026-05-12\0{board_id}\0".encode()).ljust(1024, b"\1")
    blocks = []
    for number in range(4):
        head = (0x0A324655, 0x9E5D5157, 0x2000 if family else 0, start + number * 256, 256, number, 4, family)
        blocks.append(struct.pack("<8I476sI", *head, flash[number * 256 :][:256], 0x0AB16F30))
    return b"".join(blocks)


def image_for(option):
    return make_uf2(MODEL[option].board_id, MODEL[option].uf2_family)


class CablePulled(OSError):
    pass


class WatchedDrive(Drive):
    """Logs each change, and loses its cable after `changes_left` of them."""

    def __init__(self, root, mounted_read_only=False, changes_left=None, free=1 << 20):
        super().__init__(root, mounted_read_only)
        self.changes, self.changes_left, self.free = [], changes_left, free

    def free_bytes(self):
        return self.free

    def cluster_bytes(self):
        return 512

    def write_in_place(self, path, data):
        with self._change(path):
            (self.root / path).write_bytes(data[: len(data) // 2])
        with self._change(path):
            super().write_in_place(path, data)

    def rename(self, path, new_path):
        # As on FAT, where the old file is gone before the new one has its name.
        if self.is_file(new_path):
            self.remove(new_path)
        with self._change(new_path):
            super().rename(path, new_path)

    def remove(self, path):
        with self._change(path):
            super().remove(path)

    @contextlib.contextmanager
    def _change(self, path):
        if self.changes_left is not None and len(self.changes) >= self.changes_left:
            raise CablePulled(5, "Input/output error")
        yield
        self.changes.append(path)


class FakeBoard:
    """`state` is circuitpython, bootloader, micropython or other."""

    def __init__(self, option, root, device, uid, version, state):
        self.model, self.device, self.uid, self.version = MODEL[option], device, uid, version
        self.board_id, self.usb_id, self.state = self.model.board_id, self.model.usb_id, state
        self.drive = WatchedDrive(root)
        self.root, self.boot_root = root, root.with_name(root.name + "-boot")
        self.mounted = self.has_port = self.stops = True
        self.held, self.holds, self.port_error = False, 0, None
        self.prints = [f"kortkamp ready version={VERSION} board={option} startup_ms=1 heap=1"]
        self.misreads = {}  # what the board reads, where that is not what the laptop wrote
        self.nvm = Nvm(SAMD51_FLASH if self.model.chip == "SAMD51" else RP_FLASH)
        self.display, self.resets = SimpleNamespace(refresh=None), 0
        self.next_board, self.inbox, self.on_listen = None, bytearray(), lambda seconds: None
        self.link = (self.model.tx, self.model.rx)
        put(root, {"boot_out.txt": boot_out(self.board_id, uid, version), "code.py": OWNERS_CODE})
        if state == "bootloader":
            self.open_bootloader()

    def open_bootloader(self, version="3.15.0"):
        self.state = "bootloader"
        name = "SAMD51J19A-PyBadge-M4" if self.model.option == "pybadge" else self.model.bootloader_id
        put(self.boot_root, {"INFO_UF2.TXT": f"UF2 Bootloader v{version}\r\nBoard-ID: {name}\r\n".encode()})

    def tick(self):
        for image in list(self.boot_root.glob("*.uf2")):
            self.image, self.state, self.version = image.read_bytes(), "circuitpython", "10.2.1"
            shutil.rmtree(self.boot_root)
            put(self.root, {"boot_out.txt": boot_out(self.board_id, self.uid)})


class FakeConsole:
    """Runs the real snippets against the pretend board."""

    def __init__(self, board):
        self.board, self.device = board, board.device
        self._on_reset = lambda: setattr(board, "resets", board.resets + 1)
        pins = {pin: pin for pin in board.link}
        version = tuple(map(int, board.version.split(".")))
        modules = {
            "binascii": binascii,
            "board": SimpleNamespace(board_id=board.board_id, DISPLAY=board.display, **pins),
            "os": SimpleNamespace(
                listdir=lambda path: os.listdir(self._place(path)),
                stat=lambda path: os.stat(self._place(path)),
                statvfs=lambda path: (512, 512, 2048),
            ),
            "busio": SimpleNamespace(UART=self._uart),
            "sys": SimpleNamespace(implementation=SimpleNamespace(version=version)),
            "time": SimpleNamespace(sleep=lambda seconds: board.on_listen(seconds)),
            "microcontroller": SimpleNamespace(
                cpu=SimpleNamespace(uid=bytearray.fromhex(board.uid)),
                nvm=board.nvm,
                RunMode=SimpleNamespace(BOOTLOADER=board.open_bootloader),
                on_next_reset=lambda mode: setattr(self, "_on_reset", mode),
                reset=lambda: self._on_reset(),
            ),
        }
        own = {"__import__": lambda name, *rest: modules[name], "open": self._open}
        self._globals = {"__builtins__": vars(builtins) | own}

    @property
    def held(self):
        return self.board.held

    def hold(self):
        if not self.board.stops:
            raise NoRepl(f"the program on {self.device} does not stop for Ctrl-C")
        self.board.held = True
        self.board.holds += 1

    def run(self, code):
        assert self.held
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, self._globals)
        return ast.literal_eval(output.getvalue())

    def run_and_leave(self, code):
        exec(code, self._globals)
        self.board.held = False

    def restart(self):
        self.board.held = False

    close = restart

    def printed_lines(self, timeout_s):
        while self.board.prints:
            line = self.board.prints[0]
            if "ready" not in line:
                del self.board.prints[0]
            yield line

    def _open(self, path, mode):
        assert mode == "rb"
        misread = self.board.misreads.get(path[1:])
        return io.BytesIO(misread) if misread else open(self._place(path), mode)

    def _place(self, path):
        return self.board.root / os.fsdecode(path[1:])

    def _uart(self, tx, rx, baudrate, **options):
        assert (tx, rx, baudrate) == (*self.board.link, 115200)
        return FakeUart(self.board)


class FakeUart:
    """For anything with an `inbox` and a `next_board`."""

    def __init__(self, board):
        self._board = board

    @property
    def in_waiting(self):
        return len(self._board.inbox)

    def read(self, count):
        data = bytes(self._board.inbox[:count])
        del self._board.inbox[:count]
        return data or None

    def readinto(self, buffer):
        buffer[:] = self.read(len(buffer))
        return len(buffer)

    def write(self, data):
        if self._board.next_board:
            self._board.next_board.inbox += data
        return len(data)


class FakeLaptop(Laptop):
    download_site = "http://127.0.0.1:0"  # no server can listen there

    def __init__(self, folder):
        self.folder, self.boards, self.answers, self.asked = folder, [], [], []
        self.other_ports, self.other_drives = [], []
        self.slept_s, self.on_sleep = 0, lambda: None

    def plug_in(self, option="macropad", mount=None, device=None, version="10.2.1", state="circuitpython"):
        number = len(self.boards)
        root = self.folder / (mount or f"CIRCUITPY{number or ''}")
        uid = f"DF60BCA00356{number:04X}"
        self.boards.append(FakeBoard(option, root, device or f"port{number}", uid, version, state))
        return self.boards[-1]

    def ports(self):
        ports = list(self.other_ports)
        for board in reversed(self.boards):  # not in the order of the drives
            if board.state == "circuitpython" and board.has_port:
                ports.append(Port(board.device, board.usb_id, board.uid))
            elif board.state == "micropython":
                ports.append(Port(board.device, (0x2E8A, 0x0005), board.uid))
            elif board.state == "other":
                ports.append(Port(board.device, (0x239A, 0x8107), board.uid))
            elif board.state == "bootloader" and board.model.option == "pybadge":
                ports.append(Port(board.device, (0x239A, 0x0033), "0123"))
        return ports

    def drives(self):
        drives = [board.drive for board in self.boards if board.state == "circuitpython" and board.mounted]
        drives += [Drive(board.boot_root) for board in self.boards if board.state == "bootloader"]
        return drives + self.other_drives

    def drive(self, root, mounted_read_only=False):
        return next((board.drive for board in self.boards if board.root == root), Drive(root))

    def console(self, device):
        (board,) = [board for board in self.boards if board.device == device]
        if board.port_error:
            raise Failure(board.port_error)
        return FakeConsole(board)

    def cache(self):
        return self.folder / "cache"

    def copies(self):
        return self.folder / "copies"

    def ask(self, question):
        self.asked.append(question)
        return self.answers.pop(0) if self.answers else None

    def sleep(self, seconds):
        self.slept_s += seconds
        self.on_sleep()
        for board in self.boards:
            board.tick()


def call(laptop, command, *arguments):
    """Run a command on this laptop. Returns its exit status and all that it said."""
    module, parser = importlib.import_module(f"kortkamp_tools.commands.{command}"), Parser()
    module.configure(parser)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            status = module.run(parser.parse_args([str(argument) for argument in arguments]), laptop)
        except Failure as failure:
            print(failure)
            status = failure.status
    return SimpleNamespace(status=status, text=output.getvalue())
