"""The party's pages and sockets. docs/party.md states the limits."""

import asyncio
import io
import json
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import segno
from aiohttp import WSMsgType, web
from aiohttp.http import HttpProcessingError

from kortkamp import LANGUAGES
from kortkamp.ui.files import load_words
from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.party.guest import Guest, Refused
from kortkamp_tools.party.public import handle, public
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.scene import scene

MOST_BYTES = 256
MOST_MESSAGES = 100  # a second, and twice that at once
MOST_SOCKETS, MOST_PER_DEVICE = 64, 4
_QUIET_S = 10
_TABLE_S = 0.1
_USB_S = 0.0005

_PAGES = Path(__file__).with_name("pages")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' ws:; img-src 'self' data:; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

_log = logging.getLogger(__name__)
_log.addFilter(lambda entry: not (entry.exc_info and isinstance(entry.exc_info[1], HttpProcessingError)))


def is_laptop(request: web.Request) -> bool:
    peer = request.remote
    own = request.get_extra_info("sockname")
    return bool(peer and own and (peer == own[0] or ip_address(peer).is_loopback))


def _answer(body: bytes, kind: str) -> web.Response:
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)


def page_files(page: str) -> dict[str, tuple[bytes, str]]:
    """All that the page `phone` or `table` loads, with each one's type, by its name in the address."""
    names = {"": f"{page}.html"} | {
        name: name for name in (f"{page}.js", f"{page}.css", "common.js", "common.css")
    }
    files = {name: ((_PAGES / file).read_bytes(), _TYPES[Path(file).suffix]) for name, file in names.items()}
    said = {
        language: laptop_words(language, "party")
        | {"own_name": load_words(language, "shell/settings")["own_name"]}
        for language in LANGUAGES
    }
    return files | {"words.json": (json.dumps(said).encode(), "application/json")}


