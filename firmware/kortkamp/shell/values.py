"""An option's or a setting's value in words. Its unit is in the game's words, under the option's name."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import bot_name
from kortkamp.match.setup import LEVEL_ROW, RULE_ROW, SEATS_ROW, STAYS_ROW
from kortkamp.rules import catalog
from kortkamp.rules.about import SWITCH

if TYPE_CHECKING:
    from kortkamp.match.table import Table
    from kortkamp.rules.about import Option
    from kortkamp.ui.files import Words


def in_words(words: Words, option: Option, value: int) -> str:
    name, _, _, highest, _, choices = option
    if choices:
        return words[choices[value]]
    if words.get(name + ".marks"):
        marks = words[name + ".marks"]
        return marks[0] * value + marks[1] * (highest - value)
    if words.get(name + ".tenths"):
        return words[name + ".tenths"] % divmod(value, 10)
    if not value:
        return words.get(name + ".0") or "0"
    form = words.get(name + (".+" if value > 0 else ".-"))
    return form % abs(value) if form else str(value)


def table_option(words: Words, table: Table, row: int) -> tuple[str, str]:
    """The name of the option in this row of the setup, and its value in words."""
    setup = table.setup
    if row == SEATS_ROW:
        return "players", str(setup.seats_with(len(table.boards)))
    if row == STAYS_ROW:
        return "stays", words[SWITCH[setup.stays]]
    if row == LEVEL_ROW:
        return "bots", "%s, %s" % (bot_name(setup.level), words[catalog.ALL_LEVELS[setup.level]])
    option = catalog.RULES[setup.kind][row - RULE_ROW]
    return option[0], in_words(words, option, setup.rules[option[0]])
