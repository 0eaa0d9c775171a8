"""A match of Stress on a stage, as its players see and touch it."""

from collections.abc import Sequence
from typing import NamedTuple

from kortkamp.games.stress.controls import GRID_KEYS, PAD_KEYS
from kortkamp.games.stress.rules import fits
from kortkamp_tools.bench import reader
from kortkamp_tools.bench.stage import Stage
from kortkamp_tools.sim.devices import Colour
from kortkamp_tools.sim.models import MODELS


class Move(NamedTuple):
    board: int
    key: int
    card: int
    piles: tuple[int, ...]  # those that it fits


def verdict_of(colour: Colour) -> bool | None:
    """Green is won, and orange or red is lost."""
    red, green, blue = colour
    return True if green > 2 * max(red, blue) else False if red > 2 * max(green, blue) else None


class StressTable:
    """The first `seats` boards play."""

    def __init__(self, stage: Stage, seats: int) -> None:
        self.stage = stage
        self.players = range(seats)
        self._boards = [MODELS[kind].board for kind in stage.kinds]
        self.keys = [GRID_KEYS if board.grid else PAD_KEYS for board in self._boards]
        self.lit = [bool(board.pixels_under_keys()) for board in self._boards]
        boxes = [reader.stress_boxes(kind, seats) for kind in stage.kinds[:seats]]
        self.piles = [piles for piles, _, _ in boxes]
        self._slots = [slots for _, slots, _ in boxes]

    def hand(self, board: int) -> list[int | None]:
        image = self.stage.image(board)
        return [reader.card_in(image, box) for box in self._slots[board]]

    def tops(self, board: int) -> list[int | None]:
        image = self.stage.image(board)
        return [reader.card_in(image, box) for box in self.piles[board]]

    def shared_tops(self) -> list[int]:
        """None of them, unless every pile has the same card on every screen."""
        tops = [top for top in self.tops(0) if top is not None]
        return tops if all(self.tops(board) == tops for board in self.players) else []

    def moves(self, hands: Sequence[Sequence[int | None]]) -> list[Move]:
        tops = self.shared_tops()
        return [
            Move(board, key, card, piles)
            for board, hand in enumerate(hands)
            for key, card in zip(self.keys[board], hand, strict=False)
            if card is not None and (piles := tuple(at for at, top in enumerate(tops) if fits(card, top)))
        ]

    def shows_a_verdict(self) -> bool:
        """While a key does, another on it could not be told from it."""
        return any(
            verdict_of(self.stage.colours(board)[key]) is not None
            for board in self.players
            if self.lit[board]
            for key in self.keys[board][:4]
        )
