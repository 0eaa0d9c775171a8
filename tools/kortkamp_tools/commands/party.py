"""`kortkamp party`: boards on USB and guests' phones in one ring, and a page that shows the table."""

import argparse
import asyncio
import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from ipaddress import ip_address
from pathlib import Path

from kortkamp_tools.commands.match_options import check_writable, number
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.common.stopping import on_stop
from kortkamp_tools.party.address import own_addresses
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.server import Server
from kortkamp_tools.party.usb import UsbBoards

_PORT = 8152
_LOOPBACK = "127.0.0.1"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="ADDRESS", help="where to listen (default: the laptop's on the Wi-Fi)"
    )
    parser.add_argument(
        "--http-port", default=str(_PORT), metavar="N", help=f"default {_PORT}; 0 takes any free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the table's page")
    parser.add_argument("--no-usb", action="store_true", help="leave the attached boards alone")
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="write the evening's matches to a new file"
    )


def _say(text: str) -> None:
    print(f"kortkamp: {text}", file=sys.stderr, flush=True)


def choose_address(asked: str | None) -> tuple[str, str]:
    """The address to listen on, and the one to give to guests."""
    if asked is not None:
        host = _LOOPBACK if asked.strip().lower() == "localhost" else asked.strip().strip("[]")
        try:
            if not ip_address(host).is_unspecified:
                return host, host
        except ValueError:
            raise WrongCall(
                f"--host takes an address of this laptop, such as 192.168.1.20, not {asked!r}"
            ) from None
        if host != "0.0.0.0":
            raise WrongCall("--host takes one IPv6 address, or 0.0.0.0 for every IPv4 address")
    own = own_addresses() or [_LOOPBACK]
    if own == [_LOOPBACK]:
        _say("there is no network, so no phone can join. Join a Wi-Fi or a phone's hotspot, and start again.")
    elif own[1:]:
        _say(f"if phones cannot reach {own[0]}, try --host with {' or '.join(own[1:])}")
    return own[0] if asked is None else host, own[0]


def _cannot_listen(error: OSError, host: str, port: int) -> Failure:
    if error.errno == errno.EADDRINUSE:
        return Failure(
            f"port {port} is busy, perhaps with another party. End that, or choose one with --http-port"
        )
    if error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
        return Failure(f"{host} is not an address of this laptop; leave out --host to have one chosen")
    if error.errno == errno.EACCES:
        return Failure(f"this user may not listen on port {port}; choose one above 1023 with --http-port")
    return Failure(f"cannot listen on {host}, port {port}: {error.strerror or error}")


async def _repeat_notes(notes: Callable[[], Sequence[str]]) -> None:
    said: Sequence[str] = ()
    while True:
        for note in (now := notes()):
            if note not in said:
                _say(note)
        said = now
        await asyncio.sleep(1)


async def _host(
    room: Room, boards: UsbBoards, where: tuple[str, int, str], open_browser: bool, over: asyncio.Event
) -> None:
    def notes() -> list[str]:
        trouble = room.record.file.trouble if room.record else ""
        return [*boards.notes(), trouble] if trouble else list(boards.notes())

    server = Server(room, notes)
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(server.listening(*where))
        except OSError as error:
            raise _cannot_listen(error, *where[:2]) from error
        work = asyncio.gather(server.play(), _repeat_notes(boards.notes))
        waiting = asyncio.create_task(over.wait())
        waiting.add_done_callback(lambda _: work.cancel())
        print(f"Join: {server.join_address}")
        print(f"Table: {server.table_address}")
        print(
            "The table's page shows the QR code, and opens only on this laptop. Ctrl-C ends the party.",
            flush=True,
        )
        if open_browser:  # which can take seconds
            threading.Thread(target=webbrowser.open, args=(server.table_address,), daemon=True).start()
        with suppress(asyncio.CancelledError):
            await work


def run(args: argparse.Namespace) -> int:
    port = number("--http-port", args.http_port, 0, 65535)
    host, known_as = choose_address(args.host)
    check_writable(args.record)
    if args.record and args.record.exists() and args.record.stat().st_size:
        raise Failure(f"{args.record} is there already; name a new file, so that no evening is lost")
    with closing(UsbBoards(list_ports=list) if args.no_usb else UsbBoards()) as boards:
        room = Room(boards, args.record)
        over = asyncio.Event()
        with asyncio.Runner() as runner:
            loop = runner.get_loop()
            with on_stop(lambda _: loop.call_soon_threadsafe(over.set)):
                try:
                    runner.run(_host(room, boards, (host, port, known_as), not args.no_browser, over))
                finally:
                    saved = not room.record or room.record.file.close()
    return int(not saved)
