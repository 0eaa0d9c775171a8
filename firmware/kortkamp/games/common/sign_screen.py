"""What both kinds of Gris show in play: the discreet sign and the spoons."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.rules.bits import count
from kortkamp.ui import lights
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front

OWN_GLOW = const(130)
_PLAIN_MS = const(5000)


class SignScreen(GameScreen):
    def __init__(self, front: Front, place: Seat, *tags: str) -> None:
        super().__init__(front, place, "spoons" * place.game.rules["spoons"], *tags)
        self.level = 0  # how bright the sign is on this board
        self._signs_shown = 0
        self._spoon = Sheet("games/common/spoon", front.view.size) if self.game.rules["spoons"] else None

    def faint(self) -> int:
        """The level of light that one sign adds."""
        return 12 * self.front.saved.values["sign_strength"]

    def find_level(self, own_glow: int, frozen_at: int = 0) -> int:
        """The signer's board glows at once. The others follow faintly, and grow with each copy.

        A helper's board follows even under `look-up`.
        """
        game = self.game
        delay_ms = 100 * self.front.saved.values["sign_delay"]
        shown = self._signs_shown = game.signed if self.front.helper else game.signs_shown(self.own_seats)
        level = 0
        if shown and self._sign_older(_PLAIN_MS, frozen_at):
            level = lights.FULL
        elif shown:
            if shown & game.bots or self._sign_older(delay_ms, frozen_at):
                level = min(200, self.faint() * count(shown))
            if shown & self.own_seats:
                level = max(level, own_glow)
        self.level = level
        return level

    def _sign_older(self, age_ms: int, frozen_at: int) -> bool:
        at = self.game.sign_at + age_ms
        return bool(frozen_at >= at) if frozen_at else not self.before(at)

    def note_sign(self, seat: int, at_ms: int) -> None:
        """The rules drop a sign that comes after the race, so only this board can tell by how much."""
        notes = self.place.notes
        if not self.game.race_over() or notes.get(seat, 0) <= self.game.decided_at():
            notes[seat] = self.now() - (self.front.ticker.now - at_ms)

    def draw_marks(self, mark: str = "") -> None:
        """A mark for each who has signed, so that the game can be played with the lights off."""
        mark = mark or "..✦✦●●"[5 if self.level == lights.FULL else self.front.saved.values["sign_strength"]]
        box = self.boxes["marks"]
        most = box.width // self.front.view.font.measure(mark)
        box.text(mark * min(most, count(self._signs_shown)) if self.level else "")

    def draw_spoons(self) -> None:
        if self._spoon:
            left = self.game.spoons_left() + count(self.game.signed & ~self._signs_shown)
            for box in self.boxes["spoons"].columns(7)[:left]:
                box.picture(self._spoon, "s")
