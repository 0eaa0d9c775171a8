"""Who pressed first, by the simulator's own clock, against the order in which a table applied it."""

from weakref import WeakKeyDictionary

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.match.table import Table
from kortkamp.ticker import PRESSING, SUBMITTING
from kortkamp_tools.sim.handheld import Action, Handheld

# Presses that are closer than this may go either way.
TOLERANCE_MS = 2
# Presses this close count as a race in the tally.
_RACE_MS = 25

# Board id, table time, seat, verb, a, b.
Press = tuple[int, ...]


class Stopwatch:
    def __init__(self) -> None:
        self._scanned_at: dict[Press, float] = {}
        self._latest: WeakKeyDictionary[Table, tuple[float, int]] = WeakKeyDictionary()
        self.races: set[Press] = set()

    def attach(self, board: Handheld) -> None:
        """Every action that a press in a game submits gets the time at which its key was scanned."""
        scanned_at: float | None = None  # of the key that the board is handling

        def note_work(piece: int) -> None:
            nonlocal scanned_at
            if piece != SUBMITTING:
                # A menu can act as of the present, and is no race.
                racing = piece == PRESSING and isinstance(board.front.screen, GameScreen)
                scanned_at = board.keys.scanned_at if racing else None

        def note_action(action: Action) -> None:
            time, _, seat, _, verb, a, b = action
            if scanned_at is not None:
                self._scanned_at[board.node.me[0], time >> 3, seat, verb, a, b] = scanned_at

        board.work_listeners.append(note_work)
        board.action_listeners.append(note_action)

    def overtaken_ms(self, table: Table, press: Press) -> float:
        """How much later than this press another board's was made, which the table has applied already."""
        scanned_at = self._scanned_at.get(press)
        if scanned_at is None:
            return 0
        latest, board_id = self._latest.get(table, (0.0, press[0]))
        if scanned_at > latest:
            self._latest[table] = (scanned_at, press[0])
        if board_id == press[0]:
            return 0
        if abs(latest - scanned_at) < _RACE_MS:
            self.races.add(press)
        return latest - scanned_at
