"""The party's web server, and its clock. docs/party.md states the limits."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from kortkamp_tools.party import site
from kortkamp_tools.party.channel import MOST_BYTES, QUIET_S, Channel
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.talks import Talks

MOST_SOCKETS, MOST_PER_DEVICE = 64, 4
EVERY_ADDRESS = "0.0.0.0"
_USB_S = 0.0005

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' ws:; img-src 'self' data:; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_STYLE_ONLY = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}

_log = logging.getLogger(__name__)
_log.addFilter(lambda entry: not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError)))


def _secret() -> str:
    return secrets.token_urlsafe(12)


@dataclass
class Invitation:
    """What the QR code and the table's address are made of."""

    address: str
    port: int  # 0 until any free one has been taken
    guests: str = field(default_factory=_secret)
    host: str = field(default_factory=_secret)

    def link(self, secret: str) -> str:
        return f"http://{f'[{self.address}]' if ':' in self.address else self.address}:{self.port}/{secret}/"


def is_laptop(request: web.Request) -> bool:
    peer = request.remote
    own = request.get_extra_info("sockname")
    return bool(peer and own and (peer == own[0] or ip_address(peer).is_loopback))


def _answer(file: site.File, status: int = 200) -> web.Response:
    headers = _HEADERS if status == 200 else _HEADERS | _STYLE_ONLY
    answer = web.Response(body=file[0], status=status, content_type=file[1], charset="utf-8", headers=headers)
    answer.enable_compression()
    return answer


class Server:
    def __init__(
        self,
        room: Room,
        invitation: Invitation,
        notes: Callable[[], Sequence[str]] = tuple,
        addresses: Sequence[str] = (),
    ) -> None:
        """The table's page shows the `notes`, and lets the host put one of `addresses` in the code."""
        self.room = room
        self.invitation = invitation
        self._notes = notes
        self._addresses = list(addresses)
        self._listening: set[str] = set()
        self._files = {"phone": site.page_files("phone"), "table": site.page_files("table")}
        self._over = site.party_is_over()
        self._channels: dict[Channel, str | None] = {}  # with each one's device
        self._started = self._read_at = time.perf_counter(), time.time()
        self._slept_s = -room.now / 1000
        self._talks = Talks(room, self._now)
        app = web.Application(client_max_size=MOST_BYTES)
        app.router.add_get("/{secret:[^/]*}{name:(/.*)?}", self._serve)
        self._runner = web.AppRunner(
            app, access_log=None, logger=_log, shutdown_timeout=0.2, keepalive_timeout=QUIET_S
        )

    @property
    def join_address(self) -> str:
        return self.invitation.link(self.invitation.guests)

    @property
    def table_address(self) -> str:
        return self.invitation.link(self.invitation.host)

    def _now(self) -> float:
        """The fine clock may stand still while the laptop sleeps, but the wall clock tells of that."""
        fine, wall = time.perf_counter(), time.time()
        unseen_s = (wall - self._read_at[1]) - (fine - self._read_at[0])
        self._slept_s += unseen_s if unseen_s > 1 else 0
        self._read_at = fine, wall
        return self.room.time_at((fine - self._started[0] + self._slept_s) * 1000)

    @asynccontextmanager
    async def listening(self, host: str) -> AsyncIterator[None]:
        await self._runner.setup()
        try:
            await self._listen(host)
            yield
        finally:
            await asyncio.gather(*(page.refuse("stopped") for page in self._channels))
            await self._runner.cleanup()

    async def _listen(self, host: str) -> None:
        await web.TCPSite(self._runner, host, self.invitation.port).start()
        self.invitation.port = self._runner.addresses[0][1]
        self._listening.add(host)

    async def _invite_at(self, address: str) -> None:
        """Those who have joined at the earlier address stay."""
        if address not in self._addresses:
            raise Refused("junk")
        try:
            if self._listening.isdisjoint((address, EVERY_ADDRESS)):
                await self._listen(address)
        except OSError:  # the adapter has gone
            self._addresses.remove(address)
        else:
            self.invitation.address = address

    async def play(self) -> None:
        """Keeps the room's time up with the clock, for ever."""
        room, stirred = self.room, self._talks.stirred
        loop = asyncio.get_running_loop()
        while True:
            room.run(self._now())
            wait_s = max(0, room.due() - self._now()) / 1000
            if room.has_links():
                # A port cannot wake the loop, whose own timers are too coarse for a link.
                time.sleep(min(wait_s, _USB_S))
                await asyncio.sleep(0)
            else:
                stirred.clear()
                timer = loop.call_later(wait_s, stirred.set)
                await stirred.wait()
                timer.cancel()

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        secret, name = request.match_info["secret"].encode(errors="replace"), request.match_info["name"]
        if secrets.compare_digest(secret, self.invitation.guests.encode()):
            page = "phone"
        elif secrets.compare_digest(secret, self.invitation.host.encode()) and is_laptop(request):
            page = "table"
        else:
            return _answer(self._over, 404)
        if not name:
            raise web.HTTPFound(f"/{secret.decode()}/")
        own = f"http://{request.host}"
        if request.headers.get("Origin", None if name == "/socket" else own) != own:
            raise web.HTTPForbidden
        if name == "/socket":
            return await self._connect(request, self._talks.phone if page == "phone" else self._talk_to_table)
        if (page, name) == ("table", "/join.svg"):
            return _answer(site.qr_code(self.join_address))
        file = self._files[page].get(name[1:])
        return _answer(file) if file else _answer(self._over, 404)

    async def _talk_to_table(self, page: Channel) -> None:
        def extras() -> dict[str, Any]:
            others = [one for one in self._addresses if one != self.invitation.address]
            return {"join": self.join_address, "addresses": others, "notes": list(self._notes())}

        await self._talks.table(page, extras, self._invite_at)

    async def _connect(
        self, request: web.Request, talk: Callable[[Channel], Awaitable[None]]
    ) -> web.StreamResponse:
        from_there = Counter(self._channels.values())[request.remote]
        if len(self._channels) >= MOST_SOCKETS or (from_there >= MOST_PER_DEVICE and not is_laptop(request)):
            raise web.HTTPTooManyRequests
        page = Channel()
        self._channels[page] = request.remote
        try:
            await page.socket.prepare(request)
            with suppress(ConnectionError, TimeoutError):
                try:
                    await talk(page)
                except Refused as refusal:
                    await page.refuse(str(refusal))
            await page.socket.close(drain=False)
        finally:
            del self._channels[page]
        return page.socket
