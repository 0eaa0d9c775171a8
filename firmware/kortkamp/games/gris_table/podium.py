"""A page of the result with real cards: the podium, by places and then by the fewest letters."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.ending import Podium, Weather

if TYPE_CHECKING:
    from kortkamp.games.common.sign_result import SignResult


class _Winners:
    def __init__(self, screen: SignResult) -> None:
        self._screen = screen
        game = screen.game
        ranks = list(zip(game.places, game.letters))
        places = [1 + len([other for other in ranks if other < rank]) for rank in ranks]
        names = [screen.name(seat) for seat in range(game.seats)]
        self._podium = Podium(screen, screen.boxes["podium"], names, places)
        self._confetti = Weather(screen, True)

    def draw(self) -> None:
        screen = self._screen
        screen.boxes["cry"].headline(screen.words["hail"])
        screen.draw_facts(screen.boxes.all("facts"), screen.facts)
        self._podium.draw()
        self._confetti.draw(screen.boxes.all("sky"))


PAGE = _Winners
