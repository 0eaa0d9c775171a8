"""Flashing one board that already runs CircuitPython."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from kortkamp import VERSION
from kortkamp_tools import build
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import backup, install, remote, settings
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.console import SAFE_MODE, Console, NoRepl
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.laptop_backup import Copy, LaptopBackup
from kortkamp_tools.flash.manifest import Manifest
from kortkamp_tools.flash.models import (
    TO_BOOTLOADER,
    Model,
    is_too_old,
    model_of,
    models_of,
    too_old,
    version_notes,
)
from kortkamp_tools.flash.nvm_copies import NvmCopies
from kortkamp_tools.flash.owner import Owner
from kortkamp_tools.flash.plan import CODE, MARKER, PACKAGE, Plan, check_drive, plan_install, plan_restore
from kortkamp_tools.flash.remote import Identity
from kortkamp_tools.flash.survey import Board
from kortkamp_tools.flash.tracebacks import in_source
from kortkamp_tools.flash.words import NAMED, count, say, some

_VERIFY_S = 60  # macOS 14.0 to 14.3 can hold a folder's changes back this long


@dataclass(frozen=True)
class Options:
    given_drives: bool = False
    dry_run: bool = False
    restore: bool = False
    board: str | None = None
    uf2: Path | None = None
    wait_s: float = 60
    lang: str | None = None
    yes: bool = False
    copy: Copy | None = None  # from --from
    again: bool = False  # in --watch, where the first flash has read every file back


class TooOld(Failure):
    def __init__(self, version: str, model: Model | None) -> None:
        how = model.to_bootloader if model else TO_BOOTLOADER
        super().__init__(f"{too_old(version)}; open the bootloader ({how}) and run `kortkamp flash`")
        self.version = version


@contextlib.contextmanager
def connect(laptop: Laptop, board: Board, hold: bool = True) -> Iterator[Console | None]:
    """The board's console, if it has a port. Its program runs again afterwards."""
    if board.port is None:
        yield None
        return
    with contextlib.closing(laptop.console(board.port.device)) as console:
        try:
            if hold:
                console.hold()
        except NoRepl as error:
            if board.drive:
                raise Failure(f'{error}; {SAFE_MODE}, or use --drive "{board.drive.root}"') from error
            how = board.model.to_bootloader if board.model else TO_BOOTLOADER
            raise Failure(f"{error}; if it is not CircuitPython, open the bootloader ({how})") from error
        yield console


def usable(board: Board, identity: Identity | None, any_version: bool = False) -> tuple[Drive, Model]:
    """Refuse a board that the game cannot be put on."""
    if identity and identity.board_id:
        model_of(identity.board_id, board.kind)
    if identity and is_too_old(identity.version) and not any_version:
        raise TooOld(identity.version, board.model)
    if board.drive is None or identity is None:
        raise Failure(
            "no drive with this board's UID is mounted; press reset, and open CIRCUITPY in your file "
            "manager. A boot.py that calls storage.disable_usb_drive() hides it"
        )
    if not identity.board_id:
        raise Failure("boot_out.txt does not say which board this is; press reset to renew it")
    return board.drive, model_of(identity.board_id, board.kind)


def other_kinds(drive: Drive, model: Model) -> list[str]:
    """A note for a board whose kind is only assumed, since CircuitPython cannot tell it from another."""
    kinds = models_of(model.board_id)
    if len(kinds) < 2 or model != kinds[0] or Manifest.read(drive).board:
        return []
    flags = " or ".join(f"`--board {other.option}`" for other in kinds[1:])
    return [f"this counts as a `{model.build}`; if it is not one, flash with {flags}"]


def check_has_port(board: Board, given_drives: bool) -> None:
    # A memory stick that holds a copy of a board's drive looks just like this.
    if board.drive and board.port is None and not given_drives:
        raise Failure(
            "no serial port has this drive's UID; press reset on the board, "
            f'or use --drive "{board.drive.root}" to go without a port'
        )


def flash_board(laptop: Laptop, board: Board, options: Options, name: str | None) -> str:
    """Install or restore, and return the board's closing line."""
    if board.identity and board.identity.board_id:
        model_of(board.identity.board_id, board.kind)  # before stopping a board that is not ours
    if options.restore or not (board.identity and is_too_old(board.identity.version)):
        check_has_port(board, options.given_drives)
    with connect(laptop, board, hold=not options.dry_run) as console:
        identity = remote.identify(console) if console and console.held else board.identity
        drive, model = usable(board, identity, any_version=options.restore)
        files = build.drive_files(model.build)
        found = BoardFolder.find(laptop, identity.uid if identity else board.uid, drive)
        kept = LaptopBackup(found, drive)
        if options.restore:
            plan = _plan_restore(Owner(laptop), drive, files, kept, options)
        else:
            plan = plan_install(drive, files, name, options.lang, model.build, kept.replaced)
            for note in kept.notes(plan.interrupted) + ([] if found.is_own else kept.stray_notes()):
                say(f"note: {note}")
        check_drive(drive, plan)
        if not options.restore:
            data = plan.expected.get(settings.SETTINGS) or drive.read(settings.SETTINGS) or b""
            notes = version_notes(identity.version, model) if identity else []
            notes += [] if model.answers_to(options.board) else other_kinds(drive, model)
            for note in notes + settings.complaints(data) + _edits(plan):
                say(f"note: {note}")
        if options.dry_run:
            say(f"would copy your files and the saved data to {found.path.parent}")
            for step in _briefly(install.steps(plan)):
                say(f"would {step}")
            return f"dry run, nothing written; a real run would end with {_changes(plan)}"
        if copied := kept.store(plan, files):
            say(f"your files are copied to {copied}")
        nvm = NvmCopies(console, found, model.has_unique_uid) if console else None
        if nvm:
            nvm.keep(kept.folder)
            if not options.restore:
                nvm.ask_about_strays(Owner(laptop), kept.folder)
        if kept.folder.path.exists() and not (found.is_own or options.restore):
            plan.mark = kept.folder.mark
            check_drive(drive, plan)
        if nvm:
            nvm.mend(kept.folder, options.restore)
        _carry_out(laptop, console, drive, plan, plan.write if options.again else plan.expected)
        if options.restore:
            kept.close()
        return _finish(laptop, console, drive, plan, model)


