"""Leaves out of words and layouts what a board can never use. It reads those files whole."""

import re

from kortkamp.boards.description import Board
from kortkamp.ui.files import clean_lines
from kortkamp.ui.style import SIZES

_WORDS = re.compile(r".*/text/\w+/[^/]+\.txt")


def trim(path: str, content: bytes, board: Board) -> bytes:
    sizes = [name for name, *_ in SIZES]
    largest = sum(board.panel.width >= size[1] and board.panel.height >= size[2] for size in SIZES[1:])
    never = {"touch", *sizes[largest + 1 :], *(("pad",) if board.grid else ("grid", "unlit"))}
    if _WORDS.fullmatch(path):
        lines = [line.partition(" = ") for line in clean_lines(content).decode().split("\n")]
        return "\n".join("".join(line) for line in lines if line[1] and not _meets(line[0], never)).encode()
    if path.endswith(".layout"):
        sections = _sections(clean_lines(content).decode())
        plain = [
            sizes.index(tags[0]) for tags, _ in sections if len(tags) == 1 and tags[0] in sizes[: largest + 1]
        ]
        never.update(
            sizes[: max(plain, default=0)]
        )  # a smaller size stands in only where a larger has nothing
        kept = [
            f"[{' '.join(tags)}]\n" + "\n".join(lines) for tags, lines in sections if never.isdisjoint(tags)
        ]
        return "\n".join(kept).encode()
    return content


def _meets(key: str, forms: set[str]) -> bool:
    return key.startswith("#") or not forms.isdisjoint(key.split(".")[1:])


def _sections(text: str) -> list[tuple[list[str], list[str]]]:
    """The tags and the lines of each that has any."""
    found = []
    for section in text.split("\n[")[1:]:
        heading, _, body = section.partition("]")
        bare = [line.partition("#")[0].strip() for line in body.split("\n")]
        if lines := [line for line in bare if "=" in line]:
            found.append((heading.split(), lines))
    return found
