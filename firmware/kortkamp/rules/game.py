"""What every game has in common: rounds, match time, one timer and a listener."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.rules.bits import ANY_SEATS, all_below
from kortkamp.rules.rng import Rng

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from kortkamp.rules.bits import Seats

    # Hears an event's name, seat, a and b. A game's events.py says what they mean; one that is
    # marked "-" or left out there is NONE for the seat, and 0 for a and b.
    Listener = Callable[[str, int, int, int], None]
    # An attribute's name, and the lowest and highest value that it, or each of its items, can hold.
    Field = tuple[str, int, int]
    Scores = dict[str, list[int]]  # lists of STATE, with an item per seat

NEVER = const(0x3FFFFFFF)
NONE = const(-1)

# A card is a number: its rank is card % 13 (ace first), its suit card // 13 % 4, its deck card // 52.
RANKS = "A23456789TJQK"
SUITS = "SHDC"


def ignore(event: str, seat: int, a: int, b: int) -> None:
    pass


class Game:
    """One match. The same calls in the same order give the same state on every board.

    All that changes is named in STATE, as numbers or fixed-length lists of numbers, so that a
    match can be sent to another board. Times are milliseconds of match time.
    """

    STATE: tuple[Field, ...] = (
        ("now", 0, NEVER),
        ("due", 0, NEVER),
        ("round", 0, NEVER),
        ("playing", 0, 1),
        ("finished", 0, 1),
        ("bots", 0, ANY_SEATS),
        ("winners", 0, ANY_SEATS),
    )
    wins: Sequence[int] = ()  # per seat, in a game that counts them
    winner = NONE  # of the latest round, in a game that has one
    length_ms = 0  # of that round
    carried: Scores | None = None  # what the match began with, if it goes on from another seating

    def __init__(self, seats: int, rules: dict[str, int], seed: int, bots: int) -> None:
        self.seats = seats
        self.everyone: Seats = all_below(seats)
        self.rules = rules
        self.seed = seed
        self.rng = Rng(seed)
        self.emit: Listener = ignore
        self.now = 0
        self.due = NEVER  # when tick() must be called
        self.round = 0  # rounds dealt so far
        self.playing = 0  # 1 from a deal until that round's result
        self.finished = 0
        self.bots: Seats = bots
        self.winners: Seats = 0  # once finished

    if FROM_SOURCE:  # every game has its own

        def deal(self) -> None:
            """Start the next round at `now`."""
            raise NotImplementedError

        def act(self, seat: int, verb: int, a: int, b: int) -> None:
            """Apply a press made at `now`. An impossible one does nothing, whatever its bytes."""
            raise NotImplementedError

        def tick(self) -> None:
            """Do what was due at `now`, and set the next `due`."""
            raise NotImplementedError

        def consistent(self) -> bool:
            """Whether a state received from another board, each field within its range, can be played on."""
            raise NotImplementedError

    def _passes(self, checks: str) -> bool:
        """Ask the module `checks`, which no round needs and so is loaded only for this call."""
        return bool(memory.borrow(checks).consistent(self))

    def scores_for(self, seats: list[int]) -> Scores:
        """What a new seating begins with. `seats` has each one's present seat, or NONE for a newcomer."""
        return {"wins": [0 if seat == NONE else self.wins[seat] for seat in seats]} if self.wins else {}

    def carry(self, scores: Scores) -> None:
        """Begin from another match's `scores_for`, before the first deal."""
        self.carried = scores
        for name in scores:
            setattr(self, name, list(scores[name]))

    def out(self) -> Seats:
        """The seats that are dealt no more rounds."""
        return 0

    def colour(self, seat: int) -> int:
        """With real cards, people go by colours."""
        return seat

    def score(self, seat: int) -> str:
        return "✓%d" % self.wins[seat] if self.wins else ""

    def record_ms(self, seat: int, record: str) -> int:
        """The seat's time in the round that has just ended, for one of the game's `records`. 0 is none."""
        return self.length_ms if seat == self.winner and record.startswith("round_") else 0

    def public(self) -> tuple[list[int], list[str]]:
        """What a watcher may see of the round: up to four cards in the middle, and a short note per seat."""
        return [], []
