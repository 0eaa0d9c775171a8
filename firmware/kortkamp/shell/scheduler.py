"""Does the screen's work a short piece at a time, most urgent first. The link gets a turn between pieces."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.rules.game import NEVER
from kortkamp.ticker import GLOWING, SERVING

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.shell.navigator import Navigator
    from kortkamp.ui.front import Front

_UPDATE = const(1)
_LIGHTS = const(2)
_SOUND = const(4)
_FIRST_PAINT = const(8)
_DRAW = const(16)
_PAINT = const(32)

_MENU_PIECE_MS = const(3)  # with 8, boards often take a second longer to agree on a clock

_QUIET_MS = const(100)
_MOVING_MS = const(50)  # a screen that wakes this soon is in motion, and would stutter
# Garbage is counted in the time that the link takes to make as much, at 5 KB a second.
_FILLING_MS = const(4000)
_EARLY_MS = const(1500)  # a collection that is due this soon after a move is done at the move
_PLAY_PICTURE_MS = const(170)
_MENU_PICTURE_MS = const(1000)


class Scheduler:
    def __init__(
        self,
        front: Front,
        navigator: Navigator,
        route: Callable[[int], None],
        idle: Callable[[int], int],
        frame_ready: Callable[[], bool] = lambda: False,
    ) -> None:
        """`route` picks the screen before each update. `idle` runs last, and says when it is next due."""
        self._front = front
        self._navigator = navigator
        self._route = route
        self._idle = idle
        self._frame_ready = frame_ready
        # Each stage, and the most ms that it waits while a press has no verdict. Work would delay the
        # verdict for the whole ring, but a slow link or a burst of presses must not freeze the screen.
        self._stages: tuple[tuple[int, int, Callable[[int], None]], ...] = (
            (_UPDATE, 6, self._update),
            (_LIGHTS, 0, self._glow),
            (_SOUND, 0, front.sound.next_note),
            (_FIRST_PAINT, 45, self._paint_first),
            (_DRAW, 80, self._draw),
            (_PAINT, 80, self._paint),
        )
        self._due = 0  # a bit per stage
        self._pending_since = NEVER
        self.painting = False  # the latest piece only showed something, and there is more to show

    def serve(self, now: int, verdict_pending: bool = False) -> int:
        """Do one piece. Returns the local time by which to call again."""
        front = self._front
        if FROM_SOURCE:
            front.ticker.spend(SERVING)
        if not (verdict_pending and front.view.takes_time):
            self._pending_since = NEVER
        elif now < self._pending_since:
            self._pending_since = now
        self.painting = False
        due = self._due
        if now >= front.wake_at:
            due |= _UPDATE
        if now >= front.sound.due:
            due |= _SOUND
        if front.view.stale and not self._navigator.offstage:
            due |= _PAINT
        if not due:
            return min(self._tidy(now), self._idle(now), front.wake_at, front.sound.due)
        for stage, wait_ms, work in self._stages:
            if due & stage:
                if self._pending_since <= now < self._pending_since + wait_ms:
                    until = self._pending_since + wait_ms
                    return until if stage == _UPDATE else min(until, front.wake_at, front.sound.due)
                self._due &= ~stage
                work(now)
                self.painting = stage != _UPDATE and bool(self._due or front.view.stale)
                break
        return now

    def _update(self, now: int) -> None:
        front = self._front
        front.wake_at = NEVER
        self._route(now)
        if self._navigator.offstage:  # the display and the lights keep their last picture
            self._due = 0
            return
        if not self._navigator.update():
            return
        # What answers a press comes in this very piece. A lit key has shown its verdict already, but a
        # strip shows it only through glow().
        if front.lights.under_keys and self._pending_since == NEVER:
            self._paint_first(now)
            self._due = _LIGHTS | _DRAW
        else:
            self._glow(now)
            self._due = _FIRST_PAINT | _DRAW

    def _glow(self, now: int) -> None:
        front = self._front
        front.screen.glow(front.lights)
        front.wake(front.effects.glow(front.lights, now))
        if FROM_SOURCE:
            front.ticker.spend(GLOWING)
        front.wake(front.lights.show(now))

    def _paint_first(self, now: int) -> None:
        front = self._front
        front.view.start_list()
        if not front.dark:
            front.screen.draw_first()
        front.view.rush()

    def _draw(self, now: int) -> None:
        front = self._front
        view = front.view
        if not front.dark:
            view.unlisted = view.unlisted or front.screen.draw_in_parts()
            for _ in view.unlisted:
                if view.takes_time:
                    self._due |= _DRAW
                    return
        view.unlisted = None
        view.finish()
        front.collect_at -= _PLAY_PICTURE_MS if self._navigator.in_match else _MENU_PICTURE_MS
        if not view.stale:
            front.screen.painted()

    def _paint(self, now: int) -> None:
        view = self._front.view
        view.paint_one()
        # A whole step takes as long as a word does, and a key in the menu can wait. A clock's stamp cannot.
        while view.stale and not (self._navigator.in_match or self._frame_ready()):
            if self._front.ticker.ms_past() >= _MENU_PIECE_MS:
                break
            view.paint_one()
        if not view.stale:
            self._front.screen.painted()

    def _tidy(self, now: int) -> int:
        """Collect garbage before the heap is full, since it would be a press that filled it.

        The best moment in a round is just after a move, when a race is over and nobody has read the new card.
        """
        front = self._front
        quiet_at = front.active_at + _QUIET_MS
        after_a_move = now < quiet_at + _QUIET_MS and front.collect_at < quiet_at + _EARLY_MS
        at = quiet_at if after_a_move else max(quiet_at, front.collect_at)
        if now < at:
            return at
        if self._pending_since != NEVER or front.wake_at < now + _MOVING_MS:
            return NEVER
        front.collect_at = now + _FILLING_MS
        memory.collect()
        return now
