"""The terms in which a game's about.py describes it."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    # Name, default, lowest, highest, the menu's step, and the words for 0, 1... if it has any.
    Option = tuple[str, int, int, int, int, tuple[str, ...]]

SWITCH = ("off", "on")

# How a record is shown. Both kinds of time are kept in milliseconds.
COUNT = const(0)
SECONDS = const(1)
MILLISECONDS = const(2)


def number(name: str, default: int, lowest: int, highest: int, step: int = 1) -> Option:
    return (name, default, lowest, highest, step, ())


def choice(name: str, *words: str) -> Option:
    """The first word is the default."""
    return (name, 0, 0, len(words) - 1, 1, words)


def switch(name: str) -> Option:
    return choice(name, *SWITCH)


class About:
    def __init__(
        self,
        game_id: int,
        name: str,
        seats: tuple[int, int, int],
        options: tuple[Option, ...] = (),
        duel_options: tuple[str, ...] = (),
        settings: tuple[Option, ...] = (),
        records: tuple[tuple[str, int], ...] = (),
        lessons: bool = False,
        secret_hands: bool = False,
        real_cards: bool = False,
        ladder: tuple[int, ...] = (3, 0, 1, 2, 4),
        felt: int = 0,
    ) -> None:
        self.game_id = game_id  # permanent, since boards name a game by it
        self.name = name  # as given to --game; its folder has _ for -
        self.seats = seats  # fewest, default and most
        self.options = options  # the table's, chosen in the menu
        self.duel_options = duel_options  # those of them that apply only with two seats
        self.settings = settings  # each board's own, chosen under Settings
        self.records = records  # keys in the saved data, and how each is shown
        self.lessons = lessons  # whether it has a lessons.py
        self.secret_hands = secret_hands  # so that a shared screen shows one board only
        self.real_cards = real_cards  # people share the boards, and there are no bots
        self.ladder = ladder  # its bots' levels, weakest first, as indexes into catalog.ALL_LEVELS
        self.felt = felt  # the dark colour behind its screens, if not the usual green
