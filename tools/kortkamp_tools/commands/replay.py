"""`kortkamp replay`: a recorded match again, in the window or as a GIF."""

import argparse
import io
import math
import os
import sys
from pathlib import Path

from kortkamp_tools.commands import match_options
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.replay import gif, reader
from kortkamp_tools.replay.show import SPEEDS, Show, schedule

_SPEEDS = [f"{speed:g}" for speed in SPEEDS]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record from `play` or `simulate`")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="save the replay, and open no window")
    parser.add_argument("--from", dest="start", default="0", metavar="SECONDS", help="skip the beginning")
    parser.add_argument("--to", dest="end", metavar="SECONDS", help="stop here")
    parser.add_argument("--speed", default="1", help=", ".join(_SPEEDS))
    match_options.add_looks(parser)


def _milliseconds(flag: str, text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text) * 1000
    except ValueError:
        pass
    raise WrongCall(f"{flag} takes seconds, such as 12.5, not {text!r}")


def run(args: argparse.Namespace) -> int:
    kinds, language = match_options.read_looks(args)
    speed = SPEEDS[match_options.one_of("speed", args.speed, _SPEEDS)]
    start_ms = _milliseconds("--from", args.start)
    end_ms = math.inf if args.end is None else _milliseconds("--to", args.end)
    match_options.check_writable(args.gif)
    if args.gif and args.gif.exists() and args.gif.samefile(args.file):
        raise WrongCall(f"--gif would overwrite the record {args.file}; give it another name")
    try:
        record = reader.read_file(args.file)
        cues = schedule(record)
    except reader.BadRecord as error:
        raise Failure(f"{args.file}, {error}") from error
    if record.cut:
        rounds = sum(cue.line.event == "round" for cue in cues)
        shown = f"all before the cut is shown, with {rounds} whole round{'s' * (rounds != 1)}"
        print(f"kortkamp: {args.file}, {record.cut}; {shown}", file=sys.stderr)
    show = Show(cues, kinds, language)
    if start_ms >= min(end_ms, show.length_ms):
        raise WrongCall(f"--from must be before the end, at {min(end_ms, show.length_ms) / 1000:g} seconds")
    show.run(start_ms)
    if args.gif:
        data = io.BytesIO()  # so that an interrupted run leaves an earlier file whole
        gif.write(show, data, end_ms, speed)
        args.gif.write_bytes(data.getvalue())
        print(f"wrote {args.gif}, {math.ceil(data.tell() / 1000)} KB")
        return 0
    # A GIF needs no working pygame.
    from kortkamp_tools.window import sdl
    from kortkamp_tools.window.viewer import Viewer

    with sdl.display("`--gif FILE` saves the replay without one"):
        unseen = os.environ.get("SDL_VIDEODRIVER") in sdl.UNSEEN_DRIVERS  # so nobody can close it
        viewer = Viewer(show, args.file.name, language, speed, record.cut.number if record.cut else None)
        viewer.run(end_ms if unseen or args.end else None)
    return 0