def _edits(plan: Plan) -> list[str]:
    """Each one by name, since its owner has worked on it."""
    places = {path: backup.KEPT for path in plan.keep} | {
        path: backup.FILES for path in plan.save if path.startswith(PACKAGE)
    }
    return [
        f"your edit of {path} is replaced, and kept in {place}; see docs/changing-the-game.md"
        for path, place in places.items()
        if path != settings.SETTINGS
    ]


def _plan_restore(
    owner: Owner, drive: Drive, files: dict[str, bytes], kept: LaptopBackup, options: Options
) -> Plan:
    if copy := options.copy or (None if options.dry_run else kept.choose_stray(owner)):
        return plan_restore(drive, files, backup.overlay(kept.replaced, copy.everything))
    for note in kept.notes(drive.is_file(MARKER)) + kept.stray_notes():
        say(f"note: {note}")
    return plan_restore(drive, files, kept.replaced)


def _carry_out(
    laptop: Laptop, console: Console | None, drive: Drive, plan: Plan, read_back: dict[str, bytes]
) -> None:
    total = len(install.steps(plan))
    shape = "  {percentage:3.0f}% |{bar:30}| {n}/{total} files"
    # tqdm takes None to mean: only on a terminal.
    with tqdm(total=total, file=sys.stdout, bar_format=shape, disable=None if total else True) as bar:

        def advance(step: str) -> None:
            bar.update()

        def verify() -> None:
            bar.close()
            _verify(laptop, console, {**dict.fromkeys(plan.remove), **read_back})

        install.carry_out(drive, plan, verify, advance)


def _briefly(steps: list[str]) -> list[str]:
    """The game's own files are counted, and the rest are named."""
    for verb in ("remove", "write"):
        own = [step for step in steps if step.startswith(f"{verb} {PACKAGE}/")]
        if len(own) > NAMED:
            steps = [f"{verb} {count(len(own))} in {PACKAGE}" if step in own else step for step in steps]
    return list(dict.fromkeys(steps))


def _finish(laptop: Laptop, console: Console | None, drive: Drive, plan: Plan, model: Model) -> str:
    if console:
        _verify(laptop, console, {MARKER: None})
    if plan.restores:
        return _restored(drive, plan)
    done = f"Kortkamp {VERSION}: {_changes(plan)}"
    if console is None:
        return f"{done}; not checked on the board, with no serial port"
    if model.chip == "SAMD51" and remote.reset_if_display_is_lost(console):
        return f"{done}; verified, and the board is restarting to get its screen back"
    say("verified on the board; starting the game")
    remote.start_game(console, laptop.start_timeout_s, partial(in_source, model.build))
    return f"{done}; verified, and the game is running"


def _restored(drive: Drive, plan: Plan) -> str:
    line = f"{count(len(plan.expected))} put back"
    if backup.Backup(drive).kept():
        line += f"; other versions are in {backup.KEPT}"
    if plan.shared:
        line += f"; left, since they may be your own libraries: {some(plan.shared)}"
    if plan.unknown:
        line += f"; left, since they are changed or not on the flash list: {some(plan.unknown)}"
    if any(path == CODE or path.endswith(".mpy") for path in plan.unknown):
        raise Failure(f"part of the game is still there: {line}. Delete those yourself if they are not yours")
    return f"Kortkamp removed, {line}"


def _verify(laptop: Laptop, console: Console | None, expected: dict[str, bytes | None]) -> None:
    if console is None:
        return
    wrong = dict(expected)

    def board_agrees() -> bool:
        nonlocal wrong
        wrong = {path: wrong[path] for path in remote.differing(console, wrong)}
        return not wrong

    if not laptop.wait_for(board_agrees, 2):
        say("waiting for the laptop to finish writing")
        if not laptop.wait_for(board_agrees, _VERIFY_S):
            raise Failure(
                f"the board reads other bytes than were written in {count(len(wrong))}, such as "
                f"{next(iter(wrong))}; eject its drive, replug it and flash again"
            )


def _changes(plan: Plan) -> str:
    parts = [f"{count(len(plan.write))} written"]
    if plan.remove or plan.remove_last:
        parts.append(f"{len(plan.remove) + len(plan.remove_last)} removed")
    if plan.save or plan.keep:
        parts.append(f"{len(plan.save) + len(plan.keep)} backed up in {backup.FOLDER}")
    return ", ".join(parts)
