"""What makes a game follow a record, in place of presses, timers and a shuffled deck.

The games' modules import this one, so like them it must load on MicroPython.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules.game import Game
from kortkamp.rules.rng import Rng
from kortkamp_tools.common import game_files
from kortkamp_tools.record import writer
from kortkamp_tools.replay.problems import LATEST_MS, BadRecord, quoted

if TYPE_CHECKING:
    from typing import ClassVar

    from kortkamp.rules.game import Listener
    from kortkamp_tools.replay.reader import Line, Match


class _Stacked(Rng):
    def __init__(self, order: list[int]) -> None:
        super().__init__(0)
        self._order = order

    def shuffle(self, items: list[int]) -> None:
        items[:] = self._order


class Rerun(Game):
    """Mixed into a game's rules. An `on_<event>` method makes the rules do what a line says.

    What the rules then report is compared with the record, so an impossible line shows.
    """

    # The events that every record has, and those of their fields that must come out the same.
    CONTRACT: ClassVar[dict[str, tuple[str, ...]]] = {}
    # Events that add detail. They are skipped where they make no sense.
    EXTRAS: ClassVar[tuple[str, ...]] = ()
    # Events that the rules bring about again by themselves.
    DERIVED: ClassVar[tuple[str, ...]] = ()

    def begin(self, match: Match, listener: Listener) -> None:
        self._kind = match.kind
        self._listener = listener
        self._reported: list[writer.Line] = []
        self.emit = self._report
        if match.carried:
            self._carry_line(match.carried)

    def _carry_line(self, line: Line) -> None:
        names = [name for name in self.scores_for([]) if name in line.fields]
        ranges = [field for field in self.STATE if field[0] in names]
        self.carry({name: line.wholes(name, self.seats, low, high) for name, low, high in ranges})
        if not self.consistent():
            raise line.bad("a match cannot go on from the scores in `carried`")

    def _report(self, event: str, seat: int, a: int, b: int) -> None:
        if event in self.CONTRACT:
            self._reported.append(writer.event_line(self._kind, self, event, seat, a, b) or {})
        self._listener(event, seat, a, b)

    def script(self, lines: list[Line]) -> list[Line]:
        """The lines to follow, each with its time, and with any that they only imply."""
        known: list[Line] = []
        for line in lines:
            t = known[-1].t if known else 0
            if line.event in self.CONTRACT:
                line.t = line.whole("t", 0, LATEST_MS)
                if line.t < t:
                    raise line.bad(f"time runs backwards, from {t} to {line.t}")
                known += self.implied(known, line) + [line]
            elif line.event in self.EXTRAS:
                try:
                    line.t = line.whole("t", t, LATEST_MS)
                except BadRecord:
                    continue
                known.append(line)
        return known

    def implied(self, before: list[Line], line: Line) -> list[Line]:
        return []

    def pass_time(self, t: int) -> None:
        """Run the timers that make no line of the contract: those that do wait for their line."""
        self.now = max(self.now, t)

    def follow(self, line: Line) -> None:
        self.pass_time(line.t)
        handler = getattr(self, "on_" + line.event)
        if line.event not in self.CONTRACT:
            try:
                if self.playing or line.event == "deal" and not self.finished:
                    handler(line)
            except BadRecord:
                pass
            return
        if not self._reported:
            if self.finished:
                raise line.bad(f"`{line.event}` comes after the match has been decided")
            if self.playing == (line.event == "deal"):
                raise line.bad(f"`{line.event}` comes {'in a round' if self.playing else 'before a deal'}")
            handler(line)
        if not self._reported:
            raise line.bad(f"the rules do not allow this `{line.event}` here")
        reported = self._reported.pop(0)
        if reported["event"] != line.event:
            raise line.bad(f"the rules give `{reported['event']}` here, not `{line.event}`")
        for name in self.CONTRACT[line.event]:
            if quoted(line.fields.get(name)) != quoted(reported[name]):
                raise line.wrong(name, f"{quoted(reported[name])} by the rules")

    def explain(self, error: BadRecord, lines: list[Line]) -> BadRecord:
        """A misspelt event is skipped like any unknown one, and only a later line then looks wrong."""
        known = tuple(self.CONTRACT) + self.EXTRAS + self.DERIVED + ("takeover",)
        skipped = [line for line in lines if line.number < error.number and line.event not in known]
        if not skipped:
            return error
        note = f"the unknown event {quoted(skipped[-1].event)} on line {skipped[-1].number} was skipped"
        return BadRecord(error.number, f"{error.problem} ({note})")

    def seat(self, line: Line) -> int:
        return line.whole("seat", 0, self.seats - 1)

    def deal_cards(self, line: Line, cards: list[int], decks: int = 1) -> None:
        dealt = [0] * 52
        order = []
        for card in cards:
            if dealt[card] == decks:
                raise line.bad(f"{writer.CARDS[card]} is dealt too many times")
            order.append(card + 52 * dealt[card])
            dealt[card] += 1
        self.rng = _Stacked(order + [card for card in range(52 * decks) if card not in order])
        self.deal()


def rerun(match: Match, listener: Listener) -> Rerun:
    game: Rerun = game_files.load(match.kind).REPLAY(match.seats, match.rules, 0, match.bots)
    game.begin(match, listener)
    return game
