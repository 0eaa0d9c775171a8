"""What a board has printed, with any traceback in the terms of the source."""

from kortkamp_tools import build
from kortkamp_tools.build.frames import FRAME


def in_source(board: str, lines: list[str]) -> list[str]:
    """The map takes seconds to make, so only a traceback makes it."""
    return build.source_map(board).in_source(lines) if any(map(FRAME.search, lines)) else lines
