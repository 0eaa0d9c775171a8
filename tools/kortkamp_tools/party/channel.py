"""One page's WebSocket. docs/party.md states the limits."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from kortkamp_tools.party.refusal import Refused

MOST_BYTES = 256
MOST_MESSAGES = 100  # a second, and twice that at once
QUIET_S = 10


class Channel:
    """Whatever breaks a limit raises Refused."""

    def __init__(self) -> None:
        # aiohttp refuses a message of exactly its limit.
        self.socket = web.WebSocketResponse(
            max_msg_size=MOST_BYTES + 1, compress=False, timeout=1, autoping=False
        )
        self.wake = asyncio.Event()
        self._sent: dict[str, Any] = {}
        self._allowance = 2.0 * MOST_MESSAGES
        self._counted_at = time.monotonic()

    async def receive(self, timeout: float | None = QUIET_S) -> dict[str, Any]:
        async with asyncio.timeout(timeout):
            message = await self.socket.receive()
        now = time.monotonic()
        earned = (now - self._counted_at) * MOST_MESSAGES
        self._allowance = min(2 * MOST_MESSAGES, self._allowance + earned) - 1
        self._counted_at = now
        if message.type in (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR):
            raise ConnectionResetError
        if self._allowance < 0:
            raise Refused("too_fast")
        if message.type == WSMsgType.TEXT and len(message.data.encode()) <= MOST_BYTES:
            with suppress(ValueError):
                if isinstance(fields := json.loads(message.data), dict):
                    return fields
        raise Refused("junk")

    async def send(self, message: dict[str, Any]) -> None:
        await self.socket.send_str(json.dumps(message, separators=(",", ":")))

    async def show(self, state: dict[str, Any]) -> None:
        """Only the entries that differ are sent, so a page that has fallen behind skips to the present."""
        changes = {name: value for name, value in state.items() if self._sent.get(name, self) != value}
        self._sent |= changes
        if changes:
            await self.send({"show": changes})

    async def refuse(self, word: str) -> None:
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(1):
                await self.send({"refused": word})
