"""The result of a round of Gris."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import FACES
from kortkamp.games.common.sign_result import LETTER, PIG, SignResult
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import FALSE
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front

_RECORD_MS = const(2000)
_BEST = const(-2)  # in the seat's notes


class Result(SignResult):
    WORDS = ("common", "games/common/signs", "games/gris/result")

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        game = self.game
        words = self.words
        self.marked = self.own_seats
        self.escaped = not game.lettered & self.own_seats
        complete = game.complete(self.seat) != NONE
        copy_ms = game.record_ms(self.seat, "reaction")
        if copy_ms > 0:
            place.notes[_BEST] = min(copy_ms, place.notes.get(_BEST, copy_ms))
            if place.fastest:
                self.announce(words["fastest"], _RECORD_MS)
        self.remark = self.remark or self._why(complete, copy_ms)
        if _BEST in place.notes and not front.helper:
            self.facts.insert(0, words["best"] % self.seconds(place.notes[_BEST]))
        if place.tally():
            self.facts.insert(0, words["won"] % place.tally()[self.seat])
        self._face = max([place.face(seat) for seat in range(game.seats)])
        self._faces = Sheet(FACES, only=self._face) if self._face else None

    def _why(self, complete: bool, copy_ms: int) -> str:
        """One who was last and never pressed is told how to."""
        game = self.game
        if copy_ms > 0 and not self.front.helper:
            return self.words["took"] % self.seconds(copy_ms)
        if game.reason == FALSE:
            return self.words["waited" if self.escaped else "wrong" if complete else "early"]
        if self.escaped:
            return self.words["started" if game.starter == self.seat else "spotted"]
        return self.words["copy_suit" if game.suited else "copy"]

    def pages(self) -> list[str]:
        game = self.game
        if game.winners & self.own_seats:
            return ["games.gris.champion", PIG]
        if self.pigs & self.own_seats:
            return [PIG]
        played = game.lettered and game.active & self.own_seats
        return [LETTER] * bool(played) + [PIG] * bool(self.pigs)

    def row_name(self, seat: int) -> str:
        """Two columns give each row its seat's number."""
        if len(self.boxes.all("scores")) == 1:
            return self.name(seat)
        name = self.words["you"] if seat == self.seat else self.place.name(seat)
        if name is None:
            return self.words["bot"]
        return name.split()[0] if has(self.game.bots, seat) else name

    def draw_row(self, seat: int, across: int, down: int) -> None:
        portrait = self.boxes["portrait"]
        if self._faces and portrait.width and has(self.game.bots, seat):
            portrait.moved(across, down).picture(self._faces, self._face)


RESULT = Result
