"""The result of a round that one player wins."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.duration import duration
from kortkamp.games.common.ending import Podium, Prize, Weather
from kortkamp.games.common.moods import CALM, GLOATING, SULKING, moods_of
from kortkamp.games.common.names import short_names
from kortkamp.games.common.result import ResultScreen
from kortkamp.ui import effects
from kortkamp.ui.style import GOLD, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.sheet import Sheet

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
        super().__init__(
            front, place, "match" if game.finished else "round", "duel" if game.seats == 2 else "many"
        )
        boxes = self.boxes
        self._won = won = game.winner == self.seat
        self._record = place.fastest
        if game.winner < 0:
            front.effect(effects.LOST)
        else:
            self.ending(won)
        self._names = short_names(self, boxes["names"])
        self._next_up = place.next_up()
        self._weather = Weather(self, won) if game.winner >= 0 else None
        self._prize: Prize | Podium | None = None
        if game.finished:
            self._prize = self._make_podium() if boxes["podium"].width else Prize(self, boxes["prize"], won)
        self._face = self._choose_face()

    def _choose_face(self) -> tuple[Sheet, str] | None:
        """After a match, the next bot on the ladder. After a round, the winner, or a lone rival bot."""
        game = self.game
        mood = CALM
        if game.finished:
            face = self._next_up and self._next_up[1]
        elif game.seats == 2 and game.bots == 2 and self._won:
            face, mood = self.face(1), SULKING
        else:
            face = self.face(self.seat if game.winner < 0 else game.winner)
            mood = CALM if game.winner < 0 else GLOATING
        if not face:
            return None
        sheet, names = moods_of(face, self.front.view.size)
        return sheet, names[mood]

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

    def lines(self) -> list[str]:
        """The verdict, and then what goes before the facts."""
        words = self.words
        game = self.game
        if game.winner < 0:
            return [words["replay"]]
        lines = [words["wins_match" if game.finished else "wins_round"] % self.name(game.winner)]
        if self._next_up:
            name = self._next_up[0]
            lines.append(words["next_up"] % name if name else words["top"])
        margin = self._margin()
        if margin:
            word = "won_by" if self._won else "lost_by"
            lines.append(words[word] % margin if margin > 1 else words[word + ".one"])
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
        self.draw_footer()
        lines = self.lines()
        boxes["verdict"].text(lines[0])
        facts = lines[1:] + self.facts()
        if not boxes["verdict"].width:
            facts.insert(0, lines[0])
        elif self._next_up:  # the prize has its moment before the next bot steps forward
            facts.insert(0, facts.pop(1))
        shown = self.draw_facts([boxes["facts"]], facts)
        if not boxes["podium"].width:
            self._draw_standings()
        if self._weather:
            self._weather.draw(boxes.all("weather"))
        if self._face and (not self._prize or lines[1] in shown):
            boxes["face"].picture(*self._face, scale=0)
        elif self._prize:
            self._prize.draw()

    def _draw_standings(self) -> None:
        game = self.game
        counted = self.frame(self.shown_at, _PIP_MS, 1)
        for seat, name, pips in zip(range(game.seats), self.boxes.all("names"), self.boxes.all("pips")):
            ink = GOLD if seat == self.seat else SKY
            name.person(seat, self._names[seat], ink)
            pips.pips(game.wins[seat] - (seat == game.winner and not counted), game.rules["wins"], ink)
