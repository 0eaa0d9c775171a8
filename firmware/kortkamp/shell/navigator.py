"""The only code that puts a screen on or takes it off. It also decides which presses a screen hears.

The shell names the base screen, and pages lie over it. Only the topmost is in memory. The others are
remembered by name, and are made anew on the way back.
"""

from __future__ import annotations

from kortkamp import FROM_SOURCE, ROOMY, TYPE_CHECKING, const, memory
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp.ui.screen import CHANGED, CLOSE, MAKE_ROOM, ONWARD, Screen

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next

    # A screen's module, its name there, what it is made with beside the front, and its bookmark.
    Stop = list[Any]

_BOOKMARK = const(3)
_ANY_KEY = const(-1)
_LINGER_MS = const(700)  # the last card stays in view this long before the result
_MOST_STEPS = const(8)  # of the knob at a time
_RESIDENT = ("navigator", "power", "preferences", "scheduler", "shell")
if ROOMY:
    _OF_THE_MENU = ("lobby", "climbing", "help", "values")  # with the helpers that its pages share


class Navigator:
    def __init__(
        self, front: Front, shell: object = None, meanwhile: Callable[[], None] = lambda: None
    ) -> None:
        """Pages are made with `shell`. `meanwhile` is called between the slow parts of loading a screen."""
        self._front = front
        self._shell = shell
        self._meanwhile = meanwhile
        self._base: Stop = ["", "", (), None]
        self.pages: list[Stop] = []
        self._module = ""  # the one that is loaded
        self._under: Screen | None = None  # a screen that has laid another of its own module over itself
        self.in_match = False
        self._linger_until = 0
        self.offstage = False  # the screen is loaded, but is not yet shown and hears nothing
        self.deaf_until = 0
        self._deaf_to = self._own_key = _ANY_KEY
        self._passed_on = Screen.passes_on

    # Presses

    def hears(self, key: int, at_ms: int) -> bool:
        """Whether a press can have been meant for the screen that is on.

        One who has changed the screen knows it, so only a second press of the same key is a slip. Any
        other change can come in the middle of anything.
        """
        if at_ms < self.deaf_until and self._deaf_to in (key, _ANY_KEY):
            if not self._front.screen.racing and self._front.meanings[key] != self._passed_on:
                return False
        return not self.offstage

    def key(self, key: int, pressed: bool, at_ms: int) -> None:
        front = self._front
        screen = front.screen
        if not pressed:
            front.held &= ~(1 << key)
            if not self.offstage:
                screen.release(key, at_ms)
            return
        front.keep_awake()
        front.held |= 1 << key
        if not self.hears(key, at_ms):
            screen.too_soon(key, at_ms)
        elif not front.dark or screen.HEARS_IN_THE_DARK:
            if where := screen.press(key, at_ms):
                screen = None  # type: ignore[assignment]  # so that it can leave the heap
                self._own_key = key
                self._go(where)

    def turn(self, steps: int) -> None:
        """The knob chooses nothing, so it is never too soon."""
        front = self._front
        front.keep_awake()
        for _ in range(0 if front.dark or self.offstage else min(abs(steps), _MOST_STEPS)):
            if where := front.screen.turn(1 if steps > 0 else -1):
                self._go(where)
                return

    if FROM_SOURCE:  # a board has no mouse

        def tap(self, action: str, value: object, at_ms: int) -> None:
            """From a finger or a mouse. Whatever now lies under it, a second tap is a slip.

            With no action, it only wakes the board.
            """
            front = self._front
            front.keep_awake()
            if (
                action
                and self.hears(self._deaf_to, at_ms)
                and (not front.dark or front.screen.HEARS_IN_THE_DARK)
            ):
                self._go(front.screen.do(action, value, at_ms))

    # What the scheduler and the rules tell the screen

    def update(self) -> bool:
        """False if that led somewhere else, so that there is nothing to draw yet."""
        self._own_key = _ANY_KEY
        where = self._front.screen.update()
        self._go(where)
        return not where

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if self._base[1] == "PLAY" and not self.pages:
            if event == "round":
                self._linger_until = self._front.ticker.now + _LINGER_MS
            self._front.screen.hear(event, seat, a, b)

    # Going from screen to screen

    def change_match(self, in_match: bool) -> None:
        """The base belongs to the match before, and goes at once."""
        self.in_match = in_match
        self._linger_until = 0
        self._own_key = _ANY_KEY
        self._base = ["", "", (), None]
        if not self.pages:
            self._front.screen = Screen(self._front)
        self._front.wake(0)

    def show(self, module: str, name: str, subject: object) -> None:
        """Make `name(front, subject)` of this module the base. In a match, that closes the pages."""
        if name != self._base[1]:
            self._base = [module, name, (subject,), None]
            if self.in_match or not self.pages:
                self.pages.clear()
                self._load()

    def show_round(self, kind: int, seat: Seat, now: int) -> None:
        """The game's own screens: its play, and then its result."""
        lingering = now < self._linger_until
        name = "PLAY" if seat.game.playing or lingering else "RESULT"
        if name != self._base[1]:
            self._base = ["games.%s.%s" % (catalog.module_name(kind), name.lower()), name, (seat,), None]
            self.pages.clear()
            self._load()
        if lingering:
            self._front.wake(self._linger_until)

    def open(self, page: str, *details: object) -> None:
        """One of shell/pages, or a game's lessons by their whole name. Nothing happens if it is on."""
        stop: Stop = (
            [page, "PAGE", ()] if "." in page else ["shell.pages." + page, "PAGE", (self._shell,) + details]
        )
        if stop != self._top()[:_BOOKMARK]:
            self._top()[_BOOKMARK] = (self._under or self._front.screen).bookmark()
            self.pages.append(stop + [None])
            self._load()

    def close(self) -> None:
        if self._under:
            self._put_on(self._under)
            self._under = None
        elif self.pages:
            self.pages.pop()
            self._load()

    def step_aside(self, for_a_table: bool) -> None:
        """A meeting does not fit in memory beside a game's screens, nor a second match beside any screen.

        A lesson comes back at its advice.
        """
        front = self._front
        memory.forget("kortkamp.match.seating")
        if ROOMY:
            memory.forget("kortkamp.shell.lobby")
        if (
            self._module.startswith("games.")
            or self._module == "shell.watching"
            or for_a_table
            and self.in_match
        ):
            self._top()[_BOOKMARK] = (self._under or front.screen).bookmark()
            self._under = None
            front.screen = Screen(front)
            if not self.pages:
                self.change_match(True)  # so that the shell names the base anew
            self._unload("")

    def leave_the_menu(self) -> None:
        """Before a match's rules are loaded, so that they do not lie scattered among the menu's remains."""
        if not (self.pages or self.in_match):
            self.change_match(False)
            self._unload("")

    def come_back(self) -> None:
        if self.pages and not self._module:
            self._load()

    def _go(self, where: Next) -> None:
        front = self._front
        if callable(where):  # made here, since a press's handler lies too deep in CircuitPython 9's stack
            where = where()
        if isinstance(where, str):
            self.open(where)
        elif isinstance(where, Screen):
            self._under = front.screen
            self._unload_widgets(False)
            self._put_on(where)
        elif where == CHANGED:
            self._put_on(front.screen)
        elif where == MAKE_ROOM:
            memory.forget_games(True)  # the screen's own code lives on in its classes
            front.wake(0)
        elif where in (CLOSE, ONWARD):
            self.close()
            if where == ONWARD:
                front.screen.update()
                self._go(front.screen.follow(keys.GO, front.ticker.now))

    def _top(self) -> Stop:
        return self.pages[-1] if self.pages else self._base

    def _load(self) -> None:
        """Put the topmost stop's screen on, in place of whatever is."""
        front = self._front
        module, name, arguments, bookmark = self._top()
        passed_on = front.screen.passes_on
        self._under = None
        front.screen = Screen(front)
        if module != self._module:
            self._unload(module)
        if not module:  # the shell has yet to name a base
            front.wake(0)
            return
        if module.startswith("games."):
            self._import("games.common.game_screen")
        if not ROOMY:  # a PyBadge that loaded a lesson in one go would be silent until its neighbour gave up
            for part in ("rules", "play") * module.endswith("lessons"):
                self._import(module.replace("lessons", part))
        screen = getattr(self._import(module), name)(front, *arguments)
        if bookmark is not None:
            screen.return_to(bookmark)
        self._meanwhile()
        if ROOMY:
            front.collect_at = 0
        else:  # it takes 13 ms, and keeps the free heap in larger pieces
            memory.collect()
        self._put_on(screen)
        self._passed_on = passed_on

    def _put_on(self, screen: Screen) -> None:
        front = self._front
        front.screen = screen
        front.view.new_screen()
        front.wake(0)
        self.deaf_until = front.ticker.now + front.ticker.ms_past() + screen.DEAF_MS
        self._deaf_to = self._own_key
        self._passed_on = Screen.passes_on

    def _import(self, module: str) -> Any:  # noqa: ANN401
        self._meanwhile()
        loaded = memory.load("kortkamp." + module)
        self._meanwhile()
        return loaded

    def _unload(self, for_module: str) -> None:
        view = self._front.view
        to_shell = for_module.startswith("shell.")
        view.let_go()
        # The menu's code stays under its pages, since every import costs a collection.
        under = _OF_THE_MENU if ROOMY and to_shell and self._base[1] == "Lobby" else ()
        memory.forget("kortkamp.shell.", _RESIDENT + under)
        memory.forget("kortkamp.match.seating")
        memory.forget_games(self.in_match)
        self._unload_widgets(to_shell)
        self._module = for_module
        if not to_shell or view.needs_gaps and not (under and self.pages):  # the menu's pages have room
            memory.collect()  # so that what comes next fills the gap, and leaves the rest in one piece

    def _unload_widgets(self, for_a_list: bool) -> None:
        """Most of the shell's screens are lists. With a one-bit screen, their code fits in a round too."""
        keep = for_a_list or not self._front.view.needs_gaps
        memory.forget("kortkamp.ui.", ("menu", "rows", "fitting") if keep else ())
