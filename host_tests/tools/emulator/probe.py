"""A small program on the real board files, and ways to ask it things."""

import re

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp_tools.build import library_files
from kortkamp_tools.emulator.images import EMULATED
from kortkamp_tools.emulator.rig import Board, Rig

# Reports keys and bytes from the link, and runs each line that is typed at it.
PROBE = """
import os, sys, time, displayio, microcontroller, supervisor
parts = __import__("kortkamp.boards.%s", None, None, ["make"]).make({})
parts.display.auto_refresh = False
canvas = displayio.Bitmap(parts.display.width, parts.display.height, 3)
palette = displayio.Palette(3)
palette[1], palette[2] = 0xFFFFFF, 0xFF0000
group = displayio.Group()
group.append(displayio.TileGrid(canvas, pixel_shader=palette))
parts.display.root_group = group
parts.display.refresh()
heard = bytearray()
if False:  # what typed lines name, so that `build` does not shorten it
    parts.speaker.tone, parts.eighths, parts.entropy
print("ready")
while True:
    if parts.keys.get_into(parts.event):
        print("key", parts.event.key_number, int(parts.event.pressed), parts.event.timestamp)
    heard.extend(parts.uart.read() or b"")
    if supervisor.runtime.serial_bytes_available:
        code = sys.stdin.readline()
        exec(code)
        print("done")
"""


def boards(*kinds):
    """Runs a test for each kind of board whose image is there."""
    return pytest.mark.parametrize(
        "kind", [pytest.param(kind, marks=pytest.mark.emulator(kind)) for kind in kinds]
    )


every_board = boards(*EMULATED)
both_chips = boards("macropad", "pybadge")


def probe(kind="macropad", **options):
    return Board(kind, library_files(kind, (PROBE % kind).encode()) | {"code.py": PROBE % kind}, **options)


def start(*boards, **options):
    rig = Rig(boards, **options)
    rig.run_until_printed("ready")
    return rig


def run(rig, board, code):
    """What the line printed."""
    began_ms, before = rig.now_ms, len(board.console.text)
    board.console.write(code.encode() + b"\n")
    rig.run_until(lambda: board.console.time_of("done\r\n", began_ms), 2000)
    return "\n".join(board.console.text[before:].splitlines()[:-1])


def value(rig, board, expression):
    return eval(run(rig, board, f"print(repr(({expression})))"))


def key_events(board):
    return [tuple(map(int, found)) for found in re.findall(r"key (\d+) (\d) (\d+)", board.console.text)]
