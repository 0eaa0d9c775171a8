"""The question before a save that could erase the only copy of another program's data."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.shell.pages.notice import Notice
from kortkamp.ui import keys
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Value


class Consent(Notice):
    """Green answers nothing, since it is pressed without reading."""

    ACTIONS = {"save": (keys.OK,), "not_now": (keys.BACK,)}
    DEAF_MS = 1500  # it comes unasked, and must be read

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front, shell, "foreign")
        self._shell = shell

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        if action == "save":
            self.front.saved.set("spare", self.front.saved.foreign)
        self._shell.asked = True
        return CLOSE

    def draw(self) -> None:
        super().draw()
        self.prompt(self.boxes["hint"], ("not_now", "save"))


PAGE = Consent
