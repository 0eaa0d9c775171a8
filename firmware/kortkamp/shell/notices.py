"""What the board has to say about its files or its link."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui.menu import Notice

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front


def notice(front: Front, name: str, details: tuple[object, ...] = ()) -> Notice:
    words = front.read_words(("shell/notices",))
    return Notice(front, words[name], words[name + ".text"] % details)


def too_many(front: Front, shell: Shell) -> Notice:
    return notice(front, "too_many")


def versions(front: Front, shell: Shell) -> Notice:
    return notice(front, "versions")
