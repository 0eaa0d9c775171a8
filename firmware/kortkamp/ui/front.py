"""What a player sees and touches, as screens use it: keys, words, the renderer, lights and sound."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.ui import keys
from kortkamp.ui.effects import RACE_WON, Effects
from kortkamp.ui.files import Words
from kortkamp.ui.lights import Lights
from kortkamp.ui.screen import Screen

if TYPE_CHECKING:
    from kortkamp.boards.description import Board
    from kortkamp.boards.parts import Parts
    from kortkamp.saved import Saved
    from kortkamp.ticker import Ticker
    from kortkamp.ui.renderer import Renderer
    from kortkamp.ui.sound import Sound

_UNCAPPED_MA = const(1000)


class Front:
    def __init__(
        self, parts: Parts, view: Renderer, sound: Sound, ticker: Ticker, saved: Saved, language: str
    ) -> None:
        board = parts.board
        self.view = view
        self.sound = sound
        self.ticker = ticker
        self.saved = saved
        self.language = language
        self.note_keys(board)
        if parts.pixels and board.pixels:
            self.lights = Lights(parts.pixels, board.pixels_under_keys(), board.pixels.cap_ma, ticker)
        else:
            self.lights = Lights(memory.load("kortkamp.ui.band").Band(view), [], _UNCAPPED_MA, ticker)
        self.effects = Effects(sound)
        self.helper = self.left_handed = False  # this board's settings
        self.has_lights = bool(board.pixels or view.band_height)
        self.has_speaker = board.speaker is not None
        self.held = 0  # a bit per role whose key is down
        self.dark = False  # nothing is drawn
        self.wake_at = 0  # when the screen is next updated
        self.active_at = 0  # of the latest press or event
        self.collect_at = 0  # when the garbage is next collected, if all is quiet then
        self.screen = Screen(self)  # the one that is on. Only the navigator changes it.

    def note_keys(self, board: Board) -> None:
        """Part of the constructor, and freed with it."""
        self.grid = board.grid
        self.touch = board.touch
        self.has_knob = board.knob is not None
        self.joystick = board.joystick
        self.meanings = keys.GRID if self.grid else keys.PAD
        # What words and layouts can depend on.
        self.forms: tuple[str, ...] = ("pad",)
        if self.touch:
            self.forms = ("touch", "grid")
        elif self.grid:
            self.forms = ("grid",) if board.pixels_under_keys() else ("unlit", "grid")
        self.renamed = tuple((key.role.upper(), key.printed) for key in board.keys if key.printed)

    def read_words(self, topics: tuple[str, ...], *forms: str) -> Words:
        """In this board's language, and for its keys."""
        return Words(self.language, topics, forms + self.forms + ("left",) * self.left_handed, self.renamed)

    def speak(self, language: str) -> None:
        if language != self.language:
            self.language = language
            self.screen.read_words()

    def wake(self, at_ms: int) -> None:
        """Ask for update(), glow() and draw() at this local time."""
        if at_ms < self.wake_at:
            self.wake_at = at_ms

    def effect(self, effect: int) -> None:
        """One of ui.effects."""
        self.effects.play(effect, self.ticker.now)
        if effect >= RACE_WON:
            self.wake_at = 0

    def keep_awake(self) -> None:
        """Put off dimming, and redraw."""
        self.wake_at = 0
        self.active_at = self.ticker.now
