"""Loads, shows and unloads screens. Only those that are on are in memory."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.rules import catalog
from kortkamp.ui.screen import Screen

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front

# The last card stays in view this long before the result.
_LINGER_MS = const(700)
_RESIDENT = ("climbing", "navigator", "preferences", "shell")


class Navigator:
    def __init__(self, front: Front, meanwhile: Callable[[], None] = lambda: None) -> None:
        """`meanwhile` is called between the slow parts of loading a screen."""
        self._front = front
        self._meanwhile = meanwhile
        self._module = ""
        self._pages_loaded = False
        self.change_match(False)

    def change_match(self, in_match: bool) -> None:
        """The screen that is on belongs to the match before, and goes at once."""
        self._in_match = in_match
        self._in_lesson = False
        self._name = ""
        self._linger_until = 0
        self._front.show(Screen(self._front))

    def show(self, module: str, name: str, subject: object) -> None:
        """Make `name(front, subject)` of this module the base, unless it is already."""
        front = self._front
        if name == self._name or self._in_lesson and front.pages:
            return
        self._in_lesson = False
        while front.pages and self._in_match:
            front.close()
        front.show(Screen(front))
        if module != self._module:
            self._unload(module)
        self._name = name
        if module.startswith("games."):
            self._load("games.common.game_screen")
        front.show(getattr(self._load(module), name)(front, subject))
        self._meanwhile()
        memory.collect()

    def _unload(self, for_module: str) -> None:
        self._module = for_module
        memory.forget("kortkamp.shell.", _RESIDENT)
        memory.forget("kortkamp.ui.menu")
        memory.forget("kortkamp.match.seating")
        memory.forget_games(self._in_match)
        memory.collect()  # so that what comes next fills the gap, and leaves the rest in one piece

    def _load(self, module: str) -> Any:  # noqa: ANN401
        self._meanwhile()
        loaded = memory.load("kortkamp." + module)
        self._meanwhile()
        return loaded

    def show_round(self, kind: int, seat: Seat, now: int) -> None:
        """The game's own screens: its play, and then its result."""
        lingering = now < self._linger_until
        name = "PLAY" if seat.game.playing or lingering else "RESULT"
        if name != self._name:
            self.show("games.%s.%s" % (catalog.module_name(kind), name.lower()), name, seat)
        if lingering:
            self._front.wake(self._linger_until)

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if self._name == "PLAY":
            if event == "round":
                self._linger_until = self._front.ticker.now + _LINGER_MS
            self._front.base.hear(event, seat, a, b)

    def open(self, module: str, *arguments: object) -> None:
        """Lay this module's PAGE over what is on. A lesson is too heavy for that, and takes its place."""
        if module.startswith("games.") and not self._in_match:
            self.change_match(False)
            self._unload("")
            self._in_lesson = True
        self._pages_loaded = True
        self._front.open(self._load(module).PAGE(self._front, *arguments))
        self._meanwhile()

    def unload_closed_pages(self) -> None:
        if self._pages_loaded and not self._front.pages:
            self._pages_loaded = False
            memory.forget("kortkamp.shell.pages")
            if not self._module.startswith("games."):
                memory.forget_games(self._in_match)  # a lesson's
