"""One seed: a party through a storm of faults, and then a calm match that everyone must get into."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from kortkamp.link.ring import MAX_BOARDS
from kortkamp.match.setup import Setup
from kortkamp.match.table import PLAYING
from kortkamp.rules import catalog
from kortkamp_tools.faults.phones.umpire import Umpire
from kortkamp_tools.faults.phones.visitor import Visitor
from kortkamp_tools.faults.witness import Broken
from kortkamp_tools.party import evening
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.public import public
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.rehearsal import Rehearsal
from kortkamp_tools.party.room import STALL_MS, Room
from kortkamp_tools.sim.graphics import blind
from kortkamp_tools.sim.player import Player

_NAMES = "Anna Bjørn Christopher Christophe Łukasz Дмитрий 李小龙 Åse Frida".split()
_GAMES = ("stress", "stress", "gris", "gris", "firelike", "gris-table")
_HARD = 2
_LOOK_MS = 500  # between guests' looks at their pages, and between the laptop's keepings of the evening
_STORM_MS = 70_000
_CALM_MS = 400_000


def _setup(rng: Random) -> Setup:
    setup = Setup(catalog.GAMES.index(rng.choice(_GAMES)), _HARD)
    # Short matches leave time for many seeds.
    short = {"wins": rng.choice((1, 1, 2)), "time-limit": rng.choice((4, 8)), "tempo": 2, "double": 1}
    setup.rules.update({name: value for name, value in short.items() if name in setup.rules})
    setup.seats = catalog.SEATS[setup.kind][0]
    return setup


class PartyTrial:
    def __init__(self, seed: int, log: Callable[[str], object] = len) -> None:
        self._rng = rng = Random(seed)
        self._log = log
        self._seed = seed
        self._setup = _setup(rng)
        self._boards = rng.choice((0, 0, 0, 0, 0, 0, 1, 2))
        self._expected = [
            Visitor(name, rng) for name in rng.sample(_NAMES, rng.choice((2, 2, 3, 3, 4, 5, 9)))
        ]
        self._visitors: list[Visitor] = []
        self._keys: dict[int, str] = {}  # whose each phone's id has been
        self.umpire = Umpire(lambda: self._now, self._key_of)
        company = f"{len(self._expected)} guests and {self._boards} boards on USB"
        self.about = f"{catalog.GAMES[self._setup.kind]}, {company}"
        self._now = self._kept_at = 0.0  # the guests' own time, which no stall or restart stops
        self._kept = ""
        self._patience = 0.9

    @property
    def _room(self) -> Room:
        return self._party.room

    def _say(self, text: str) -> None:
        self._log(f"{self._now / 1000:7.1f} s  {text}")

    def run(self) -> None:
        """Raises Broken, or whatever the party raised."""
        with TemporaryDirectory() as folder, blind():
            record = Path(folder, "record.jsonl")
            self._party = Rehearsal(["macropad"] * self._boards, self._seed, record)
            self._room.table.setup, self._room.table.edits = self._setup, 1
            self._arrive()
            self._pass(_LOOK_MS)
            for board in self._party.world.boards:
                board.listeners.append(partial(self._hear, board))
                Player(self._party.world, board, _HARD, 2).joins = True
            self._storm()
            self._calm()
            assert self._room.chronicle.file
            self._room.chronicle.file.close()
            self.umpire.check(self._room.chronicle.tale.standings, record)

    # What is played

    def _key_of(self, board_id: int) -> str:
        self._keys |= {visitor.phone.id: visitor.key for visitor in self._visitors if visitor.phone}
        return self._keys.get(board_id, f"board {board_id}")

    def _hear(self, board: Any, event: str, seat: int, a: int, b: int) -> None:  # noqa: ANN401
        if self._is_at_the_table(board):
            self.umpire.hear(board.table, event, seat, a, b)

    def _is_at_the_table(self, board: Any) -> bool:  # noqa: ANN401
        """Practice away from it is no part of the party's play, nor is a lone board's on USB."""
        return bool(board.node.ring.stream and len(board.table.boards) > 1 or board.table is self._room.table)

    def _pass(self, duration_ms: float) -> None:
        end = self._now + duration_ms
        while self._now < end:
            step_ms = min(end, self._kept_at + _LOOK_MS) - self._now
            self._now += max(0, step_ms)
            self._party.run(step_ms)
            if self._now >= self._kept_at + _LOOK_MS:
                self._look()
                self._keep()

    def _keep(self) -> None:
        self._kept, self._kept_at = json.dumps(evening.describe(self._room)), self._now

    def _look(self) -> None:
        json.dumps(public(self._room, Door(self._room), "nb"))
        boards: list[Any] = [*self._room.wiring.phones(), *self._party.world.boards]
        for board in filter(self._is_at_the_table, boards):
            self.umpire.see(board.table)
        for visitor in self._visitors:
            if self._now < visitor.back_at:
                continue
            if visitor.phone and visitor.is_known(self._room) and visitor.phone.online:
                visitor.look(self._patience)
            else:
                self._open_page(visitor)

    def _open_page(self, visitor: Visitor) -> None:
        try:
            is_new = visitor.open_page(self._room)
        except Refused as refusal:
            raise Broken(f"{visitor.name} is locked out: {refusal}") from None
        if is_new and visitor.phone:
            visitor.phone.listeners.append(partial(self._hear, visitor.phone.board))
            self._key_of(0)

    # Faults

    def _storm(self) -> None:
        faults = [
            self._lock,
            self._lock,
            self._reload,
            self._arrive,
            self._arrive,
            self._stall,
            self._restart,
        ]
        faults += [self._reorder, self._new_browser, self._free]
        end = self._now + _STORM_MS
        while self._now < end:
            self._pass(self._rng.expovariate(1 / 4000))
            if self._rng.random() < 0.3:
                self._wait_for_a_turning_point()
            self._rng.choice(faults)()

    def _wait_for_a_turning_point(self) -> None:
        """A deal or a round's end, where a fault is likeliest to cost something."""

        def stage() -> object:
            contest = self._room.table.contest
            return contest and (contest.game.seed, contest.game.round, contest.game.playing)

        before = stage()
        for _ in range(1000):
            if stage() != before:
                return
            self._pass(5)

    def _someone(self) -> Visitor:
        return self._rng.choice(self._visitors)

    def _arrive(self) -> None:
        for _ in range(min(len(self._expected), 1 if len(self._expected) < 5 else 4)):
            visitor = self._expected.pop()
            visitor.hasty = len(self._visitors) < 2
            self._visitors.append(visitor)
            self._say(f"{visitor.name} arrives")
            self._open_page(visitor)
            Door(self._room).admit({"token": visitor.token, "name": visitor.name})  # a double tap

    def _lock(self) -> None:
        for visitor in self._rng.sample(self._visitors, self._rng.randint(1, min(2, len(self._visitors)))):
            duration_ms = self._rng.choice((500, 3000, 8000, 40_000)) * self._rng.uniform(0.5, 1)
            self._say(f"{visitor.name} locks for {duration_ms:.0f} ms")
            visitor.lock(self._now + duration_ms, self._rng.random() < 0.7)

    def _reload(self) -> None:
        visitor = self._someone()
        self._say(f"{visitor.name} reloads")
        visitor.lock(self._now + _LOOK_MS, True)
        self._pass(self._rng.uniform(0, 400))
        visitor.back_at = 0
        self._open_page(visitor)

    def _new_browser(self) -> None:
        visitor = self._someone()
        if not (visitor.phone and visitor.is_known(self._room)):
            return
        self._say(f"{visitor.name} changes browser, and the host hands the seat back")
        visitor.lock(self._now + 1000, True)
        self._pass(200)
        door, visitor.token = Door(self._room), self._rng.randbytes(16).hex()
        try:
            door.admit({"token": visitor.token, "name": visitor.name.lower()})
        except Refused:
            door.hand_back(visitor.phone.guest)
        if door.admit({"token": visitor.token}) is not visitor.phone.guest:
            raise Broken(f"{visitor.name} did not get the seat back")
        self._keep()

    def _free(self) -> None:
        visitor = self._someone()
        if visitor.phone and visitor.is_known(self._room) and self._rng.random() < 0.5:
            self._say(f"the host frees {visitor.name}, who comes back later")
            self._key_of(0)
            self._room.free(visitor.phone.board)
            visitor.lock(self._now + self._rng.uniform(1000, 9000), True)

    def _reorder(self) -> None:
        self._say("the host changes the order")
        if self._room.members:
            self._room.move(self._rng.choice(self._room.members), self._rng.choice((-1, 1)))

    def _stall(self) -> None:
        duration_ms = self._rng.choice((STALL_MS + 100, 5000, 30_000))
        self._say(f"the laptop stalls for {duration_ms} ms")
        playing = [one for one in self._room.wiring.phones() if one.table.phase() == PLAYING]
        before = [(one, one.game, one.node.time_ms() - (one.table.origin_ms or 0)) for one in playing]
        self._party.stall(duration_ms)
        for visitor in self._visitors:
            if visitor.phone:
                visitor.phone.let_time_pass(duration_ms)
        self._party.run(400)
        for phone, game, was_ms in before:
            if (
                phone.game is game
                and game.playing
                and (phone.table.phase() == PLAYING or game.now > was_ms + 400)
            ):
                raise Broken("play went on through a stall")

    def _restart(self) -> None:
        killed = self._rng.random() < 0.5
        self._say("the laptop is killed" if killed else "the host presses Ctrl-C")
        self._key_of(0)
        if killed:
            self.umpire.killed(self._kept_at, boards_remember=self._boards > 0)
        else:
            self._room.onlooker.close()
            self._keep()
        self._party.start_again(self._kept, self._rng.uniform(1000, 3000))
        for visitor in self._visitors:
            visitor.phone = None
            visitor.back_at = max(visitor.back_at, self._now + self._rng.uniform(0, 2000))

    # The calm

    def _calm(self) -> None:
        self._say("the storm is over")
        self._patience = 0
        while self._expected:
            self._arrive()
        for visitor in self._visitors:
            visitor.back_at = 0
        self._pass(2 * _LOOK_MS)
        people = min(MAX_BOARDS, len(self._visitors) + self._boards)
        self._require(lambda: len(self._room.ring.order) == people, "not everyone got to the table")

        def all_play() -> bool:
            table = self._room.table
            seats = len(table.players) if table.setup.real_cards() else catalog.SEATS[table.setup.kind][2]
            return table.live() and len({one[0] for one in table.players if one[0]}) == min(people, seats)

        self._require(all_play, "not everyone got a seat")
        rounds = self.umpire.rounds()
        self._require(lambda: self.umpire.rounds() > rounds, "no round came to its end")
        self._pass(_LOOK_MS)
        for visitor in self._visitors:
            visitor.lock(self._now + _CALM_MS, True)
        self._party.plugged.clear()
        self._pass(2 * _LOOK_MS)
        self._room.onlooker.close()

    def _require(self, done: Callable[[], bool], otherwise: str) -> None:
        end = self._now + _CALM_MS
        while not done():
            if self._now > end:
                screens = {
                    one.name: type(one.phone.front.screen).__name__ for one in self._visitors if one.phone
                }
                raise Broken(f"{otherwise}; the phones show {screens}")
            self._pass(_LOOK_MS)
