"""The result of a round that one player wins."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.names import short_names
from kortkamp.games.common.result import ResultScreen
from kortkamp.ui import sound
from kortkamp.ui.style import GOLD, RIGHT, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights


class RaceResult(ResultScreen):
    """For a game with a round's `winner`, its `length_ms` and `wins` per seat."""

    LAYOUTS = ("games/common/race_result",)
    NAME = ""  # its records are wins_NAME and round_NAME

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        won = self.game.winner == self.seat
        self._record = won and self.full_round() and place.beat("round_" + self.NAME, self.game.length_ms)
        self.count_win("wins_" + self.NAME)
        front.sound.play(sound.WIN if won else sound.DEFEAT if self.game.winner >= 0 else sound.LOST)

    def full_round(self) -> bool:
        """Whether the round's length can stand as a personal record."""
        return True

    def shout(self) -> str:
        return self.words["cry"]

    def glow(self, pixels: Lights) -> None:
        if not (self.game.winner == self.seat and self.celebrate(pixels)):
            super().glow(pixels)

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        game = self.game
        boxes["cry"].headline(self.shout())
        if game.winner < 0:
            boxes["verdict"].text(words["replay"])
        else:
            boxes["verdict"].text(
                words["wins_match" if game.finished else "wins_round"] % self.name(game.winner)
            )
        names = short_names(self, boxes["standings"].split_right("00")[0])
        for seat, box in zip(range(game.seats), boxes.all("standings")):
            style = GOLD if seat == self.seat else WHITE
            name, wins = box.split_right("00")
            name.text(names[seat], style)
            wins.text(str(game.wins[seat]), style | RIGHT)
        time = words["record" if self._record else "seconds"] % divmod(game.length_ms // 100, 10)
        boxes["time"].text(time, GOLD if self._record else WHITE)
        self.draw_footer()
