"""Our entries in settings.toml, read as people really save the file.

`os.getenv` is no use here: it differs between CircuitPython 9.2 and 10.2, and raises on
single quotes. The laptop's tools use this module too, so they see what the board sees.
"""

from __future__ import annotations

from kortkamp import LANGUAGES, const

NAME_LENGTH = const(8)
_MAX_OFFSET = const(32)
_PREFIX = "kortkamp_"

CHOICES = {
    "lang": LANGUAGES,
    "link": ("sockets", "header"),
    "speed": ("fast", "stock"),
    "display_order": ("rgb", "bgr"),
    "display_invert": ("true", "false"),
    "display_rotation": ("90", "270"),
}
OFFSETS = ("display_x_offset", "display_y_offset")
_LANGUAGE_NAMES = {
    "english": "en",
    "engelsk": "en",
    "no": "nb",
    "norsk": "nb",
    "norwegian": "nb",
    "bokmal": "nb",
    "norsk bokmal": "nb",
}

# Word processors curl quotes. The last two of each kind are the same marks as Windows-1252 bytes.
_APOSTROPHES = "'\u2018\u2019\x91\x92"
_DOUBLE_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb\x93\x94'
_QUOTES = _APOSTROPHES + _DOUBLE_QUOTES
_BLANKS = " \t\u00a0\ufeff"


def read_config(path: str = "/settings.toml") -> tuple[dict[str, str], list[int]]:
    """Our entries by lower-case name, and the numbers of our lines that could not be used."""
    try:
        with open(path, "rb") as file:
            return parse_config(file.read())
    except (OSError, MemoryError):
        return {}, []


def parse_config(data: bytes) -> tuple[dict[str, str], list[int]]:
    entries: dict[str, str] = {}
    unusable = []
    for index, line in enumerate(text_lines(data)):
        name, rest = split_entry(line)
        if name is not None:
            value = _checked(name, _unquoted(rest))
            # The first of two entries wins, as it does for CircuitPython's own.
            if not value or entries.setdefault(name, value) != value:
                unusable.append(index + 1)
    return entries, unusable


def text_lines(data: bytes) -> list[str]:
    """The lines of a file in UTF-8, UTF-16 or Latin-1, with any system's line ends."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in data[:2]:
        high = 0 if data[0] in (0, 0xFE) else 1
        units = range(0, len(data) - 1, 2)
        codes = [data[at + high] << 8 | data[at + 1 - high] for at in units]
        data = "".join(["?" if 0xD800 <= code < 0xE000 else chr(code) for code in codes]).encode()
    lines = []
    for line in data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n"):
        try:
            lines.append(line.decode())
        except UnicodeError:
            lines.append("".join([chr(byte) for byte in line.replace(b"\xef\xbb\xbf", b"")]))
    return lines


def split_entry(line: str) -> tuple[str | None, str]:
    """The name of our entry on this line, or None, and what follows its equals sign."""
    key, _, rest = line.partition("=")
    key = _trimmed(key).lower()
    if key[:1] in _QUOTES:
        key = key[1:-1]
    if not key.startswith(_PREFIX):
        return None, ""
    return key[len(_PREFIX) :], _trimmed(rest)


def language_code(word: str) -> str:
    """Our code for a language's name or locale, such as "Bokmål" or "nb_NO". Others stay as they are."""
    plain = _trimmed(word).lower().replace("_", "-").split("-")[0]
    # A board's lower() knows only ASCII.
    for spelling in ("å", "Å", "a\u030a", "aa"):
        plain = plain.replace(spelling, "a")
    return plain if plain in CHOICES["lang"] else _LANGUAGE_NAMES.get(plain, word)


def _trimmed(text: str) -> str:
    # On a board, strip() with an argument works on bytes and would cut letters such as à in two.
    while text and text[0] in _BLANKS:
        text = text[1:]
    while text and text[-1] in _BLANKS:
        text = text[:-1]
    return text


def _unquoted(text: str) -> str:
    """The value without its quotes and comment; empty if the quotes are wrong."""
    if not text or text[0] not in _QUOTES:
        return text.partition("#")[0]
    opening = text[0]
    curled = opening not in "\"'"
    closing = _QUOTES if curled else opening
    if curled and opening in _DOUBLE_QUOTES and any([letter in _DOUBLE_QUOTES for letter in text[1:]]):
        closing = _DOUBLE_QUOTES
    value = ""
    at = 1
    while at < len(text):
        letter = text[at]
        at += 1
        if letter in closing or (opening == '"' and letter in "\u201d\x94" and '"' not in text[at:]):
            if _trimmed(text[at:])[:1] in "#":
                return value
            if not curled:  # a curled mark within the value is an apostrophe
                return ""
        if letter == "\\" and opening == '"':
            letter = text[at : at + 1]
            at += 1
            if letter in "uU":
                digits = text[at : at + (4 if letter == "u" else 8)]
                at += len(digits)
                try:
                    code = int(digits, 16)
                    letter = "?" if 0xD800 <= code < 0xE000 else chr(code)
                except (ValueError, OverflowError):
                    return ""
            elif letter not in '"\\':
                return ""
        value += letter
    return ""


def _checked(name: str, value: str) -> str:
    """The value in its usual form; empty if this entry cannot take it."""
    value = _trimmed(value)
    if name == "name":
        # macOS can store a letter and its accent apart.
        for plain, accent, letters in (("aA", "\u030a", "åÅ"), ("aouAOU", "\u0308", "äöüÄÖÜ")):
            for at in range(len(plain)):
                value = value.replace(plain[at] + accent, letters[at])
        value = value.replace("e\u0301", "é")
        # The font has only the straight one.
        value = "".join(["'" if letter in _APOSTROPHES else letter for letter in value])
        if any([ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in value]):
            return ""
        return _trimmed(value[:NAME_LENGTH])
    value = value.lower()
    if name in OFFSETS:
        plain_number = 0 < len(value) < 4 and all([digit in "0123456789" for digit in value])
        return str(int(value)) if plain_number and int(value) <= _MAX_OFFSET else ""
    if name == "lang":
        value = language_code(value)
    return value if value in CHOICES.get(name, ()) else ""
