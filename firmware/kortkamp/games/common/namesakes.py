"""Tells apart names that are alike once they are cut. Loaded only when that happens."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.box import Box


def fit_names(box: Box, names: list[str], plain: list[str], beside: str) -> list[str]:
    """Marit and Marius become Mt. and Mu.: the last letter kept is one from where they part."""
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
                if start and parts_at < len(name) and cut not in fitted:
                    fitted[at] = cut
                    break
    return fitted
