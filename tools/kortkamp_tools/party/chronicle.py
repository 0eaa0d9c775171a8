"""What is kept of the table's events: the standings, the round's races, and the match record.

When a ring breaks, the laptop may have seen a last verdict that reached no board. So the latest events can
be taken back, once it is known which table the boards go on from.
"""

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from kortkamp.match.table import Table
from kortkamp.rules.bits import seats_in
from kortkamp.rules.game import NONE
from kortkamp_tools.party import standings
from kortkamp_tools.party.ring import Player
from kortkamp_tools.party.standings import Person, Standings
from kortkamp_tools.record import writer
from kortkamp_tools.record.file import RecordFile

_UNSURE_MS = 2000  # by then every board has had an event, or the ring has broken


class Race(NamedTuple):
    winner: int
    loser: int
    margin_ms: int
    won_at: int  # in match time


@dataclass(frozen=True)
class Tale:
    """All of it as of one event."""

    standings: Standings = field(default_factory=dict)
    seed: int = NONE  # of the match
    events: int = 0  # the table's count
    counted: bool = False  # whether the match is in the standings
    races: tuple[Race, ...] = ()  # each seat's latest win in this round
    # The match time at which the record's match began, or None while the record waits for a deal.
    origin_ms: int | None = None


class Step(NamedTuple):
    """An event, and how things stood before it."""

    time: float
    match_id: int
    parent_id: int
    seed: int
    events: int
    before: Tale
    record_size: int


class Chronicle:
    def __init__(self, person_at: Callable[[Player], Person], record: Path | None) -> None:
        self.tale = Tale()
        self.file = RecordFile(record) if record else None
        self._person_at = person_at
        self.unsure: deque[Step] = deque()

    def sure_size(self) -> int:
        """Of the record's part that can no longer be taken back."""
        return self.unsure[0].record_size if self.unsure else self.file.size if self.file else 0

    def go_on_from(self, table: Table) -> None:
        """The boards now play at this table."""
        unsure = self.unsure
        while unsure and _never_happened(unsure[-1], table):
            step = unsure.pop()
            self.tale = step.before
            if self.file:
                self.file.take_back(step.record_size)
        unsure.clear()
        if table.contest and table.contest.game.seed == self.tale.seed:
            self._count_match(table)  # if it ended unseen

    def hear(self, now: float, table: Table, event: str, seat: int, a: int, b: int) -> None:
        assert table.contest
        kind, game = table.contest.kind, table.contest.game
        before, size = self.tale, self.file.size if self.file else 0
        if event == "match":
            self.tale = Tale(before.standings, game.seed, origin_ms=0)
        elif game.seed != before.seed:
            self.tale = Tale(before.standings, game.seed)
        elif table.events != before.events + 1:
            self.tale = replace(before, origin_ms=None)
        self.tale = replace(self.tale, events=table.events)
        line = writer.table_line(kind, game, event, seat, a, b)
        if event == "deal":
            self.tale = replace(self.tale, races=())
        elif event == "lost" and line and line.get("by_ms") is not None:
            self._note_race(table, seat, line["by_ms"])
        elif event == "round":
            scores = standings.after_round(self.tale.standings, self._people(table), game)
            self.tale = replace(self.tale, standings=scores)
            self._count_match(table)
        if self.file and line:
            self._record(self.file, table, line)
        while self.unsure and now - self.unsure[0].time > _UNSURE_MS:
            self.unsure.popleft()
        self.unsure.append(Step(now, table.match_id, table.parent_id, game.seed, table.events, before, size))

    def _people(self, table: Table) -> list[Person | None]:
        players = table.players
        return [self._person_at(one) if one[0] and players.count(one) == 1 else None for one in players]

    def _note_race(self, table: Table, loser: int, margin_ms: int) -> None:
        assert table.contest
        game, tale = table.contest.game, self.tale
        winner = getattr(game, "race_winner", NONE)
        if winner == NONE:
            return
        others = tuple(race for race in tale.races if race.winner != winner)
        race = Race(winner, loser, margin_ms, game.now - margin_ms)
        person = self._people(table)[winner]
        scores = standings.after_race(tale.standings, person, margin_ms) if person else tale.standings
        self.tale = replace(tale, races=(*others, race), standings=scores)

    def _count_match(self, table: Table) -> None:
        assert table.contest
        game, tale = table.contest.game, self.tale
        if game.finished and not tale.counted:
            scores = standings.after_match(tale.standings, self._people(table), game)
            self.tale = replace(tale, standings=scores, counted=True)

    def _record(self, file: RecordFile, table: Table, line: "writer.Line") -> None:
        lines = [line]
        if self.tale.origin_ms is None:
            if line["event"] != "deal":
                return
            print("kortkamp: part of a match was missed; its record goes on from this deal", file=sys.stderr)
            self.tale = replace(self.tale, origin_ms=line["t"])
            lines = _fresh_start(table, line)
        origin_ms = self.tale.origin_ms
        for each in lines:
            times = [name for name in each if name == "t" or name.endswith("_at")]
            file.add(each | {name: each[name] - origin_ms for name in times})
        if line["event"] in ("match", "round"):
            file.save_or_tell()


def _never_happened(step: Step, table: Table) -> bool:
    if step.match_id == table.match_id:
        return step.events > table.events
    # Its match is still to come there, or the bots are still to take over.
    return table.seed == step.seed or 0 != step.parent_id == table.match_id


def _fresh_start(table: Table, deal: "writer.Line") -> list["writer.Line"]:
    """A new match that carries the scores, as after a change of seats."""
    assert table.contest
    game, now = table.contest.game, deal["t"]
    heading = writer.match_line(table.contest.kind, game) | {"t": now}
    if scores := game.scores_for(list(range(game.seats))):
        heading["carried"] = scores
    claimed = seats_in(game.everyone & ~game.out()) if table.setup.real_cards() and game.round > 1 else []
    return [heading, deal, *({"event": "claim", "t": now, "seat": seat} for seat in claimed)]
