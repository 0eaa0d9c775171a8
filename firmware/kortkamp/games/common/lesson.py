"""A game's lessons: short positions on this board alone, each after a page of advice."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import Seat
from kortkamp.match.table import PAUSE
from kortkamp.rules.game import NEVER, RANKS, ignore
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import GOLD, GREY

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen
    from kortkamp.rules.game import Game, Listener
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Value

_LINGER_MS = const(900)


class Practice(Screen):
    """The advice. Its words are `lessonN` and, after a failure, `againN`: each `Title|Text`, from 1.

    One more `lesson` follows the last position.
    """

    LAYOUTS = ("games/common/lesson",)
    ACTIONS = {"go_on": (keys.GO, keys.OK), "leave": (keys.BACK,)}
    COUNT = 0  # of positions
    EXAMPLES: tuple[str, ...] = ()  # per lesson, up to four ranks to show as cards where there is room

    def __init__(self, front: Front) -> None:
        self.WORDS += ("common", "games/common/lesson")
        super().__init__(front)
        self.lesson = self.tries = 0
        self.remark = ""  # for the position to show: the word `promptN`, if there is one
        self._covered = False

    def bookmark(self) -> tuple[int, int]:
        return self.lesson, self.tries

    def return_to(self, bookmark: tuple[int, int]) -> None:
        self.lesson, self.tries = bookmark

    def position(self) -> Screen:
        """The game's own screen, on a LessonSeat for `self.lesson`."""
        raise NotImplementedError

    def conclude(self, passed: bool) -> None:
        front = self.front
        self.lesson += passed
        self.tries = 0 if passed else self.tries + 1
        if passed:
            front.effect(effects.ROUND_WON if self.lesson == self.COUNT else effects.GOOD)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self.front.effect(effects.CLICK)
        if action == "leave" or self.lesson == self.COUNT:
            return CLOSE
        self.update()
        self.remark = self.words.get("prompt%d" % (self.lesson + 1))
        # The advice would keep over 1 KB under the heaviest screen of all.
        self._covered = True
        self.words = self.front.read_words(self.WORDS[-1:])
        return self.position

    def update(self) -> None:
        if self._covered:
            self._covered = False
            self.read_words()

    def draw(self) -> None:
        boxes = self.boxes
        title, text = self.words[("again%d" if self.tries else "lesson%d") % (self.lesson + 1)].split("|", 1)
        boxes["heading"].text(title, GOLD)
        boxes["progress"].pips(self.lesson, self.COUNT, GOLD)
        boxes["rule"].fill(GREY)
        self.prompt(boxes["hint"], ("leave", "go_on"), GOLD)
        boxes["body"].paragraph(text)
        place = boxes["example"]
        if place.width and self.lesson < len(self.EXAMPLES):
            ranks = self.EXAMPLES[self.lesson]
            pitch = place.width + place.width // 8
            for at, rank in enumerate(ranks):
                place.moved(pitch * (2 * at + 1 - len(ranks)) // 2, 0).card(RANKS.index(rank) + 13 * at)


class LessonSeat(Seat):
    """The real rules, on this board's own clock. The player has seat 0."""

    def __init__(self, practice: Practice, game: Game) -> None:
        super().__init__(game, [0])
        game.emit = self._hear
        self.practice = practice
        self.listener: Listener = ignore
        self._passed = self._given_up = False
        self._ends_at = NEVER
        self._began_at = practice.front.ticker.now

    def script(self) -> int:
        """Make the rivals' moves that are due at the game's `now`. Returns when the next one is."""
        return NEVER

    def judge(self, event: str, seat: int, a: int, b: int) -> None:
        """Hear one of the game's events, and end() the position if that decides it."""

    def end(self, passed: bool) -> None:
        """The position stays in view for a moment."""
        if self._ends_at == NEVER:
            self._passed = passed
            # Not by now(): this is called from the deepest point of the rules.
            self._ends_at = self.practice.front.ticker.now - self._began_at + _LINGER_MS

    def is_over(self, screen: GameScreen) -> bool:
        """For the start of the screen's update()."""
        screen.before(self._advance())
        if self.now() >= self._ends_at:
            self.practice.conclude(self._passed)
            return True
        return self._given_up

    def now(self) -> int:
        return self.practice.front.ticker.now - self._began_at

    def name(self, seat: int) -> str | None:
        return None if seat else self.practice.words["you"]

    def act(self, at_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        self._advance()
        if verb == PAUSE:
            self._given_up = True
        elif self._ends_at == NEVER:
            self.game.act(seat, verb, a, b)
        return False  # the verdict is already in

    def _advance(self) -> int:
        """Returns when something next happens by itself."""
        game = self.game
        game.now = self.now()
        if self._ends_at == NEVER and game.due <= game.now:
            game.tick()
        scripted = self.script() if self._ends_at == NEVER else NEVER
        return int(min(scripted, game.due) if self._ends_at == NEVER else self._ends_at)

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        self.judge(event, seat, a, b)
        self.listener(event, seat, a, b)
