"""Times presses on a simulated ring of eight, where only Gris has a seat for every board.

A race here is two seats picking a card. Every contest in every game goes to the press that the
boards apply first, so the order of the two picks is what is judged.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from kortkamp.games.gris.grid import GRID_CARDS
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.ui import keys, renderer
from kortkamp_tools.bench.figure import Race
from kortkamp_tools.bench.frames import first_to_arrive, position_of_first
from kortkamp_tools.bench.stage import SimulatedStage
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World

SEATS = 8
_SETTLE_MS = 130
# Longer than the least time between two passes.
_BETWEEN_PASSES_MS = 1600
_BURST_MS = 50
_READING_MS = 400


class Pass(NamedTuple):
    verdict_ms: float  # from the last pick to its own board applying it
    drawn_ms: float  # from the last pick to the new hands being on all screens
    burst_ms: list[float]  # from each of the other picks to its verdict


class Party:
    def __init__(self, kinds: Sequence[str], seed: int, ppm: float = 0) -> None:
        setup = Setup(catalog.GAMES.index("gris"))
        setup.rules["tempo"] = 0
        self.world = World(kinds, seed, setup, ppm=ppm)
        self.stage = SimulatedStage(self.world)
        self._picks: list[list[tuple[int, float]]] = [[] for _ in kinds]  # per board: seat and time
        for at, board in enumerate(self.world.boards):
            board.listeners.append(partial(self._hear, at))
        self.world.run(1500)
        self._position = position_of_first(self.stage)

    def _hear(self, board: int, event: str, seat: int, a: int, b: int) -> None:
        if event == "pick":
            self._picks[board].append((seat, self.world.boards[board].cpu.time))

    def _unpicked(self) -> list[int]:
        """Deals first, if need be."""
        world = self.world
        first = world.boards[0]
        game = first.game
        if game and game.playing and game.due - first.front.screen.now() < 1000:  # type: ignore[attr-defined]
            world.run(1100)  # a pass or a redeal is at hand
            return self._unpicked()
        if not (game and game.playing):
            world.run(1500)
            for board in world.boards:
                board.tap(world.now, board.front.meanings.index(keys.GO))
            world.run(_BETWEEN_PASSES_MS)
        return [seat for seat in range(SEATS) if first.game.picks[seat] == NONE]

    def _pick(self, presses: Sequence[tuple[int, float]]) -> float:
        """Each seat picks a card that it had not, so many ms after a moment that is returned."""
        world = self.world
        for log in self._picks + self.stage.frames:
            log.clear()
        start = world.now + 50 + world.rng.uniform(0, 40)
        for seat, delay_ms in presses:
            board = world.boards[seat]
            if board.front.grid:
                game = board.game
                board.tap(start + delay_ms, GRID_CARDS + (game.hand(seat)[0] == game.picks[seat]))
            else:
                board.tap(world.now, keys.PAD_RIGHT, hold_ms=20)
                board.tap(start + delay_ms, keys.PAD_A)
        world.run(start - world.now + max(delay_ms for _, delay_ms in presses) + _SETTLE_MS)
        if any(sorted(seat for seat, _ in log) != sorted(dict(presses)) for log in self._picks):
            raise Failure(f"the presses {presses} were not all applied within {_SETTLE_MS} ms")
        return start

    def race(self, earlier: int, later: int, gap_ms: float) -> Race:
        # Someone else must still be choosing, or the first press would set off the pass.
        while not set(waiting := self._unpicked()) - {earlier, later}:
            self._pick([(seat, 0) for seat in waiting])
            self.world.run(_BETWEEN_PASSES_MS)
        self._pick([(earlier, 0), (later, gap_ms)])
        winners = {log[0][0] for log in self._picks}
        if len(winners) > 1:
            raise Failure("the boards disagree on who was first")
        return Race(earlier, winners.pop(), first_to_arrive(self.stage, earlier, later, self._position))

    def time_a_pass(self, last: int) -> Pass:
        """All but one seat pick in a burst, and then the last."""
        world = self.world
        burst = {seat: world.rng.uniform(0, _BURST_MS) for seat in self._unpicked() if seat != last}
        start = self._pick(list(burst.items()))
        burst_ms = [dict(self._picks[seat])[seat] - start - delay_ms for seat, delay_ms in burst.items()]
        world.run(_BETWEEN_PASSES_MS)
        pressed_at = self._pick([(last, 0)])
        world.run(_READING_MS)
        drawn = [
            time
            for at, board in enumerate(world.boards)
            for _, x, y, width, height, _, _ in self._cards_in_hand(board)
            for time in self.stage.painted(at, (x, y, x + width, y + height), pressed_at)
        ]
        return Pass(self._picks[last][0][1] - pressed_at, max(drawn) - pressed_at, burst_ms)

    @staticmethod
    def _cards_in_hand(board: Handheld) -> list[Any]:
        hand = board.game.hand(board.node.board)
        shown = board.view.shown
        return [thing for thing in shown if thing and thing[0] == renderer.CARD and thing[5] in hand]
