"""The people of a trial: what they do at their boards, and what they may expect of them."""

from collections.abc import Callable
from random import Random

from kortkamp.match import snapshot
from kortkamp.match.table import ADJUST, LEAVE, SEAT_BOTS
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.faults.mischief import Mischief
from kortkamp_tools.faults.witness import Broken, Witness
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World

HEAL_MS = 2000
_FINISH_MS = 900_000


class Party:
    def __init__(
        self, world: World, rng: Random, witness: Witness, mischief: Mischief, log: Callable[[str], object]
    ) -> None:
        self._world = world
        self._rng = rng
        self._witness = witness
        self._mischief = mischief
        self._log = log
        self.members = mischief.members  # those who are in the ring

    def say(self, text: str, board: Handheld | None = None) -> None:
        who = f"board {self._world.boards.index(board)} " if board else ""
        self._log(f"{self._world.now:8.0f} ms  {who}{text}")

    def require(self, done: Callable[[], object], timeout_ms: float, failure: str) -> None:
        if not self._world.run_until(done, timeout_ms, every_ms=50):
            raise Broken(
                f"{failure}; at {self._world.now:.0f} ms they show {[b.texts() for b in self.members]}"
            )

    def together(self) -> bool:
        """Whether all are at one table, and no board is left in it that has gone."""
        count = len(self.members)
        return len({board.table.match_id for board in self.members}) == 1 and all(
            board.table.linked
            and not board.node.meeting
            and count <= len(board.table.boards) <= len(self._mischief.ring)
            for board in self.members
        )

    def seated(self) -> bool:
        return self.together() and all(board.game and not board.table.missing for board in self.members)

    def agree(self) -> bool:
        """On who sits where, and with what score. Names are left out, since the link shortens them."""
        views = []
        for board in self.members:
            seats = [(who[0], board.game.score(seat)) for seat, who in enumerate(board.table.players)]
            views.append((board.table.leaving, seats))
        return self.seated() and views.count(views[0]) == len(views)

    def seats(self) -> list[list[int]]:
        return [self._seats_of(board) for board in self.members]

    @staticmethod
    def _seats_of(board: Handheld) -> list[int]:
        return [seat for seat, owner in enumerate(board.table.owners) if owner == board.node.board]

    def press(self, board: Handheld, meaning: int) -> None:
        self._world.tap(board, board.front.meanings.index(meaning), gap_ms=100)

    def act(self, verb: int, a: int = 0, b: int = 0) -> None:
        """A choice in a menu, without the walk to its row. Someone with a seat makes it, if anyone has."""
        board = self._rng.choice([board for board in self.members if self._seats_of(board)] or self.members)
        board.node.submit(board.app.ticker.now, 0, verb, a, b)

    def replace_the_missing(self, verb: int, a: int = 0) -> None:
        """A choice is dropped if a guest's ring forms just then, and is made again."""
        for _ in range(3):
            if any(board.table.missing for board in self.members):
                self.act(verb, a)
                self._world.run_until(self.seated, 400, every_ms=50)

    def adjust(self, row: int, steps: int) -> None:
        edits = max(board.table.edits for board in self.members)
        self.act(ADJUST, row, 128 + steps)
        self.require(
            lambda: all(board.table.edits > edits for board in self.members), HEAL_MS, "the menu did not move"
        )

    def switch_on(self, board: Handheld) -> None:
        board.power_on(self._world.now, uptime_ms=2000)
        self._witness.restarted(board)

    def unplug(self, board: Handheld) -> None:
        """The ring is closed without it."""
        self.say("is taken out", board)
        for boards in (self.members, self._mischief.ring):
            if board in boards:
                boards.remove(board)
        self._rewire("the rest did not close the ring")

    def plug_in(self, board: Handheld) -> None:
        self.say("is put in", board)
        self.members.append(board)
        self._mischief.ring.insert(self._rng.randrange(len(self._mischief.ring) + 1), board)
        self._rewire("a board that was put in did not join the others")

    def _rewire(self, failure: str) -> None:
        self._mischief.rewire()
        self._world.run(350)
        self.require(self.together, HEAL_MS, failure)

    def drop_cables(self, duration_ms: float) -> None:
        self.say(f"the cables drop for {duration_ms:.0f} ms")
        self._world.connect()
        self._world.run(duration_ms)
        self._rewire("the boards did not find each other again")

    def seat_bots(self, by_keys: bool) -> None:
        if by_keys:
            self._world.run(10_500)
            board = self._rng.choice(self.members)
            for _ in range(3):
                if board.table.missing and board.front.screen.cursor != 1:
                    self.press(board, keys.DOWN)
            if board.table.missing:
                self.press(board, keys.OK)
        else:
            self.replace_the_missing(SEAT_BOTS)
        self.require(self.seated, HEAL_MS, "no bot took the empty seat")

    def leave(self) -> None:
        """Sometimes the cables drop just then, so that only some of the boards hear of it."""
        self.say("they leave the match")
        if len(self.members) > 1 and self._rng.random() < 0.3:
            self.act(LEAVE)
            self._world.run(self._rng.uniform(0, 4 * len(self.members)))
            self.drop_cables(400)
        # A deal can get in first, and a finger that was already on its way can begin another match.
        for _ in range(3):
            if any(board.game for board in self.members):
                self.act(LEAVE)
                self._world.run(400)
        self.require(lambda: not any(b.game for b in self.members), 0, "the match could not be left")

    def finish(self) -> None:
        end = self._world.now + _FINISH_MS
        while not self._world.run_until(lambda: all(b.game.finished for b in self.members), 700, every_ms=50):
            self.require(lambda: self._world.now < end, 0, "the match did not end")
            self.hurry_gris()
        self._world.run(100)
        # A bot's last timer can still be on its way round the ring.
        if not self._world.run_until(lambda: len(set(map(self._state, self.members))) == 1, 300, every_ms=50):
            raise Broken("the boards ended with different matches")
        self.say("the match is over")

    def hurry_gris(self) -> bool:
        """A pig takes dozens of honest rounds, so one player signs falsely, or is given the letter."""
        kind = self.members[0].table.setup.kind
        if not catalog.GAMES[kind].startswith("gris"):
            return False
        rules = catalog.load("rules", kind)
        # Always the same player, however the members are listed.
        seated = [(seat, board) for board in self.members for seat in self._seats_of(board)]
        for seat, board in sorted(seated, key=lambda pair: pair[0]):
            if board.game.active >> seat & 1:
                if board.game.playing:
                    move = (rules.GIVE, seat, 0) if board.table.setup.real_cards() else (rules.SIGN, 0, 1)
                    board.node.submit(board.app.ticker.now, seat, *move)
                return True
        return False

    @staticmethod
    def _state(board: Handheld) -> bytes:
        # The one thing that boards may have moved on by different amounts.
        now, board.game.now = board.game.now, 0
        state = bytes(snapshot.save(board.table))
        board.game.now = now
        return state
