import ast
import os
import subprocess
import sys

from kortkamp.rules import catalog
from kortkamp_tools import build
from kortkamp_tools.shrink import shrink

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
    shrunk = shrink({"base": BASE, "child": CHILD})
    for gone in (b"LIMIT", b"_first", b"_hook", b"_another", b"amount", b"const"):
        assert gone not in shrunk["base"] + shrunk["child"]
    assert shrunk["child"].count(b"\n") == CHILD.count(b"\n")
    base, child = type(sys)("base"), {}
    exec(shrunk["base"], vars(base))
    monkeypatch.setitem(sys.modules, "base", base)
    exec(shrunk["child"], child)
    assert child["result"] == 5 - 30 + 8 + 100


def test_every_function_of_the_firmware_stays_on_its_line():
    def lines(source):
        return [node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]

    for name, source in build.firmware_files("pybadge").items():
        if name.endswith(".py"):
            assert lines(source) == lines((build.FIRMWARE.parent / name).read_bytes()), name


# Two boards under random presses. All that they show, light and send goes into one checksum.
SESSION = """
import random, sys, zlib
import kortkamp
from kortkamp.match.setup import Setup
if kortkamp.__file__.startswith(sys.argv[1]):
    # The simulator names a few constants that the shrunk firmware no longer has.
    import kortkamp.match.table
    kortkamp.match.table.ID_MASK = 0xFFFFFF
from kortkamp_tools.sim.world import World
digest, screens = 0, set()
for kind in range(4):
    world, rng = World(["macropad", "pybadge"], kind, Setup(kind, 2)), random.Random(kind)
    for step in range(900):
        for board in world.boards:
            go = 11 if board.model.knob else 2
            board.tap(world.now, go if step == 10 else rng.randrange(board.model.keys) if step > 10 else 3)
            digest = zlib.crc32(board.image().tobytes() + repr(board.pixels).encode(), digest)
            screens.add(type(board.front.screen).__module__)
        world.boards[0].wire.plugged = not 100 < step < 110
        world.run(90)
print(kortkamp.__file__.startswith(sys.argv[1]), digest, *sorted(screens))
"""


def test_the_shrunk_firmware_behaves_exactly_as_its_source(tmp_path):
    files = build.firmware_files("macropad")
    sources = {
        path.relative_to(build.FIRMWARE.parent).as_posix(): path for path in build.FIRMWARE.rglob("*.py")
    }
    # The laptop reads the other boards' files and the table of old paths, which no board gets.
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
    assert plain[1:] == shrunk[1:]
    assert {f"kortkamp.games.{catalog.module_name(kind)}.play" for kind in range(4)} <= set(plain)
