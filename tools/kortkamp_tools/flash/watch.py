"""`flash --watch`: show what the boards print, and flash them again whenever the firmware is saved."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from kortkamp_tools import build
from kortkamp_tools.build import checks
from kortkamp_tools.build.frames import FRAME, SourceMap
from kortkamp_tools.build.sources import files_under
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.survey import Board, Survey, scan

Stamps = dict[Path, int]  # when each file was last saved

_LOOK_S = 0.2


def firmware_now() -> Stamps:
    stamps = {}
    for file in [*files_under(build.FIRMWARE), build.FIRMWARE.with_name("code.py")]:
        with contextlib.suppress(FileNotFoundError):  # an editor is replacing it
            stamps[file] = file.stat().st_mtime_ns
    return stamps


def follow(
    laptop: Laptop, survey: Survey, flashed: Stamps, flash_again: Callable[[], Survey], given: bool
) -> None:
    """Until Ctrl-C. `given` says that only the survey's boards may be touched."""
    listeners: list[_Listener] = []
    try:
        while True:
            # A board that was flashed from its bootloader is not in the survey yet.
            boards = (survey if given else scan(laptop)).boards
            listeners = [_Listener(laptop, board) for board in boards if board.port and board.model]
            print(f"Watching {build.FIRMWARE}. Save a file to flash it; Ctrl-C stops.", flush=True)
            flashed = _await_sound_change(laptop, listeners, flashed)
            while listeners:
                listeners.pop().close()
            try:
                survey = flash_again()
            except Failure as failure:
                print(failure, flush=True)
    except KeyboardInterrupt:
        if not listeners:
            raise  # in mid-flash
    finally:
        for listener in listeners:
            listener.close()


def _await_sound_change(laptop: Laptop, listeners: list["_Listener"], flashed: Stamps) -> Stamps:
    last = flashed
    while True:
        for listener in listeners:
            listener.show()
        laptop.sleep(_LOOK_S)
        before, last = last, firmware_now()
        if last == before != flashed:  # so a save of several files is over
            try:
                checks.check()
                return last
            except (Failure, OSError) as failure:
                print(f"{failure}\nThe boards are left as they are.", flush=True)
                flashed = last


class _Listener:
    """One board's console. A traceback is held back until it is whole."""

    def __init__(self, laptop: Laptop, board: Board) -> None:
        assert board.port and board.model
        self._name = f"{board.model.title} {board.port.device}"
        self._frames: list[str] = []
        self._console: Console | None = None
        self._map: SourceMap | None = None
        try:
            self._console = laptop.console(board.port.device)
            checks.check()
            self._map = build.source_map(board.model.build)  # now, before the source changes again
        except Failure as failure:
            self._print([str(failure)])

    def show(self) -> None:
        try:
            for line in self._console.printed_lines(_LOOK_S) if self._console else ():
                self._frames.append(line)
                if not FRAME.search(line):
                    self._print(self._map.in_source(self._frames) if self._map else self._frames)
                    self._frames = []
        except Failure:
            self._print(["it is gone; the next save looks for it again"])
            self.close()

    def close(self) -> None:
        if self._console:
            self._console.close()
        self._console = None

    def _print(self, lines: list[str]) -> None:
        for line in lines:
            print(f"{self._name} | {line}", flush=True)
