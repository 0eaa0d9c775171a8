"""Finds the mistakes in a clone that would otherwise stop a board. It reads the files anew each time."""

from pathlib import Path

from kortkamp_tools.build.checks.code import Code, parsed
from kortkamp_tools.build.checks.games import check_games
from kortkamp_tools.build.checks.layouts import check_layouts
from kortkamp_tools.build.checks.mistakes import Mistake
from kortkamp_tools.build.checks.words import check_words
from kortkamp_tools.build.sources import FIRMWARE, files_under
from kortkamp_tools.common.errors import Failure

LAPTOP_GAMES = Path(__file__).parents[2] / "games"
_MOST_SHOWN = 20


def check(firmware: Path = FIRMWARE, laptop_games: Path = LAPTOP_GAMES) -> None:
    """Raises Failure, with a line for each mistake."""
    files = files_under(firmware)
    code = Code(firmware)
    try:
        for file in files:
            if file.suffix == ".py":
                parsed(file)
        found = [*check_words(files, code), *check_layouts(files, code)]
        found = found or list(check_games(firmware, laptop_games, code))
    except Mistake as mistake:
        found = [mistake]
    lines = list(dict.fromkeys(map(str, found)))
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN:] = [f"and {len(lines) - _MOST_SHOWN} more"]
    if lines:
        raise Failure("\n  ".join(["the game's files need mending:", *lines]))
