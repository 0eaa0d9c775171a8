"""A page of Gris's result: a new letter in the rain, or an escape in confetti."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.ending import Weather
from kortkamp.rules.signs import WORD
from kortkamp.ui.style import CREAM, GOLD, GREY, PINK

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult
    from kortkamp.ui.box import Box

_GROW_MS = const(120)


class _Letter:
    def __init__(self, screen: SignResult) -> None:
        self._screen = screen
        self._weather = Weather(screen, screen.escaped)

    def draw(self) -> None:
        screen = self._screen
        boxes = screen.boxes
        if screen.escaped:
            self._fill(boxes["escape"], screen.words["safe"], GOLD, True)
        else:
            letters = screen.game.letters[screen.loser]
            for at, box in enumerate(boxes.all("word")):
                earned = at < letters
                self._fill(box, WORD[at] if earned else "_", PINK if earned else GREY, at == letters - 1)
        boxes["remark"].text(screen.remark, CREAM)
        self._weather.draw(boxes.all("weather"))

    def _fill(self, box: Box, text: str, ink: int, grows: bool) -> None:
        screen = self._screen
        most = box.height // screen.front.view.line_height
        box.headline(text, ink, 1 + screen.frame(screen.opened_at, _GROW_MS, most - 1) if grows else most)


PAGE = _Letter
