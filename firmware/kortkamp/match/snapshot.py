"""A whole table as bytes, for a board that has joined, restarted or fallen behind. restore.py reads it."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules import catalog

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.match.contest import Contest
    from kortkamp.match.table import Table

MAX_BYTES = const(2048)
NAME_LENGTH = const(8)


class BadSnapshot(Exception):
    pass


def pack_name(name: str) -> bytes:
    """A byte a letter, which covers Norwegian."""
    return bytes(ord(letter) if " " <= letter <= "\xff" else 63 for letter in name[:NAME_LENGTH])


def unpack_name(codes: bytes | bytearray | list[int]) -> str:
    return "".join(chr(code) if code >= 32 else "?" for code in codes[:NAME_LENGTH])


def parts_of(contest: Contest) -> list[Any]:
    parts: list[Any] = [contest.game, contest.game.rng]
    for bot in contest.bots:
        parts += (bot, bot.rng)
    return parts


def _put(data: bytearray, value: int, low: int = 0) -> None:
    """Seven bits a byte, counted from the field's lowest value."""
    value -= low
    while value > 127:
        data.append(value & 127 | 128)
        value >>= 7
    data.append(value)


def _put_state(data: bytearray, part: Any) -> None:  # noqa: ANN401
    for name, low, _ in part.STATE:
        value = getattr(part, name)
        for item in (value,) if isinstance(value, int) else value:
            _put(data, item, low)


def save(table: Table) -> bytearray:
    data = bytearray()
    setup = table.setup
    for value in (setup.kind, setup.level, setup.seats, setup.stays + 2 * setup.undecided):
        _put(data, value)
    for rule in catalog.RULES[setup.kind]:
        _put(data, setup.rules[rule[0]], rule[2])
    _put_state(data, table)
    _put(data, len(table.players))
    for board_id, name in table.players:
        _put(data, board_id)
        codes = pack_name(name)
        _put(data, len(codes))
        for code in codes:
            _put(data, code)
    if table.contest:
        _put(data, table.contest.game.seed)
        _put(data, table.contest.game.rules != setup.rules)  # cut to one round
        for part in parts_of(table.contest):
            _put_state(data, part)
    return data
