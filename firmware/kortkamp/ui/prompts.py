"""How a board words a prompt. Loaded only while a screen has one."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.box import Box
    from kortkamp.ui.files import Words
    from kortkamp.ui.renderer import Prompt

_KEY_WORDS = "- key_up key_down key_left key_right key_ok key_back key_go".split()  # by meaning


def spell(box: Box, prompt: Prompt, words: Words, lead: str) -> list[str]:
    """A piece per action, which names its key. Where room is short, a key's colour is left out."""
    forms = [(words[_KEY_WORDS[meaning]], words["do." + action]) for action, meaning in prompt]
    for brief, gap in ((False, "   "), (False, " "), (True, "   "), (True, " ")):
        pieces = [form.split()[0] + " " + label if brief else form % label for form, label in forms]
        pieces = [(gap if at else lead and lead + gap) + piece for at, piece in enumerate(pieces)]
        if box.room("".join(pieces)) >= 0:
            break
    return pieces
