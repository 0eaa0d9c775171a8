"""What a game's `press` makes a bot's move with."""

from typing import Protocol


class Keyboard(Protocol):
    def set_key(self, time: float, key: int, pressed: bool) -> None: ...


class Fingers:
    """Presses keys one after another, from `time` on."""

    def __init__(self, board: Keyboard, time: float) -> None:
        self._board = board
        self.time = time

    def tap(self, key: int, holding: int | None = None, hold_ms: float = 25) -> None:
        if holding is not None:
            self._set(holding, True, 10)
        self._set(key, True, hold_ms)
        self._set(key, False, 15)
        if holding is not None:
            self._set(holding, False, 10)

    def other_hand(self) -> "Fingers":
        """For a second key that is held along with one that these fingers hold."""
        return Fingers(self._board, self.time)

    def _set(self, key: int, pressed: bool, then_ms: float) -> None:
        self._board.set_key(self.time, key, pressed)
        self.time += then_ms
