"""An option's or a setting's value in words. Its unit is in the game's words, under the option's name."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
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
