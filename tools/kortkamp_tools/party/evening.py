"""An evening as plain data, so that a laptop that has stopped can go on with it. docs/formats.md has it."""

from binascii import crc32
from dataclasses import replace
from typing import Any

from kortkamp.link.ring import PROTOCOL
from kortkamp.match import snapshot
from kortkamp.match.restore import load as load_table
from kortkamp.match.table import Table
from kortkamp.rules.game import ignore
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.party.chronicle import Chronicle, Race, Step, Tale
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.standings import Person, Score
from kortkamp_tools.record.file import RecordFile


def describe(room: Room) -> dict[str, Any]:
    return {
        "protocol": PROTOCOL,
        "table": snapshot.save(room.table).hex(),
        "guests": [_guest(room.guests[one]) for one in room.members if one in room.guests],
        "last_id": room.last_id,
        "let_go": list(room.let_go.items()),
        "tale": _told(room.chronicle.tale),
        "unsure": [(*step[1:5], _told(step.before), step.record_size) for step in room.chronicle.unsure],
        "record": _record(room.chronicle),
    }


def _told(tale: Tale) -> dict[str, Any]:
    return vars(tale) | {"standings": {key: vars(score) for key, score in tale.standings.items()}}


def _guest(guest: Guest) -> dict[str, Any]:
    board = guest.board
    return {
        "name": guest.name,
        "token": guest.token,
        "hue": guest.hue,
        "board": board.node.me,
        "language": board.front.language,
        "practice": snapshot.save(board.table).hex() if guest.aside else None,
    }


def _record(chronicle: Chronicle) -> dict[str, Any] | None:
    """The file's start, which stays as it is, and the lines after that."""
    file = chronicle.file
    if not file:
        return None
    size = min(file.written, chronicle.sure_size())
    rest = file.part(size).decode()
    return {"path": str(file.path.resolve()), "size": size, "crc": file.checksum(size), "rest": rest}


def owns_record(evening: dict[str, Any], file: RecordFile | None) -> bool:
    return bool(file and evening["record"] and evening["record"]["path"] == str(file.path.resolve()))


def restore(room: Room, evening: dict[str, Any]) -> None:
    """Into a new room. Data that is damaged raises ValueError, LookupError or TypeError."""
    same_rules = evening["protocol"] == PROTOCOL  # or a table's bytes may mean something else
    for each in evening["guests"]:
        board_id, short_name = each["board"]
        guest = room.welcome(each["name"], each["token"], each["language"], (board_id, short_name))
        guest.hue, guest.board.attended = int(each["hue"]), False
        if each["practice"] and same_rules:
            guest.board.take_table(_table(each["practice"]))
            guest.aside = True
    room.last_id = int(evening["last_id"])
    room.let_go = {board_id: Person(*person) for board_id, person in evening["let_go"]}
    chronicle = room.chronicle
    same_record = owns_record(evening, chronicle.file)
    if chronicle.file and same_record:
        _restore_record(chronicle.file, evening["record"])
    chronicle.tale = _tale(evening["tale"], same_record)
    for match_id, parent_id, seed, events, before, size in evening["unsure"]:
        step = Step(
            room.now, match_id, parent_id, seed, events, _tale(before, same_record), size * same_record
        )
        chronicle.unsure.append(step)
    if same_rules:
        room.table = _table(evening["table"])


def _tale(fields: dict[str, Any], same_record: bool) -> Tale:
    """A new record begins at the next deal."""
    scores = {key: Score(**score) for key, score in fields["standings"].items()}
    tale = replace(Tale(**fields), standings=scores, races=tuple(Race(*race) for race in fields["races"]))
    return tale if same_record else replace(tale, origin_ms=None)


def _table(data: str) -> Table:
    try:
        table = load_table(bytes.fromhex(data), ignore)
    except snapshot.BadSnapshot:
        raise ValueError("its table cannot be played on") from None
    table.seat_boards([])
    return table


def _restore_record(file: RecordFile, record: dict[str, Any]) -> None:
    written = b""
    if record["size"]:
        try:
            with file.path.open("rb") as opened:
                written = opened.read(record["size"])
        except OSError as error:
            raise Failure(f"cannot read {file.path}: {error.strerror}. {_WAY_OUT}") from error
    if crc32(written) != record["crc"]:
        raise Failure(f"{file.path} is not as this evening left it. {_WAY_OUT}")
    file.go_on_from(written, record["rest"].encode())


_WAY_OUT = "Name another file to go on with the evening, or give --new"
