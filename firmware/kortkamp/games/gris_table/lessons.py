"""Two short positions with real cards: claim a key and copy a sign, then judge a hand."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.lesson import LessonSeat, Practice
from kortkamp.games.gris_table import events
from kortkamp.games.gris_table.play import Play
from kortkamp.games.gris_table.rules import CLAIM, PASSING, RACING, SIGN, GrisTable
from kortkamp.rules import catalog, sign_events
from kortkamp.rules.game import NEVER
from kortkamp.rules.signs import FALSE
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.ui.screen import Next, Screen

_JUDGE = const(1)
_SIGN_MS = const(3500)  # after the claims
_COPY_MS = const(7000)  # after the sign, which by then is plain


class _Friends(LessonSeat):
    """Blue and Yellow share the board with the player, who is Red."""

    def __init__(self, practice: Practice) -> None:
        self._table = game = GrisTable(3, catalog.default_rules(catalog.GAMES.index("gris-table")), 0, 0)
        game.deal()
        for seat in range(practice.lesson != _JUDGE, 3):
            game.act(seat, CLAIM, 0, 0)
        for seat in (1, 0) if practice.lesson == _JUDGE else ():
            game.act(seat, SIGN, 0, 0)
        super().__init__(practice, game)
        self.numbers = [0, 1, 2]
        self._claimed_at = 0

    def script(self) -> int:
        game = self._table
        if game.phase() == PASSING:
            seat, at = 1, self._claimed_at + _SIGN_MS
        elif game.phase() == RACING:
            seat, at = 2, game.sign_at + _COPY_MS * (1 + self.practice.tries)
        else:
            return NEVER
        if at <= game.now:
            game.act(seat, SIGN, 0, 0)
        return max(at, game.now + 1)

    def judge(self, event: str, seat: int, a: int, b: int) -> None:
        if event == events.CLAIM:
            self._claimed_at = self._table.now
        elif event == sign_events.SIGN and seat != 1:
            self.end(not seat and not a)
        elif event == sign_events.ROUND:
            self.end(self.practice.lesson == _JUDGE and b == FALSE)


class Position(Play):
    """The real screen, until its lesson ends."""

    def __init__(self, practice: Practice) -> None:
        self._friends = _Friends(practice)
        super().__init__(practice.front, self._friends)
        self._friends.listener = self.hear

    def update(self) -> Next:
        return CLOSE if self._friends.is_over(self) else super().update()


class Lessons(Practice):
    WORDS = ("games/gris_table/lessons",)
    COUNT = 2

    def position(self) -> Screen:
        return Position(self)


PAGE = Lessons
