"""The pictures of a result, which move for its first seconds."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.names import fit_names
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CENTRE, GOLD, GREY, ORANGE, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.result import ResultScreen
    from kortkamp.ui.box import Box

_FALL_MS = const(140)
_ROUND_FRAMES = const(12)
_MATCH_FRAMES = const(36)
_HOP_MS = const(70)
_HOPS = (4, 2, 1, 0, 0, 1, 2, 4, 2, 1, 1, 2, 4, 3, 3, 4)  # quarters of the room, from the top
_RISE_MS = const(130)
_STEP_INKS = (GOLD, WHITE, ORANGE, GREY)


class Weather:
    """Confetti for a winner and rain for a loser, in boxes of 16 by 16 dots or a multiple."""

    def __init__(self, screen: ResultScreen, won: bool) -> None:
        self._screen = screen
        self._frames = "0123" if won else "4567"
        self._sheet = Sheet("games/common/weather", 0, only=self._frames)

    def draw(self, boxes: list[Box]) -> None:
        screen = self._screen
        frame = screen.frame(
            screen.shown_at, _FALL_MS, _MATCH_FRAMES if screen.game.finished else _ROUND_FRAMES
        )
        for at, box in enumerate(boxes):
            if box.width:
                box.picture(self._sheet, self._frames[frame + at & 3], scale=0)


class Prize:
    """A trophy that hops, or a rain cloud that sinks, as far as its box has room."""

    def __init__(self, screen: ResultScreen, box: Box, won: bool) -> None:
        self._screen = screen
        self._box = box
        self._name = "t" if won else "c"
        size = (box.width >= 44 and box.height >= 46) + (box.width >= 74 and box.height >= 80)
        self._sheet = Sheet("games/common/prize", size, only=self._name)

    def draw(self) -> None:
        screen = self._screen
        box = self._box
        if self._name == "t":
            quarters = _HOPS[screen.frame(screen.shown_at, _HOP_MS, len(_HOPS) - 1)]
        else:
            quarters = screen.frame(screen.shown_at, 4 * _HOP_MS, 4)
        room = box.height - self._sheet.height
        box.moved(0, room * quarters // 4 - room // 2).picture(self._sheet, self._name)


class Podium:
    """The best four on steps that rise in turn, the winner's last. Its box is at least three lines high."""

    def __init__(self, screen: ResultScreen, box: Box, names: list[str], places: list[int]) -> None:
        """`places` has each seat's, from 1."""
        self._screen = screen
        self._places = places
        best = sorted(range(len(places)), key=lambda seat: (places[seat], seat))[:4]
        self._seats = [best[1], best[0]] + best[2:]
        self._columns = box.columns(len(best), 1)
        self._names = fit_names(self._columns[0], names)

    def draw(self) -> None:
        screen = self._screen
        view = screen.front.view
        line = view.line_height
        frame = screen.frame(screen.shown_at, _RISE_MS, 8)
        for seat, box in zip(self._seats, self._columns):
            place = self._places[seat]
            below = min(3, place - 1)  # the first place
            rise = min(3 - below, max(0, frame - 2 - (3 - below)))
            height = 1 + (box.height - 2 * line - 1) * rise // 3
            top = box.y + box.height - height - line
            ink = _STEP_INKS[below]
            name_ink = GOLD if seat in screen.place.numbers else SKY
            view.text(box.x, top - line, box.width, self._names[seat], name_ink | CENTRE)
            view.text(box.x, top, box.width, str(place), ink | BAR | CENTRE)
            view.box(box.x, top + line, box.width, height, ink)
