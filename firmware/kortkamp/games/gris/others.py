"""The others round a table of Gris: who they are, their letters, and whether they have picked."""

from __future__ import annotations

from kortkamp import ROOMY, TYPE_CHECKING, memory
from kortkamp.games.common.seat import FACES
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import WORD
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CENTRE, PINK, SKY

if TYPE_CHECKING:
    from kortkamp.games.gris.play import Play

_WAYS = "^>vv<^"  # by direction, and then by the side of the table


class Others:
    def __init__(self, play: Play) -> None:
        self._play = play
        face = play.boxes["face"]
        name = play.boxes["name"]
        self._names: list[str] = memory.borrow("kortkamp.games.common.names").short_names(play, name)
        # Where there is room for only one of the two, a face that somebody has picked takes the name's place.
        self._both = name.y >= face.y + face.height
        choose = play.face if self._both else play.place.face
        self._faces = [
            choose(seat) if face.width and seat != play.seat else "" for seat in range(play.game.seats)
        ]
        if not ROOMY:
            if play.game.seats > 5:  # so many faces would leave a PyBadge's heap no gap of any size
                self._faces = [""] * play.game.seats
        self._sheet = Sheet(FACES, int(face.width >= 24 <= face.height), only="".join(self._faces) or " ")

    def draw(self, pointers: Sheet) -> None:
        play = self._play
        game = play.game
        boxes = play.boxes
        for step, corner in enumerate(boxes.all("seats"), 1):
            seat = (play.seat + step) % game.seats
            if not has(game.active, seat):
                continue
            x = corner.x
            y = corner.y
            face = self._faces[seat]
            if face:
                boxes["face"].moved(x, y).picture(self._sheet, face, scale=0)
            if self._both or not face:
                boxes["name"].moved(x, y).person(seat, self._names[seat])
            way = _WAYS[3 * game.direction + corner.align // CENTRE]
            boxes["picks"].moved(x, y).picture(pointers, way if game.picks[seat] == NONE else "c", SKY)
            if letters := WORD[: min(3, game.letters[seat])]:  # the pig is for the result to tell
                score = boxes["score"].moved(x, y)
                room = score.room(letters)
                score.text(
                    letters[-1] if room < 0 else letters, PINK | BAR * (room > 0 and len(letters) == 3)
                )
