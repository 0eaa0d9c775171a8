"""The figures of `kortkamp party`: fairness over Wi-Fi, and what phones cost the laptop."""

import asyncio
import gc
import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import aiohttp
import psutil
from yarl import URL

from kortkamp.games.gris.grid import GRID_CARDS
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp_tools.bench import figure
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.scene import scene
from kortkamp_tools.party.server import Invitation, Server
from kortkamp_tools.party.site import page_files

_SEATS = 8
_GAP_MS = 5
_SETTLE_MS = 320
_BETWEEN_PASSES_MS = 1600
_GO = list(keys.GRID).index(keys.GO)


def _choose_gris(room: Room, **rules: int) -> None:
    """Before anyone comes: the menu that was changed most counts."""
    room.table.setup = Setup(catalog.GAMES.index("gris"))
    room.table.setup.rules.update(rules)
    room.table.edits = 1


class Races:
    """Two seats pick a card in Gris, and the order in which the table applies the picks is judged."""

    def __init__(self, boards: int, phones: int, jitter_ms: float, seed: int = 1) -> None:
        self._party = party = Rehearsal(["macropad"] * boards, seed)
        self._room = party.room
        self.players: list[Any] = [SimulatedPhone(party.room, f"P{at}", jitter_ms) for at in range(phones)]
        _choose_gris(party.room, tempo=0)
        self.players += party.world.boards
        self._picks: list[int] = []
        self._verdicts: dict[Any, float] = {}
        for player in self.players:
            player.listeners.append(partial(self._hear, player))
        party.run(8000)

    def _hear(self, player: Any, event: str, seat: int, a: int, b: int) -> None:  # noqa: ANN401
        if event != "pick":
            return
        if player is self.players[0]:
            self._picks.append(seat)
        if seat == self._seat(player) and isinstance(player, SimulatedPhone):
            player.travel("out", lambda: self._verdicts.update({player: self._room.now}))
        elif seat == self._seat(player):
            self._verdicts[player] = player.cpu.time

    @staticmethod
    def _seat(player: Any) -> int:  # noqa: ANN401
        return int(player.table.owners.index(player.node.board))

    def _pick(self, presses: dict[Any, float]) -> list[float]:
        """Returns each press's time to its verdict."""
        self._picks.clear()
        self._verdicts.clear()
        start = self._room.now + self._room.rng.uniform(5, 50)
        for player, delay_ms in presses.items():
            game, seat = player.game, self._seat(player)
            player.tap(start + delay_ms, GRID_CARDS + (game.hand(seat)[0] == game.picks[seat]))
        self._party.run(start - self._room.now + _SETTLE_MS)
        if not self._party.run_until(lambda: self._verdicts.keys() == presses.keys(), 500):
            raise Failure("a press was lost")
        return [self._verdicts[player] - start - delay_ms for player, delay_ms in presses.items()]

    def _unpicked(self) -> list[Any]:
        """Deals first, if need be."""
        first = self.players[0]
        if first.game and first.game.playing and first.game.due - first.front.screen.now() < 1000:
            self._party.run(1500)  # a pass or a redeal is at hand
            return self._unpicked()
        if not (first.game and first.game.playing):
            self._party.run(1500)
            for player in self.players:
                player.tap(self._room.now, _GO)
            self._party.run(_BETWEEN_PASSES_MS)
        return [player for player in self.players if first.game.picks[self._seat(player)] == NONE]

    def race(self, earlier: Any, later: Any, gap_ms: float) -> tuple[bool, list[float]]:  # noqa: ANN401
        # Someone else must still be choosing, or the first press would set off the pass.
        while not set(waiting := self._unpicked()) - {earlier, later}:
            self._pick(dict.fromkeys(waiting, 0))
            self._party.run(_BETWEEN_PASSES_MS)
        delays = self._pick({earlier: 0, later: gap_ms})
        return self._picks[0] == self._seat(earlier), delays


def fairness(scale: float) -> list[Figure]:
    return _fairness(scale, jitter_ms=50, verdict_ms=150)


def good_wifi(scale: float) -> list[Figure]:
    return _fairness(scale, jitter_ms=5, verdict_ms=50)


def _fairness(scale: float, jitter_ms: int, verdict_ms: int) -> list[Figure]:
    races = Races(boards=2, phones=6, jitter_ms=jitter_ms)
    rng = Random(1)
    pairs = [rng.sample(races.players, 2) for _ in range(round(500 * scale))]
    outcomes = [races.race(earlier, later, _GAP_MS) for earlier, later in pairs]
    won = sum(outcome[0] for outcome in outcomes)
    delays = [ms for outcome in outcomes for ms in outcome[1]]
    where = f"two simulated MacroPads and six phones, {jitter_ms} ms of jitter each way"
    return [
        Figure(
            f"The earlier press wins, {_GAP_MS} ms apart",
            where,
            ">= 99%",
            f"{won} of {len(outcomes)}",
            won >= 0.99 * len(outcomes),
            {"won": won, "races": len(outcomes)},
        ),
        figure.delay("Press to its verdict", where, delays, verdict_ms),
    ]


