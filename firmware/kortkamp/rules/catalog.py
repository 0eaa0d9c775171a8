"""Which games there are, gathered from each one's about.py. The menu and the command line both read this."""

from __future__ import annotations

import os

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.rules import about

if TYPE_CHECKING:
    from typing import Any

# A level's number is its place here, and is permanent. A game's `ladder` puts them in order of strength.
ALL_LEVELS = ("easy", "normal", "hard", "beginner", "expert", "casual", "keen", "sharp")
# By level, the one that takes its place in a game whose ladder does not have it.
COMMON_LEVELS = b"\0\1\2\3\4\0\0\1"

_FOLDER_MODE = const(0x4000)


def _gather() -> tuple[about.About, ...]:
    folder = __file__[: __file__.rfind("rules")] + "games"
    found = []
    for name in os.listdir(folder):
        path = folder + "/" + name
        # A folder that an update has emptied is no game.
        if os.stat(path)[0] & _FOLDER_MODE and any(file[:6] == "about." for file in os.listdir(path)):
            found.append(memory.load("kortkamp.games.%s.about" % name).ABOUT)
    memory.forget("kortkamp.games.")
    found.sort(key=lambda game: game.game_id)
    for place, game in enumerate(found):
        if game.game_id != place:
            raise ValueError("game ids must count from 0, but %s has %d" % (game.name, game.game_id))
    return tuple(found)


# All four are by game id.
ABOUT = _gather()
GAMES = tuple(game.name for game in ABOUT)
SEATS = tuple(game.seats for game in ABOUT)
RULES = tuple(game.options for game in ABOUT)
_gather = None  # type: ignore[assignment]  # frees its code


def default_rules(game: int) -> dict[str, int]:
    return {rule[0]: rule[1] for rule in RULES[game]}


def module_name(game: int) -> str:
    return GAMES[game].replace("-", "_")


def folder(game: int) -> str:
    """Within the firmware, as screens name their words, layouts and art."""
    return "games/" + module_name(game)


def lessons(game: int) -> str:
    """The page of its lessons, as the navigator takes it."""
    return "games.%s.lessons" % module_name(game)


def load(part: str, game: int) -> Any:  # noqa: ANN401
    """The game's "rules" or "bot", imported only now so that a board holds one game at a time."""
    return memory.load("kortkamp.games.%s.%s" % (module_name(game), part))
