"""What the players are called, in full and where there is little room."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.box import Box
    from kortkamp.ui.files import Words


def full_name(words: Words, name: str | None, seat: int, seats: int) -> str:
    """`name` is None for a bot, and empty for a person with no name."""
    if name is None:
        return words["bot"] + (" %d" % (seat + 1) if seats > 2 else "")
    return name or words["player"] % (seat + 1)


def fit_names(box: Box, names: list[str], beside: str = "") -> list[str]:
    """Each shortened as by Box.fit, but so that names which differ still do.

    Marit and Marius become Mt. and Mu.: the last letter kept is one from where they part.
    """
    plain = [box.fit(name, beside) for name in names]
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
