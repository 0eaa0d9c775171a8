"""The result of a round that one player wins."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.duration import duration
from kortkamp.games.common.ending import Podium, Prize, Weather
from kortkamp.games.common.names import short_names
from kortkamp.games.common.result import ResultScreen
from kortkamp.games.common.seat import FACES
from kortkamp.ui import effects
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import GOLD, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front

_PIP_MS = const(600)  # until the winner's new pip appears
_CRY_MS = const(1400)  # until a match's winner is hailed


class RaceResult(ResultScreen):
    """For a game with a round's `winner`, its `length_ms` and `wins` per seat.

    If it also counts `races` per seat and their `closest_ms`, those are told.
    """

    LAYOUTS = ("games/common/race_result",)
    CLOSE = 0  # a loss by no more than this was close

    def __init__(self, front: Front, place: Seat) -> None:
        game = place.game
        self._rival_face = max([place.face(seat) for seat in range(game.seats)])
        ending = "match" if game.finished else "round"
        super().__init__(
            front, place, ending, "duel" if game.seats == 2 else "many", self._rival_face and "bot"
        )
        boxes = self.boxes
        self._won = won = game.winner == self.seat
        self._record = place.fastest
        if game.winner < 0:
            front.effect(effects.LOST)
        else:
            self.ending(won)
        self._weather = Weather(self, won)
        self._prize = Prize(self, boxes["prize"], won) if boxes["prize"].width else None
        self._names = short_names(self, boxes["names"])
        self._podium = self._make_podium() if boxes["podium"].width else None
        self._next_up = place.next_up()
        faces = self._rival_face + (self._next_up[1] if self._next_up else "")
        self._faces = {
            name: Sheet(FACES, int(boxes[name].height >= 24 <= boxes[name].width), only=faces)
            for name in ("face", "next_face")
            if faces and boxes[name].width
        }

    def shout(self) -> str:
        """For the winner alone."""
        return self.words["cry"]

    def left(self) -> list[int]:
        """What each seat had still to get rid of. With it come the words `won_by` and `lost_by`."""
        return [0] * int(self.game.seats)

    def _make_podium(self) -> Podium:
        ranks = [(-wins, left) for wins, left in zip(self.game.wins, self.left())]
        places = [1 + len([other for other in ranks if other < rank]) for rank in ranks]
        return Podium(self, self.boxes["podium"], [self.name(seat) for seat in range(len(ranks))], places)

    def _margin(self) -> int:
        """Over the next best, or behind the winner."""
        left = self.left()
        if self.game.winner < 0:
            return 0
        return (sorted(left)[1] if self._won else left[self.seat]) - min(left)

    def headline(self) -> str:
        game = self.game
        if game.winner < 0:
            return self.words["draw"]
        if self._won:
            hailed = game.finished and self.frame(self.shown_at, _CRY_MS, 1)
            return self.words["champion"] if hailed else self.shout()
        if game.finished:
            return self.words["beaten"]
        return self.words["close" if 0 < self._margin() <= self.CLOSE else "oh_no"]

    def _lines(self) -> list[tuple[str, str]]:
        """Those that have a box of their own if there is room, by its name."""
        words = self.words
        game = self.game
        if game.winner < 0:
            return [("verdict", words["replay"])]
        lines = [("verdict", words["wins_match" if game.finished else "wins_round"] % self.name(game.winner))]
        if self._next_up:
            name = self._next_up[0]
            lines.append(("next", words["next_up"] % name if name else words["top"]))
        margin = self._margin()
        if margin:
            word = "won_by" if self._won else "lost_by"
            lines.append(("margin", words[word] % margin if margin > 1 else words[word + ".one"]))
        return lines

    def _tally(self) -> str:
        """The score in matches, the player's first. Empty until one has ended."""
        tally = list(self.place.tally())[: self.game.seats]
        if not sum(tally):
            return ""
        own = tally[self.seat]
        if self.game.seats == 2:
            return self.words["tally"] % (own, sum(tally) - own)
        return self.words["tally.many"] % (own, sum(tally))

    def facts(self) -> list[str]:
        """The most important first."""
        words = self.words
        game = self.game
        facts = [self._tally()]
        races = getattr(game, "races", ())
        if sum(races):
            facts.append(words["races"] % (races[self.seat], sum(races)))
            facts.append("" if self.front.helper else words["closest"] % max(1, game.closest_ms))
        time = duration(words, "record" if self._record else "seconds", game.length_ms)
        facts.insert(0 if self._record else len(facts), time if self._record else words["took"] % time)
        return [fact for fact in facts if fact]

    def draw(self) -> None:
        boxes = self.boxes
        game = self.game
        boxes["cry"].headline(self.headline(), GOLD if self._won else SKY if game.winner >= 0 else WHITE)
        facts = []
        next_line = ""
        for name, line in self._lines():
            boxes[name].text(line, WHITE if name == "verdict" else GOLD if self._won else SKY)
            if not boxes[name].width:
                facts.append(line)
                next_line = line if name == "next" else next_line
        self.draw_footer()
        if self._podium:
            self._podium.draw()
        else:
            self._draw_standings()
        if self._prize:
            self._prize.draw()
        if game.winner >= 0:
            self._weather.draw([box for box in boxes.all("weather") if box.width])
        shown = self.draw_facts(boxes.all("facts"), facts + self.facts())
        next_face = self._next_up[1] if self._next_up else ""
        self._draw_face("face", next_face if next_face and next_line in shown else self._rival_face)
        self._draw_face("next_face", next_face)

    def _draw_standings(self) -> None:
        game = self.game
        counted = self.frame(self.shown_at, _PIP_MS, 1)
        for seat, name, pips in zip(range(game.seats), self.boxes.all("names"), self.boxes.all("pips")):
            ink = GOLD if seat == self.seat else SKY
            name.person(seat, self._names[seat], ink)
            pips.pips(game.wins[seat] - (seat == game.winner and not counted), game.rules["wins"], ink)

    def _draw_face(self, box_name: str, face: str) -> None:
        if face and box_name in self._faces:
            self.boxes[box_name].picture(self._faces[box_name], face, scale=0)
