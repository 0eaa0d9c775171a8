"""Stress's lessons: one card, two in a row, a race, and a deadlock."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common import lesson
from kortkamp.games.stress import events
from kortkamp.games.stress.play import Play
from kortkamp.games.stress.rules import PLAY, Stress
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, RANKS
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.ui.screen import Next

# The player's cards, the rival's, the piles' tops, and how many cards to lay.
LESSONS = (
    ("K52J", "7777", "94", 1),
    ("3965", "8888", "4Q", 2),
    ("4QT2", "8AAA", "96", 1),
    ("Q728", "TTTT", "55", 1),
)
_RACE = const(2)
_DEADLOCK = const(3)
_RIVAL_MS = const(3000)
_PICK_MS = const(6000)
_PROMPT_MS = const(5000)


class Practice(lesson.Practice):
    WORDS = ("games/stress/lessons",)
    COUNT = len(LESSONS)
    EXAMPLES = ("345", "456", "9T", "78", "QKA2")

    def position(self) -> Position:
        return Position(_Seat(self))


def _position(number: int) -> Stress:
    own, rival, tops, _ = LESSONS[number]
    game = Stress(2, catalog.default_rules(catalog.GAMES.index("stress")), 0, 2)
    game.active = [RANKS.index(rank) + 13 * (at & 3) + 52 * (at >> 2) for at, rank in enumerate(own + rival)]
    game.tops = [RANKS.index(tops[0]) + 13, RANKS.index(tops[1]) + 39]
    game.left = [4, 5]
    game.cuts = [43, 47, 52]  # so that the bars start empty
    game.deck[-1] = RANKS.index("5")  # what the rival flips
    game.playing = 1
    game.due = 5000  # the hint
    if number == _DEADLOCK:
        game.due = game.flip_at = _PICK_MS
    return game


class _Seat(lesson.LessonSeat):
    def __init__(self, practice: Practice) -> None:
        super().__init__(practice, _position(practice.lesson))
        self._to_lay = LESSONS[practice.lesson][3]
        # The rival slows down until the player gets there first.
        self._rival_at = _RIVAL_MS * (1 + practice.tries) if practice.lesson == _RACE else NEVER

    def script(self) -> int:
        if self._rival_at <= self.game.now:
            self.game.act(1, PLAY, self.game.active[4], 0)
        return self._rival_at

    def judge(self, event: str, seat: int, a: int, b: int) -> None:
        if event == events.PLAY and not seat:
            self._to_lay -= 1
        if not self._to_lay or event == events.COUNTDOWN or event == events.PLAY and seat:
            self.end(not self._to_lay)
        if event == events.COUNTDOWN:
            self.game.flip_at = 0


class Position(Play):
    """The real screen, until its lesson ends."""

    def __init__(self, seat: _Seat) -> None:
        practice = seat.practice
        super().__init__(practice.front, seat)
        self._lesson = seat
        seat.listener = self.hear
        self.announce(practice.remark, _PROMPT_MS)

    def update(self) -> Next:
        return CLOSE if self._lesson.is_over(self) else super().update()


PAGE = Practice
