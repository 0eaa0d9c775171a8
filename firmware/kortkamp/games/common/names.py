"""Names where there is little room."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen
    from kortkamp.ui.box import Box


def short_names(screen: GameScreen, box: Box, beside: str = "") -> list[str]:
    """Every seat's, cut to leave room for `beside`."""
    return fit_names(box, [screen.name(seat) for seat in range(screen.game.seats)], beside)


def fit_names(box: Box, names: list[str], beside: str = "") -> list[str]:
    """Each shortened as by Box.fit, but so that names which differ still do.

    Marit and Marius become Mt. and Mu.: the last letter kept is one from where they part.
    """
    plain = [box.fit(name, beside) for name in names]
    if len(set(plain)) == len(plain):
        return plain
    fitted = list(plain)
    for at, name in enumerate(names):
        alike = [other for other, cut in zip(names, plain) if cut == plain[at] and other != name]
        if name in names[:at]:
            fitted[at] = fitted[names.index(name)]
        elif alike and name != plain[at]:
            parts_at = 1
            while parts_at < len(name) and any(other.startswith(name[: parts_at + 1]) for other in alike):
                parts_at += 1
            # A digit that is free stands in when its own letters are all taken.
            for letter in name[parts_at:].replace(" ", "") + "123456789":
                start = plain[at][: max(1, len(plain[at]) - 2)]
                while start and box.room(start + letter + beside) < 0:
                    start = start[:-1]
                cut = start + letter + "." * (box.room(start + letter + "." + beside) >= 0)
                if parts_at < len(name) and cut not in fitted:
                    fitted[at] = cut
                    break
    return fitted
