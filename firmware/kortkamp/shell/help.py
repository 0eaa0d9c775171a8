"""A game's pictures, and its help in the wording that suits the table's rules and this board's player."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.rules import catalog
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.match.setup import Setup
    from kortkamp.ui.files import Words
    from kortkamp.ui.screen import Screen


def picture_of(kind: int, name: str) -> tuple[Sheet, str]:
    """A sheet with this one of the game's pictures, and its name there."""
    try:
        return Sheet(catalog.folder(kind) + "/menu", only=name), name
    except OSError:  # a game that has none
        return Sheet("shell/menu"), "m"


def read_help(screen: Screen, setup: Setup, topic: str) -> Words:
    """A key can also end in `.OPTION=VALUE`, `.left` or `.helper`."""
    front = screen.front
    forms = [screen.boxes.size] + ["helper"] * front.helper
    for name, default, _, _, _, choices in catalog.RULES[setup.kind]:
        value = setup.rules.get(name, default)
        forms.append("%s=%s" % (name, choices[value] if choices else value))
    return front.read_words((catalog.folder(setup.kind) + "/" + topic,), *forms)
