"""A page of Gris's result: the trophy, for all who end the match without being a pig."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.ending import Prize, Weather
from kortkamp.games.common.seat import FACES
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult


class _Champion:
    def __init__(self, screen: SignResult) -> None:
        self._screen = screen
        self._prize = Prize(screen, screen.boxes["prize"], True)
        self._confetti = Weather(screen, True)
        next_up = screen.place.next_up()
        rival, self._face = next_up or ("", "")
        words = screen.words
        self._praise = words["next_up"] % rival if rival else words["top" if next_up else "no_pig"]
        self._faces = Sheet(FACES, screen.front.view.size, only=self._face) if self._face else None

    def draw(self) -> None:
        screen = self._screen
        boxes = screen.boxes
        boxes["cry"].headline(screen.words["champion"])
        boxes["praise"].text(self._praise)
        screen.draw_facts(boxes.all("facts"), screen.facts)
        if self._faces:
            boxes["face"].picture(self._faces, self._face, scale=0)
        self._prize.draw()
        self._confetti.draw(boxes.all("sky"))


PAGE = _Champion
