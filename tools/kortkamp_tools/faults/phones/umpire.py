"""Notes what the players' own boards have played, and holds the party's tally and record against that."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kortkamp.match.table import Table
from kortkamp_tools.faults.witness import Broken
from kortkamp_tools.party.standings import Standings
from kortkamp_tools.record import writer
from kortkamp_tools.replay import reader, show

Line = dict[str, Any]


@dataclass
class _Round:
    lines: dict[int, Line | None] = field(default_factory=dict)  # by the table's count of events
    ended_at: float | None = None  # by the umpire's own clock
    tally: list[tuple[str, bool]] = field(default_factory=list)  # who played and won, if it ended the match
    excused: bool = False  # it was in play when the laptop was killed


class Umpire:
    def __init__(self, clock: Callable[[], float], key_of: Callable[[int], str]) -> None:
        """`key_of` says whose a board's id is."""
        self._clock = clock
        self._key_of = key_of
        self._rounds: dict[tuple[int, int], _Round] = {}  # by the match's seed, and the round's number

    def hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        assert table.contest
        game = table.contest.game
        if not game.round or event == "takeover":
            return
        played = self._rounds.setdefault((game.seed, game.round), _Round())
        line = writer.table_line(table.contest.kind, game, event, seat, a, b)
        if played.lines.get(table.events, line) != line:  # the table has gone on from an earlier point
            played.lines = {count: one for count, one in played.lines.items() if count < table.events}
            played.ended_at = None
        played.lines[table.events] = line
        if event == "round":
            self.see(table)

    def see(self, table: Table) -> None:
        """A board can also be sent a table whose last events it never had one by one."""
        if not (table.contest and (game := table.contest.game).round):
            return
        played = self._rounds.setdefault((game.seed, game.round), _Round())
        if game.playing:
            played.ended_at = None
        elif played.ended_at is None:
            played.ended_at = self._clock()
            alone = [at for at, one in enumerate(table.players) if one[0] and table.players.count(one) == 1]
            tally = [(self._key_of(table.players[at][0]), bool(game.winners >> at & 1)) for at in alone]
            played.tally = tally if game.finished else []

    def killed(self, kept_at: float, boards_remember: bool) -> None:
        """A kill may cost the round in play: one that had not ended when the evening was last kept."""
        for played in self._rounds.values():
            if played.ended_at is None or played.ended_at > kept_at:
                played.excused = boards_remember
                if not boards_remember:
                    played.ended_at = None

    def rounds(self) -> int:
        return sum(played.ended_at is not None for played in self._rounds.values())

    def check(self, standings: Standings, record: Path) -> None:
        ended = {key: played for key, played in self._rounds.items() if played.ended_at is not None}
        entries = [entry for played in ended.values() for entry in played.tally]
        expected = Counter(key for key, _ in entries), Counter(key for key, won in entries if won)
        counted = [
            Counter({key: getattr(one, name) for key, one in standings.items()}) for name in ("played", "won")
        ]
        if list(expected) != counted:
            raise Broken(f"the tally has {counted}, but {expected} were played and won")
        recorded = _recorded_rounds(record)
        for (seed, number), played in ended.items():
            heard = [line for _, line in sorted(played.lines.items()) if line]
            found = [one for one in recorded if one[0] == seed and _tells_of(one[1], heard)]
            if found:
                recorded.remove(found[0])
            elif not played.excused:
                raise Broken(
                    f"round {number} of the match with seed {seed} is not in the record as it was played"
                )
        if recorded:
            raise Broken(f"the record has {len(recorded)} rounds that nobody played")


def _tells_of(recorded: list[Line], heard: list[Line]) -> bool:
    """Whether it has every line that a board heard, in order."""
    if not heard or heard[0]["event"] != "deal":
        return all(any(_same(one, line) for one in recorded) for line in heard)
    rest = iter(_timeless(recorded))
    return all(line in rest for line in _timeless(heard))


def _same(one: Line, other: Line) -> bool:
    return _timeless([one]) == _timeless([other])


def _timeless(lines: list[Line]) -> list[Line]:
    """With times from the deal, since a record that goes on after a gap begins anew at 0."""
    begun = lines[0]["t"]
    return [
        {
            name: value - begun if name == "t" or name.endswith("_at") else value
            for name, value in line.items()
        }
        for line in lines
        if line["event"] != "claim"
    ]


def _recorded_rounds(record: Path) -> list[tuple[int, list[Line]]]:
    show.schedule(reader.read_file(record))  # which puts every line through the rules
    rounds = []
    seed = 0
    lines: list[Line] = []
    for line in map(json.loads, record.read_text(encoding="utf-8").splitlines()):
        if line["event"] == "match":
            seed, lines = line["seed"], []
        elif line["event"] != "takeover":
            lines.append(line)
        if line["event"] == "round":
            rounds.append((seed, lines))
            lines = []
    return rounds
