"""Reads a match record into lines whose fields are checked as they are asked for."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kortkamp.rules import catalog
from kortkamp.rules.about import SWITCH
from kortkamp_tools.common.reading import MB, TooDeep, decode, parse_json, read_limited
from kortkamp_tools.record.writer import CARDS, END, FORMAT
from kortkamp_tools.replay.problems import LATEST_MS, BadRecord, quoted

LARGEST_BYTES = 32 * MB  # an hour of play takes about 1 MB
_LONGEST_LETTER = 4  # bytes


@dataclass
class Line:
    number: int
    event: str
    t: int
    fields: dict[str, Any] = field(default_factory=dict)

    def implies(self, event: str, t: int, **fields: object) -> "Line":
        """An earlier line that the record left out."""
        return Line(self.number, event, t, fields)

    def bad(self, problem: str) -> BadRecord:
        return BadRecord(self.number, problem)

    def wrong(self, name: str, wanted: str) -> BadRecord:
        found = f"not {quoted(self.fields[name])}" if name in self.fields else "but is missing"
        return self.bad(f"`{name}` must be {wanted}, {found}")

    def whole(self, name: str, low: int, high: int) -> int:
        value = self.fields.get(name)
        if type(value) is not int or not low <= value <= high:
            raise self.wrong(name, f"a whole number from {low} to {high}")
        return value

    def choice(self, name: str, words: Sequence[object]) -> int:
        if self.fields.get(name) not in list(words):
            raise self.wrong(name, "one of " + ", ".join(map(quoted, words)))
        return list(words).index(self.fields[name])

    def seats(self, name: str, count: int) -> int:
        """A list of seats, as a bit for each."""
        value = self.fields.get(name)
        if type(value) is not list or any(type(seat) is not int or not 0 <= seat < count for seat in value):
            raise self.wrong(name, f"a list of seats from 0 to {count - 1}")
        return sum(1 << seat for seat in set(value))

    def wholes(self, name: str, count: int, low: int, high: int) -> list[int]:
        value = self.fields.get(name)
        if type(value) is not list or [type(n) is int and low <= n <= high for n in value] != [True] * count:
            raise self.wrong(name, f"a list of {count} whole numbers from {low} to {high}")
        return value

    def card(self, name: str) -> int:
        if self.fields.get(name) not in CARDS:
            raise self.wrong(name, 'a card such as "7S"')
        return CARDS.index(self.fields[name])

    def cards(self, name: str, shape: int | list[Any], wanted: str) -> list[int]:
        """All cards of nested lists, in order. A shape is a number of cards, or a list of shapes."""

        def walk(value: object, shape: int | list[Any]) -> list[int]:
            if type(value) is not list or len(value) != (shape if isinstance(shape, int) else len(shape)):
                raise self.wrong(name, wanted)
            if isinstance(shape, list):
                return [card for part in zip(value, shape, strict=True) for card in walk(*part)]
            for card in value:
                if card not in CARDS:
                    raise self.bad(f'`{name}` holds {quoted(card)}, which is not a card such as "7S"')
            return [CARDS.index(card) for card in value]

        return walk(self.fields.get(name), shape)


@dataclass
class Match:
    kind: int
    seats: int
    bots: int
    rules: dict[str, int]
    lines: list[Line] = field(default_factory=list)
    carried: Line | None = None  # the scores that it began with, as fields


@dataclass
class Record:
    matches: list[Match]
    cut: BadRecord | None = None  # where the file breaks off, if it has no `end`


class _Unfinished(BadRecord):
    """The last line is the beginning of an event."""


def _rows(data: bytes) -> list[tuple[int, str]]:
    try:
        text, _ = decode(data)
    except UnicodeDecodeError as error:
        rest = error.object[error.start :]
        text, _ = decode(data[: -len(rest)], "replace")
        cut_in_a_letter = len(rest.rstrip(b"\0")) < _LONGEST_LETTER and text.lstrip().startswith("{")
        if not cut_in_a_letter:
            raise BadRecord(
                text.count("\n") + 1, "this is not UTF-8 text, so it is no match record"
            ) from error
    # After a power cut, what had not reached the disk can read as zeros.
    rows = enumerate(io.StringIO(text.rstrip("\0"), newline=None), 1)
    return [(number, row) for number, row in rows if row.strip()]


def _parse(number: int, row: str, first: bool, last: bool) -> Line:
    try:
        fields = parse_json(row)
    except ValueError as error:
        is_object = row.lstrip().startswith("{")
        if is_object and isinstance(error, TooDeep):
            raise BadRecord(number, str(error)) from None
        if is_object and last:
            doubt = ", or damaged" if row.endswith("\n") else ""
            raise _Unfinished(number, f"the record is cut off in the middle of this line{doubt}") from None
        fields = None
    event = fields.get("event") if isinstance(fields, dict) else None
    if first and event != "match":
        raise BadRecord(number, "this is not a match record, which begins with a `match` event on one line")
    if not isinstance(event, str):
        raise BadRecord(number, "this is not a JSON object with an `event`")
    return Line(number, event, 0, fields)


def _match(line: Line) -> Match:
    version = line.whole("format", 1, LATEST_MS)
    if version > FORMAT:
        raise line.bad(f"the record has format {version}, and this Kortkamp reads {FORMAT}; get a newer one")
    kind = line.choice("game", catalog.GAMES)
    seats = line.whole("seats", catalog.SEATS[kind][0], catalog.SEATS[kind][2])
    if not isinstance(line.fields.get("rules"), dict):
        raise line.wrong("rules", "an object of names and values")
    given = Line(line.number, line.event, 0, line.fields["rules"])
    rules = catalog.default_rules(kind)
    for name, _, low, high, _, words in catalog.RULES[kind]:
        if given.fields.get(name) is None:
            continue
        choices = (False, True) if words == SWITCH else words
        rules[name] = given.choice(name, choices) if choices else given.whole(name, low, high)
    carried = line.fields.get("carried")
    if carried is not None and not isinstance(carried, dict):
        raise line.wrong("carried", "an object of names and lists")
    scores = Line(line.number, line.event, 0, carried) if carried else None
    return Match(kind, seats, line.seats("bots", seats), rules, carried=scores)


def read(data: bytes) -> Record:
    """Raises BadRecord. The times and fields of a match's lines are left to whoever knows their events."""
    rows = _rows(data)
    if not rows:
        raise BadRecord(1, "the file is empty" if not data.endswith(b"\0") else "the file holds no text")
    matches: list[Match] = []
    for number, row in rows:
        last = number == rows[-1][0]
        try:
            line = _parse(number, row, not matches, last)
        except _Unfinished as cut:
            return Record(matches, cut)
        if line.event == "match":
            matches.append(_match(line))
        elif line.event != END:
            matches[-1].lines.append(line)
        elif last:
            return Record(matches)
        else:
            raise line.bad("more follows this `end`, which must be the last line")
    return Record(matches, BadRecord(rows[-1][0], "the record is cut off after this line"))


def read_file(path: Path) -> Record:
    return read(read_limited(path, LARGEST_BYTES, "a match record"))
