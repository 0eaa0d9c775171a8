"""Running text, broken into lines by Adafruit's library. Both are loaded only while a screen has some."""

from __future__ import annotations

from adafruit_display_text import wrap_text_to_pixels

from kortkamp import TYPE_CHECKING

if TYPE_CHECKING:
    from kortkamp.ui.sheet import Sheet


class _Font:
    """Our sheet of letters, as the library measures a font. It stands for the latest glyph too."""

    def __init__(self, letters: Sheet) -> None:
        self._letters = letters
        self.shift_x = 0

    def get_glyph(self, code: int) -> _Font:
        self.shift_x = (
            self._letters.widths[code - 32] if 31 < code < 127 else self._letters.measure(chr(code))
        )
        return self


def wrap(text: str, width: int, letters: Sheet) -> list[str]:
    font = _Font(letters)
    return [line for part in text.split("|") for line in wrap_text_to_pixels(part, width, font)]  # type: ignore[arg-type]
