"""The result of a round of Gris."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory
from kortkamp.games.common.seat import FACES
from kortkamp.games.common.sign_result import LETTER, PIG, TIMES, SignResult
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next


class Result(SignResult):
    WORDS = ("common", "games/common/signs", "games/gris/result")

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        game = self.game
        self.marked = self.own_seats
        self.escaped = not game.lettered & self.own_seats
        memory.load("kortkamp.games.gris.story").tell(self)
        self._faces: Sheet | None = None

    def pages(self) -> list[str]:
        game = self.game
        if game.winners & self.own_seats:
            return [PIG, "games.gris.champion"]
        if self.pigs & self.own_seats:
            return [PIG]
        played = game.lettered and game.active & self.own_seats
        return [LETTER] * bool(played) + [PIG] * bool(self.pigs)

    def update(self) -> Next:
        """The faces are for the last page, and the others have no room for them."""
        if self.page != TIMES:
            self._faces = None
        where = super().update()
        if not (where or self._faces) and self.page == TIMES and self.boxes["portrait"].width:
            faces = "".join(map(self.face, range(self.game.seats)))
            self._faces = Sheet(FACES, int(self.boxes["portrait"].width >= 24), only=faces)
        return where

    def draw_row(self, seat: int, across: int, down: int) -> None:
        if self._faces:
            self.boxes["portrait"].moved(across, down).picture(self._faces, self.face(seat))


RESULT = Result
