"""The `kortkamp` command. Each subcommand is a module in `commands` with `configure` and `run`."""

import argparse
import importlib
import io
import sys
from typing import NoReturn

from kortkamp import VERSION
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.common.stopping import interrupt, on_stop

COMMANDS = {
    "play": "open a window with linked virtual boards to play on",
    "party": "join boards on USB and guests' phones into one game, and show the table",
    "simulate": "let scripted players play on the same boards, with no window",
    "replay": "show a recorded match again",
    "build": "write the files of a CIRCUITPY drive into a folder, or one UF2 with CircuitPython",
    "flash": "install the game on every attached board",
    "doctor": "check the laptop, the boards, their settings and the cable",
    "new-game": "in a clone, write a small game of your own to build on",
    "traceback": "turn a board's traceback back into the source's modules, functions and lines",
    "bench": "measure speed, fairness and memory",
    "faults": "play seeded matches through cable pulls, restarts and noise",
}
_RUN_THE_FIRMWARE = ("play", "party", "simulate", "replay")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WrongCall(message)


def _run(argv: list[str]) -> int:
    parser = Parser(prog="kortkamp", description="Stress and Gris on linked handhelds.")
    parser.add_argument("--version", action="version", version=f"kortkamp {VERSION}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: subparsers.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()
    }
    if not argv:
        parser.print_help()
        return WrongCall.status
    if argv[0] in COMMANDS:
        if argv[0] in _RUN_THE_FIRMWARE:  # before a faulty game is imported
            importlib.import_module("kortkamp_tools.build.checks").check()
        # Only the chosen command is imported: flashing must not need a working pygame.
        command = importlib.import_module(f"kortkamp_tools.commands.{argv[0].replace('-', '_')}")
        command.configure(parsers[argv[0]])
        parsers[argv[0]].set_defaults(run=command.run)
    args = parser.parse_args(argv)
    return int(args.run(args))


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name such as Åse on an ASCII console
    try:
        with on_stop(interrupt):
            return _run(sys.argv[1:] if argv is None else argv)
    except Failure as failure:
        print(f"kortkamp: {failure}", file=sys.stderr)
        return failure.status
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"kortkamp: {where}{error.strerror or error}", file=sys.stderr)
        return Failure.status
    except ModuleNotFoundError as error:
        cure = "run this through tools/run.py, or install kortkamp again"
        print(f"kortkamp: {error.name} is not installed; {cure}", file=sys.stderr)
        return Failure.status
    except KeyboardInterrupt:
        print("kortkamp: interrupted", file=sys.stderr)
        return Failure.status
