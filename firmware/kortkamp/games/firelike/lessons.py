"""Four Alike's lessons: a swap, another pile, a race, and a card that goes by way of the table."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common import lesson
from kortkamp.games.firelike import events
from kortkamp.games.firelike.about import ABOUT
from kortkamp.games.firelike.play import Play
from kortkamp.games.firelike.rules import SWAP, Firelike
from kortkamp.rules import catalog
from kortkamp.rules.bits import all_below
from kortkamp.rules.game import NEVER, RANKS
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.ui.screen import Next

# The player's unfinished piles, the table, how many piles to lay down, and the swaps that this may take.
LESSONS = (
    ("77K7", "297Q", 1, 2),
    ("5J59 QQ3Q", "A4TQ", 1, 2),
    ("9399", "6K29", 1, 2),
    ("4448 8488", "26TK", 2, 5),
)
_RACE = const(2)
_RACED_PLACE = const(3)
_RIVAL_MS = const(4000)


class Practice(lesson.Practice):
    WORDS = ("games/firelike/lessons",)
    COUNT = len(LESSONS)
    EXAMPLES = ("7777", "QQQQ", "9999", "8888", "AAAA")

    def position(self) -> Position:
        return Position(_Seat(self))


def _position(number: int) -> Firelike:
    piles, table, _, _ = LESSONS[number]
    game = Firelike(2, catalog.default_rules(ABOUT.game_id), 0, 2)
    deck = list(range(52))
    cards = []
    for rank in table + piles.replace(" ", ""):
        cards.append(min([card for card in deck if RANKS[card % 13] == rank]))
        deck.remove(cards[-1])
    game.table = cards[:4]
    game.cards = cards[4:] + deck
    game.down[0] = all_below(game.piles) & ~all_below(len(piles.split()))
    game.playing = 1
    return game


class _Seat(lesson.LessonSeat):
    def __init__(self, practice: Practice) -> None:
        super().__init__(practice, _position(practice.lesson))
        self._to_lay, self._swaps = LESSONS[practice.lesson][2:]
        # The rival slows down until the player gets there first.
        self._rival_at = _RIVAL_MS * (1 + practice.tries) if practice.lesson == _RACE else NEVER

    def script(self) -> int:
        game = self.game
        if self._rival_at <= game.now:
            game.act(1, SWAP, game.cards[-1], game.table[_RACED_PLACE])
        if not self._swaps or self._rival_at <= game.now:
            self.end(False)
        return self._rival_at

    def judge(self, event: str, seat: int, a: int, b: int) -> None:
        if not seat:
            self._swaps -= event == events.SWAP
            self._to_lay -= event == events.DOWN
        if not self._to_lay:
            self.end(True)
        elif event == events.STUCK:
            self.end(False)


class Position(Play):
    """The real screen, until its lesson ends."""

    def __init__(self, seat: _Seat) -> None:
        super().__init__(seat.practice.front, seat)
        self._lesson = seat
        seat.listener = self.hear

    def update(self) -> Next:
        return CLOSE if self._lesson.is_over(self) else super().update()


PAGE = Practice
