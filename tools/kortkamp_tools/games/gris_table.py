"""Gris with real cards on the laptop: its record, its keys and its replay."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.gris_table import events, rules
from kortkamp.rules import signs
from kortkamp.rules.bits import count, only, seats_in
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp_tools.record import signs as sign_lines
from kortkamp_tools.record.signs import REASONS
from kortkamp_tools.replay.rerun import Rerun

if TYPE_CHECKING:
    from kortkamp.games.gris_table.play import Play
    from kortkamp_tools.record import writer
    from kortkamp_tools.replay.reader import Line
    from kortkamp_tools.sim.hands import Fingers

HEAVIEST = {"spoons": 1}
ENDINGS = (rules.GIVE,) * signs.PIG

_RESULT_MS = 3000


def fields(game: rules.GrisTable, event: str, seat: int, a: int, b: int) -> writer.Line | None:
    if event == events.DEAL:
        return {"playing": seats_in(game.active)}
    if event == events.CLAIM:
        return {"seat": seat}
    return sign_lines.fields(game, event, seat, a, b)


def press(fingers: Fingers, screen: Play, seat: int, move: tuple[int, int, int]) -> None:
    verb = move[0]
    menu = screen.menu
    if verb in (rules.CLAIM, rules.SIGN):
        fingers.tap(screen.keys[screen.seats.index(seat)])
    elif menu and menu.judging:
        names = [row[0] for row in menu.rows()]
        steps = names.index("yes" if verb == rules.CONFIRM else "no") - menu.cursor
        meanings = screen.front.meanings
        for _ in range(abs(steps)):
            fingers.tap(meanings.index(keys.DOWN if steps > 0 else keys.UP))
        fingers.tap(meanings.index(keys.OK))


class GrisTable(Rerun, rules.GrisTable):
    CONTRACT = {"sign": (), "round": ("letters",)}
    EXTRAS = ("deal", "claim")

    def implied(self, before: list[Line], line: Line) -> list[Line]:
        if before and before[-1].event != "round":
            return []
        return [line.implies("deal", min(line.t, before[-1].t + _RESULT_MS if before else 0))]

    def on_deal(self, line: Line) -> None:
        if not self.playing:
            # A deal that is only implied has no claims after it.
            self.claimed |= 0 if line.fields else self.active
            self.deal()

    def on_claim(self, line: Line) -> None:
        self.act(self.seat(line), rules.CLAIM, 0, 0)

    def on_sign(self, line: Line) -> None:
        self.claimed |= self.active
        self.act(self.seat(line), rules.SIGN, 0, 0)

    def on_round(self, line: Line) -> None:
        letters = line.seats("letters", self.seats)
        given = line.fields.get("reason") == REASONS[signs.GIVEN]
        if not given and self.race_over() and letters == self.unsigned():
            self._end_race()
        elif not given and self.starter != NONE and letters == only(self.starter):
            self._end_round(letters, signs.FALSE)
        elif not letters & ~self.active and 1 <= count(letters) <= self.losers():
            self._end_round(letters, signs.GIVEN)


REPLAY = GrisTable
