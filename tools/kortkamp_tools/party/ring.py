"""The wires between phones' boards and boards on USB."""

from collections.abc import Callable, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter
from typing import Protocol

from kortkamp.link.ring import SILENCE_MS
from kortkamp_tools.party.onlooker import Onlooker
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.sim.uart import BYTE_MS

_WAKE_AT = attrgetter("wake_at")


class Link(Protocol):
    """A board outside the laptop. Neither call blocks."""

    key: str
    title: str

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...


Member = PhoneBoard | Link
Player = tuple[int, str]  # a board's id and its short name, as a table has them


class Ring:
    """It has no clock of its own, so it runs as well in virtual time."""

    def __init__(self, onlooker: Onlooker) -> None:
        self.now = 0.0
        self.order: list[Member] = []  # each sends to the next
        self._onlooker = onlooker
        self._phones: list[PhoneBoard] = []
        self._links: list[Link] = []
        self._next: dict[Member, Member] = {}
        self._busy_until: dict[Member, float] = {}
        self._calls: list[tuple[float, int, Callable[[], object]]] = []
        self._count = count()
        self._broken_until = 0.0

    def add(self, member: Member) -> None:
        """It runs from now on, but has no cable until `connect`."""
        self._busy_until[member] = self.now
        if isinstance(member, PhoneBoard):
            member.port.send = partial(self._carry, member)
            self._phones.append(member)
        else:
            self._links.append(member)

    def remove(self, member: Member) -> None:
        self._phones = [phone for phone in self._phones if phone is not member]
        self._links = [link for link in self._links if link is not member]
        del self._busy_until[member]
        self._onlooker.forget(member)
        self._next = {sender: to for sender, to in self._next.items() if member not in (sender, to)}

    def connect(self, order: Sequence[Member]) -> None:
        self.order = list(order)
        self._next = dict(zip(order, [*order[1:], *order[:1]], strict=True)) if len(order) > 1 else {}

    def meet_again(self) -> None:
        """Boards hold a new meeting after a silence, and there is no other way to ask those on USB."""
        self._broken_until = self.now + 1.5 * SILENCE_MS

    def after(self, delay_ms: float, call: Callable[[], object]) -> None:
        heappush(self._calls, (self.now + delay_ms, next(self._count), call))

    def _carry(self, sender: Member, data: bytes) -> None:
        self._onlooker.overhear(self.now, sender, data)
        receiver = self._next.get(sender) if self.now >= self._broken_until else None
        if receiver and not (isinstance(sender, PhoneBoard) or isinstance(receiver, PhoneBoard)):
            receiver.write(data)  # two trips over USB take as long as one over a cable
        elif receiver:
            # The shared clock allows for the bytes' time on a cable, so they must take that long here too.
            arrival = max(self.now, self._busy_until[sender]) + len(data) * BYTE_MS
            self._busy_until[sender] = arrival
            self.after(arrival - self.now, partial(self._hand_over, receiver, data))

    def _hand_over(self, receiver: Member, data: bytes) -> None:
        if isinstance(receiver, PhoneBoard):
            receiver.receive(self.now, data)
        elif receiver in self._links:
            receiver.write(data)

    def due(self) -> float:
        """When to call `run` again, apart from what a link may bring.

        Phones' boards keep exact time however late they are run, so heartbeats among them can wait.
        """
        work_at = min([*map(_WAKE_AT, self._phones), self._calls[0][0] if self._calls else self.now + 1000])
        if self._links or not self._phones or self._some_are_behind():
            return work_at
        return max(work_at, min(phone.news_at() for phone in self._phones))

    def _some_are_behind(self) -> bool:
        """A press that is dated back can have its verdict at once, before the other phones know of it."""
        tables = [member.table for member in self.order if isinstance(member, PhoneBoard)]
        return len({(table.events, table.edits, table.ready, table.paused) for table in tables}) > 1

    def run(self, until: float) -> None:
        calls = self._calls
        while True:
            phone = min(self._phones, key=_WAKE_AT, default=None)
            if calls and calls[0][0] <= min(until, phone.wake_at if phone else until):
                self.now = max(self.now, calls[0][0])
                heappop(calls)[2]()
            elif phone and phone.wake_at <= until:
                self.now = phone.wake_at = max(self.now, phone.wake_at)
                phone.step()
            else:
                break
        self.now = until
        for link in self._links:
            if data := link.read():
                self._carry(link, data)
        self._onlooker.catch_up(until)
