"""Gris on a grid of keys, which may have lights under them."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules.game import NONE
from kortkamp.ui import keys, lights

if TYPE_CHECKING:
    from kortkamp.games.gris.play import Play
    from kortkamp.ui.lights import Lights

GRID_SIGNS = (keys.TOP_LEFT, keys.TOP_MIDDLE, keys.TOP_RIGHT, keys.UPPER_MIDDLE)  # by suit
GRID_CARDS = keys.LOWER_LEFT  # and the five after it


class _Grid:
    def __init__(self, play: Play) -> None:
        self._play = play

    def press(self, key: int, at_ms: int) -> bool:
        """Whether it sent anything."""
        play = self._play
        if key >= GRID_CARDS:
            return play.pick(key - GRID_CARDS, at_ms)
        if key == play.keys[1]:
            return play.cast(1 - play.vote, at_ms)
        # The one sign key that borders on the cards is dead under a finger that is on a card too.
        if key in GRID_SIGNS[: 4 if play.game.suited and not play.front.held >> GRID_CARDS else 3]:
            return play.sign(GRID_SIGNS.index(key), at_ms)
        return False

    def glow(self, pixels: Lights, hue: int) -> None:
        """The card keys all look alike: the hand is sorted, so a key that stood out would tell a card."""
        play = self._play
        game = play.game
        for key in range(GRID_CARDS, GRID_CARDS + len(play.hand)):
            if play.level == lights.FULL:
                pixels.set(key, hue, 120)
            else:
                pixels.set(key, lights.BLUE if play.chosen == NONE else lights.WHITE, lights.SOFT)
        pixels.set(play.keys[0], lights.PINK, lights.SOFT * game.rules["shout"])
        pixels.set(play.keys[1], lights.WHITE, lights.SOFT * game.rules["both-ways"])
        for key in [GRID_SIGNS[game.sign_suit]] if game.suited else GRID_SIGNS[:3]:
            pixels.set(key, hue, play.level)


CONTROLS = _Grid
