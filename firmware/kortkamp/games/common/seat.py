"""All that a game's screens know of where they are played: in a match, a lesson or a replay."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules.bits import count

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kortkamp.match.table import Table
    from kortkamp.ui.files import Words


FACES = "games/common/faces"  # a Sheet, in which a bot's picture is named by its level's digit
PEOPLE = "abcdefgh"  # the rest of its pictures
# A board's look is the number of its player's face among those, from 1, plus this bit.
UNSEEN = const(16)  # the others cannot see its lights
FACE_BITS = const(15)
_BOTS = ("Ulla", "Pus", "Ugla", "Bamse", "Troll", "Hopp", "Mikkel", "Kvekk")  # by level
_COMPANY = "56701234"  # bots that few ladders have come first


def bot_name(level: int) -> str:
    """The same in every language, so that all boards at a table agree."""
    return _BOTS[level]


def bot_at(level: int, bots: int, seat: int) -> int:
    """Which character has the seat, by its own level. The last is the table's, and the rest play like it.

    `bots` has a bit for each bot's seat.
    """
    return int((str(level) + _COMPANY.replace(str(level), ""))[count(bots >> seat + 1)])


def face_of(look: int) -> str:
    """The picture that a board's look names. Empty if its player has picked none."""
    return PEOPLE[(look & FACE_BITS) - 1 : look & FACE_BITS]


def full_name(words: Words, name: str | None, seat: int, seats: int = 0) -> str:
    """`name` is None for a bot of unknown level, and empty for a person with no name."""
    if name is None:
        return words["bot"] + (" %d" % (seat + 1) if seats > 2 else "")
    return name or words["player"] % (seat + 1)


class Seat:
    """As it stands, a seat to watch from: nothing done here has any effect."""

    def __init__(self, game: Any, numbers: list[int]) -> None:  # noqa: ANN401
        self.game = game
        self.numbers = numbers  # this board's seats: one, unless people share it
        self.notes: dict[int, int] = {}  # what a round's screens leave for the later ones
        self.fastest = False  # whether the latest round set one of this board's records

    def now(self) -> int:
        """Match time at this moment. The game's own `now` is that of its latest event."""
        return int(self.game.now)

    def act(self, at_ms: int, seat: int, verb: int, a: int = 0, b: int = 0) -> bool:
        """One of the game's verbs or the table's, as of a key's time. True if its verdict is on its way."""
        return False

    def name(self, seat: int) -> str | None:
        """None for a bot of unknown level, and empty for a person with no name."""
        return None if self.game.bots >> seat & 1 else ""

    def face(self, seat: int) -> str:
        """Its picture in FACES. Empty for a person who has picked none, and for a bot of unknown level."""
        return ""

    def remember(self) -> bool:
        """Note who won a match that is over. True if it is time to offer this board's player some help."""
        return False

    def tally(self) -> Sequence[int]:
        """The matches that each seat has won in this run of rematches, with one that has just ended."""
        return ()

    def next_up(self) -> tuple[str, str] | None:
        """After a win that climbed the ladder: the next bot's name and face, both empty at the top."""
        return None

    def undecided(self) -> bool:
        """Whether someone's press is waiting for its verdict."""
        return False

    def is_ready(self) -> bool:
        """Whether this board has asked for the next round."""
        return False

    def table(self) -> Table | None:
        """The table, if people can come and go at it."""
        return None
