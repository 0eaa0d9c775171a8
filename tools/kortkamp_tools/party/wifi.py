"""Notices when a phone has lost a race that it would have won, had its press come within the lag."""

import math

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.rules.bits import has
from kortkamp.rules.signs import LAST, SignGame
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.timing import Dated
from kortkamp_tools.record import writer

_VERDICT_MS = 1000  # from a press until it has won or lost
_TELLING_MS = 6000


def late_sign_ms(board: PhoneBoard, seat: int) -> int:
    """How late a loser's sign came, or -1. The rules drop it, so only its own board knows."""
    screen = board.front.screen
    if not (isinstance(screen, GameScreen) and isinstance(screen.game, SignGame)):
        return -1
    game = screen.game
    if game.reason != LAST or not has(game.lettered, seat) or seat not in screen.place.notes:
        return -1
    return max(-1, screen.place.notes[seat] - game.decided_at())


class LatePresses:
    def __init__(self, board: PhoneBoard) -> None:
        self._board = board
        self._latest = Dated(-math.inf, 0)
        self._told_at = -math.inf
        self.cost = (
            -1,
            0,
        )  # the latest such race: its match's seed, and the match time of the deciding press
        board.listeners.append(self._hear)

    def note(self, press: Dated) -> None:
        if press.late_ms:
            self._latest = press

    def is_news(self, now: float) -> bool:
        return now - self._told_at < _TELLING_MS

    def _hear(self, event: str, seat: int, a: int, b: int) -> None:
        board = self._board
        if event == "lost" and board.table.owners[seat] == board.node.board:
            line = writer.table_line(board.table.setup.kind, board.game, event, seat, a, b)
            if line and line.get("by_ms") is not None:
                self._judge(line["by_ms"], board.game.now - line["by_ms"], board.cpu.time)

    def check(self, now: float) -> None:
        board = self._board
        for seat in range(board.game.seats) if board.game and now - self._latest.time < _VERDICT_MS else ():
            if (margin_ms := late_sign_ms(board, seat)) >= 0:
                self._judge(margin_ms, board.game.decided_at(), now)

    def _judge(self, margin_ms: int, decided_at: int, now: float) -> None:
        if now - self._latest.time < _VERDICT_MS and margin_ms < self._latest.late_ms:
            self._told_at = now
            self.cost = (self._board.game.seed, decided_at)