def memory(scale: float) -> list[Figure]:
    rounds = max(4, round(100 * scale))
    with tempfile.TemporaryDirectory() as folder:
        party = Rehearsal(record=Path(folder, "record.jsonl"))
        phones = [SimulatedPhone(party.room, f"P{at}", 20) for at in range(_SEATS)]
        _choose_gris(party.room)
        ended = [0]

        def count(event: str, *_: int) -> None:
            ended[0] += event == "round"

        phones[0].listeners.append(count)
        for phone in phones:
            phone.script(catalog.ALL_LEVELS.index("hard"), _SEATS)
            phone.board.on_change = partial(scene, party.room, phone.guest)

        def after(count: int) -> tuple[int, int]:
            if not party.run_until(lambda: ended[0] >= count, count * 600_000):
                raise Failure("the phones stopped playing")
            gc.collect()
            return psutil.Process().memory_info().rss, sys.getallocatedblocks()

        early, late = after(rounds // 4), after(rounds)
    grown, objects = (late[0] - early[0]) / 1024, late[1] / early[1] - 1
    return [
        Figure(
            f"Memory from round {rounds // 4} to {rounds}",
            "eight phones in virtual time",
            "level (within 1 MB, and 1% of Python's blocks)",
            f"{early[0] / 2**20:.0f} MB, then {grown:+.0f} KB; blocks {objects:+.2%}",
            grown <= 1024 and objects <= 0.01,
            {"grown_kb": grown, "blocks_percent": round(100 * objects, 2)},
        )
    ]


async def _guest(address: str, name: str, stop_at: float) -> int:
    """Taps a card about once a second, copies a glow and asks for the next round. Returns its first load."""
    rng = Random(name)
    state: dict[str, Any] = {}
    async with aiohttp.ClientSession() as web:
        loaded = 0
        for file in page_files("phone"):
            async with web.get(address + file, raise_for_status=True) as answer:
                loaded += len(await answer.read()) + sum(len(a) + len(b) + 4 for a, b in answer.raw_headers)
        socket = await web.ws_connect(address + "socket", origin=str(URL(address).origin()))
        await socket.send_json({"name": name, "token": rng.randbytes(16).hex()})
        tap_at = time.monotonic() + 2
        while (now := time.monotonic()) < stop_at:
            text = await socket.receive_str()
            loaded += 0 if state.get("screen") else len(text)
            message = json.loads(text)
            state |= message.get("show", {})
            if "ping" in message:
                await socket.send_json({"pong": message["ping"], "at": now * 1000})
            if now >= tap_at and (offers := _wishes(state, rng)):
                tap_at = now + rng.uniform(0.6, 1.4)
                offer = rng.choice(offers)
                await socket.send_json({"do": offer["do"], "value": offer["value"], "at": now * 1000})
        return loaded


def _wishes(state: dict[str, Any], rng: Random) -> list[dict[str, Any]]:
    """The buttons or cards of which a guest would now tap one."""
    screen = state.get("screen", {})
    if screen.get("kind") != "gris":
        return [button for button in screen.get("buttons", []) if button["look"] == "go"]
    return list(screen["signs"] if state["glow"] or rng.random() < 0.01 else screen["hand"])


async def _serve_eight(seconds: float) -> tuple[float, int]:
    room = Room(seed=1)
    _choose_gris(room)
    server = Server(room, Invitation("127.0.0.1", 0))
    warm_s = 7

    def guests(stop_at: float) -> list[int]:
        async def all_of_them() -> list[int]:
            return await asyncio.gather(
                *(_guest(server.join_address, f"P{at}", stop_at) for at in range(_SEATS))
            )

        return asyncio.run(all_of_them())

    async with server.listening("127.0.0.1"):
        playing = asyncio.create_task(server.play())
        loads = asyncio.create_task(asyncio.to_thread(guests, time.monotonic() + warm_s + seconds + 0.5))
        await asyncio.sleep(warm_s)
        began = time.thread_time(), time.monotonic()
        await asyncio.sleep(seconds)
        share = (time.thread_time() - began[0]) / (time.monotonic() - began[1])
        table = room.table
        if not (table.contest and len(table.boards) == _SEATS and table.events):
            raise Failure("the eight phones were not in play")
        load = max(await loads)
        playing.cancel()
    return 100 * share, load


def serving(scale: float) -> list[Figure]:
    percent, load = asyncio.run(_serve_eight(60 * scale))
    return [
        Figure(
            "Share of one core",
            "eight phones playing Gris, over loopback sockets",
            "<= 10%",
            f"{percent:.1f}%",
            percent <= 10,
            {"percent": round(percent, 1)},
        ),
        Figure(
            "A phone's first load",
            "its files with their headers, and its first screen",
            "< 100 kB",
            f"{load / 1000:.1f} kB",
            load < 100_000,
            {"bytes": load},
        ),
    ]
