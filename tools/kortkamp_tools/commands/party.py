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
from dataclasses import asdict
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import wakepy

from kortkamp_tools.commands.match_options import check_writable, number
from kortkamp_tools.common.data_folder import data_folder
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.common.stopping import on_stop
from kortkamp_tools.party import evening, private_file
from kortkamp_tools.party.address import own_addresses
from kortkamp_tools.party.evening_file import EveningFile, evening_for
from kortkamp_tools.party.keepsakes import Keepsakes
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.server import EVERY_ADDRESS, Invitation, Server
from kortkamp_tools.party.usb import UsbBoards

_PORT = 8152
_LOOPBACK = "127.0.0.1"
_KEEP_S = 0.5
_MAY_SLEEP = "This laptop cannot be kept awake from here, so turn its sleep off for the evening."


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
    parser.add_argument("--new", action="store_true", help="begin a new evening, and forget the last one")


def _say(text: str) -> None:
    print(f"kortkamp: {text}", file=sys.stderr, flush=True)


def choose_address(asked: str | None, earlier: str = "") -> tuple[str, list[str]]:
    """The address to listen on, and those that guests could be given, of which the first is."""
    if asked is not None:
        host = _LOOPBACK if asked.strip().lower() == "localhost" else asked.strip().strip("[]")
        try:
            if not ip_address(host).is_unspecified:
                return host, [host]
        except ValueError:
            raise WrongCall(
                f"--host takes an address of this laptop, such as 192.168.1.20, not {asked!r}"
            ) from None
        if host != EVERY_ADDRESS:
            raise WrongCall("--host takes one IPv6 address, or 0.0.0.0 for every IPv4 address")
    own = sorted(own_addresses(), key=lambda address: address != earlier) or [_LOOPBACK]
    if own == [_LOOPBACK]:
        _say("there is no network, so no phone can join. Join a Wi-Fi or a phone's hotspot, and start again.")
    elif own[1:]:
        _say(f"if phones cannot reach {own[0]}, choose {' or '.join(own[1:])} on the table's page")
    return own[0] if asked is None else host, own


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


def _open_room(
    args: argparse.Namespace, boards: UsbBoards, kept: EveningFile
) -> tuple[Room, Invitation | None]:
    """With the evening that was kept, if there is one."""
    keepsakes = Keepsakes(kept.path.parent)
    room = Room(boards, args.record, keepsakes=keepsakes)
    earlier: dict[str, Any] | None = None
    invitation = None
    try:
        if earlier := None if args.new else kept.read():
            evening.restore(room, earlier)
            invitation = Invitation(**earlier["invitation"])
    except private_file.Newer:
        raise Failure(f"a newer Kortkamp wrote {kept.path}. Go on with that, or give --new") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        aside = private_file.set_aside(kept.path)
        _say(f"{kept.path} is damaged, so a new evening begins. It is kept as {aside.name}")
        room, earlier = Room(boards, args.record, keepsakes=keepsakes), None
    goes_on = earlier and evening.owns_record(earlier, room.chronicle.file)
    if args.record and args.record.exists() and args.record.stat().st_size and not goes_on:
        raise Failure(f"{args.record} is there already; name a new file, so that no evening is lost")
    return room, invitation


async def _listen(stack: AsyncExitStack, server: Server, host: str, asked_port: int) -> None:
    """An evening that goes on has its earlier port, unless any free one will do and that one is taken."""
    invitation = server.invitation
    for port in dict.fromkeys((invitation.port, asked_port)):
        invitation.port = port
        try:
            return await stack.enter_async_context(server.listening(host))
        except OSError as error:
            if port == asked_port:
                raise _cannot_listen(error, host, port) from error


async def _keep(server: Server, kept: EveningFile) -> None:
    """Twice a second, and once more as the party stops."""
    try:
        while True:
            kept.write(evening.describe(server.room) | {"invitation": asdict(server.invitation)})
            await asyncio.sleep(_KEEP_S)
    except asyncio.CancelledError:
        server.room.onlooker.close()
        kept.write(evening.describe(server.room) | {"invitation": asdict(server.invitation)})
        raise


async def _host(args: argparse.Namespace, boards: UsbBoards, kept: EveningFile, over: asyncio.Event) -> bool:
    """False if something is missing from the record."""
    room, earlier = _open_room(args, boards, kept)
    record = room.chronicle.file
    host, addresses = choose_address(args.host, earlier.address if earlier else "")
    invitation = earlier or Invitation("", args.http_port)
    invitation.address = addresses[0]

    def troubles() -> list[str]:
        return [note for note in (*boards.notes(), kept.trouble, room.keepsakes.trouble) if note]

    def notes() -> list[str]:
        return [
            note for note in (*troubles(), record and record.trouble, _MAY_SLEEP * (not awake.active)) if note
        ]

    server = Server(room, invitation, notes, addresses)
    async with AsyncExitStack() as stack:
        awake = stack.enter_context(wakepy.keep.presenting(on_fail="pass"))
        await _listen(stack, server, host, args.http_port)
        print(f"Join: {server.join_address}")
        print(f"Table: {server.table_address}")
        if earlier:
            print("The evening goes on where it stopped. --new begins another.")
        print("The table's page shows the QR code, and opens only on this laptop. Ctrl-C stops.", flush=True)
        if not args.no_browser:  # which can take seconds
            threading.Thread(target=webbrowser.open, args=(server.table_address,), daemon=True).start()
        work = asyncio.gather(server.play(), _keep(server, kept), _repeat_notes(troubles))
        waiting = asyncio.create_task(over.wait())
        waiting.add_done_callback(lambda _: work.cancel())
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:
            whole = not record or record.close()
    return whole


def run(args: argparse.Namespace) -> int:
    args.http_port = number("--http-port", args.http_port, 0, 65535)
    check_writable(args.record)
    over = asyncio.Event()
    with (
        closing(UsbBoards(list_ports=list) if args.no_usb else UsbBoards()) as boards,
        evening_for(data_folder() / "party", args.http_port) as kept,
        asyncio.Runner() as runner,
    ):
        loop = runner.get_loop()
        with on_stop(lambda _: loop.call_soon_threadsafe(over.set)):
            return int(not runner.run(_host(args, boards, kept, over)))
