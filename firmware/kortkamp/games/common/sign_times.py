"""A page of Gris's result: everyone's time and letters."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.scores import draw_scores, row_places
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import LAST
from kortkamp.ui.style import PINK, SKY

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult

_RACE_FRAME_MS = const(60)
_RACE_FRAMES = const(8)


class _Times:
    def __init__(self, screen: SignResult) -> None:
        self._screen = screen
        self._names = [screen.row_name(seat) for seat in range(screen.game.seats)]
        self._times = [self._time(seat) for seat in range(screen.game.seats)]

    def _time(self, seat: int) -> str:
        screen = self._screen
        game = screen.game
        time_ms = game.reactions[seat]
        if time_ms == NONE or seat == game.starter:
            return "●" if seat == game.starter else "-" * has(game.active, seat)
        if screen.front.helper:
            return "✓"
        if time_ms >= 10000:
            return "%d s" % min(99, time_ms // 1000)
        unit = " s" * (screen.boxes["note"].room("0.00 s") >= 0)
        return screen.seconds(time_ms) + unit

    def draw(self) -> None:
        screen = self._screen
        game = screen.game
        draw_scores(screen, self._names, self._times, screen.marked)
        # The race again, at speed: each bar stops where that player signed, and the last one's runs out.
        whole_ms = max(game.reactions) * 5 // 4 + 1
        run_ms = whole_ms * screen.frame(screen.opened_at, _RACE_FRAME_MS, _RACE_FRAMES) // _RACE_FRAMES
        for seat, (across, down) in enumerate(row_places(screen)):
            screen.draw_row(seat, across, down)
            if game.reason == LAST:
                lost = has(game.lettered, seat)
                time_ms = run_ms if lost else min(run_ms, game.reactions[seat])
                screen.boxes["race"].moved(across, down).meter(time_ms, whole_ms, PINK if lost else SKY)


PAGE = _Times
