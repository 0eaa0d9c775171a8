"""`kortkamp traceback`: tell where in the source a board's traceback points."""

import argparse
import sys
from pathlib import Path

from kortkamp_tools import build
from kortkamp_tools.build import checks
from kortkamp_tools.build.frames import FRAME
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import MB, decode, read_limited

_MOST_FRAMES = 200  # a board's stack holds a fraction of this


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="what the board printed; without it, paste that")
    add("--board", type=str.lower, choices=list(BOARDS), help="default: by which frames have lines")


def run(args: argparse.Namespace) -> int:
    checks.check()
    text, _ = decode(read_limited(args.file, MB, "a traceback") if args.file else _pasted(), "replace")
    lines = ["".join(filter(str.isprintable, line.expandtabs())) for line in text.splitlines()]
    frames = [frame for frame in map(FRAME.search, lines) if frame]
    if not frames:
        raise Failure('this has no line such as `File "_g", line 12, in _j`; copy the whole traceback')
    if len(frames) > _MOST_FRAMES:
        raise Failure(f"this has more than {_MOST_FRAMES} frames; copy one traceback")
    without_lines = [frame[2] == "1" for frame in frames if frame[1] != "code.py"]
    likeliest = "pybadge" if all(without_lines) else "pico-lcd" if any(without_lines) else "macropad"
    print(*build.source_map(args.board or likeliest).in_source(lines), sep="\n")
    return 0


def _pasted() -> bytes:
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the traceback, and press {end} on an empty line.", file=sys.stderr)
    data = sys.stdin.buffer.read(MB + 1)
    if len(data) > MB:
        raise Failure("this is larger than 1 MB, the limit for a traceback")
    return data
