"""Taking every attached board from whatever it runs to a running game."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.flash import remote, rescue, uf2
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.laptop import Laptop, Port
from kortkamp_tools.flash.laptop_backup import owners_files
from kortkamp_tools.flash.models import (
    TO_BOOTLOADER,
    Model,
    is_too_old,
    model_of,
    too_old,
    unseen_bootloader,
    version_numbers,
)
from kortkamp_tools.flash.owner import Owner
from kortkamp_tools.flash.session import Options, TooOld, connect, flash_board
from kortkamp_tools.flash.survey import Board, Bootloader, Survey, scan
from kortkamp_tools.flash.words import say

_REBOOT_S = 60  # a first start formats the drive, and Windows may install a driver
_MICROPYTHON = (0x2E8A, 0x0005)  # its USB id on a Pico. Other firmware is sent nothing
_FIRST_WITH_OUR_MPY = (9, 0)
_NO_WAY_BACK = "--restore does not bring it back"
_LOSES_MICROPYTHON = (
    f"it runs MicroPython, which CircuitPython will replace; {_NO_WAY_BACK}. "
    "Its files are copied to the laptop first, and are then erased on the board"
)
_LOSES_FIRMWARE = (
    "it runs other firmware, which CircuitPython will replace. "
    f"What it has stored cannot be copied and may be erased, and {_NO_WAY_BACK}"
)
_LOSES_UNSEEN = (
    "it is in its bootloader, where its files cannot be read. CircuitPython will replace its firmware, and "
    "erase any files but CircuitPython's. To have MicroPython's copied first, say no and replug it"
)


class Fleet:
    """One run of `kortkamp flash`. Boards take turns, and a failure ends only its own turn."""

    def __init__(self, laptop: Laptop, survey: Survey, options: Options) -> None:
        self._laptop = laptop
        self._survey = survey
        self._options = options
        self._owner = Owner(laptop, options.yes)
        self._known_uids = {board.uid for board in survey.boards}
        # Bootloaders that have their own turn, so that no other board's wait ends on them.
        self._taken: set[Path] = {bootloader.drive.root for bootloader in survey.bootloaders}
        self._label = ""
        for board in survey.boards:
            for model in board.candidates:
                if model.answers_to(options.board) and not options.restore:
                    board.kind = model.build

    def flash_all(self, names: list[str]) -> list[tuple[bool, str]]:
        """Per board: whether it went well, and its closing line."""
        turns = self._turns()
        if names and turns and len(names) != len(turns):
            raise WrongCall(
                f"give one --name per board, or attach one board at a time; found {len(turns)}, "
                f"in this order: {'; '.join(label for label, _ in turns)}"
            )
        if self._options.copy and len(turns) > 1:
            raise WrongCall(f"--from is for one board, and {len(turns)} were found; name it with --drive")
        results = [(False, f"{where}: {why}") for where, why in self._survey.refused]
        for index, (self._label, turn) in enumerate(turns):
            print(self._label, flush=True)
            try:
                succeeded, line = True, turn(names[index] if names else None)
            except Failure as failure:
                succeeded, line = False, str(failure)
            except OSError as error:
                reason = f"{error.filename or 'the drive'}: {error.strerror or error}"
                succeeded, line = False, f"{reason}; replug the board and flash again"
            results.append((succeeded, f"{self._label}: {line}"))
        return results

    def _turns(self) -> list[tuple[str, Callable[[str | None], str]]]:
        survey = self._survey
        has_lone_port = any(board.drive is None for board in survey.boards)
        # An old boot_out.txt has no UID. Such a board is reached through its port.
        boards = [board for board in survey.boards if not (has_lone_port and _is_old_and_nameless(board))]
        return [
            *((board.label, partial(self._board, board)) for board in boards),
            *((found.label, partial(self._bootloader, found)) for found in survey.bootloaders),
            *((f"Board ({port.device})", partial(self._other, port)) for port in survey.other_firmware),
        ]

    def _board(self, board: Board, name: str | None) -> str:
        self._check_flag(board)
        try:
            line = flash_board(self._laptop, board, self._options, name)
        except TooOld as old:
            if board.port is None or not board.model or self._options.given_drives:
                raise
            return self._upgrade(board, board.model, old.version, name)
        if board.model and not self._options.restore:
            for note in unseen_bootloader(board.model):
                say(f"note: {note}")
        return line

    def _check_flag(self, board: Board) -> None:
        """A board that runs CircuitPython says what it is, so --board may be meant for another one."""
        survey, word = self._survey, self._options.board
        attached: list[Board | Bootloader] = [*survey.boards, *survey.bootloaders]
        is_for_someone = any(model.answers_to(word) for one in attached for model in one.candidates)
        if word and board.model and not (is_for_someone or survey.other_firmware):
            raise Failure(f"this is a {board.model.title}, and --board says {word}; correct or drop --board")

    def _upgrade(self, board: Board, model: Model, version: str, name: str | None) -> str:
        if self._options.dry_run:
            return self._would_install(model, _loses_circuitpython(version))
        say(too_old(version))
        image = self._image(model)  # first, so that a failed download leaves the board as it is
        self._owner.confirm(_loses_circuitpython(version))
        with connect(self._laptop, board) as console:
            assert console is not None
            folder = BoardFolder.find(self._laptop, board.uid, board.drive)
            if board.drive:
                rescue.keep(owners_files(board.drive), folder, "circuitpython")
            else:
                rescue.copy_through_repl(console, folder, "circuitpython")
            remote.enter_bootloader(console)
        self._known_uids.discard(board.uid)
        say(f"waiting for its bootloader; if nothing happens, {model.to_bootloader}")
        bootloader = self._await_bootloader(board.port, model.to_bootloader, _REBOOT_S)
        if model not in bootloader.candidates:
            raise Failure(f"{bootloader.drive.root} is another board's bootloader; flash again")
        self._inspect(bootloader, board.uid)
        return self._install(bootloader, model, image, name, board.kind)

    def _other(self, port: Port, name: str | None) -> str:
        if self._options.restore:
            raise Failure("it runs other firmware, so there is nothing to restore")
        runs_micropython = port.usb_id == _MICROPYTHON
        loss = _LOSES_MICROPYTHON if runs_micropython else _LOSES_FIRMWARE
        if self._options.dry_run:
            say(f"would ask first: {loss}")
            return f"dry run: it runs other firmware; flash would wait for its bootloader ({TO_BOOTLOADER})"
        self._owner.confirm(loss)
        if runs_micropython:
            self._leave_micropython(port)
        step = "if nothing happens, open its bootloader" if runs_micropython else "open its bootloader"
        say(f"{step} ({TO_BOOTLOADER}); waiting up to {self._options.wait_s:g} s")
        return self._bootloader(self._await_bootloader(port, TO_BOOTLOADER, self._options.wait_s), name, port)

    def _leave_micropython(self, port: Port) -> None:
        with contextlib.closing(self._laptop.console(port.device)) as console:
            try:
                console.hold()
            except Failure as error:
                raise Failure(
                    f"left as it was, since its files cannot be copied: {error}. "
                    "To go on without them, open its bootloader yourself and flash again"
                ) from error
            rescue.copy_through_repl(console, BoardFolder.find(self._laptop, port.uid), "micropython")
            remote.enter_micropythons_bootloader(console)

    def _bootloader(self, bootloader: Bootloader, name: str | None, was: Port | None = None) -> str:
        """`was` is the board's port before, if its owner has already agreed."""
        if self._options.restore:
            raise Failure("it is in its bootloader; press reset, then restore again")
        model, is_stated = self._choose(bootloader)
        self._inspect(bootloader, was.uid if was else "")
        if self._options.dry_run:
            return self._would_install(model, _LOSES_UNSEEN)
        image = self._image(model)
        if was is None:
            self._owner.confirm(_LOSES_UNSEEN)
        return self._install(bootloader, model, image, name, model.build if is_stated else "")

    def _inspect(self, bootloader: Bootloader, uid: str) -> None:
        """The copy comes first, since the cure for a hazard replaces the firmware too."""
        if not self._options.dry_run:
            rescue.copy_firmware(bootloader.drive, BoardFolder.find(self._laptop, uid))
        if bootloader.hazards:
            raise Failure("; ".join(bootloader.hazards))

    def _install(
        self, bootloader: Bootloader, model: Model, image: bytes, name: str | None, kind: str
    ) -> str:
        say(f"install CircuitPython for the {model.title}")
        uf2.write_image(self._laptop, bootloader.drive, image)
        if self._options.given_drives:
            flag = "" if model == model_of(model.board_id) else f" with --board {model.option}"
            return f"CircuitPython is written; when CIRCUITPY appears, flash it{flag} to install the game"
        say("waiting for it to start")
        board = self._laptop.wait_for(partial(self._new_board, model), _REBOOT_S)
        if board is None:
            raise Failure("CircuitPython was written, but CIRCUITPY did not appear; replug and flash again")
        self._taken.discard(bootloader.drive.root)  # the next bootloader may get the same name
        self._known_uids.add(board.uid)
        board.kind = kind or board.kind  # its drive has outlived the new CircuitPython
        self._label = board.label
        return f"CircuitPython installed; {flash_board(self._laptop, board, self._options, name)}"

    def _new_board(self, model: Model) -> Board | None:
        for board in scan(self._laptop).boards:
            if board.drive and board.port and model in board.candidates and board.uid not in self._known_uids:
                return board
        return None

    def _await_bootloader(self, port: Port | None, how: str, timeout_s: float) -> Bootloader:
        def new_ones() -> list[Bootloader]:
            if port in self._laptop.ports():
                return []  # so any bootloader is another board's, which nobody has agreed to
            return [one for one in scan(self._laptop).bootloaders if one.drive.root not in self._taken]

        found = self._laptop.wait_for(new_ones, timeout_s)
        if not found:
            raise Failure(f"no bootloader drive appeared; open the bootloader ({how}) and flash again")
        self._taken.add(found[0].drive.root)
        return found[0]

    def _choose(self, bootloader: Bootloader) -> tuple[Model, bool]:
        """The board, and whether its owner said so."""
        models, word = bootloader.candidates, self._options.board
        choices = " or ".join(dict.fromkeys(model.option for model in models))
        if word is None and len({model.board_id for model in models}) == 1:
            return models[0], False
        if word is None:
            words = {word for model in models for word in (model.option, model.build)}
            word = self._owner.choose(f"Which board is {bootloader.drive.root}, {choices}?", words)
        if word is None:
            raise Failure(f"these boards look alike in the bootloader; say which with --board {choices}")
        if named := [model for model in models if model.answers_to(word)]:
            return named[0], True
        raise Failure(
            f"--board says {word}, but this bootloader is another board's ({models[0].chip}); "
            f"use --board {choices}, or flash the boards one at a time"
        )

    def _image(self, model: Model) -> bytes:
        if self._options.uf2:
            return uf2.given_image(self._options.uf2, model, say)
        return uf2.pinned_image(self._laptop, model, say)

    def _would_install(self, model: Model, loss: str) -> str:
        say(f"would ask first: {loss}")
        if self._options.uf2:
            self._image(model)
        source = self._options.uf2 or uf2.pinned_url(self._laptop, model)
        return f"dry run, nothing written; it would get CircuitPython from {source}, then the game"


def _loses_circuitpython(version: str) -> str:
    loss = f"CircuitPython {version} will be replaced; {_NO_WAY_BACK}. Your files stay"
    if (version_numbers(version) or (0, 0)) < _FIRST_WITH_OUR_MPY:
        return f"{loss}, but your .mpy libraries will not load until you get newer ones"
    return f"{loss}, but your program may need changes"


def _is_old_and_nameless(board: Board) -> bool:
    return board.identity is not None and not board.uid and is_too_old(board.identity.version)
