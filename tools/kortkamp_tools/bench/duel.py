"""Plays Stress by screens and keys alone, and times every press."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from kortkamp.games.stress.controls import GRID_KEYS, PAD_KEYS
from kortkamp.games.stress.rules import fits
from kortkamp.ui import keys
from kortkamp_tools.bench import reader
from kortkamp_tools.bench.figure import Race
from kortkamp_tools.bench.stage import Stage, first_to_arrive, position_of_first
from kortkamp_tools.errors import Failure
from kortkamp_tools.sim.devices import Colour
from kortkamp_tools.sim.models import MODELS

_WATCH_MS = 130
# The firmware takes an earlier press to be meant for the card underneath.
_LOOK_MS = 200
# A verdict's light stays for 400 ms, and a second one on that key could not be told from it.
_KEY_REST_MS = 480
_GIVE_UP_MS = 20_000


class Move(NamedTuple):
    board: int
    key: int
    card: int
    pile: int


@dataclass
class Timings:
    light_ms: list[float] = field(default_factory=list)
    drawn_ms: list[float] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)


def _verdict(colour: Colour) -> bool | None:
    """Green is won and orange is lost."""
    red, green, blue = colour
    return None if blue or not green or 0 < red < 2 * green else not red


def _can_follow(hand: list[int | None], top: int) -> bool:
    return any(card is not None and fits(card, top) for card in hand)


class Duel:
    """The first `seats` boards play. With `gaps_ms`, two race those gaps apart whenever they can."""

    def __init__(
        self, stage: Stage, seed: int, gaps_ms: Sequence[float] = (), bounce_ms: float = 0, seats: int = 2
    ) -> None:
        self.stage = stage
        self.timings = Timings()
        self._rng = Random(seed)
        self._gaps_ms = gaps_ms
        self._bounce_ms = bounce_ms
        self._boxes = [reader.stress_boxes(kind, seats) for kind in stage.kinds[:seats]]
        self._pressed_at: dict[tuple[int, int], float] = {}
        self._moved_at = stage.now
        self._position = 0
        self._waited = True

    def start(self) -> None:
        self.stage.run(1200)
        self._position = position_of_first(self.stage)
        self.press_ready()

    def press_ready(self) -> None:
        """By OK, which does no harm if a round has just begun."""
        for board, kind in enumerate(self.stage.kinds):
            self.stage.tap(
                board, (keys.GRID if MODELS[kind].board.grid else keys.PAD).index(keys.OK), self.stage.now
            )
        self.stage.run(700)

    def hand(self, board: int) -> list[int | None]:
        image = self.stage.image(board)
        return [reader.card_in(image, box) for box in self._boxes[board][1]]

    def tops(self, board: int) -> list[int | None]:
        image = self.stage.image(board)
        return [reader.card_in(image, box) for box in self._boxes[board][0]]

    def step(self) -> bool:
        """Make a move, or wait for one. False if there are no cards on the screens."""
        stage = self.stage
        if stage.now - self._moved_at > _GIVE_UP_MS:
            raise Failure(f"no card could be played for {_GIVE_UP_MS // 1000} s")
        hands = [self.hand(board) for board in range(len(self._boxes))]
        moves = self._moves(hands)
        pairs = [(a, b) for a in moves for b in moves if a.board < b.board and a.pile == b.pile]
        waited, self._waited = self._waited, not moves
        if moves and waited:
            stage.run(120)  # a flip may be half drawn
            return True
        # A last card ends the round, and leaves the other press with no verdict.
        if pairs and self._gaps_ms and all(hand.count(None) < 3 for hand in hands):
            # Each seat leads every other race.
            self._press(self._rng.choice(pairs)[:: -1 if len(self.timings.races) % 2 else 1])
        elif moves:
            self._rng.shuffle(moves)
            # A card that more players can follow brings the next race sooner.
            self._press([max(moves, key=lambda move: sum(_can_follow(hand, move.card) for hand in hands))])
        else:
            stage.run(100)
        return any(card is not None for hand in hands for card in hand)

    def play_until(self, presses: int, races: int = 0) -> Timings:
        while len(self.timings.drawn_ms) < presses or len(self.timings.races) < races:
            if not self.step():
                self.press_ready()
        return self.timings

    def _moves(self, hands: list[list[int | None]]) -> list[Move]:
        seats = len(hands)
        tops = [top for top in self.tops(0) if top is not None]
        over = [None] * 4 in hands
        if over or len(tops) < seats or any(self.tops(board) != tops for board in range(seats)):
            return []
        moves = []
        for board, hand in enumerate(hands):
            mark = reader.marked(self.stage.image(board), self._boxes[board][2])
            grid = MODELS[self.stage.kinds[board]].board.grid
            for key, card in zip(GRID_KEYS if grid else PAD_KEYS, hand, strict=False):
                piles = [
                    pile % seats
                    for pile in range(mark, mark + seats)
                    if fits(-1 if card is None else card, tops[pile % seats])
                ]
                rested = self.stage.now - self._pressed_at.get((board, key), 0) > _KEY_REST_MS
                if card is not None and piles and rested:
                    moves.append(Move(board, key, card, piles[0]))
        return moves

    def _press(self, moves: Sequence[Move]) -> None:
        stage = self.stage
        for frames in stage.frames:
            frames.clear()
        start = stage.now + self._rng.uniform(0, 40)
        times = [start]
        if len(moves) == 2:
            times.append(start + self._gaps_ms[len(self.timings.races) // 2 % len(self._gaps_ms)])
        for move, time in zip(moves, times, strict=True):
            stage.tap(move.board, move.key, time, self._bounce_ms)
            self._pressed_at[move.board, move.key] = time
        stage.run(start - stage.now + _WATCH_MS)
        self._moved_at = stage.now

        winner, pile = self._landed(moves)
        boxes = [piles[pile] for piles, _, _ in self._boxes]
        drawn = max(stage.painted(board, box, start)[-1] for board, box in enumerate(boxes))
        self.timings.drawn_ms.append(drawn - times[winner])
        for place, (move, time) in enumerate(zip(moves, times, strict=True)):
            if MODELS[stage.kinds[move.board]].board.pixels_under_keys():
                self._time_light(move, time, place == winner)
        if len(moves) == 2:
            by_arrival = first_to_arrive(stage, moves[0].board, moves[1].board, self._position)
            self.timings.races.append(Race(moves[0].board, moves[winner].board, by_arrival))
        stage.run(max(0, drawn + _LOOK_MS - stage.now))

    def _landed(self, moves: Sequence[Move]) -> tuple[int, int]:
        """Which move's card is on every screen, and on which pile."""
        for _ in range(20):
            tops = self.tops(0)
            if all(self.tops(board) == tops for board in range(len(self._boxes))):
                for place, move in enumerate(moves):
                    if move.card in tops:
                        return place, move.pile if tops[move.pile] == move.card else tops.index(move.card)
            self.stage.run(20)
        raise Failure(f"a legal card was pressed and never drawn: {moves}")

    def _time_light(self, move: Move, pressed_at: float, won: bool) -> None:
        for time, colours in self.stage.lights(move.board, pressed_at):
            if _verdict(colours[move.key]) == won:
                self.timings.light_ms.append(time - pressed_at)
                return
        raise Failure(f"no {'won' if won else 'lost'} light followed {move}")
