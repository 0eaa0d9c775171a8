"""A scripted person at one board: a bot's brain, and nothing but the keys to act with."""

from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.result import ResultScreen
from kortkamp.rules import catalog
from kortkamp.shell.holds import Paused
from kortkamp.shell.lobby import Lobby
from kortkamp.shell.pages.looking import Looking
from kortkamp.shell.pages.offer import Offer
from kortkamp.shell.watching import Watching
from kortkamp.ui import keys
from kortkamp_tools.common import game_files
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.hands import Fingers
from kortkamp_tools.sim.world import World

_LOOK_MS = 400
_seeds: WeakKeyDictionary[Random, dict[tuple[int, int], int]] = WeakKeyDictionary()


def _seed_for(rng: Random, match_seed: int, seat: int) -> int:
    """Drawn from a world's generator when the first of its players asks."""
    drawn = _seeds.setdefault(rng, {})
    if (match_seed, seat) not in drawn:
        drawn[match_seed, seat] = rng.getrandbits(24)
    return drawn[match_seed, seat]


class Player:
    """Presses ready whenever `willing` is set and at least `company` boards are at the table."""

    def __init__(self, world: World, board: Handheld, level: int, company: int) -> None:
        self._world = world
        self._board = board
        self._level = level
        self.company = company
        self.willing = True
        self.joins = False  # whether it asks for a seat in a match that is on
        self._game: Any = None
        self._brains: list[Any] = []
        self._busy_until = 0.0
        self._look_at = 0.0
        board.listeners.append(self._hear)
        self._look_in(_LOOK_MS)

    def _look_in(self, delay_ms: float) -> None:
        at = self._world.now + delay_ms
        if at < self._look_at or self._look_at <= self._world.now:
            self._look_at = at
            self._world.after(delay_ms, lambda: self._look() if self._look_at == at else None)

    def _follow_game(self) -> None:
        board = self._board
        table = board.table
        if board.game is self._game:
            return
        game = self._game = board.game
        self._brains = []
        for seat, (board_id, _) in enumerate(table.players):
            if not (table.contest and board_id):
                continue
            # Asked for everyone's seat in order, so that it does not matter which board hears first.
            seed = _seed_for(self._world.rng, game.seed, seat)
            if board_id == board.node.me[0]:
                brain = catalog.load("bot", table.contest.kind).BOT
                self._brains.append(brain(game, seat, self._level, seed))
                self._brains[-1].due = game.now

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        self._follow_game()
        for brain in self._brains:
            brain.notice(self._game, event, seat, a, b)
        self._look_in(1)

    def _look(self) -> None:
        board = self._board
        delay_ms: float = _LOOK_MS
        if board.powered and self._world.now >= self._busy_until:
            self._follow_game()
            screen = board.front.screen
            if isinstance(screen, Watching) and board.table.live() and not self.joins:
                pass
            elif isinstance(screen, Lobby | Looking | Offer | ResultScreen | Watching | Paused):
                self._get_ready(isinstance(screen, Paused))
            elif isinstance(screen, GameScreen) and screen.game is self._game and self._game.playing:
                delay_ms = self._play(screen)
        elif board.powered:
            delay_ms = self._busy_until - self._world.now
        self._look_in(max(1, min(delay_ms, _LOOK_MS)))

    def _get_ready(self, paused: bool) -> None:
        board = self._board
        table = board.table
        enough = table.live() or len(table.boards) >= self.company
        if self.willing and enough and (paused or not table.ready >> board.node.board & 1):
            board.tap(self._world.now, board.front.meanings.index(keys.GO))
            self._busy_until = self._world.now + _LOOK_MS

    def _once_read(self) -> float:
        """When a move would no longer count as meant for the screen before."""
        board = self._board
        return self._world.now + board.deaf_ms(self._world.now, board.front.meanings.index(keys.GO))

    def _play(self, screen: GameScreen) -> float:
        board = self._board
        game = self._game
        # The firmware's clock stands still while its steps are skipped.
        now = screen.now() + max(0, int(self._world.now - board.cpu.time))
        brain = min(self._brains, key=lambda brain: brain.due)
        if brain.due > now:
            return float(brain.due - now)
        applied, game.now = game.now, max(game.now, now)
        move = brain.think(game)
        game.now = applied
        if move and board.table.contest:
            fingers = Fingers(board, self._once_read())
            game_files.load(board.table.contest.kind).press(fingers, screen, brain.seat, move)
            self._busy_until = fingers.time
        return 1
