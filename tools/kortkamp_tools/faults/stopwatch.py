"""Who pressed first, by the simulator's own clock, against the order in which a table applied it."""

from collections.abc import Callable
from types import SimpleNamespace
from weakref import WeakKeyDictionary

from kortkamp.match.table import Table
from kortkamp_tools.sim.handheld import Handheld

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
        """To a board that has just been switched on."""
        node, cpu = board.node, board.cpu
        get_into, key, submit = board.keys.get_into, board.front.key, node.submit
        in_hand = SimpleNamespace(scanned_at=0.0, at_ms=None)

        def timed_get_into(event: SimpleNamespace) -> bool:
            found = get_into(event)
            if found:
                tick = cpu.tick_at(cpu.time)
                while cpu.stamp(tick) != event.timestamp:
                    tick -= 1
                in_hand.scanned_at = cpu.time_of(tick)
            return found

        def timed_key(number: int, pressed: bool, at_ms: int) -> None:
            in_hand.at_ms = at_ms
            key(number, pressed, at_ms)
            in_hand.at_ms = None

        def timed_submit(local_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
            before = set(node.pending)
            taken = submit(local_ms, seat, verb, a, b)
            for action in set(node.pending) - before:
                press = (node.me[0], action[0] >> 3, seat, verb, a, b)
                # Menus act as of the present, and are no race.
                if local_ms == in_hand.at_ms:
                    self._scanned_at[press] = in_hand.scanned_at
                else:
                    self._scanned_at.pop(press, None)
            return taken

        wrappers: tuple[tuple[object, str, Callable[..., object]], ...] = (
            (board.keys, "get_into", timed_get_into),
            (board.front, "key", timed_key),
            (node, "submit", timed_submit),
        )
        for owner, name, wrapper in wrappers:
            setattr(owner, name, wrapper)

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