class _Socket:
    """One page's connection. Whatever breaks a limit raises Refused."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.wake = asyncio.Event()
        self._sent: dict[str, Any] = {}
        self._allowance = 2.0 * MOST_MESSAGES
        self._counted_at = time.monotonic()

    async def receive(self, timeout: float | None = _QUIET_S) -> dict[str, Any]:
        async with asyncio.timeout(timeout):
            message = await self.socket.receive()
        now = time.monotonic()
        self._allowance = (
            min(2 * MOST_MESSAGES, self._allowance + (now - self._counted_at) * MOST_MESSAGES) - 1
        )
        self._counted_at = now
        if message.type in (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR):
            raise ConnectionResetError
        if self._allowance < 0:
            raise Refused("too_fast")
        with suppress(ValueError):
            if message.type == WSMsgType.TEXT and isinstance(fields := json.loads(message.data), dict):
                return fields
        raise Refused("junk")

    async def send(self, message: dict[str, Any]) -> None:
        await self.socket.send_str(json.dumps(message, separators=(",", ":")))

    async def show(self, state: dict[str, Any], drop_others: bool) -> None:
        """Only what differs is sent, so a page that has fallen behind skips to the present."""
        changes = {name: value for name, value in state.items() if self._sent.get(name) != value}
        if drop_others:
            changes |= dict.fromkeys(self._sent.keys() - state.keys())
        self._sent = state
        if changes:
            await self.send({"show": changes})


class Server:
    def __init__(self, room: Room, notes: Callable[[], Sequence[str]] = tuple) -> None:
        self.room = room
        self.join_address = self.table_address = ""
        self._notes = notes
        self._guest_secret, self._host_secret = secrets.token_urlsafe(12), secrets.token_urlsafe(12)
        self._files = {"phone": page_files("phone"), "table": page_files("table")}
        self._sockets: Counter[str | None] = Counter()
        self._pages: dict[Guest, _Socket] = {}
        self._started = time.perf_counter() - room.now / 1000
        self._stirred = asyncio.Event()

    def _now(self) -> float:
        return (time.perf_counter() - self._started) * 1000

    @asynccontextmanager
    async def listening(self, host: str, port: int, known_as: str) -> AsyncIterator[None]:
        app = web.Application(client_max_size=MOST_BYTES)
        app.router.add_get("/{secret}{name:(/.*)?}", self._serve)
        runner = web.AppRunner(
            app, access_log=None, logger=_log, shutdown_timeout=0.2, keepalive_timeout=_QUIET_S
        )
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
            site = f"http://{f'[{known_as}]' if ':' in known_as else known_as}:{runner.addresses[0][1]}"
            self.join_address = f"{site}/{self._guest_secret}/"
            self.table_address = f"{site}/{self._host_secret}/"
            picture = io.BytesIO()
            segno.make_qr(self.join_address).save(picture, "svg", light="white", border=3, omitsize=True)
            self._files["table"]["join.svg"] = (picture.getvalue(), "image/svg+xml")
            yield
        finally:
            await runner.cleanup()

    async def play(self) -> None:
        """Keeps the room's time up with the clock, for ever."""
        room = self.room
        loop = asyncio.get_running_loop()
        while True:
            room.run(self._now())
            wait_s = max(0, room.due() - self._now()) / 1000
            if room.has_links():
                # A port cannot wake the loop, whose own timers are too coarse for a link.
                time.sleep(min(wait_s, _USB_S))
                await asyncio.sleep(0)
            else:
                self._stirred.clear()
                timer = loop.call_later(wait_s, self._stirred.set)
                await self._stirred.wait()
                timer.cancel()

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        secret, name = request.match_info["secret"].encode(errors="replace"), request.match_info["name"]
        if secrets.compare_digest(secret, self._guest_secret.encode()):
            page = "phone"
        elif secrets.compare_digest(secret, self._host_secret.encode()) and is_laptop(request):
            page = "table"
        else:
            raise web.HTTPNotFound
        if not name:
            raise web.HTTPFound(f"/{secret.decode()}/")
        own = f"http://{request.host}"
        if request.headers.get("Origin", None if name == "/socket" else own) != own:
            raise web.HTTPForbidden
        if name == "/socket":
            return await self._connect(request, self._phone if page == "phone" else self._table)
        if name[1:] not in self._files[page]:
            raise web.HTTPNotFound
        return _answer(*self._files[page][name[1:]])

    async def _connect(self, request: web.Request, talk: Callable[[_Socket], Any]) -> web.StreamResponse:
        device = request.remote
        crowded = self._sockets.total() >= MOST_SOCKETS
        if crowded or (self._sockets[device] >= MOST_PER_DEVICE and not is_laptop(request)):
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse(max_msg_size=MOST_BYTES, compress=False, timeout=1, autoping=False)
        self._sockets[device] += 1
        try:
            await socket.prepare(request)
            page = _Socket(socket)
            with suppress(ConnectionError, TimeoutError):
                try:
                    await talk(page)
                except Refused as refusal:
                    async with asyncio.timeout(1):
                        await page.send({"refused": str(refusal)})
            await socket.close(drain=False)
        finally:
            self._sockets -= Counter([device])
        return socket

    def _admit(self, hello: dict[str, Any]) -> Guest:
        if "token" not in hello:
            language = hello.get("language")
            return self.room.join(hello.get("name"), language if language in LANGUAGES else LANGUAGES[0])
        for guest in self.room.guests.values():
            if secrets.compare_digest(guest.token, ascii(hello["token"])[1:-1]):
                return guest
        raise Refused("freed")

    async def _phone(self, page: _Socket) -> None:
        guest = self._admit(await page.receive())
        guest.arrive(self._now())
        self._pages[guest] = page
        guest.board.on_change = page.wake.set

        async def listen() -> None:
            while True:
                message = await page.receive()
                self._check_seat(guest, page)
                guest.hear(message, self._now(), guest.board in self.room.ring.order)
                if "pong" not in message:
                    self._stirred.set()

        try:
            await _both(listen(), self._tell_phone(guest, page))
        finally:
            if self._pages.get(guest) is page:
                del self._pages[guest]
                guest.leave(self._now())

    def _check_seat(self, guest: Guest, page: _Socket) -> None:
        if guest.board not in self.room.guests:
            raise Refused("freed")
        if self._pages.get(guest) is not page:
            raise Refused("elsewhere")

    async def _tell_phone(self, guest: Guest, page: _Socket) -> None:
        """Each page has a task of its own, so one that is slow to take its messages holds up no other."""
        board = guest.board
        loop = asyncio.get_running_loop()
        await page.send({"token": guest.token})
        ping_at = 0.0
        told = None
        while True:
            self._check_seat(guest, page)
            if self._now() >= ping_at:
                ping_at = self._now() + guest.timing.ping_ms()
                await page.send({"ping": guest.ping(self._now())})
            state = (self.room.waits_for(board), guest.timing.fair, board.changes)
            if state != told and board.attended:
                told = state
                await page.show(
                    {"waits": state[0], "fair": state[1]} | ({} if state[0] else scene(board)), True
                )
                while board.tunes:
                    await page.send({"tune": board.tunes.popleft()})
                continue
            page.wake.clear()
            timer = loop.call_later((ping_at - self._now()) / 1000, page.wake.set)
            await page.wake.wait()
            timer.cancel()

    async def _table(self, page: _Socket) -> None:
        language = LANGUAGES[0]

        async def listen() -> None:
            nonlocal language
            while True:
                message = await page.receive(None)
                if message.get("language") in LANGUAGES:
                    language = message["language"]
                else:
                    self._obey(message)

        async def tell() -> None:
            while True:
                extras = {"join": self.join_address, "notes": list(self._notes())}
                await page.show(public(self.room, language) | extras, False)
                await asyncio.sleep(_TABLE_S)

        await _both(listen(), tell())

    def _obey(self, message: dict[str, Any]) -> None:
        steps = message.get("move")
        if steps not in (-1, 1) and message.get("free") is not True:
            raise Refused("junk")
        for member in [one for one in self.room.members if handle(one) == message.get("handle")]:
            if steps:
                self.room.move(member, int(steps))
            else:
                self.room.free(member)


async def _both(*work: Any) -> None:  # noqa: ANN401
    """Until one of them raises."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
