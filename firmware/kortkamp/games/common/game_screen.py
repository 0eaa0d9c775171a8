"""What every screen of a seated player builds on."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.games.common.seat import PEOPLE, full_name
from kortkamp.match.table import PAUSE
from kortkamp.rules.bits import only
from kortkamp.ui import keys
from kortkamp.ui.screen import Screen

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Offer, Value

_NEWS_MS = const(1300)


class GameScreen(Screen):
    """Made anew after every pause, so all that it shows must follow from the game's state."""

    # The roles of the keys that the game uses, in an order of its own: on a grid, and on a d-pad.
    # Two more entries are the same for the left-handed.
    KEYS: tuple[tuple[int, ...], ...] = ((), ())

    def __init__(self, front: Front, place: Seat, *tags: str) -> None:
        """Its layouts can have sections for the number of seats, and for `left` keys."""
        left = front.left_handed and len(self.KEYS) > 2
        super().__init__(front, str(place.game.seats), "left" if left else "", *tags)
        self.place = place
        self.game = place.game
        self.seat = place.numbers[0]
        self.own_seats = sum(map(only, place.numbers))
        self.keys = self.KEYS[2 * left + (not front.grid)]
        self._news_until = 0
        self._news = ""

    def name(self, seat: int) -> str:
        return full_name(self.words, self.place.name(seat), seat, self.game.seats)

    def face(self, seat: int) -> str:
        """Its picture in FACES. One who has picked none gets the seat's."""
        return self.place.face(seat) or PEOPLE[seat]

    def pause_key(self) -> int:
        if self.front.grid:
            return keys.KNOB
        return keys.PAD_UP if keys.PAD_START in self.keys else keys.PAD_START

    def press(self, key: int, at_ms: int) -> Next:
        if key == self.pause_key():
            self.act(at_ms, PAUSE)
        elif self.game.playing:
            self.play(key, at_ms)
        return None

    if FROM_SOURCE:  # a board has no mouse, and every game has its own play()
        TAPS = "games.common.touch"  # the module that says what a finger or a mouse can do

        def play(self, key: int, at_ms: int) -> None:
            raise NotImplementedError

        def offers(self) -> list[Offer]:
            own: list[Offer] = memory.load("kortkamp." + self.TAPS).offers(self)
            return own + [("pause", None, self.pause_key(), "pause", 0)]

        def do(self, action: str, value: Value, at_ms: int) -> Next:
            if action == "pause":
                return self.press(self.pause_key(), at_ms)
            memory.load("kortkamp." + self.TAPS).do(self, action, value, at_ms)
            return None

    def act(self, at_ms: int, verb: int, a: int = 0, b: int = 0) -> bool:
        return self.place.act(at_ms, self.seat, verb, a, b)

    def announce(self, text: str, length_ms: int = _NEWS_MS) -> None:
        """Say something in passing."""
        self._news = text
        self._news_until = self.front.ticker.now + length_ms

    def news(self) -> str:
        if self.front.ticker.now >= self._news_until:
            return ""
        self.front.wake(self._news_until)
        return self._news

    def now(self) -> int:
        return self.place.now()

    def before(self, match_ms: int) -> bool:
        """Whether that match time is still to come. If so, the screen is woken then."""
        left_ms = match_ms - self.now()
        if left_ms > 0:
            self.front.wake(self.front.ticker.now + left_ms)
        return left_ms > 0

    def seconds_to(self, match_ms: int) -> int:
        """Whole seconds left, at least 1. The screen is woken when that changes."""
        seconds = max(1, (match_ms - self.now() + 999) // 1000)
        if seconds > 1:
            self.before(match_ms - 1000 * (seconds - 1))
        return seconds
