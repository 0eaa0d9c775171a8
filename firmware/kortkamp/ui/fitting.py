"""Fits words to a width: a prompt on one line, or a text on several. Loaded only while a screen has some."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.box import Box
    from kortkamp.ui.files import Words
    from kortkamp.ui.renderer import Prompt
    from kortkamp.ui.sheet import Sheet

_KEY_WORDS = "- key_up key_down key_left key_right key_ok key_back key_go".split()  # by meaning


def spell(box: Box, prompt: Prompt, words: Words, lead: str) -> list[str]:
    """A piece per action, which names its key. Where room is short, a key's colour is left out."""
    forms = [(words[_KEY_WORDS[meaning]], words["do." + action]) for action, meaning in prompt]
    gaps = " " * (len(forms) - (not lead))
    pieces = [form % label for form, label in forms]
    if (spare := box.room(lead + gaps + "".join(pieces))) < 0:
        pieces = [form.split()[0] + " " + label for form, label in forms]
        spare = box.room(lead + gaps + "".join(pieces))
    widening = box.width - box.room(2 * gaps)
    gap = "   " if spare >= widening else " "
    return [(gap if at else lead and lead + gap) + piece for at, piece in enumerate(pieces)]


def wrap(text: str, width: int, font: Sheet) -> list[str]:
    """Adafruit's wrap_text_to_pixels takes 0.6 ms a letter, as a board looks each one up among its names."""
    lines = []
    for rest in text.split("|"):
        widths = [font.widths[index] for index in font.spell(rest)]
        while (count := _count_within(widths, width)) < len(widths):
            end = rest.rfind(" ", 0, count + 1)
            if end > 0:
                lines.append(rest[:end])
                end += 1
            else:
                end = max(1, _count_within(widths, width - font.measure("-")))
                lines.append(rest[:end] + "-")
            rest = rest[end:]
            del widths[:end]
        lines.append(rest)
    return lines


def _count_within(widths: list[int], room: int) -> int:
    for at in range(len(widths)):
        room -= widths[at]
        if room < 0:
            return at
    return len(widths)
