"""Makes a table of what snapshot.py has saved. Loaded only then, when the screen has stepped aside."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.setup import Setup
from kortkamp.match.snapshot import NAME_LENGTH, BadSnapshot, parts_of, unpack_name
from kortkamp.match.table import ID_MASK, Table
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.rules.game import Listener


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
    setup.undecided, setup.stays = divmod(reader.number(0, 3), 2)
    for rule in catalog.RULES[setup.kind]:
        setup.rules[rule[0]] = reader.number(rule[2], rule[3])
    table = Table(setup, 0, listener)
    reader.state(table)
    seats = reader.number(0, most)
    if (
        setup.seats < fewest
        or setup.stays > (fewest == 2)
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
        for part in parts_of(contest):
            reader.state(part)
        if game.bots != bots or not game.round or not game.consistent() or (table.leaving and game.playing):
            raise BadSnapshot
    if reader.at != len(data):
        raise BadSnapshot
    return table
