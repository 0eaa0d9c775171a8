"""Checks each file of words by itself, and a translation against its English."""

import re
from collections.abc import Iterator
from pathlib import Path

from kortkamp.edits import as_typed
from kortkamp_tools.build.checks.code import Code, values_in
from kortkamp_tools.build.checks.mistakes import Mistake, guess, read_lines
from kortkamp_tools.build.sources import is_words

Lines = dict[str, tuple[int, str]]  # by key, its line's number and its text

_BLANK = re.compile(r"%[-\d.]*[sd]")
_PAGES = re.compile(r"howto:\d+|lessons:(lesson|again)\d+")  # these are `Title|Text`
_LETTERS = ("capitals", "small_letters")


def check_words(files: list[Path], code: Code) -> Iterator[Mistake]:
    languages = values_in(code.firmware / "__init__.py")["LANGUAGES"]
    sound: dict[Path, Lines] = {}
    ours = [file for file in files if file.parent.parent.name == "text"]
    for file in filter(is_words, ours):
        try:
            sound[file], mistakes = read_words(file)
            yield from mistakes
        except Mistake as mistake:
            yield mistake
    for file in ours:
        english = file.parent.with_name("en") / file.name
        if file.parent.name not in languages:
            package = code.firmware / "__init__.py"
            yield Mistake(package, 0, f"there are words in `{file.parent.name}`, so add it to LANGUAGES")
        elif not (is_words(file) and english.exists()):
            names = (other.name for other in sound if other.parent == english.parent)
            yield Mistake(file, 0, f"no screen reads a file of this name{guess(file.name, names)}")
        elif file in sound and english in sound:
            for key, (number, text) in sound[file].items():
                if text and (problem := _problem(file.stem, key, text, sound[english])):
                    yield Mistake(file, number, problem)


def read_words(file: Path) -> tuple[Lines, list[Mistake]]:
    lines: Lines = {}
    mistakes = []
    for number, line in read_lines(file):
        if not (pair := as_typed.key_and_text(line)):
            mistakes.append(Mistake(file, number, "write `key = text` on one line; `|` breaks the text"))
        elif pair[0] in lines:
            mistakes.append(Mistake(file, number, f"`{pair[0]}` is on line {lines[pair[0]][0]} too"))
        elif not pair[1] and file.parent.name == "en":
            mistakes.append(Mistake(file, number, f"`{pair[0]}` has no text"))
        else:
            lines[pair[0]] = number, pair[1]
    return lines, mistakes


def plain(key: str) -> str:
    """Without the endings that say where it applies."""
    stem, *endings = key.split(".")
    return ".".join([stem, *(one for one in endings if one not in as_typed.FORMS and "=" not in one)])


def _problem(topic: str, key: str, text: str, english: Lines) -> str | None:
    found = english.get(key) or next(
        (english[other] for other in english if plain(other) == plain(key)), None
    )
    if not found:
        return f"the English has no `{key}`{guess(key, english)}"
    original, name = found[1], f"{topic}:{plain(key)}"
    blanks = _BLANK.findall(original)
    if _BLANK.findall(text.replace("%%", "")) != blanks:
        return f"`{key}` needs the English line's blanks, in their order: {' '.join(blanks) or 'none'}"
    if blanks and "%" in _BLANK.sub("", text.replace("%%", "")):
        return f"`{key}` has blanks, so write a per cent sign as %%"
    if _PAGES.fullmatch(name) and "|" not in text and text != "-":
        return f"`{key}` is a page, so write `Title|Text`"
    parts, wanted = text.split("|"), original.split("|")
    is_key_map = name == "goal:keys" or wanted[0] == "keys" and topic == "howto"
    if (is_key_map or name == "play:press_suit") and len(parts) != len(wanted):
        return f"`{key}` needs {len(wanted)} parts, with `|` between them"
    if is_key_map and parts[0] != wanted[0]:
        return f"`{key}` must begin with `{wanted[0]}|`, which is not shown"
    if name == "goal:picture" and text != original:
        return f"`{key}` names a picture, so keep `{original}`"
    if key in _LETTERS and (len(text) != len(original) or max(text) > "\xff"):
        return f"`{key}` needs {len(original)} letters, all from Latin-1"
    return None
