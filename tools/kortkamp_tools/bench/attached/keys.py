"""What the owner is asked to press, and what is made of the presses."""

from collections import Counter

from kortkamp.boards.description import Board, Key
from kortkamp.keyboard import SETTLED_MS
from kortkamp_tools.bench.attached.figures import remark
from kortkamp_tools.bench.figure import Figure

_PAD_ORDER = ("up", "down", "left", "right", "a", "b", "select", "start")
_TICKS = 1 << 29  # at which a board's clock wraps

Event = tuple[int, bool, int]  # the key's number, whether it closed, and the board's time in ms


def in_order(board: Board) -> list[Key]:
    roles = board.roles if board.grid else _PAD_ORDER
    return [key for role in roles for key in board.keys if key.role == role]


def request(board: Board) -> str:
    names = [_name(key) for key in in_order(board)]
    order = "row by row from the top left" + ", and then the knob" * ("KNOB" in names)
    turn = " Turn the knob a few clicks clockwise." * bool(board.knob)
    return f"Press each key once: {order if board.grid else ', '.join(names)}.{turn}"


def judge_keys(board: Board, events: list[Event]) -> Figure:
    wanted = [_name(key) for key in in_order(board)]
    heard = [_name(board.keys[number]) for number in _presses(events)]
    counts = Counter(heard)
    faults = {
        "not heard": [name for name in wanted if not counts[name]],
        "counted twice": [name for name in wanted if counts[name] > 1],
        "heard in this order": list(counts) * (list(counts) != [name for name in wanted if counts[name]]),
    }
    text = "; ".join(f"{fault}: {', '.join(names)}" for fault, names in faults.items() if names)
    return remark("Keys", text or "each once, in order", not text)


def judge_knob(turned: int) -> Figure:
    """Clockwise counts down."""
    text = "turns the right way" if turned < 0 else "turns the wrong way" if turned else "not heard"
    return remark("Knob", text, turned < 0)


def _name(key: Key) -> str:
    return key.printed or key.role.upper()


def _presses(events: list[Event]) -> list[int]:
    """As the game counts them: a key that closes again before it has settled has only bounced."""
    opened_at: dict[int, int] = {}
    presses = []
    for number, closed, at_ms in events:
        if not closed:
            opened_at[number] = at_ms
        elif number not in opened_at or (at_ms - opened_at[number]) % _TICKS >= SETTLED_MS:
            presses.append(number)
    return presses
