import ast
import builtins
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from kortkamp.rules import catalog
from kortkamp_tools import build, declaration
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.drive import firmware_files
from kortkamp_tools.build.fold import fold
from kortkamp_tools.build.inner_names import ENGINE, ENGINE_AND_SCREENS, inner_names
from kortkamp_tools.build.loose_strings import pad, unpad
from kortkamp_tools.build.shrink import Shrinking
from kortkamp_tools.build.sources import firmware_sources, modules_in
from kortkamp_tools.common.errors import Failure

BASE = b"""
from kortkamp import const
LIMIT = const(-3)
class Base:
    def __init__(self, amount):
        self._first = amount
    def total(self, *, extra=LIMIT):
        return self._first + self._hook() + extra
"""
CHILD = b"""
from base import (
    LIMIT,
    Base,
)
class Child(Base):
    def __init__(self, amount, a=LIMIT):
        super().__init__(amount)
        self._another = [amount * a for _ in range(2)]
    def _hook(self):
        return sum(self._another) + 2 ** -LIMIT
result = Child(5).total(extra=100)
"""


def test_names_go_and_behaviour_and_lines_stay(monkeypatch):
    shrunk = Shrinking({"base": BASE, "child": CHILD}).result()
    for gone in (b"LIMIT", b"_first", b"_hook", b"_another", b"amount", b"const"):
        assert gone not in shrunk["base"] + shrunk["child"]
    assert shrunk["child"].count(b"\n") == CHILD.count(b"\n")
    base, child = type(sys)("base"), {}
    exec(shrunk["base"], vars(base))
    monkeypatch.setitem(sys.modules, "base", base)
    exec(shrunk["child"], child)
    assert child["result"] == 5 - 30 + 8 + 100


def test_a_module_of_string_constants_is_written_in_and_never_imported():
    events = b'from kortkamp import const\nLOST = const("lost")\n'
    module = {}
    exec(
        Shrinking({"game.events": events, "user": b"from game import events\nx = events.LOST\n"}).result()[
            "user"
        ],
        module,
    )
    assert module["x"] == "lost"


def run_package(sources, last):
    """Stands in for the firmware, with each module made when it is first imported."""

    def load(name):
        if name not in modules:
            modules[name] = module = type(sys)(name)
            vars(module).update(
                __builtins__=vars(builtins) | {"__import__": importer}, __file__="/lib/kortkamp/x"
            )
            exec(sources.get(name, b""), vars(module))
        return modules[name]

    def importer(name, _globals, _locals, members, _level):
        if not name.startswith("kortkamp"):
            return __import__(name)
        for member in members:
            if f"{name}.{member}" in sources:
                setattr(load(name), member, load(f"{name}.{member}"))
        return load(name)

    modules = {}
    return load(last), modules


TANGLED = {
    "kortkamp.link.one": b"""
import math
from struct import pack
size = 3
count = 0
def load(): return "one"
def bump():
    global count
    count += 1
    return count, math.floor(size), pack("B", size)
""",
    "kortkamp.link.two": b"""
import math
from kortkamp.link import one
def min(*values): return "two's own"
def load(size=one.size): return [size for size in range(size)], one.size, one.load(), min(1, 2)
class Box:
    size = one.size + 1
    def load(self): return load(), self.size, math.pi > 3, (lambda load: load + one.size)(1)
where = __file__
""",
    "kortkamp.app": b"""
from kortkamp.link import one, two as other
from kortkamp.link.two import Box as Crate
def go(): return Crate().load(), one.bump(), one.bump(), min(1, 2), other.load(1)
""",
    "kortkamp.page": b"""
from kortkamp.app import go
from kortkamp.link import two
result = go(), two.load(), two.min()
""",
}


