"""Who is at the party, and the table that they share."""

import math
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol

from kortkamp.match.setup import Setup
from kortkamp.match.table import Table, fresh_id
from kortkamp.rules.game import ignore
from kortkamp_tools.party.chronicle import Chronicle
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.keepsakes import Keepsakes
from kortkamp_tools.party.names import short_form
from kortkamp_tools.party.onlooker import Onlooker
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Link, Member, Player, Ring
from kortkamp_tools.party.standings import Person
from kortkamp_tools.party.steward import Steward
from kortkamp_tools.party.wiring import Wiring

HUES = 8
STALL_MS = 500  # a longer gap in the laptop's work is not played through
_LOOK_MS = 50
# Phones' ids rise in the order of arrival, and are far enough apart not to be taken for twins.
_ID_STEP = 8


class Links(Protocol):
    def poll(self) -> Sequence[Link]: ...


class Room:
    """Time is in milliseconds from 0, and moves only in `run`."""

    def __init__(
        self,
        links: Links | None = None,
        record: Path | None = None,
        seed: int | None = None,
        keepsakes: Keepsakes | None = None,
    ) -> None:
        self.rng = Random(seed)
        self.keepsakes = keepsakes or Keepsakes(None)
        self.chronicle = Chronicle(self.person_at, record)
        self.onlooker = Onlooker(self._hear, self.hold)
        self.ring = Ring(self.onlooker)
        self.wiring = Wiring(self)
        self.steward = Steward(self)
        self.members: list[Member] = []  # in the host's order, with those who wait or are away
        self.guests: dict[Member, Guest] = {}
        self.boards: dict[Member, Player] = {}  # those on USB, once they have been in a ring
        # The party's table: the ring's, or the last that a ring had. A phone that enters is given a copy.
        self.table = Table(Setup(), fresh_id(self.rng.getrandbits(24)), ignore)
        self.stirred_at = -math.inf  # when the table last had an event
        self.let_go: dict[int, Person] = {}  # by id, those who are freed while a match still has their seat
        # A board may still hold an earlier party's match, whose seats are not these guests'.
        self.last_id = _ID_STEP * Random(seed).randrange(4096)
        self._links = links
        self._freed: set[Link] = set()  # until they are unplugged
        self._places: dict[str, int] = {}  # of boards that were unplugged or restarted
        self._look_at = 0.0
        self._stalled_ms = 0.0

    # Time

    @property
    def now(self) -> float:
        return self.ring.now

    def time_at(self, laptop_ms: float) -> float:
        """The room's time stands still while the laptop does, and play is then paused."""
        if laptop_ms - self._stalled_ms - self.now > STALL_MS:
            self._stalled_ms = laptop_ms - self.now
            for guest in self.guests.values():
                guest.lose_the_time()
                guest.board.pause()
        return laptop_ms - self._stalled_ms

    def run(self, until: float) -> None:
        self.ring.run(until)
        if until >= self._look_at:
            self._look_at = until + _LOOK_MS
            self._find_links()
            for guest in self.guests.values():
                guest.check(until)
                self.keepsakes.keep(guest)
            self._follow_lone_phone()
            self.steward.look()
            self.wiring.look()

    def due(self) -> float:
        return min(self.ring.due(), self._look_at)

    # The table

    def hold(self, table: Table) -> None:
        self.table = table
        self.chronicle.go_on_from(table)

    def clear_the_table(self) -> None:
        """Back to the menu, with the same choices. Only while no ring has the table."""
        table = Table(deepcopy(self.table.setup), fresh_id(self.rng.getrandbits(24)), ignore)
        table.edits = self.table.edits
        self.hold(table)

    def _follow_lone_phone(self) -> None:
        """One board sends nothing of its play, but a phone's can be read directly."""
        order = self.ring.order
        if len(order) == 1 and isinstance(order[0], PhoneBoard) and not order[0].node.ring.stream:
            if order[0].table is not self.table:
                self.onlooker.close()
                self.hold(order[0].table)

    def _hear(self, table: Table, event: str, seat: int, a: int, b: int) -> None:
        self.stirred_at = self.now
        self.chronicle.hear(self.now, table, event, seat, a, b)

    def _hear_alone(self, board: PhoneBoard, event: str, seat: int, a: int, b: int) -> None:
        if board.table is self.table and not board.node.ring.stream:
            self._hear(board.table, event, seat, a, b)

    # Who is who

    def id_of(self, member: Member) -> int:
        """0 for a board on USB that is not known yet."""
        return member.id if isinstance(member, PhoneBoard) else self.boards.get(member, (0, ""))[0]

    def member_with(self, board_id: int) -> Member | None:
        for member in self.members if board_id else ():
            if self.id_of(member) == board_id:
                return member
        return None

    def person_at(self, player: Player) -> Person:
        member = self.member_with(player[0])
        if member in self.guests:
            return Person("guest " + self.guests[member].key, self.guests[member].name)
        if player[0] in self.let_go:
            return self.let_go[player[0]]
        return Person(f"board {player[0]}", player[1] or (self.title_of(member) if member else "USB"))

    def title_of(self, member: Member) -> str:
        """A board with no name goes by its kind and a number."""
        if isinstance(member, PhoneBoard):
            return self.guests[member].name
        links = sorted(one.key for one in self.members if not isinstance(one, PhoneBoard))
        return self.boards.get(member, (0, ""))[1] or f"{member.title} {links.index(member.key) + 1}"

    def is_here(self, member: Member) -> bool:
        return not isinstance(member, PhoneBoard) or member.attended

    def has_seat(self, member: Member) -> bool:
        """In a match that is not over."""
        table, board_id = self.table, self.id_of(member)
        seated = [player[0] for seat, player in enumerate(table.players) if not table.leaving >> seat & 1]
        return table.live() and bool(board_id) and board_id in seated

    def has_links(self) -> bool:
        return len(self.members) > len(self.guests)

    # Coming and going

    def welcome(self, name: str, token: str, language: str, me: Player | None = None) -> Guest:
        """`me` is the id and the short name of one who was here before the laptop stopped."""
        taken = [guest.board.node.me[1] for guest in self.guests.values()]
        me = me or (self.new_id(), short_form(name, taken + [board[1] for board in self.boards.values()]))
        board = PhoneBoard(*me, language, self.keepsakes.recall(name), self.now, self.rng)
        board.listeners.append(partial(self._hear_alone, board))
        used = Counter(guest.hue for guest in self.guests.values())
        guest = self.guests[board] = Guest(name, token, min(range(HUES), key=used.__getitem__), board)
        self._add(board, len(self.members))
        return guest

    def new_id(self) -> int:
        self.last_id += _ID_STEP
        return self.last_id

    def free(self, member: Member) -> None:
        """A match goes on without it."""
        if self.has_seat(member):
            self.let_go[self.id_of(member)] = self.person_at((self.id_of(member), self.title_of(member)))
        if not isinstance(member, PhoneBoard):
            self._freed.add(member)
        self._remove(member)

    def move(self, member: Member, steps: int) -> None:
        """A match keeps its seats, so this counts from the next."""
        at = self.members.index(member)
        self.members.insert(max(0, at + steps), self.members.pop(at))
        self._look_at = 0

    def _add(self, member: Member, place: int) -> None:
        self.members.insert(place, member)
        self.ring.add(member)
        self._look_at = 0

    def _remove(self, member: Member) -> None:
        self.members.remove(member)
        self.guests.pop(member, None)
        self.boards.pop(member, None)
        self.ring.remove(member)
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
                self.boards[link] = player
