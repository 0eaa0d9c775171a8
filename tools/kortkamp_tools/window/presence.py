"""Whether the player is at the window, and how a match waits for one who is not."""

from kortkamp.match.table import PAUSE
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.sdl import pygame

PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
# Each way to leave, and what takes it back. The focus or a press takes back all.
_WAYS_BACK = {
    pygame.WINDOWMINIMIZED: (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED),
    pygame.WINDOWHIDDEN: (pygame.WINDOWSHOWN,),
    pygame.WINDOWFOCUSLOST: (),
}
# For every board to hear of a pause, and hide its cards.
_SETTLE_MS = 400


class Presence:
    def __init__(self) -> None:
        self._left_by: set[int] = set()

    @property
    def away(self) -> bool:
        return bool(self._left_by)

    def hear(self, event: pygame.event.Event) -> bool:
        """Whether the player left by this event."""
        if event.type in _WAYS_BACK:
            self._left_by.add(event.type)
            return True
        if event.type in (pygame.WINDOWFOCUSGAINED, *PRESSES):
            self._left_by.clear()
        self._left_by = {way for way in self._left_by if event.type not in _WAYS_BACK[way]}
        return False


def pause_round(world: World) -> None:
    """The game's own pause hides the cards, and ends with a countdown when a player asks for it."""
    # The second time is for a round that everyone was ready for, and that began during the first.
    for _ in range(2):
        for board in world.boards:
            table = board.table
            if board.powered and board.node.board in table.owners and board.game.playing and not table.paused:
                Cpu.running = board.cpu
                board.node.submit(board.front.ticker.now, 0, PAUSE)
                board.stall(world.now, 0)  # wakes it
                break
        world.run(_SETTLE_MS)