def test_folded_modules_keep_their_globals_apart():
    plain, _ = run_package(TANGLED, "kortkamp.page")
    folded, loaded = run_package(fold(TANGLED)[0], "kortkamp.page")
    assert folded.result == plain.result
    assert not {"kortkamp.app", "kortkamp.link.one", "kortkamp.link.two"} & set(loaded)
    two, _ = run_package(fold(TANGLED)[0], "kortkamp.link.two")
    assert (two.Box().load(), two.where) == (plain.result[0][0], "/lib/kortkamp/link/two.mpy")


def test_a_module_that_cannot_be_folded_is_named():
    with pytest.raises(Failure, match="kortkamp.app uses the module one"):
        fold(TANGLED | {"kortkamp.app": b"from kortkamp.link import one\nall = [one]"})


def test_only_names_that_nothing_else_knows_are_shortened():
    screen = b"""
import gc
class Page:
    def paint_rows(self): self.cursor_row = self.by_name = self.told = self.width = self.asked = gc.collect
    def append(self): return getattr(self, "by_name")
    def collect(self): pass
"""
    sources = {"kortkamp.ui.page": screen, "kortkamp.app": b"def go(page): return page.told"}
    inner = inner_names(
        {name: ast.parse(text) for name, text in sources.items()}, "ui.page", [ast.parse("page.asked")]
    )
    shrunk = Shrinking(sources, inner=inner).result()["kortkamp.ui.page"].decode()
    names = "Page paint_rows cursor_row self.by_name told width asked append gc.collect".split()
    assert [name for name in names if name not in shrunk] == names[:3]
    assert Shrinking(sources).result()["kortkamp.ui.page"] == screen


def test_no_name_of_circuitpythons_own_is_shortened():
    """On the objects that the inner parts are handed."""
    handed = {
        "busio": "UART",
        "usb_cdc": "Serial",
        "displayio": "Bitmap|Palette|Group",
        "busdisplay": "BusDisplay",
    }
    theirs = set()
    for module, classes in handed.items():
        stubs = Path(sysconfig.get_path("purelib"), f"{module}-stubs", "__init__.pyi").read_bytes()
        for node in ast.parse(stubs).body:
            if isinstance(node, ast.ClassDef) and re.fullmatch(classes, node.name):
                theirs |= {
                    getattr(part, "name", None) or getattr(getattr(part, "target", None), "id", None)
                    for part in node.body
                }
    trees = {name: ast.parse(text) for name, text in modules_in(firmware_sources("pybadge")).items()}
    assert {"in_waiting", "brightness"} <= theirs
    assert not theirs & inner_names(trees, ENGINE_AND_SCREENS, [])


def test_a_passing_modules_short_strings_are_no_names():
    source = b"words = ('first', 'a string of some length'); last = 'bl\xc3\xa5'"
    loose = unpad(compile_mpy("m", pad(source), False))
    # A string is its tag and its length. A name is twice its length.
    assert b"\x08bl\xc3\xa5\0" in compile_mpy("m", source, False)
    assert b"\x05\x04bl\xc3\xa5\0" in loose and b"\x05\x05first\0" in loose and b"kortkamp" not in loose


@pytest.mark.thorough
def test_every_statement_of_a_function_can_be_traced_to_its_line():
    def returns(source):
        nodes = list(ast.walk(ast.parse(source)))
        for_laptops = [
            node for node in nodes if isinstance(node, ast.If) and ast.unparse(node.test) == "FROM_SOURCE"
        ]
        left_out = {inner for node in for_laptops for inner in ast.walk(node)}
        return [
            node.lineno
            for node in nodes
            if isinstance(node, ast.Return | ast.FunctionDef) and node not in left_out
        ]

    files = firmware_files("pico")
    origins = [line.split() for line in files["kortkamp/origins.txt"].decode().splitlines() if line[0] != "#"]
    assert len(origins) > 100
    for file, before, module in origins:
        source = (build.FIRMWARE.parent / f"{module.replace('.', '/')}.py").read_bytes()
        built = files[f"kortkamp/{file}" if file.endswith(".py") else f"kortkamp/_/{file}.py"]
        found = [line - int(before) for line in returns(built)]
        assert sorted(line for line in found if 0 < line <= source.count(b"\n")) == sorted(returns(source)), (
            module
        )


