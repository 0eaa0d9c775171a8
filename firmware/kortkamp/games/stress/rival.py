"""The rival's face. A bot's shows how its round is going."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.moods import CALM, DOZING, GLOATING, HURRYING, SULKING
from kortkamp.games.stress import events

if TYPE_CHECKING:
    from kortkamp.games.stress.play import Play

_MOOD_MS = const(1500)
_QUICK_MS = const(1300)  # between two cards in a row
_DOZE_MS = const(3000)  # with a card that fits


class Rival:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._seat = play.rivals[-1]
        size = int(play.boxes["face"].width >= 36)
        self._sheet, self._names = memory.borrow("kortkamp.games.common.moods").moods_of(
            play.face(self._seat), size
        )
        self.mood = self._felt = CALM
        self._felt_at = self._laid_at = -_MOOD_MS
        self._able = 0  # whether it has a card to lay, as of the last update()
        self._able_at = play.front.ticker.now  # and since when
        self._last = -1  # who laid the latest card

    def hear(self, event: str, seat: int) -> None:
        now = self._play.front.ticker.now
        own = seat == self._seat
        mood = CALM
        if event == events.PLAY:
            if seat == self._last and now - self._laid_at < _QUICK_MS:
                mood = HURRYING if own else SULKING
            self._last = seat
            self._laid_at = now
        elif event in (events.LOST, events.MISS, events.EARLY):
            mood = SULKING if own else GLOATING
        elif event == events.ROUND:
            mood = GLOATING if own else SULKING
        if mood:
            self._felt = mood
            self._felt_at = now
        if own or not self._able:
            self._able_at = now

    def update(self) -> None:
        play = self._play
        self._able = play.game.playable(self._seat)
        self.mood = self._felt
        if play.frame(self._felt_at, _MOOD_MS, 1):
            self.mood = DOZING if self._able and play.frame(self._able_at, _DOZE_MS, 1) else CALM

    def draw(self) -> None:
        self._play.boxes["face"].picture(self._sheet, self._names[self.mood], scale=0)
