"""People leave and join the evening's last match, sometimes just as the cables drop."""

from random import Random

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.match import seating
from kortkamp.match.table import ADD_PERSON, DROP_MISSING, GIVE_UP, RESEAT
from kortkamp.ui import keys
from kortkamp_tools.faults.party import HEAL_MS, Party
from kortkamp_tools.faults.witness import Broken
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World

_DEAL_MS = 9000  # for a countdown, a result, and everyone's ready


class Comings:
    def __init__(self, world: World, rng: Random, party: Party) -> None:
        self._world = world
        self._rng = rng
        self._party = party
        self._members = party.members

    def go_on_without_the_missing(self) -> bool:
        """False if too few would be left."""
        board = self._members[0]
        table = board.table
        if table.missing and table.people() and seating.can_spare(table, board.game, table.missing):
            self._party.say("they go on without the board that has gone")
            self._party.replace_the_missing(RESEAT, DROP_MISSING)
            self._party.require(self._party.seated, HEAL_MS, "they could not go on without it")
        return not self._members[0].table.missing

    def come_and_go(self) -> None:
        for change in self._rng.choices((self._give_up, self._join, self._add_person), (3, 3, 1), k=3):
            if self._members[0].table.live():
                change()
        self._party.require(self._party.agree, HEAL_MS, "the boards disagree on who sits where")

    def _reseat(self, board: Handheld, seat: int, what: int) -> None:
        board.node.submit(board.app.ticker.now, seat, RESEAT, what)
        self._maybe_drop_cables(4 * len(self._members))
        self._world.run(150)
        self._party.require(self._party.seated, HEAL_MS, "a change of seats left someone waiting")

    def _maybe_drop_cables(self, within_ms: float) -> None:
        if len(self._members) > 1 and self._rng.random() < 0.35:
            self._world.run(self._rng.uniform(0, within_ms))
            self._party.drop_cables(400)

    def _seated(self) -> list[tuple[Handheld, int]]:
        seats = zip(self._members, self._party.seats(), strict=True)
        return [(board, seat) for board, own in seats for seat in own]

    def _give_up(self) -> None:
        if self._rng.random() < 0.6:
            self._party.hurry_gris()
            self._world.run(100)
        if len(self._seated()) > 1:
            board, seat = self._rng.choice(self._seated())
            self._party.say(f"gives up seat {seat}", board)
            self._reseat(board, seat, GIVE_UP)

    def _add_person(self) -> None:
        """Only a game with real cards allows it."""
        for board, _ in self._seated()[:1]:
            self._reseat(board, 0, ADD_PERSON)

    def _join(self) -> None:
        party = self._party
        watchers = [board for board, own in zip(self._members, party.seats(), strict=True) if not own]
        if not watchers:
            self._give_up()
            return
        board = self._rng.choice(watchers)
        if isinstance(board.front.screen, GameScreen):  # the result of a match that it had before
            party.press(board, keys.GO)
        party.say("asks for a seat", board)
        party.press(board, keys.GO)
        self._maybe_drop_cables(100)

        def settled() -> bool:
            table = board.table
            room = seating.free_seats(table) or seating.can_grow(table, board.game)
            return board.node.board in table.owners or not (room and table.live())

        for _ in range(_DEAL_MS // 500):
            # Other games' rounds are too long to wait for.
            if self._world.run_until(settled, 500, every_ms=50) or not party.hurry_gris():
                return
        raise Broken("a newcomer was not given the free seat")
