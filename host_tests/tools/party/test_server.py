"""The server, through its own loopback socket."""

import asyncio
import functools
import json
import sys
import time
from types import SimpleNamespace

import aiohttp
import pytest
from yarl import URL

from kortkamp.ui import keys
from kortkamp_tools.party import server as serving
from kortkamp_tools.party.channel import MOST_BYTES, MOST_MESSAGES
from kortkamp_tools.party.names import MOST_CODE_POINTS
from kortkamp_tools.party.rehearsal import SimulatedLink
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.server import Invitation, Server, is_laptop
from kortkamp_tools.party.site import page_files
from kortkamp_tools.sim.world import World

READING_S = 0.7  # until a new screen takes presses


class Page:
    """Answers pings and keeps what it is shown, until its socket closes."""

    def __init__(self, socket):
        self.socket, self.state, self.said = socket, {}, {}
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            self.said |= (fields := json.loads(message.data))
            self.state |= fields.get("show", {})
            if "ping" in fields:
                await self.send(pong=fields["ping"])

    async def send(self, **fields):
        if not self.socket.closed:
            await self.socket.send_json({"at": asyncio.get_running_loop().time() * 1000} | fields)

    async def tap(self, key, **more):
        for down in (True, False):
            await self.send(key=key, down=down, **more)

    @property
    def screen(self):
        return self.state.get("screen", {})

    def names(self):
        return [one["name"] for one in self.screen.get("people", ())]

    def game(self):
        return self.screen.get("game", {}).get("title")


def token_of(name):
    return name.encode().hex().ljust(32, "0")


async def until(done):
    async with asyncio.timeout(15):
        while not done():
            await asyncio.sleep(0.01)


class Visit:
    def __init__(self, server, web, plugged):
        self.plugged = plugged
        self.server, self.room, self.web = server, server.room, web
        self.site = str(URL(server.join_address).origin())

    async def status(self, address, **options):
        async with self.web.get(URL(address, encoded=True), **options) as answer:
            return answer.status

    async def open(self, address=None, **hello):
        page = Page(
            await self.web.ws_connect((address or self.server.join_address) + "socket", origin=self.site)
        )
        if hello:
            await page.socket.send_json(hello)
            await until(lambda: page.said)
        return page

    async def seat(self, *names):
        pages = [await self.open(name=name, token=token_of(name)) for name in names]
        await until(lambda: all(set(names) <= set(page.names()) for page in pages))
        return pages


def visiting(test):
    async def visit(**arguments):
        plugged = []
        server = Server(
            Room(SimpleNamespace(poll=lambda: plugged), seed=1),
            Invitation("127.0.0.1", 0),
            addresses=["127.0.0.1", "127.0.0.2"],
        )
        async with server.listening("127.0.0.1"), aiohttp.ClientSession() as web:
            playing = asyncio.create_task(server.play())
            await test(Visit(server, web, plugged), **arguments)
            assert not playing.done()

    @functools.wraps(test)
    def run(party, caplog=None, **arguments):
        asyncio.run(visit(**arguments))
        assert not party.get_records("call"), "the server logged a fault"

    return run


@pytest.fixture
def party(caplog):
    """The name under which `visiting` hands a test its visit."""
    return caplog


@visiting
async def test_nothing_is_served_without_the_secret(party):
    join = party.server.join_address
    assert {await party.status(join + name) for name in page_files("phone")} == {200}
    assert await party.status(join[:-1]) == 200
    for address in (
        "/",
        "/phone.js",
        "/socket",
        "/x/phone/main.js",
        "/%C3%A5/",
        "/%ff/",
        URL(join).path[:-2] + "/",
    ):
        assert await party.status(party.site + address) == 404
    for name in ("table/main.js", "table.html", "join.svg", "../server.py", "%2e%2e/server.py"):
        assert await party.status(join + name) == 404


