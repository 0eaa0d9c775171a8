"""For a game that has no touch.py: its keys, as numbered buttons. No board gets this file."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.ui import keys

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen
    from kortkamp.ui.screen import Offer


def offers(play: GameScreen) -> list[Offer]:
    """The action `key` is down for as long as the finger is."""
    return [("key", key, key, str(key + 1), 0) for key in play.keys or range(keys.KNOB)]
