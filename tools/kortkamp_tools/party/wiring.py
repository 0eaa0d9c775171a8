"""Who is in the ring, and in which order. Every change is a meeting, which stops play for everyone."""

from typing import TYPE_CHECKING

from kortkamp.link.ring import MAX_BOARDS
from kortkamp.match.table import JOIN, PLAYING, RESUMING, SHOWING
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Member

if TYPE_CHECKING:
    from kortkamp_tools.party.room import Room

# Outside a round, a phone that is away keeps its place this long, and is waited for.
KEPT_MS = 30_000
KEPT_IN_A_MATCH_MS = 5000  # then the others see that it is missing, and can soon go on without it
QUIET_MS = 20_000  # a round in which nothing happens for this long keeps nobody out
_FORMING_MS = 1000  # phones neither show nor take anything for so long, while their ring forms
_VERDICT_MS = 300  # by then every board has a verdict, which the laptop sees first
_LOST_MS = 5500  # longer than any meeting


class Wiring:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._followed_at = 0.0  # when the onlooker last knew what the ring was doing
        self._connected_at = self._settled_at = self._decided_at = 0.0
        self._seated: set[Member] = set()
        self._gave_up: set[Member] = set()  # their seats, and so their places if anyone waits for one

    def phones(self) -> list[PhoneBoard]:
        """Those in the ring."""
        return [
            one for one in self._room.ring.order if isinstance(one, PhoneBoard) and one in self._room.guests
        ]

    def is_settled(self) -> bool:
        """Whether the ring's phones have met all the others in it."""
        size = len(self._room.ring.order)
        for phone in self.phones():
            stream = phone.node.ring.stream
            if (stream.size if stream else 1) != size or phone.node.meeting or not phone.table.linked:
                return False
            if size > 1 and not self._room.has_links() and len(phone.table.boards) != size:
                return False
        return True

    def waits_for(self, member: Member) -> str:
        """Empty for one who is in the ring, or needs no place there."""
        room = self._room
        if member in room.ring.order or not self._wants_in(member):
            return ""
        return "round" if member in self._chosen() else "place"

    def look(self) -> None:
        room = self._room
        self._note_who_gave_up()
        self._set_practice_aside()
        wired = room.ring.order
        if not (self._awaits_a_verdict() or all(map(self._may_stay, wired)) and self._is_busy()):
            self._connect(self._chosen())
        if self.is_settled():
            self._settled_at = room.now
        forming = 0 < room.now - self._settled_at < _FORMING_MS
        for board, guest in room.guests.items():
            guest.may_act = guest.aside or (board in room.ring.order and not forming)
        if len(room.ring.order) < 2 or not room.onlooker.is_lost():
            self._followed_at = room.now
        elif room.now - self._followed_at > _LOST_MS:
            self._followed_at = room.now
            room.ring.meet_again()

    def _wants_in(self, member: Member) -> bool:
        guest = self._room.guests.get(member)
        return self._room.is_here(member) and not (guest and guest.aside)

    def _may_stay(self, member: Member) -> bool:
        room = self._room
        guest = room.guests.get(member)
        if member not in room.members or guest and guest.aside:
            return False
        if not guest or guest.board.attended:
            return True
        seated = room.has_seat(member)
        if room.table.phase() & (PLAYING | RESUMING | SHOWING):
            return not seated
        return room.now - guest.seen_at < (KEPT_IN_A_MATCH_MS if seated else KEPT_MS)

    def _awaits_a_verdict(self) -> bool:
        """Outside a round, as on a tap on Ready, which a meeting would lose."""
        room = self._room
        whole = all(one in room.members for one in room.ring.order) and self.is_settled()
        if not (
            whole and room.table.phase() != PLAYING and any(phone.node.pending for phone in self.phones())
        ):
            self._decided_at = room.now
        return 0 < room.now - self._decided_at < _VERDICT_MS

    def _is_busy(self) -> bool:
        """Whether a meeting would cost those in the ring something."""
        room = self._room
        table, wired = room.table, room.ring.order
        if any(room.has_seat(one) and self._wants_in(one) and one not in wired for one in room.members):
            return False
        if table.phase() & (PLAYING | SHOWING):
            return bool(wired) and room.now - max(room.stirred_at, self._connected_at) < QUIET_MS
        if wired and room.now - room.stirred_at < _VERDICT_MS:
            return True
        # The steward can put a phone's ready back, but a board does that only in the menu.
        ready = [board[0] for at, board in enumerate(table.boards) if table.ready >> at & 1]
        on_usb = any(board[0] in ready and board in table.players for board in room.boards.values())
        return bool(table.contest) and on_usb and room.now - room.stirred_at < QUIET_MS

    def _chosen(self) -> list[Member]:
        room = self._room
        wired = room.ring.order
        able = [one for one in room.members if (self._may_stay if one in wired else self._wants_in)(one)]
        kept_for = [one for one in room.members if room.has_seat(one) and one not in able]
        by_right = sorted(
            able, key=lambda one: (not room.has_seat(one), one in self._gave_up, one not in wired)
        )
        chosen = [one for one in able if one in by_right[: MAX_BOARDS - len(kept_for)]]
        return wired if room.table.live() and set(chosen) == set(wired) else chosen

    def _connect(self, order: list[Member]) -> None:
        room = self._room
        wired = room.ring.order
        if order != wired:
            room.ring.connect(order)
            self._connected_at = self._followed_at = room.now
            for phone in [one for one in {*wired, *order} if isinstance(one, PhoneBoard)]:
                phone.node.ring.restart()  # sooner than a silence would tell it
                if phone not in wired:
                    phone.take_table(room.table)
        # Seats count from the lowest id, so in the menu the phones get new ones in the host's order.
        phones = self.phones()
        ids = [phone.id for phone in phones]
        if ids != sorted(ids) and not any(phone.table.contest or phone.node.pending for phone in phones):
            for phone in phones:
                phone.take_id(room.new_id())

    def _note_who_gave_up(self) -> None:
        room = self._room
        seated = {phone for phone in self.phones() if room.has_seat(phone)}
        left = self._seated - seated if room.table.live() else set()
        watching = {phone for phone in self.phones() if phone.table.contest and phone.shell.wish != JOIN}
        self._gave_up = (self._gave_up | left) & watching - seated
        self._seated = set(seated)

    def _set_practice_aside(self) -> None:
        """One phone's match with bots goes on by itself when others come, until its owner leaves it."""
        room = self._room
        for guest in room.guests.values():
            guest.aside &= bool(guest.board.table.contest)
        table = room.table
        people = {player[0] for player in table.players if player[0]}
        if len(people) != 1 or table.setup.real_cards():
            return
        player = room.member_with(people.pop())
        others = [one for one in room.members if one is not player and self._wants_in(one)]
        if isinstance(player, PhoneBoard) and others and set(room.ring.order) <= {player}:
            if player not in room.ring.order:
                player.take_table(table)
            room.guests[player].aside = True
            room.clear_the_table()
