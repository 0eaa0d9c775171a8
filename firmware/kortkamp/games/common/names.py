"""Names where there is little room."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen
    from kortkamp.ui.box import Box


def short_names(screen: GameScreen, box: Box, beside: str = "") -> list[str]:
    """Every seat's, cut to leave room for `beside`."""
    return fit_names(box, [screen.name(seat) for seat in range(screen.game.seats)], beside)


def fit_names(box: Box, names: list[str], beside: str = "") -> list[str]:
    """Each shortened as by Box.fit, but so that names which differ still do."""
    fitted = [box.fit(name, beside) for name in names]
    if len(set(fitted)) < len(set(names)):
        fitted = memory.borrow("kortkamp.games.common.namesakes").fit_names(box, names, fitted, beside)
    return fitted
