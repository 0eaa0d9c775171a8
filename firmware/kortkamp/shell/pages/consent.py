"""The question before a save that could erase the only copy of another program's data."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.ui import keys
from kortkamp.ui.menu import Notice

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front

# It comes unasked, so a finger that was already on its way must not answer it.
_DEAF_MS = const(1500)


class Consent(Notice):
    """Green answers nothing, since it is pressed without reading."""

    LIT = (keys.OK, keys.BACK)

    def __init__(self, front: Front, shell: Shell) -> None:
        words = front.read_words(("shell/notices",))
        super().__init__(front, words["foreign"], words["foreign.text"] + "|" + words["save_or_not"])
        self._shell = shell
        self._shown_at = front.ticker.now

    def press(self, key: int, at_ms: int) -> None:
        front = self.front
        meaning = front.meanings[key]
        if meaning in self.LIT and at_ms - self._shown_at >= _DEAF_MS:
            if meaning == keys.OK:
                front.saved.set("spare", front.saved.foreign)
            self._shell.asked = True
            front.close()


PAGE = Consent
