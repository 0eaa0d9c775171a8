"""The result of both kinds of Gris: a few pages, of which a board has room for one at a time."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.result import ResultScreen
from kortkamp.match.table import READY
from kortkamp.ui import effects, keys
from kortkamp.ui.layout import Layout
from kortkamp.ui.screen import MAKE_ROOM
from kortkamp.ui.style import BAR, GOLD

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Value

# Each has a PAGE(screen) with a draw(), and a layout of the same name.
LETTER = "games.common.sign_letter"  # or the escape from one
PIG = "games.common.sign_pig"
TIMES = "games.common.sign_times"

_ROUND_PAGE_MS = const(2500)
_MATCH_PAGE_MS = const(4000)


class SignResult(ResultScreen):
    """Its pages turn by themselves and end on the times. The arrows and the knob turn them too."""

    LAYOUTS = ("games/common/sign_result",)
    escaped = False  # whether the page of the letter cheers
    marked = 0  # the rows that stand out

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        game = self.game
        self.pigs = game.lettered & game.pigs
        story = memory.load("kortkamp.games.common.sign_story")
        self.loser, self.remark = story.own_letter(self)
        self._verdict, self._cause = story.verdict(self), story.cause(self)
        self.facts: list[str] = story.facts(self)
        self.page = ""
        self._pages = [TIMES]
        self._shown: Any = None
        self._turning = True
        self._has_room = False  # for the next page
        self.opened_at = 0
        if not game.lettered:
            front.effect(effects.LOST)
        # Those who left in an earlier round need not stay to press a key.
        if not self.own_seats & game.active and game.active & ~game.pigs & ~game.bots and not game.finished:
            self.act(front.ticker.now, READY, 1)

    def pages(self) -> list[str]:
        """Those before the times."""
        raise NotImplementedError

    def row_name(self, seat: int) -> str:
        return self.name(seat)

    def draw_row(self, seat: int, across: int, down: int) -> None:
        """What the game adds to a row of the times."""

    def seconds(self, time_ms: int) -> str:
        """Never 0.00."""
        return self.words["reaction.time"] % divmod(max(1, time_ms // 10), 100)

    def actions(self) -> Actions:
        return dict(super().actions(), previous=(keys.LEFT, keys.UP), next=(keys.RIGHT, keys.DOWN))

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        if action not in ("previous", "next"):
            return super().do(action, value, at_ms)
        if self.page and at_ms - self.shown_at > 1000:  # a knob may still be turning from the round
            self._turning = False
            self._leaf(1 if action == "next" else -1)
        return None

    def _leaf(self, steps: int) -> None:
        self.page = self._pages[(self._pages.index(self.page) + steps) % len(self._pages)]
        self._shown = None
        self._has_room = False

    def update(self) -> Next:
        if not self.page:
            self._pages = self.pages() + [TIMES]
            self.page = self._pages[0]
        elif self._shown and self._turning and self.page != TIMES and self._is_over():
            self._leaf(1)
        if not self._has_room:
            self._has_room = True
            return MAKE_ROOM
        if not self._shown:
            self._open()
            self._is_over()
        return super().update()

    def _is_over(self) -> int:
        """If not yet, the screen is woken then."""
        return self.frame(self.opened_at, _ROUND_PAGE_MS if self.page == LETTER else _MATCH_PAGE_MS, 1)

    def _open(self) -> None:
        front = self.front
        page = self.page
        tags = front.forms + ("crowded",) * (self.game.seats > 4)
        layout = "games/common/scores" if page == TIMES else page.replace(".", "/")
        self.boxes = Layout(front.view, self.LAYOUTS + (layout,), tags)
        self._shown = memory.load("kortkamp." + page).PAGE(self)
        self.opened_at = front.ticker.now
        if self._turning and page == PIG:
            front.effect(effects.PIG)
        elif self._turning and page != TIMES:
            self.ending(page != LETTER or self.escaped)

    def draw(self) -> None:
        if self.page in (LETTER, TIMES):
            self.boxes["verdict"].text(self._verdict, GOLD | BAR)
            if self.game.finished:
                self.draw_facts(self.boxes.all("cause"), [self._cause] + self.facts)
            else:
                self.boxes["cause"].text(self._cause)
        if self._shown:
            self._shown.draw()
        self.draw_footer()
