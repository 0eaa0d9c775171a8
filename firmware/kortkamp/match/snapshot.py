"""A whole table as bytes, for a board that has joined, restarted or fallen behind."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.match.setup import Setup
from kortkamp.match.table import ID_MASK, Table
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.match.contest import Contest
    from kortkamp.rules.game import Listener

MAX_BYTES = const(2048)
NAME_LENGTH = const(8)


class BadSnapshot(Exception):
    pass


def pack_name(name: str) -> bytes:
    """A byte a letter, which covers Norwegian."""
    return bytes(ord(letter) if " " <= letter <= "\xff" else 63 for letter in name[:NAME_LENGTH])


def unpack_name(codes: bytes | bytearray | list[int]) -> str:
    return "".join(chr(code) if code >= 32 else "?" for code in codes[:NAME_LENGTH])


def _parts(contest: Contest) -> list[Any]:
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
    for value in (setup.kind, setup.level, setup.seats, setup.stays):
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
        for part in _parts(table.contest):
            _put_state(data, part)
    return data


class _Reader:
    def __init__(self, data: bytes | bytearray) -> None:
        self.data = data
        self.at = 0

    def number(self, low: int, high: int) -> int:
        value = 0
        for shift in range(0, 35, 7):
            if self.at == len(self.data):
                break
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 127) << shift
            if byte < 128:
                if value + low <= high:
                    return value + low
                break
        raise BadSnapshot

    def state(self, part: Any) -> None:  # noqa: ANN401
        for name, low, high in part.STATE:
            value = getattr(part, name)
            if isinstance(value, int):
                setattr(part, name, self.number(low, high))
            else:
                for index in range(len(value)):
                    value[index] = self.number(low, high)


def load(data: bytes | bytearray, listener: Listener) -> Table:
    """Raises BadSnapshot unless the bytes are a table that can be played on."""
    reader = _Reader(data)
    setup = Setup(reader.number(0, len(catalog.GAMES) - 1))
    setup.level = reader.number(0, len(catalog.ALL_LEVELS) - 1)
    fewest, _, most = catalog.SEATS[setup.kind]
    setup.seats = reader.number(0, most)
    setup.stays = reader.number(0, int(fewest == 2))
    for rule in catalog.RULES[setup.kind]:
        setup.rules[rule[0]] = reader.number(rule[2], rule[3])
    table = Table(setup, 0, listener)
    reader.state(table)
    seats = reader.number(0, most)
    if (
        setup.seats < fewest
        or 0 < seats < fewest
        or bool(seats) != bool(table.match_id)
        or table.leaving >> seats
    ):
        raise BadSnapshot
    for _ in range(seats):
        board_id = reader.number(0, ID_MASK)
        codes = [reader.number(0, 255) for _ in range(reader.number(0, NAME_LENGTH))]
        table.players.append((board_id, unpack_name(codes)))
    if seats:
        seed = reader.number(0, NEVER)
        contest = table.build_contest(seed, dict(setup.rules, wins=1) if reader.number(0, 1) else setup.rules)
        game = contest.game
        bots = game.bots
        for part in _parts(contest):
            reader.state(part)
        if game.bots != bots or not game.round or not game.consistent() or (table.leaving and game.playing):
            raise BadSnapshot
    if reader.at != len(data):
        raise BadSnapshot
    return table
