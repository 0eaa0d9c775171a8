"""`kortkamp flash`: install the game on every attached board."""

import argparse
from dataclasses import replace
from pathlib import Path

from kortkamp.config import CHOICES
from kortkamp_tools.build import checks
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.flash import settings, uf2, watch
from kortkamp_tools.flash.fleet import Fleet
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.laptop_backup import Copy
from kortkamp_tools.flash.models import OPTIONS
from kortkamp_tools.flash.session import Options
from kortkamp_tools.flash.survey import NO_BOARD, Survey, look


def add_board_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--drive", action="append", default=[], type=_folder, metavar="DIR", help="use only this drive")
    add("--port", action="append", default=[], metavar="PORT", help="the serial port of a --drive's board")


def configure(parser: argparse.ArgumentParser) -> None:
    add_board_arguments(parser)
    add = parser.add_argument
    add("--dry-run", action="store_true", help="say what would change, and write nothing")
    add("--watch", action="store_true", help="stay, show the boards' consoles, and flash each saved change")
    add("--name", action="append", default=[], help="the player's name; give one per board")
    add("--lang", help=f"the language that every board starts in: {', '.join(CHOICES['lang'])}")
    add("--restore", action="store_true", help="remove the game and put the backed-up files back")
    add("--from", type=Path, dest="copy", metavar="ZIP", help="with --restore: put back all of this copy")
    add("--yes", action="store_true", help="let CircuitPython replace a board's firmware without asking")
    add(
        "--board", type=str.lower, choices=OPTIONS, help="the kind of board, where it cannot tell that itself"
    )
    add("--uf2", type=Path, metavar="FILE", help="the CircuitPython image, instead of a download")
    add("--wait", type=_seconds, default=60, metavar="SECONDS", help="time to open a bootloader (default 60)")


def run(args: argparse.Namespace, laptop: Laptop | None = None) -> int:
    laptop = laptop or Laptop()
    if args.restore and (args.name or args.uf2 or args.lang):
        raise WrongCall("--restore cannot be combined with --name, --lang or --uf2")
    if args.copy and not args.restore:
        raise WrongCall("--from needs --restore")
    if args.watch and (args.restore or args.dry_run):
        raise WrongCall("--watch cannot be combined with --restore or --dry-run")
    if args.uf2:
        uf2.refuse_drive(args.uf2)
    names = [settings.checked_name(name) for name in args.name]
    lang = None if args.lang is None else settings.checked_language(args.lang)
    copy = Copy.read(args.copy.expanduser()) if args.copy else None
    options = Options(
        bool(args.drive), args.dry_run, args.restore, args.board, args.uf2, args.wait, lang, args.yes, copy
    )
    if not args.restore:
        checks.check()
    saved = watch.firmware_now() if args.watch else {}
    survey, results = _flash(laptop, args, options, names)
    if args.watch:
        again = replace(options, lang=None, again=True)
        watch.follow(laptop, survey, saved, lambda: _flash(laptop, args, again, [])[0], bool(args.drive))
    elif failed := results.count(False):
        raise Failure(f"{failed} of {len(results)} failed")
    return 0


def _flash(
    laptop: Laptop, args: argparse.Namespace, options: Options, names: list[str]
) -> tuple[Survey, list[bool]]:
    with laptop.turn():
        survey = look(laptop, args.drive, args.port)
        if not survey:
            raise Failure(NO_BOARD)
        for name in names:
            for note in settings.name_notes(name):
                print(f"note: {note}")
        results = Fleet(laptop, survey, options).flash_all(names)
    print()
    for succeeded, line in results:
        print(f"{'ok    ' if succeeded else 'FAILED'} {line}", flush=True)
    return survey, [succeeded for succeeded, _ in results]


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("give the drive's path")
    # On Windows, a bare "E:" means the current folder of that drive, not its top.
    return Path(text + "\\" if Path(text).drive == text else text).expanduser()


def _seconds(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of seconds")
    return int(text)