@pytest.mark.parametrize("board", ["pico", "pybadge"])
def test_a_program_on_the_board_can_import_a_public_constant(board):
    files = firmware_files(board)
    assert b"\nKNOB = 12" in files["kortkamp/ui/keys.py"] and b"\nNEVER = " in files["kortkamp/rules/game.py"]
    assert b"KNOB" not in files["kortkamp/_front.py"]


# Two boards under random presses. All that they show, light and send goes into one checksum.
SESSION = """
import random, sys, zlib
import kortkamp
from kortkamp.match.setup import Setup
from kortkamp_tools.sim.world import World
from kortkamp_tools.sim.handheld import Handheld
import kortkamp.shell.navigator, kortkamp.ui.blocks
# As in a PyBadge's build, which takes time for one more collection, and paints a card in one piece.
kortkamp.shell.navigator.ROOMY = kortkamp.ui.blocks.ROOMY = 0
Handheld._spend = lambda board, piece: None  # a build does not tell the simulator of its pieces of work
digest, screens = 0, set()
for kind in range(4):
    world, rng = World(["macropad", "pybadge"], kind, Setup(kind, 2)), random.Random(kind)
    for step in range(300):
        for board in world.boards:
            go, idle = (11, 0) if board.model.knob else (2, 3)
            board.tap(world.now, go if step == 10 else rng.randrange(board.model.keys) if step > 10 else idle)
            digest = zlib.crc32(board.image().tobytes() + repr(board.pixels).encode(), digest)
            screens.add(type(board.front.screen).__module__)
        world.boards[0].wire.plugged = not 100 < step < 110
        world.run(90)
print(kortkamp.__file__.startswith(sys.argv[1]), digest, *sorted(screens))
"""


def test_the_shrunk_firmware_behaves_exactly_as_its_source(tmp_path):
    simulator = [Path(declaration.__file__), *Path(declaration.__file__).with_name("sim").glob("*.py")]
    simulator.append(Path(declaration.__file__).with_name("saves.py"))
    simulator += (build.FIRMWARE / "boards").glob("*.py")  # it reads every board's description
    files = firmware_files("pybadge", b"\n".join([SESSION.encode(), *map(Path.read_bytes, simulator)]))
    # The MacroPad needs the words and layouts whole.
    files |= {name: (build.FIRMWARE.parent / name).read_bytes() for name in files if not name.endswith(".py")}
    sources = {
        path.relative_to(build.FIRMWARE.parent).as_posix(): path for path in build.FIRMWARE.rglob("*.py")
    }
    # The laptop reads the other boards' files, which this one does not get.
    laptop_only = [name for name in sources if name not in files or name.endswith("boards/description.py")]
    for name, content in (files | {name: sources[name].read_bytes() for name in laptop_only}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        # Boards never evaluate annotations; CPython must be told not to.
        shrunk = name.endswith(".py") and name not in laptop_only
        (tmp_path / name).write_bytes(b"from __future__ import annotations\n" * shrunk + content)

    def run(first):
        path = os.pathsep.join([*first, *sys.path])
        command = [sys.executable, "-c", SESSION, str(tmp_path)]
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    plain, shrunk = run([]), run([str(tmp_path)])
    assert (plain[0], shrunk[0]) == ("False", "True")
    assert plain[1] == shrunk[1]
    assert {f"kortkamp.games.{catalog.module_name(kind)}.play" for kind in range(4)} <= set(plain)


def test_what_a_board_file_asks_of_its_own_drivers_keeps_its_name():
    trees = {
        "kortkamp.link.stream": ast.parse("class Stream:\n def position(self): ...\n def promise(self): ..."),
        "kortkamp.boards.mine": ast.parse("BOARD = 1\ndef make(config): return driver().position"),
    }
    assert inner_names(trees, ENGINE, []) & {"position", "promise"} == {"promise"}
