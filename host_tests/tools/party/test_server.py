"""The server, through its own loopback socket."""

import asyncio
import functools
import json
from types import SimpleNamespace

import aiohttp
import pytest
from yarl import URL

from kortkamp.ui import keys, renderer
from kortkamp_tools.party import server as serving
from kortkamp_tools.party.rehearsal import SimulatedLink
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.server import MOST_BYTES, MOST_MESSAGES, Server, is_laptop, page_files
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

    def shown(self, kind):
        """Without the pointer that marks a phone's own name."""
        things = [
            thing for name, thing in self.state.items() if name.isdigit() and thing and thing[0] == kind
        ]
        return [thing[5].removeprefix("▶") if kind == renderer.TEXT else thing[5] for thing in things]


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
        pages = [await self.open(name=name) for name in names]
        await until(lambda: all(set(names) <= set(page.shown(renderer.TEXT)) for page in pages))
        return pages


def visiting(test):
    async def visit(**arguments):
        plugged = []
        server = Server(Room(SimpleNamespace(poll=lambda: plugged), seed=1))
        async with server.listening("127.0.0.1", 0, "127.0.0.1"), aiohttp.ClientSession() as web:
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
        "/x/phone.js",
        "/%C3%A5/",
        "/%ff/",
        URL(join).path[:-2] + "/",
    ):
        assert await party.status(party.site + address) == 404
    for name in ("table.js", "table.html", "join.svg", "../server.py", "%2e%2e/server.py"):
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
    assert "token" in (await party.open(name="Anna")).said


@visiting
async def test_junk_and_floods_end_only_their_own_connection(party):
    anna, bo = await party.seat("Anna", "Bo")
    free = {"handle": str(id(party.room.members[0])), "free": True}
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
        {"pong": []},
    ]
    junk = [
        "",
        "{",
        "[]",
        "null",
        "[" * 200,
        b"\0",
        json.dumps(free),
        *(json.dumps(press | one) for one in changes),
    ]
    for text in [*junk, json.dumps(press | {"row": "x" * MOST_BYTES}), None]:
        page = await party.open(token=bo.said["token"])
        if text is None:
            for _ in range(3 * MOST_MESSAGES):
                await page.send(key=0, down=False)
        else:
            await (page.socket.send_bytes if isinstance(text, bytes) else page.socket.send_str)(text)
        await until(page.reading.done)
        assert page.said.get("refused") in ("junk", "too_fast") or page.socket.close_code == 1009, text
    for hello in ({"name": ["x"]}, {"token": 5}, {"token": "å"}, {"token": ""}, {"name": "anna"}, {"x": 1}):
        assert "refused" in (await party.open(**hello)).said
    assert not anna.reading.done() and len(party.room.guests) == 2


@visiting
async def test_a_phone_gets_only_its_own_hand_and_presses_only_its_own_keys(party):
    anna, bo = await party.seat("Anna", "Bo")
    await asyncio.sleep(READING_S)
    await anna.tap(keys.UPPER_RIGHT, seat=1)
    await anna.tap(keys.UPPER_RIGHT)
    await until(lambda: "Gris" in bo.shown(renderer.HEADLINE))
    await anna.tap(keys.BOTTOM_RIGHT, seat=1, name="Bo")
    await until(lambda: party.room.table().ready)
    assert party.room.table().ready == 1
    await asyncio.sleep(READING_S)
    await bo.tap(keys.BOTTOM_RIGHT)
    await until(lambda: anna.shown(renderer.CARD) and bo.shown(renderer.CARD))
    game = party.room.table().contest.game
    assert [sorted(page.shown(renderer.CARD)) for page in (anna, bo)] == [
        sorted(game.hand(0)),
        sorted(game.hand(1)),
    ]
    assert {name for name in anna.state if not name.isdigit()} == set(
        "waits fair lamps volume language menu spots buttons list".split()
    )


@visiting
async def test_a_second_tab_takes_the_seat_and_the_host_can_free_it(party):
    anna, bo = await party.seat("Anna", "Bo")
    again = await party.open(token=anna.said["token"])
    await until(lambda: anna.said.get("refused") == "elsewhere" and "Bo" in again.shown(renderer.TEXT))
    table = await party.open(party.server.table_address, language="nb")
    await table.socket.send_json({"handle": table.state["people"][0]["handle"], "move": 1})
    await until(lambda: [seat["name"] for seat in table.state.get("seats", [])] == ["Bo", "Anna"])
    await table.socket.send_json({"handle": table.state["people"][1]["handle"], "free": True})
    await until(lambda: again.said.get("refused") == "freed" and "Anna" not in bo.shown(renderer.TEXT))
    assert (await party.open(token=anna.said["token"])).said == {"refused": "freed"}


@visiting
async def test_a_phone_that_takes_nothing_in_holds_up_no_other(party, monkeypatch):
    anna, _ = await party.seat("Anna", "Bo")
    slow = party.server._pages[list(party.room.guests.values())[1]]
    monkeypatch.setattr(slow.socket, "send_str", lambda text: asyncio.Event().wait())  # as with a full buffer
    await asyncio.sleep(READING_S)
    await anna.tap(keys.UPPER_RIGHT)
    await until(lambda: "Fire like" in anna.shown(renderer.HEADLINE))
    assert "Bo" in anna.shown(renderer.TEXT)
    await until(lambda: "Bo" not in anna.shown(renderer.TEXT))


@visiting
async def test_a_board_on_usb_is_relayed_by_the_clock(party):
    world = World(["macropad"], names=["Pad"])
    link = SimulatedLink(world, world.boards[0])
    read = link.read
    link.read = lambda: world.run(party.room.now - world.now) or read()
    party.plugged.append(link)
    (anna,) = await party.seat("Anna")
    await until(lambda: "Pad" in anna.shown(renderer.TEXT))
    table = await party.open(party.server.table_address, language="en")
    await until(lambda: [one["name"] for one in table.state["people"]] == ["Pad", "Anna"])
