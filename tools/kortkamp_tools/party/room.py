"""Who is at the party, and in which order they sit."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol

from kortkamp.link.ring import MAX_BOARDS
from kortkamp.match.table import DROP_MISSING, PLAYING, RESEAT, RESUMING, SHOWING, Table
from kortkamp_tools.party.evening import Record, Tally
from kortkamp_tools.party.guest import Guest, Refused, clean_name
from kortkamp_tools.party.onlooker import Onlooker
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Link, Member, Ring

MOST_GUESTS = 16
MOST_JOINS = 32  # a minute
_LOOK_MS = 50
# Phones' ids rise in the order of arrival, and are far enough apart not to be taken for twins.
_ID_STEP = 8


class Links(Protocol):
    def poll(self) -> Sequence[Link]: ...


class Room:
    """Time is in milliseconds from 0, and moves only in `run`."""

    def __init__(
        self, links: Links | None = None, record: Path | None = None, seed: int | None = None
    ) -> None:
        self.rng = Random(seed)
        self.tally = Tally()
        self.record = Record(record) if record else None
        self.onlooker = Onlooker(self._hear)
        self.ring = Ring(self.onlooker)
        self.members: list[Member] = []  # in passing order, with those who wait or are away
        self.guests: dict[Member, Guest] = {}
        self.players: dict[Member, tuple[int, str]] = {}  # a board on USB is known once it has been in a ring
        self._links = links
        self._freed: set[Link] = set()  # until they are unplugged
        self._places: dict[str, int] = {}  # of boards that were unplugged or restarted
        self._let_go: set[int] = set()  # the ids of freed boards that a match still waits for
        self._joined_at: deque[float] = deque(maxlen=MOST_JOINS)
        # A board may still hold an earlier party's match, whose seats are not these guests'.
        self._last_id = _ID_STEP * Random(seed).randrange(4096)
        self._look_at = 0.0

    @property
    def now(self) -> float:
        return self.ring.now

    def run(self, until: float) -> None:
        self.ring.run(until)
        if until >= self._look_at:
            self._look_at = until + _LOOK_MS
            self._find_links()
            for guest in self.guests.values():
                guest.check(until)
            self._rewire()
            self._go_on_without_freed()

    def due(self) -> float:
        return min(self.ring.due(), self._look_at)

    def has_links(self) -> bool:
        return len(self.members) > len(self.guests)

    def table(self) -> Table | None:
        """None while the ring is forming, and for a single board on USB, which sends nothing of its play."""
        if len(self.ring.order) > 1:
            return self.onlooker.table()
        return next((one.table for one in self.ring.order if isinstance(one, PhoneBoard)), None)

    def _hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        self.tally.hear(table, event, seat, a, b)
        if self.record:
            self.record.hear(table, event, seat, a, b)

    def _hear_alone(self, board: PhoneBoard, event: str, seat: int, a: int, b: int) -> None:
        if self.ring.order == [board] and not board.node.ring.stream:
            self._hear(board.table, event, seat, a, b)

    def join(self, typed: object, language: str = "en") -> Guest:
        name = clean_name(typed)
        if any(name.casefold() == player[1].casefold() for player in self.players.values()):
            raise Refused("name_taken")
        if len(self._joined_at) == MOST_JOINS and self.now - self._joined_at[0] < 60_000:
            raise Refused("rush")
        if len(self.guests) >= MOST_GUESTS:
            gone = [one for one in self.guests if not (self.is_here(one) or self._has_seat(one))]
            if not gone:
                raise Refused("full")
            self.free(gone[0])
        self._joined_at.append(self.now)
        board = PhoneBoard(self._new_id(), name, language, self.now, self.rng)
        board.listeners.append(partial(self._hear_alone, board))
        guest = self.guests[board] = Guest(name, board)
        guest.arrive(self.now)
        self.players[board] = board.node.me
        self._add(board, len(self.members))
        return guest

    def _add(self, member: Member, place: int) -> None:
        self.members.insert(place, member)
        self.ring.add(member)
        self._look_at = 0

    def free(self, member: Member) -> None:
        """For the host. A match goes on without it."""
        if self._has_seat(member):
            self._let_go.add(self.players[member][0])
        if not isinstance(member, PhoneBoard):
            self._freed.add(member)
        self._remove(member)

    def _go_on_without_freed(self) -> None:
        """Only a seated board can ask for that, so with no phone in the match it is left to the players."""
        table = self.table()
        if not (table and table.missing and table.linked):
            return
        missing = {player[0] for seat, player in enumerate(table.players) if table.missing >> seat & 1}
        for board in self.ring.order if missing <= self._let_go else ():
            if isinstance(board, PhoneBoard) and self._has_seat(board):
                if board.node.submit(board.front.ticker.now, 0, RESEAT, DROP_MISSING):
                    self._let_go.clear()
                return

    def _remove(self, member: Member) -> None:
        self.members.remove(member)
        self.guests.pop(member, None)
        self.players.pop(member, None)
        self.ring.remove(member)
        self._look_at = 0

    def move(self, member: Member, steps: int) -> None:
        """A match keeps its seats, so this counts from the next."""
        at = self.members.index(member)
        self.members.insert(max(0, at + steps), self.members.pop(at))
        self._look_at = 0

    def _find_links(self) -> None:
        links = self._links.poll() if self._links else []
        for member in [one for one in self.members if one not in self.guests and one not in links]:
            self._places[getattr(member, "key", "")] = self.members.index(member)
            self._remove(member)
        self._freed.intersection_update(links)
        for link in links:
            if link not in self.members and link not in self._freed:
                self._add(link, self._places.get(link.key, len(self.members)))
            elif link in self.members and (player := self.onlooker.player_of(link)):
                self.players[link] = player

    def is_here(self, member: Member) -> bool:
        return not isinstance(member, PhoneBoard) or member.attended

    def waits_for(self, member: Member) -> str:
        """Empty for one who is in the ring, or is about to be."""
        if member in self.ring.order or not self.is_here(member):
            return ""
        return "place" if len(self.ring.order) >= MAX_BOARDS else "round"

    def _has_seat(self, member: Member) -> bool:
        """In a match that is not over. A phone that is away waits for that match on its own board."""
        table = self.table() or (member.table if isinstance(member, PhoneBoard) else None)
        if not (table and table.live() and member in self.players):
            return False
        seated = [player[0] for seat, player in enumerate(table.players) if not table.leaving >> seat & 1]
        return self.players[member][0] in seated

    def _rewire(self) -> None:
        """A change stops play for everyone, so in a round only the loss of a player or a wire makes one."""
        wired = self.ring.order
        table = self.table()
        if table and table.phase() & (PLAYING | RESUMING | SHOWING):
            if all(one in self.members and (self.is_here(one) or not self._has_seat(one)) for one in wired):
                return
        here = [one for one in self.members if self.is_here(one)]
        by_right = sorted(here, key=lambda one: (not self._has_seat(one), one not in wired))
        order = [one for one in here if one in by_right[:MAX_BOARDS]]
        if order != wired:
            self.ring.connect(order)
        self._renumber()

    def _renumber(self) -> None:
        """Seats count from the lowest id, so in the menu the phones get new ones in the host's order."""
        boards = [one for one in self.ring.order if isinstance(one, PhoneBoard)]
        ids = [board.node.me[0] for board in boards]
        if ids != sorted(ids) and not any(board.table.contest for board in boards):
            for board in boards:
                board.take_id(self._new_id())
                self.players[board] = board.node.me

    def _new_id(self) -> int:
        self._last_id += _ID_STEP
        return self._last_id
