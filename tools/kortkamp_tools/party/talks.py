"""What passes between the laptop and a page, for as long as its socket is open."""

import asyncio
from collections.abc import Callable
from typing import Any

from kortkamp import LANGUAGES
from kortkamp_tools.party.channel import Channel
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.host import obey
from kortkamp_tools.party.public import public
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.scene import scene

_TABLE_S = 0.1
_HEARTBEATS = 10  # looks at the table between two signs of life
_NEWS_MS = 400  # between looks at what the room, and not the phone's own board, may have changed


class Talks:
    def __init__(self, room: Room, now: Callable[[], float]) -> None:
        self.stirred = asyncio.Event()  # the room has work
        self._room = room
        self._door = Door(room)
        self._now = now
        self._pages: dict[Guest, Channel] = {}

    async def phone(self, page: Channel) -> None:
        guest = self._door.admit(await page.receive())
        guest.arrive(self._now())
        self._pages[guest] = page
        guest.board.on_change = page.wake.set

        async def listen() -> None:
            while True:
                message = await page.receive()
                self._check_seat(guest, page)
                guest.hear(message, self._now())
                if "pong" not in message:
                    self.stirred.set()

        try:
            await _both(listen(), self._tell_phone(guest, page))
        finally:
            if self._pages.get(guest) is page:
                del self._pages[guest]
                guest.leave(self._now())

    def _check_seat(self, guest: Guest, page: Channel) -> None:
        if guest.board not in self._room.guests:
            raise Refused("freed")
        if self._pages.get(guest) is not page:
            raise Refused("elsewhere")

    async def _tell_phone(self, guest: Guest, page: Channel) -> None:
        """Each page has a task of its own, so one that is slow to take its messages holds up no other."""
        board = guest.board
        loop = asyncio.get_running_loop()
        await page.send({"welcome": guest.name})
        ping_at = 0.0
        told = None
        while True:
            self._check_seat(guest, page)
            if self._now() >= ping_at:
                every_ms = guest.timing.ping_ms()
                ping_at = (self._now() // every_ms + 1) * every_ms  # with the others', to wake once for all
                await page.send({"ping": guest.ping(self._now())})
            state = (board.changes, guest.may_act, self._now() // _NEWS_MS)
            if state != told and board.attended:
                told = state
                await page.show(scene(self._room, guest))
                while board.tunes:
                    await page.send({"tune": board.tunes.popleft()})
                continue
            page.wake.clear()
            timer = loop.call_later((ping_at - self._now()) / 1000, page.wake.set)
            await page.wake.wait()
            timer.cancel()

    async def table(
        self, page: Channel, extras: Callable[[], dict[str, Any]], invite_at: Callable[[str], Any]
    ) -> None:
        language = LANGUAGES[0]

        async def listen() -> None:
            nonlocal language
            while True:
                match await page.receive(None):
                    case {"language": chosen} if chosen in LANGUAGES:
                        language = chosen
                    case {"do": "address", "address": str(address)}:
                        await invite_at(address)
                    case order:
                        obey(self._room, self._door, order)
                        self.stirred.set()

        async def tell() -> None:
            while True:
                await page.send({})
                for _ in range(_HEARTBEATS):
                    await page.show(public(self._room, self._door, language) | extras())
                    await asyncio.sleep(_TABLE_S)

        await _both(listen(), tell())


async def _both(*work: Any) -> None:  # noqa: ANN401
    """Until one of them raises."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