@visiting
async def test_a_page_from_elsewhere_is_turned_away(party):
    for address in (party.server.join_address, party.server.table_address):
        assert await party.status(address, headers={"Origin": "http://elsewhere.invalid"}) == 403
        for origin in (None, "null", "http://elsewhere.invalid", party.site + "1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await party.web.ws_connect(address + "socket", origin=origin)


@pytest.mark.parametrize(
    ("peer", "own"), [("192.168.1.5", True), ("127.0.0.1", True), ("192.168.1.6", False), (None, False)]
)
def test_the_laptop_knows_itself(peer, own):
    assert is_laptop(SimpleNamespace(remote=peer, get_extra_info=lambda _: ("192.168.1.5", 8152))) is own


@visiting
async def test_another_device_gets_no_table_and_only_a_few_sockets(party, monkeypatch):
    assert await party.status(party.server.table_address + "join.svg") == 200
    monkeypatch.setattr(serving, "is_laptop", lambda request: False)
    assert {await party.status(party.server.table_address + name) for name in ("", "join.svg", "socket")} == {
        404
    }
    pages = [await party.open() for _ in range(serving.MOST_PER_DEVICE)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await party.open()
    await pages[0].socket.close()
    assert "welcome" in (await party.open(name="Anna", token=token_of("Anna"))).said


@visiting
async def test_junk_and_floods_end_only_their_own_connection(party):
    anna, bo = await party.seat("Anna", "Bo")
    free = {"handle": str(id(party.room.members[0])), "do": "free"}
    press = {"key": 1, "down": True, "at": 0}
    changes = [
        {"key": 13},
        {"key": -1},
        {"key": "1"},
        {"key": True},
        {"down": 1},
        {"at": float("nan")},
        {"at": 10**200},
        {"at": "0"},
        {"touched": None},
        {"pong": []},
    ]
    junk = [
        "",
        "{",
        "[]",
        "null",
        "[" * 200,
        b"\0",
        json.dumps(free | {"at": 0, "value": []}),
        *(json.dumps(press | one) for one in changes),
    ]
    for text in [*junk, json.dumps(press | {"row": "x" * MOST_BYTES}), None]:
        page = await party.open(token=token_of("Bo"))
        if text is None:
            for _ in range(3 * MOST_MESSAGES):
                await page.send(key=0, down=False)
        else:
            await (page.socket.send_bytes if isinstance(text, bytes) else page.socket.send_str)(text)
        await until(page.reading.done)
        assert page.said.get("refused") in ("junk", "too_fast") or page.socket.close_code == 1009, text
    for hello in (
        {"name": ["x"], "token": "f" * 32},
        {"token": 5},
        {"token": "å"},
        {"token": ""},
        {"name": "x"},
        {"x": 1},
    ):
        assert "refused" in (await party.open(**hello)).said
    assert not anna.reading.done() and len(party.room.guests) == 2


@visiting
async def test_a_phone_gets_only_its_own_hand_and_presses_only_its_own_keys(party):
    anna, bo = await party.seat("Anna", "Bo")
    for guest in party.room.guests.values():
        guest.board.front.saved.set("unseen", 0)
    await asyncio.sleep(READING_S)
    await anna.tap(keys.UPPER_RIGHT, seat=1)
    await anna.tap(keys.UPPER_RIGHT)
    await until(lambda: bo.game() == "Gris")
    await anna.tap(keys.BOTTOM_RIGHT, seat=1, name="Bo")
    await until(lambda: party.room.table.ready)
    assert party.room.table.ready == 1
    await asyncio.sleep(READING_S)
    await bo.tap(keys.BOTTOM_RIGHT)
    await until(lambda: anna.screen.get("hand") and bo.screen.get("hand"))
    game = party.room.table.contest.game
    assert [[one["card"] for one in page.screen["hand"]] for page in (anna, bo)] == [
        game.hand(0),
        game.hand(1),
    ]


@visiting
async def test_a_second_tab_takes_the_seat_and_the_host_can_free_it(party):
    anna, bo = await party.seat("Anna", "Bo")
    again = await party.open(token=token_of("Anna"))
    await until(lambda: anna.said.get("refused") == "elsewhere" and "Bo" in again.names())
    table = await party.open(party.server.table_address, language="nb")
    await until(lambda: table.state)
    await table.socket.send_json({"handle": table.state["people"][0]["handle"], "do": "move", "steps": 1})
    await until(lambda: [seat["name"] for seat in table.state.get("seats", [])] == ["Bo", "Anna"])
    await table.socket.send_json({"handle": table.state["people"][1]["handle"], "do": "free"})
    await until(lambda: again.said.get("refused") == "freed" and "Anna" not in bo.names())
    assert (await party.open(token=token_of("Anna"))).said == {"refused": "freed"}


@visiting
async def test_a_phone_that_takes_nothing_in_holds_up_no_other(party, monkeypatch):
    anna, _ = await party.seat("Anna", "Bo")
    slow = party.server._talks._pages[list(party.room.guests.values())[1]]
    monkeypatch.setattr(slow.socket, "send_str", lambda text: asyncio.Event().wait())  # as with a full buffer
    await asyncio.sleep(READING_S)
    await anna.tap(keys.UPPER_RIGHT)
    await until(lambda: anna.game() == "Four Alike")
    assert "Bo" in anna.names()
    await until(lambda: anna.screen["people"][1]["away"])


@visiting
async def test_a_board_on_usb_is_relayed_by_the_clock(party):
    world = World(["macropad"], names=["Pad"])
    link = SimulatedLink(world, world.boards[0])
    read = link.read
    link.read = lambda: world.run(party.room.now - world.now) or read()
    party.plugged.append(link)
    (anna,) = await party.seat("Anna")
    await until(lambda: "Pad" in anna.names())
    table = await party.open(party.server.table_address, language="en")
    await until(lambda: [one["name"] for one in table.state.get("people", ())] == ["Pad", "Anna"])


@visiting
async def test_a_message_of_the_stated_limit_is_taken(party):
    hello = json.dumps({"name": "Anna", "token": token_of("Anna")})
    for size, taken in ((MOST_BYTES, True), (MOST_BYTES + 1, False)):
        page = await party.open()
        await page.socket.send_str(hello.ljust(size))
        await until(lambda page=page: page.said or page.reading.done())
        assert ("welcome" in page.said) is taken


@visiting
async def test_the_longest_hello_is_within_the_limit(party):
    hello = {"token": "f" * 32, "name": "李" * MOST_CODE_POINTS, "language": "nb", "chosen": False}
    page = await party.open()
    await page.socket.send_str(json.dumps(hello, ensure_ascii=False, separators=(",", ":")))
    await until(lambda: page.said.get("refused") == "name_length")


@visiting
async def test_an_address_that_is_not_this_partys_says_that_it_is_over(party):
    for address in ("/", "/anOldSecret/", "/anOldSecret/words.json"):
        async with party.web.get(party.site + address) as answer:
            assert answer.status == 404 and "This party is over" in await answer.text()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@visiting
async def test_the_tables_page_can_put_another_address_in_the_code(party):
    table = await party.open(party.server.table_address, language="en")
    await until(lambda: table.state.get("addresses") == ["127.0.0.2"])
    await table.socket.send_json({"do": "address", "address": "127.0.0.2"})
    await until(lambda: table.state["join"].startswith("http://127.0.0.2:"))
    assert (
        await party.status(table.state["join"])
        == await party.status(party.site + URL(table.state["join"]).path)
        == 200
    )
    await table.socket.send_json({"do": "address", "address": "127.0.0.3"})
    await until(lambda: table.said.get("refused") == "junk")


@visiting
async def test_a_laptop_that_has_slept_has_paused_the_round(party, monkeypatch):
    (anna,) = await party.seat("Anna")
    party.room.members[0].front.saved.set("unseen", 0)
    party.room.steward.go_on()
    await until(lambda: anna.screen.get("kind") == "race")
    wall_clock = time.time
    monkeypatch.setattr(time, "time", lambda: wall_clock() + 600)
    await until(lambda: anna.screen.get("title") == "Paused")
