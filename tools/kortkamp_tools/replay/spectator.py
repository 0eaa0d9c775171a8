"""What a simulated board runs in a replay: the game's own screens, from a seat where nothing can be done."""

from collections.abc import Callable
from functools import partial

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load
from kortkamp.boards.parts import Parts
from kortkamp.games.common.seat import Seat
from kortkamp.rules import catalog
from kortkamp.rules.game import Game
from kortkamp.saved import Saved
from kortkamp.shell.navigator import Navigator
from kortkamp.shell.preferences import Preferences
from kortkamp.shell.scheduler import Scheduler
from kortkamp.ticker import Ticker
from kortkamp.ui.front import Front
from kortkamp.ui.sound import Sound
from kortkamp_tools.sim.view import SimulatedView

# Events come from outside the board, and so do not wake it.
_LOOK_MS = 20


class ReplaySeat(Seat):
    def __init__(self, game: Game, numbers: list[int], clock: Callable[[], int]) -> None:
        super().__init__(game, numbers)
        self._clock = clock

    def now(self) -> int:
        return self._clock()


class Spectator:
    def __init__(self, kind: int, seat: Seat, language: str, parts: Parts) -> None:
        self._ticker = Ticker(parts.ticks_ms, parts.eighths)
        self.front = Front(
            parts, SimulatedView(parts), Sound(parts.speaker), self._ticker, Saved(parts.nvm), language
        )
        Preferences(self.front)
        self.front.view.cover(catalog.ABOUT[kind].felt)
        self._navigator = Navigator(self.front)
        self._scheduler = Scheduler(
            self.front,
            self._navigator,
            partial(self._navigator.show_round, kind, seat),
            lambda now: now + _LOOK_MS,
        )

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        self._navigator.hear(event, seat, a, b)
        self.front.keep_awake()

    def step(self) -> int:
        now = self._ticker.update()
        return min(self._scheduler.serve(now) - now, _LOOK_MS)
