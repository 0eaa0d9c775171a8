"""The laptop's copies of a board's nvm: the saved scores, and whatever another program keeps there."""

import contextlib
import time
from collections.abc import Iterable
from pathlib import Path

from kortkamp.nvm_contents import Contents
from kortkamp_tools.flash import remote
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.owner import Owner
from kortkamp_tools.flash.words import say
from kortkamp_tools.saves import Image, brought_back, foreign_brought_back, new_origin

_NVM = "nvm.bin"


class NvmCopies:
    """One board's nvm, as it is found, beside the earlier copies that are known to be this board's."""

    def __init__(self, console: Console, found: BoardFolder, uid_is_unique: bool) -> None:
        self._console = console
        self._image = Image(remote.read_nvm(console))
        self._now = self._image.contents
        folders = [found, *found.others()]
        own = folders if uid_is_unique else [found] * found.is_own
        self._earlier = self._files(own)
        self._strays = [] if own else folders

    def _files(self, folders: Iterable[BoardFolder]) -> list[Path]:
        """One of another size is damaged, or of another chip."""
        files = []
        for file in (file for folder in folders for file in folder.versions(_NVM)):
            with contextlib.suppress(OSError):
                files += [file] * (file.stat().st_size == len(self._image.data))
        return files

    @staticmethod
    def _newest_first(files: list[Path]) -> list[Contents]:
        files = sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)
        return [Image(file.read_bytes()).contents for file in files]

    def _values(self, files: list[Path]) -> dict[str, int]:
        values = self._now.values
        for copy in self._newest_first(files):
            values = brought_back(values, copy.values) if copy.values else values
        return values

    def has_lost_scores(self) -> bool:
        return not self._now.newer and self._values(self._earlier) != self._now.values

    def holds_unspared_data(self) -> bool:
        """Another program's, which keeps the board from erasing."""
        return self._now.foreign not in (0, self._now.values.get("spare"))

    def ask_about_strays(self, owner: Owner, own: BoardFolder) -> None:
        """With no mark on the drive, only the owner knows whether a copy is this board's or a twin's."""
        for folder in self._strays:
            files = self._files([folder])
            if self._values(self._earlier + files) == self._values(self._earlier):
                continue
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(files[0].stat().st_mtime))
            say(f"on {when}, a board with this UID had saved scores that this one lacks")
            answer = owner.choose("Was it this board? [y/N]", ("y", "yes", "n", "no", ""))
            if answer is None:
                say(
                    f"note: if it was this board, copy {files[0]} to {own.path / 'nvm-0.bin'} and flash again"
                )
            elif answer.startswith("y"):
                self._earlier += files

    def keep(self, folder: BoardFolder) -> Path | None:
        """None if there is nothing in it."""
        return folder.add(_NVM, self._image.data) if self._image.data.strip(b"\xff") else None

    def mend(self, folder: BoardFolder, restoring: bool) -> None:
        """After `keep`: bring back what was lost, and tell the board that foreign bytes have a copy."""
        now = self._now
        if now.newer:
            return
        values = self._values(self._earlier)
        others = foreign_brought_back(now, self._newest_first(self._earlier))
        image = self._image if others == now.others else Image(others)
        if not values and now.foreign and not restoring:
            values = {"origin": new_origin()}  # so that a later loss shows
        wanted = image.with_values(values) if values else image
        if restoring and wanted.contents.others != others:
            wanted = Image(others)
            say("the other program needs all of the chip's memory, so the scores are now on the laptop only")
        if (wanted.contents.values, wanted.contents.others) == (now.values, now.others):
            return
        remote.write_nvm(self._console, self._image.data, wanted.data)
        folder.add(_NVM, wanted.data)
        if self.has_lost_scores() and wanted.contents.values:
            say("the board had lost saved scores; they are back, from the laptop's copy")
        if restoring and others != now.others:
            say("the other program's data is back in the chip")
