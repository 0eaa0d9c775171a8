"""A page of Gris's result: the pig, which shakes its head, in the rain on its own board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.ending import Weather
from kortkamp.rules.bits import seats_in
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import GOLD, PINK

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult

_SHAKE_MS = const(160)
_SHAKES = (0, 2, 0, -2)


class Pig:
    def __init__(self, screen: SignResult) -> None:
        self._screen = screen
        self._sheet = Sheet("games/common/pig", screen.front.view.size)
        self._rain = None if screen.own_seats & ~screen.pigs else Weather(screen, False)
        self._lines = [screen.name(seat) for seat in seats_in(screen.pigs)]
        self._lines.append(screen.words["is_pig" if len(self._lines) == 1 else "are_pigs"])

    def draw(self) -> None:
        screen = self._screen
        boxes = screen.boxes
        boxes["cry"].headline(screen.words["oink" if self._rain else "cry"], PINK)
        for box, line in zip(boxes.all("who"), self._lines):
            box.text(line, GOLD)
        shake = _SHAKES[screen.frame(screen.opened_at, _SHAKE_MS, 12) & 3]
        boxes["pig"].moved(shake, 0).picture(self._sheet, "p", PINK)
        if self._rain:
            self._rain.draw(boxes.all("sky"))


PAGE = Pig
