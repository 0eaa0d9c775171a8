"""Leaves out of words and layouts what a board can never use. It reads those files whole."""

import re
from binascii import crc32

from kortkamp.boards.description import Board
from kortkamp.ui.files import SEAL
from kortkamp.ui.renderer import size_for
from kortkamp.ui.style import SIZES

_WORDS = re.compile(r".*/text/\w+/[^/]+\.txt")


def sealed(path: str, content: bytes) -> bytes:
    """With the line by which a board knows that nobody has edited it."""
    return SEAL % crc32(content) + content if _WORDS.fullmatch(path) or path.endswith(".layout") else content


def trim(path: str, content: bytes, board: Board) -> bytes:
    """`content` has been tidied."""
    sizes = [name for name, *_ in SIZES]
    largest = size_for(board.panel.width, board.panel.height)
    never = {"touch", *sizes[largest + 1 :], *(("pad",) if board.grid else ("grid", "unlit"))}
    if _WORDS.fullmatch(path):
        lines = content.decode().split("\n")
        return "\n".join(
            line for line in lines if never.isdisjoint(line.split(" = ")[0].split(".")[1:])
        ).encode()
    if path.endswith(".layout"):
        sections = _sections("\n" + content.decode())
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


def _sections(text: str) -> list[tuple[list[str], list[str]]]:
    """The tags and the lines of each that has any."""
    found = []
    for section in text.split("\n[")[1:]:
        heading, _, body = section.partition("]")
        bare = [line.partition("#")[0].strip() for line in body.split("\n")]
        if lines := [line for line in bare if "=" in line]:
            found.append((heading.split(), lines))
    return found
