"""Named boxes, read from a screen's .layout file. docs/adding-a-game.md has the format.

It is parsed as bytes, since a board takes 0.07 ms to compare each new string with its names.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, memory
from kortkamp.ui.box import Box
from kortkamp.ui.files import read_pieces
from kortkamp.ui.style import CENTRE, RIGHT, SIZES

if TYPE_CHECKING:
    from kortkamp.ui.renderer import Renderer


class Layout:
    """Of each file, the largest size that suits the screen and `tags`, stretched to fill the screen."""

    def __init__(self, view: Renderer, names: tuple[str, ...], tags: tuple[str, ...]) -> None:
        self._boxes: dict[str, list[Box]] = {}
        self.size = SIZES[view.size][0]  # the name of the size that the first file gave
        places: dict[str, list[int]] = {}
        for name in reversed(names):
            size, lines = _choose(name, read_pieces(name, "%s.layout"), view.size, tags)
            self.size = SIZES[size][0]
            for key in lines:
                places[key] = _measure(view, lines[key], size)
        if names and view.needs_gaps:
            # Made among the garbage of parsing, the boxes would cut up the free heap, where its blocks go.
            memory.collect()
        nowhere = Box(view, 0, 0, 0, 0)  # for every `-`, since a box takes 80 bytes
        for key, numbers in places.items():
            boxes = []
            for at in range(0, len(numbers), 5):
                x, y, width = numbers[at], numbers[at + 1], numbers[at + 2]
                height, align = numbers[at + 3], numbers[at + 4]
                boxes.append(Box(view, x, y, width, height, align) if x | y | width | align else nowhere)
            self._boxes[key] = view.boxes(key, boxes)

    def __getitem__(self, name: str) -> Box:
        return self._boxes[name][0]

    def all(self, name: str) -> list[Box]:
        return self._boxes[name]


def _choose(
    name: str, pieces: list[bytes], largest: int, tags: tuple[str, ...]
) -> tuple[int, dict[str, bytes]]:
    """The size, and each box's text. Of two sections that apply, the later counts."""
    for size in range(largest, -1, -1):
        lines = {}
        applies = False
        for piece in pieces:
            for at, body in enumerate(piece.split(b"\n[")):
                if at:  # or the last piece's section goes on
                    heading, _, body = body.partition(b"]")
                    wanted = heading.decode().split()
                    applies = wanted[0] == SIZES[size][0] and set(wanted[1:]) <= set(tags)
                for line in body.split(b"\n") if applies else ():
                    key, equals, value = line.partition(b"#")[0].partition(b"=")
                    if equals:
                        lines[key.strip().decode()] = value
        if lines:
            return size, lines
    raise ValueError("%s.layout has no section for %s" % (name, " ".join(tags)))


def _measure(view: Renderer, text: bytes, size: int) -> list[int]:
    """Five numbers a box."""
    numbers: list[int] = []
    _, full_width, full_height, _ = SIZES[size]
    for one in text.split(b","):
        words = (b"0 0 0 0" if one.strip() == b"-" else one).split()
        align = CENTRE if b"centre" in one else RIGHT if b"right" in one else 0
        if len(words) < 6 and view.width == full_width and view.height == full_height:  # saves a page 3 ms
            numbers += (int(words[0]), int(words[1]), int(words[2]), int(words[3]), align)
            continue
        for y, height in _spans(words, 1, view.height, full_height):
            for x, width in _spans(words, 0, view.width, full_width):
                numbers += (x, y, width, height, align)
    return numbers


def _spans(words: list[bytes], axis: int, room: int, full: int) -> list[tuple[int, int]]:
    """Each start and length along an axis, stretched from `full` to `room`. `across 3 20` gives three."""
    start = int(words[axis])
    length = int(words[axis + 2])
    count = step = 1
    direction = b"down" if axis else b"across"
    if direction in words:
        count = int(words[words.index(direction) + 1])
        step = int(words[words.index(direction) + 2])
    spans = []
    for at in range(count):
        first = start + at * step
        spans.append((first * room // full, (first + length) * room // full - first * room // full))
    return spans
