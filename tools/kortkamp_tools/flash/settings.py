"""Checking settings.toml with the board's own parser, and setting our entries in it."""

import contextlib
import io
import re
import unicodedata

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from kortkamp import config
from kortkamp_tools.common.errors import WrongCall
from kortkamp_tools.common.reading import decode

SETTINGS = "settings.toml"
_EXTRA_LETTERS = "æøåÆØÅéäöüÄÖÜ"


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if not name or any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise WrongCall(f"--name needs one line of text, not {name!a}")
    return name


def checked_language(word: str) -> str:
    code, codes = config.language_code(word), config.CHOICES["lang"]
    if code not in codes:
        raise WrongCall(f"unknown language {word!r} for --lang; choose from {', '.join(codes)}")
    return code


def _name_in(value: str) -> str:
    """What the board makes of this after the equals sign. Empty if it ignores the line."""
    return config.parse_config(f"KORTKAMP_NAME = {value}".encode())[0].get("name", "")


def name_notes(name: str) -> list[str]:
    read = _name_in(tomlkit.string(name).as_string())
    shown = "".join(letter if letter.isascii() or letter in _EXTRA_LETTERS else "?" for letter in read)
    if shown == read and len(name) <= config.NAME_LENGTH:
        return []
    return [f"{name} is shown as {shown}: {config.NAME_LENGTH} characters of ASCII and {_EXTRA_LETTERS} fit"]


def complaints(data: bytes) -> list[str]:
    """All that the game will ignore in this file."""
    meant = data.replace(b"\0", b"").lower().count(b"kortkamp_")
    if meant <= "\n".join(config.text_lines(data)).lower().count("kortkamp_"):
        return problems(data)
    return [
        f"{SETTINGS} has an entry that the game cannot see: the file mixes UTF-16 with UTF-8, as after "
        "PowerShell's >>, or is UTF-32. Type the entry again in an editor, and save the file as UTF-8",
        *problems(data),
    ]


def problems(data: bytes) -> list[str]:
    """A message for each of our lines that the game will ignore."""
    entries, unusable = config.parse_config(data)
    lines = config.text_lines(data)
    return [
        f"{SETTINGS} line {number} is ignored: {_reason(lines[number - 1], entries)}" for number in unusable
    ]


def _reason(line: str, entries: dict[str, str]) -> str:
    name, rest = config.split_entry(line)
    known = ("name", *config.CHOICES, *config.OFFSETS)
    if "=" not in line:
        return f'{line.strip()!r} has no equals sign; write it like KORTKAMP_LANG = "nb"'
    if name is None or name not in known:
        names = ", ".join(f"KORTKAMP_{one.upper()}" for one in known)
        return f"{line.partition('=')[0].strip()!r} is not a setting; use one of {names}"
    key = f"KORTKAMP_{name.upper()}"
    if config.parse_config(line.encode())[0]:
        return f"an earlier line sets {key} to {entries[name]!r}; remove one of them"
    if name == "name":
        return f"{key} {_name_fault(rest)}"
    wanted = "a number from 0 to 32" if name in config.OFFSETS else " or ".join(config.CHOICES[name])
    return f"{key} takes {wanted}, and has {rest!r}"


def _name_fault(value: str) -> str:
    """The cause is the first thing that the board's parser takes the name without."""
    # These are what the board makes of bytes that are neither UTF-8 nor Latin-1.
    if any(_name_in(re.sub(stray, "x", value)) for stray in (r"[\x80-\x90\x95-\x9f]", r"[\x80-\x9f]")):
        return "has a character that is not saved as UTF-8; save the file as UTF-8"
    if _name_in(re.sub(r"[\x00-\x1f\x7f]", "x", value)):
        return f"has a tab or another control character in {value!r}; remove it"
    if _name_in(value.replace("\\", "x")):
        return f"has a backslash that makes no letter in {value!r}; write two to get one"
    if not any(letter.isalnum() for letter in value.partition("#")[0]):
        return 'has no name; write one like "Åse"'
    if value[0] in "\"'" and value[0] in value[1:]:
        cure = 'write a name with an apostrophe like "O\'Neil", and begin a comment with #'
        return f"has more after the {value[0]} that ends the name in {value!r}; {cure}"
    return f'needs text between a pair of quotes, like "Åse", and has {value!r}'


def with_name(data: bytes, name: str) -> bytes:
    return with_entries(data, {"name": name})


def with_entries(data: bytes, entries: dict[str, str]) -> bytes:
    """The file with these entries of ours set, by their lower-case names. Every other keeps its value."""
    for name, value in entries.items():
        data = _with_entry(data, name, value)
    return data


def _with_entry(data: bytes, name: str, value: str) -> bytes:
    key = f"KORTKAMP_{name.upper()}"
    entry = f"{key} = {tomlkit.string(value).as_string()}"
    with contextlib.suppress(UnicodeError):
        text, encoding = decode(data, "surrogateescape")
        # Escapes keep a Latin-1 file in one encoding.
        escaped = _edited(text, name, "".join(map(_escaped, entry)))
        is_latin_1 = any("\udc80" <= letter <= "\udcff" for letter in escaped)
        edited = (escaped if is_latin_1 else _edited(text, name, entry)).encode(encoding, "surrogateescape")
        if config.parse_config(edited)[0].get(name) == config.parse_config(entry.encode())[0].get(name):
            return edited
    # Damaged bytes, which the board reads in its own way. Its reading is what must be kept.
    lines = [line for line in config.text_lines(data) if not _sets(line, name)]
    return "\n".join([entry, *lines]).encode()


def _sets(line: str, name: str) -> bool:
    return config.split_entry(line)[0] == name


def _escaped(letter: str) -> str:
    code = ord(letter)
    return letter if code < 0x80 else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def _edited(text: str, name: str, entry: str) -> str:
    entry += "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text)
    except (TOMLKitError, RecursionError):
        # The game takes lines that TOML does not. The top of a file is inside no value and no table.
        lines = io.StringIO(text, newline="")
        return entry + "".join(line for line in lines if not _sets(line, name))
    new = tomlkit.parse(entry)
    (key,) = new
    tables = [(item, item.trivia.indent) for _, item in document.body if isinstance(item, Table)]
    # The game also knows the entry in other letter cases, and below a [table].
    for part in (document, *(table for table, _ in tables)):
        for other in list(part):
            if other.upper() == key and not (part is document and other == key):
                del part[other]
    document[key] = new.item(key)
    for table, indent in tables:
        table.trivia.indent = indent  # without the blank line that tomlkit adds
    if sum(_sets(line, name) for line in document.as_string().split("\n")) == 1:
        return document.as_string()
    # A line of a long string looks like the entry, and the game takes the first that it sees.
    del document[key]
    return entry + document.as_string()
