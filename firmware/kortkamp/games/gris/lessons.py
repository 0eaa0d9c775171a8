"""Four short positions of Gris: collect, keep the tempo, sign and spot."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.lesson import LessonSeat, Practice
from kortkamp.games.gris import events
from kortkamp.games.gris.play import Play
from kortkamp.games.gris.rules import PICK, SIGN, Gris
from kortkamp.rules import catalog, sign_events
from kortkamp.rules.bits import has
from kortkamp.rules.game import NEVER, NONE, RANKS, SUITS
from kortkamp.ui.screen import CLOSE

if TYPE_CHECKING:
    from kortkamp.ui.screen import Next, Screen

# The player's hand, and that of the rival who passes to them, in the order that it does.
_HANDS = (
    ("8S 3H 6H 9H KH 4C", "5H 7D QH 2D 3D 4D"),
    ("8S 3H 6H 9H 2C 4C", "5H 7D QH 2D 3D 4D"),
    ("2H 4H 7H TH JH 9C", "AH 7D 8D 2D 3D 4D"),
    ("5S JS 8H 3C 6C QC", "9D 7D 8D 2D 3D 4D"),
)
_COLLECT = const(0)
_TEMPO = const(1)
_SIGN = const(2)
_SPOT = const(3)
_HEARTS = const(1)
_PICK_MS = const(600)  # for the first rival, and twice that for the second
_SIGN_MS = const(4000)
_COPY_MS = const(7000)  # after the sign, which by then is plain


def _position(lesson: int) -> Gris:
    game = Gris(3, catalog.default_rules(catalog.GAMES.index("gris")), 0, 6)
    game.tempo_ms *= lesson == _TEMPO
    game.deal()
    own, rival = [
        [RANKS.index(name[0]) + 13 * SUITS.index(name[1]) for name in hand.split()] for hand in _HANDS[lesson]
    ]
    rest = [card for card in game.cards if card not in own + rival]
    game.cards = own + rest[:6] + rival + rest[6:]
    return game


class _Rivals(LessonSeat):
    def __init__(self, practice: Practice) -> None:
        self._gris = game = _position(practice.lesson)
        super().__init__(practice, game)
        # Cards that they were dealt, so none that the player has passed comes back.
        self._to_pass = (game.cards[6:12], game.cards[12:18])

    def script(self) -> int:
        game = self._gris
        if self.practice.lesson == _COLLECT and game.complete(0) != NONE:
            self.end(True)
        moves = []
        for seat in (1, 2):
            if game.picks[seat] == NONE and not has(game.signed, seat):
                moves.append((game.passed_at + seat * _PICK_MS, seat, PICK))
        if self.practice.lesson == _SPOT and game.starter == NONE:
            moves = moves[:1] * (game.picks[1] == NONE) + [(_SIGN_MS, 2, SIGN)]
        elif game.starter != NONE:
            moves.append((game.sign_at + _COPY_MS * (1 + self.practice.tries), 1, SIGN))
        if game.idle or not moves:
            return NEVER
        at, seat, verb = min(moves)
        if at <= game.now:
            dealt = [card for card in self._to_pass[seat - 1] if card in game.hand(seat)]
            game.act(seat, verb, (dealt + game.hand(seat))[0], game.ballot())
        return max(at, game.now + 1)

    def judge(self, event: str, seat: int, a: int, b: int) -> None:
        game = self._gris
        lesson = self.practice.lesson
        if event == sign_events.SIGN and not seat:
            self.end(not a or lesson == _SIGN and game.passes > 0)  # its one pass completes the hand
        elif event == sign_events.ROUND:
            self.end(False)
        elif event == events.PASS and lesson == _TEMPO:
            self.end(not a & 1)
        elif event == events.PASS and lesson != _SPOT and game.newest[1] // 13 == _HEARTS:
            self.end(False)


class Position(Play):
    """The real screen, until its lesson ends."""

    def __init__(self, practice: Practice) -> None:
        self._rivals = _Rivals(practice)
        super().__init__(practice.front, self._rivals)
        self._rivals.listener = self.hear

    def update(self) -> Next:
        return CLOSE if self._rivals.is_over(self) else super().update()


class Lessons(Practice):
    WORDS = ("games/gris/lessons",)
    COUNT = len(_HANDS)

    def position(self) -> Screen:
        return Position(self)


PAGE = Lessons
