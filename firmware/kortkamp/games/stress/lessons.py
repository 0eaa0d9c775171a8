"""The practice round: four short Stress positions on this board alone, each after a page of advice."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import Seat
from kortkamp.games.stress.about import ABOUT
from kortkamp.games.stress.play import Play
from kortkamp.games.stress.rules import PLAY, Stress
from kortkamp.match.table import PAUSE
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, RANKS, ignore
from kortkamp.ui import keys, sound
from kortkamp.ui.screen import Screen
from kortkamp.ui.style import BAR, GOLD

if TYPE_CHECKING:
    from kortkamp.rules.game import Listener
    from kortkamp.ui.front import Front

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
_LINGER_MS = const(900)
# One of the card keys is also the menu's BACK.
_DEAF_MS = const(400)


class Practice(Screen):
    """The advice between positions."""

    LAYOUTS = ("menu",)
    WORDS = ("games/stress/lessons",)
    LIT = (keys.GO, keys.BACK)

    def __init__(self, front: Front) -> None:
        super().__init__(front)
        self.lesson = -1  # the keys come first
        self.tries = 0
        self._shown_at = -_DEAF_MS

    def conclude(self, passed: bool) -> None:
        self.lesson += passed
        self.tries = 0 if passed else self.tries + 1
        self._shown_at = self.front.ticker.now
        if self.lesson == len(LESSONS):
            self.front.sound.play(sound.WIN)
        self.front.close()

    def press(self, key: int, at_ms: int) -> None:
        meaning = self.front.meanings[key]
        if at_ms - self._shown_at < _DEAF_MS or meaning not in (keys.GO, keys.OK, keys.BACK):
            return
        self.front.sound.play(sound.CLICK)
        if meaning == keys.BACK or self.lesson == len(LESSONS):
            self.front.close()
        elif self.lesson < 0:
            self.lesson = 0
        else:
            self.front.open(Position(self))

    def draw(self) -> None:
        name = "keys" if self.lesson < 0 else ("again%d" if self.tries else "lesson%d") % (self.lesson + 1)
        title, text = self.words[name].split("|", 1)
        self.boxes["heading"].text(title, GOLD | BAR)
        self.boxes["hint"].text(self.words["onward"])
        self.boxes["body"].paragraph(text)


def _position(lesson: int) -> Stress:
    own, rival, tops, _ = LESSONS[lesson]
    game = Stress(2, catalog.default_rules(ABOUT.game_id), 0, 2)
    game.active = [RANKS.index(rank) + 13 * (at & 3) + 52 * (at >> 2) for at, rank in enumerate(own + rival)]
    game.tops = [RANKS.index(tops[0]) + 13, RANKS.index(tops[1]) + 39]
    game.left = [4, 5]
    game.deck[-1] = RANKS.index("5")  # what the rival flips
    game.playing = 1
    game.due = 5000  # the hint
    if lesson == _DEADLOCK:
        game.due = game.flip_at = _PICK_MS
    return game


class LessonSeat(Seat):
    """The real rules, on this board's own clock."""

    def __init__(self, practice: Practice) -> None:
        super().__init__(_position(practice.lesson), [0])
        self.game.emit = self._hear
        self.listener: Listener = ignore
        self.to_lay = LESSONS[practice.lesson][3]
        self.ends_at = NEVER
        self._front = practice.front
        self._name = practice.words["you"]
        self._began_at = practice.front.ticker.now
        # The rival slows down until the player gets there first.
        self._rival_at = _RIVAL_MS * (1 + practice.tries) if practice.lesson == _RACE else NEVER

    def now(self) -> int:
        return self._front.ticker.now - self._began_at

    def name(self, seat: int) -> str | None:
        return None if seat else self._name

    def act(self, at_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        self.advance()
        if verb == PAUSE:
            self._front.close()
        elif self.ends_at == NEVER:
            self.game.act(seat, verb, a, b)
        return False  # the verdict is already in

    def advance(self) -> int:
        """Returns when something next happens by itself."""
        game = self.game
        game.now = self.now()
        if self.ends_at == NEVER and self._rival_at <= game.now:
            game.act(1, PLAY, game.active[4], 0)
        if self.ends_at == NEVER and game.due <= game.now:
            game.tick()
        return min(self._rival_at, game.due) if self.ends_at == NEVER else self.ends_at

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        if event == "play" and not seat:
            self.to_lay -= 1
        if self.ends_at == NEVER and (not self.to_lay or event == "countdown" or event == "play" and seat):
            self.ends_at = self.now() + _LINGER_MS
        if event == "countdown":
            self.game.flip_at = 0
        self.listener(event, seat, a, b)


class Position(Play):
    """The real screen, until its lesson ends."""

    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self._lesson = LessonSeat(practice)
        super().__init__(practice.front, self._lesson)
        self._lesson.listener = self.hear

    def update(self) -> None:
        self.before(self._lesson.advance())
        super().update()
        if self.now() >= self._lesson.ends_at:
            self._practice.conclude(not self._lesson.to_lay)


PAGE = Practice
