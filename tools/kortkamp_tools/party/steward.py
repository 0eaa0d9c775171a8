"""Acts at the table through the phones in the ring: for their owners, and for the host.

The laptop has no place in the ring, so with only boards on USB it can do none of this.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

from kortkamp.match.seating import can_spare
from kortkamp.match.setup import GAME_ROW
from kortkamp.match.table import (
    ADJUST,
    BETWEEN_ROUNDS,
    DROP_MISSING,
    LEAVE,
    MENU,
    MISSING,
    OVER,
    PAUSED,
    READY,
    RESEAT,
    RESUME,
    SEAT_BOTS,
    SIT_OUT,
)
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Player

if TYPE_CHECKING:
    from kortkamp_tools.party.room import Room

_BEFORE_A_DEAL = MENU | BETWEEN_ROUNDS | OVER


class _Readiness(NamedTuple):
    boards: list[Player]  # every meeting makes a new list
    stage: tuple[int, int, int]  # changes with the game, its options and each deal
    ready: bool


class Steward:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._readiness: dict[PhoneBoard, _Readiness] = {}

    def look(self) -> None:
        room = self._room
        self._readiness = {phone: was for phone, was in self._readiness.items() if phone in room.guests}
        self._forget_the_freed()
        for phone in room.wiring.phones() if room.wiring.is_settled() else ():
            if phone.table.contest and not phone.is_seated():
                self._keep_watcher_out(phone)
            else:
                self._keep_ready(phone)
        if room.let_go:
            self._go_on_without_the_freed()

    def is_ready(self, phone: PhoneBoard) -> bool:
        """Also through a meeting, which makes the table forget."""
        was = self._readiness.get(phone)
        return phone.is_ready() or bool(was and was.ready and was.stage == _stage(phone) and self._met(phone))

    def _met(self, phone: PhoneBoard) -> bool:
        return phone.table.boards is not self._readiness[phone].boards

    def _keep_ready(self, phone: PhoneBoard) -> None:
        if phone.is_ready() or not self.is_ready(phone):
            self._readiness[phone] = _Readiness(phone.table.boards, _stage(phone), phone.is_ready())
        elif phone.table.phase() & _BEFORE_A_DEAL and not phone.node.pending:
            phone.submit(READY, a=1)

    def _keep_watcher_out(self, phone: PhoneBoard) -> None:
        """A rematch waits for every board that has not said that it only watches."""
        table = phone.table
        idle = not (phone.shell.wish or table.setup.stays or table.sitting_out >> phone.node.board & 1)
        if idle and table.people() and not phone.node.pending:
            phone.submit(READY, a=SIT_OUT)

    def _forget_the_freed(self) -> None:
        room = self._room
        seated = [player[0] for player in room.table.players]
        room.let_go = {board_id: person for board_id, person in room.let_go.items() if board_id in seated}

    def _go_on_without_the_freed(self) -> None:
        room = self._room
        table = room.table
        people = {seat: one[0] for seat, one in enumerate(table.players) if one[0]}
        missing = {board_id for seat, board_id in people.items() if table.missing >> seat & 1}
        if set(people.values()) <= room.let_go.keys():
            self.end_match()
        elif missing and missing <= room.let_go.keys() and table.contest:
            # With real cards, no bot can stand in.
            if table.setup.real_cards() and not can_spare(table, table.contest.game, table.missing):
                self.end_match()
            elif (phone := self._spokesman(seated=True)) and not phone.node.pending:
                phone.submit(RESEAT, a=DROP_MISSING)

    def _spokesman(self, seated: bool = False) -> PhoneBoard | None:
        wiring = self._room.wiring
        phones = wiring.phones() if wiring.is_settled() else []
        return next((phone for phone in phones if phone.is_seated() or not seated), None)

    # The host's orders. Each does nothing when the table cannot take it.

    def can_steer(self) -> bool:
        room = self._room
        phones = room.wiring.phones()
        if room.table.phase() & (MENU | OVER | MISSING):
            return bool(phones) or not room.ring.order
        return any(room.has_seat(phone) for phone in phones) or not room.ring.order

    def choose_game(self, kind: int) -> None:
        """A step counts from the present game, so a second click must wait for the first."""
        steps = kind - self._room.table.setup.kind
        if steps and not any(phone.node.pending for phone in self._room.wiring.phones()):
            self.adjust(GAME_ROW, steps)

    def adjust(self, row: int, steps: int) -> None:
        room = self._room
        table = room.table
        if phone := self._spokesman():
            phone.submit(ADJUST, table.setup.kind, row, 128 + steps)
        elif not (room.ring.order or table.contest):
            table.setup.adjust(row, steps, 0)
            table.edits += 1

    def go_on(self) -> None:
        """Deal, resume, or stop waiting for someone, as the table's phase has it."""
        room = self._room
        phase = room.table.phase()
        if phase & _BEFORE_A_DEAL:
            for phone in room.wiring.phones():
                if not phone.attended:
                    room.guests[phone].seen_at = -math.inf
                elif phase == MENU or phone.is_seated():
                    phone.get_ready()
        elif phase & (PAUSED | MISSING) and (spokesman := self._spokesman(seated=True)):
            spokesman.submit(RESUME if phase == PAUSED else SEAT_BOTS)

    def end_match(self) -> None:
        room = self._room
        phone = self._spokesman(seated=True) or self._spokesman()
        if phone and not phone.node.pending:
            phone.submit(LEAVE)
        elif not room.ring.order and room.table.contest:
            room.clear_the_table()


def _stage(phone: PhoneBoard) -> tuple[int, int, int]:
    table = phone.table
    return table.match_id, table.epoch, table.edits
