"""A record on simulated boards. Their screens, lights and sound are the firmware's, with no link."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from kortkamp.rules import catalog
from kortkamp_tools.replay.reader import BadRecord, Line, Match, Record
from kortkamp_tools.replay.rerun import rerun
from kortkamp_tools.replay.spectator import ReplaySeat, Spectator
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

_LOOK_MS = 20
_RESULT_MS = 2500
_LAST_MS = 3500
_LONGEST_WAIT_MS = 12_000
_PAINT_MS = 400  # for the first picture
_SEATS_PER_BOARD = 4  # with real cards; the record does not say how many boards there were


@dataclass
class Cue:
    at: int  # since the replay began
    match: Match
    line: Line


def schedule(record: Record) -> list[Cue]:
    """Results stay long enough to read, and long waits are cut. Raises BadRecord for an impossible line."""
    cues: list[Cue] = []
    for match in record.matches:
        game = rerun(match, lambda *event: None)
        for line in game.script(match.lines):
            try:
                game.follow(line)
            except BadRecord as error:
                raise game.explain(error, match.lines) from error
            at = 0
            if cues and cues[-1].match is not match:
                at = cues[-1].at + _LAST_MS
            elif cues:
                last = cues[-1]
                least_ms = _RESULT_MS if last.line.event == "round" else 0
                at = last.at + max(least_ms, min(line.t - last.line.t, _LONGEST_WAIT_MS))
            cues.append(Cue(at, match, line))
    if not cues and record.cut:
        raise BadRecord(record.cut.number, f"{record.cut.problem}, before anything was played")
    if not cues:
        raise BadRecord(1, "nothing was played in this record")
    return cues


class Show:
    def __init__(self, cues: list[Cue], kinds: Sequence[str], language: str) -> None:
        self._cues = cues
        self._kinds = kinds
        self._language = language
        self.length_ms = cues[-1].at + _LAST_MS
        self.restart()

    def restart(self) -> None:
        self.now = 0.0
        self._next = 0
        self._follow_cue()
        self._world.run(_PAINT_MS)

    @property
    def boards(self) -> list[Handheld]:
        return self._world.boards

    def run(self, duration_ms: float) -> None:
        end = min(self.now + duration_ms, self.length_ms)
        cues = self._cues
        while self.now < end:
            due = cues[self._next].at if self._next < len(cues) else end
            until = min(end, due, self.now + _LOOK_MS)
            self._world.run(until - self.now)
            self.now = until
            self.game.pass_time(self._match_ms())
            while self._next < len(cues) and cues[self._next].at <= self.now:
                self._follow_cue()

    def _match_ms(self) -> int:
        last = self._cues[self._next - 1]
        t = last.line.t + int(self.now - last.at)
        coming = self._cues[self._next : self._next + 1]
        return min(t, coming[0].line.t) if coming and coming[0].match is last.match else t

    def _follow_cue(self) -> None:
        cue = self._cues[self._next]
        if not self._next or cue.match is not self._cues[self._next - 1].match:
            self._set_table(cue.match)
        self._next += 1
        self.game.follow(cue.line)

    def _set_table(self, match: Match) -> None:
        count = -(-match.seats // _SEATS_PER_BOARD) if catalog.ABOUT[match.kind].real_cards else match.seats
        self.game = rerun(match, self._hear)
        self._world = World([])
        self._spectators: list[Spectator] = []
        for index in range(count):
            seats = [seat for seat in range(match.seats) if seat * count // match.seats == index]
            board = Handheld(self._kinds[index % len(self._kinds)], b"", Random(index), {})
            seat = ReplaySeat(self.game, seats, self._match_ms)
            self._spectators.append(board.run(0, partial(Spectator, match.kind, seat, self._language)))
            self._world.boards.append(board)

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        for spectator in self._spectators:
            spectator.hear(event, seat, a, b)
