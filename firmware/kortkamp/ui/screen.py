"""What all screens have in common."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const
from kortkamp.ui import keys, lights
from kortkamp.ui.layout import Layout
from kortkamp.ui.style import WHITE

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeAlias

    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights

    # By its name, the meanings of the keys that do it. The first is lit, and prompts name it.
    Actions = dict[str, tuple[int, ...]]
    Value: TypeAlias = Any  # which card, row or side an action is for; None from a key of the menu's
    # An action, its value, the role of a key that does the same or -1, a box or a button's word, and an ink.
    Offer = tuple[str, Value, int, Box | str, int]
    # Where to go: None to stay, one of the four below, the name of a page, a screen to lay over this one, or
    # a function that makes such a screen.
    Next: TypeAlias = "int | str | Screen | Callable[[], Screen] | None"

CLOSE = const(1)  # back to the screen that opened this one
ONWARD = const(2)  # the same, and there do what the green key does
CHANGED = const(3)  # stay, but the keys have new jobs
MAKE_ROOM = const(4)  # stay, but unload the code that was needed so far

_KEY_HUES = (0, lights.BLUE, lights.BLUE, lights.BLUE, lights.BLUE, lights.WHITE, lights.RED, lights.GREEN)


class Screen:
    """A screen says what can be done in actions() and offers(), and what it shows in glow() and draw().

    Only do() and update() change its state. Both return where to go next, and the navigator goes there.
    """

    LAYOUTS: tuple[str, ...] = ()  # the files of its boxes
    WORDS: tuple[str, ...] = ()  # the files of its words
    ACTIONS: Actions = {}
    DEAF_MS = 620  # a press that comes this soon after it was meant for the screen before
    HEARS_IN_THE_DARK = False  # otherwise a press on a dark screen only wakes it
    racing = False  # while this holds, no press is too soon
    passes_on = -1  # the meaning of a key that does the same on the next screen, and is never too soon there
    cursor = 0

    def __init__(self, front: Front, *tags: str) -> None:
        """`tags` choose among the sections of its layouts."""
        self.front = front
        self.boxes = Layout(front.view, self.LAYOUTS, front.forms + tags)
        self.read_words()

    def read_words(self) -> None:
        self.words = self.front.read_words(self.WORDS, self.boxes.size)

    def actions(self) -> Actions:
        """What the menu's keys can do now. An action's label is the word `do.NAME`."""
        return self.ACTIONS

    if FROM_SOURCE:  # a board has no mouse

        def offers(self) -> list[Offer]:
            """What else a finger or a mouse can do now. A board never asks."""
            return []

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        return None

    def press(self, key: int, at_ms: int) -> Next:
        return self.follow(self.front.meanings[key], at_ms)

    def follow(self, meaning: int, at_ms: int) -> Next:
        """Do the action that a key of this meaning has."""
        for action, meanings in self.actions().items():
            if meaning in meanings:
                return self.do(action, None, at_ms)
        return None

    def release(self, key: int, at_ms: int) -> None:
        """No update() follows, unless this asks for one."""

    def too_soon(self, key: int, at_ms: int) -> None:
        """A press that the navigator has dropped."""

    def turn(self, steps: int) -> Next:
        """The knob, clockwise."""
        return self.follow(keys.DOWN if steps > 0 else keys.UP, self.front.ticker.now)

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        """One of the game's events. It comes from deep inside the rules, so only take notes."""

    def update(self) -> Next:
        """Comes after any press, event or front.wake()."""
        return None

    def bookmark(self) -> Any:  # noqa: ANN401
        """A screen is made anew after a page that it has opened, and return_to() is given this."""
        return self.cursor

    def return_to(self, bookmark: Any) -> None:  # noqa: ANN401
        self.cursor = bookmark

    def frame(self, since_ms: int, step_ms: int, count: int) -> int:
        """Of a motion that began then: from 0 to `count`, when it is over. Wakes for the next."""
        frame = max(0, self.front.ticker.now - since_ms) // step_ms
        if frame < count:
            self.front.wake(since_ms + (frame + 1) * step_ms)
        return min(frame, count)

    def glow(self, pixels: Lights) -> None:
        lit = [meanings[0] for meanings in self.actions().values()]
        for key, meaning in enumerate(self.front.meanings):
            if meaning in lit:
                pixels.key(key, _KEY_HUES[meaning], lights.FULL if meaning == keys.GO else lights.SOFT)

    def draw_first(self) -> None:
        """The few things that a race turns on, which are painted at once. draw() must begin with this."""

    def draw(self) -> None:
        pass

    def draw_in_parts(self) -> Iterable[None]:
        """A press waits for draw(). If this is a generator, keys and the link get a turn at each yield."""
        self.draw()
        return ()

    def prompt(self, box: Box, names: tuple[str, ...], ink: int = WHITE, lead: str = "") -> None:
        """Say how to do these of its actions, after the text `lead`."""
        actions = self.actions()
        self.front.view.prompt(box, [(name, actions[name][0]) for name in names], self.words, ink, lead)

    def painted(self) -> None:
        """All that the latest draw() asked for is on the display."""
