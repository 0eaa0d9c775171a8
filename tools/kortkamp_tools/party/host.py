"""What the table's page may ask for."""

from typing import Any

from kortkamp.rules import catalog
from kortkamp.shell.pages.options import options
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.public import handle
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.room import Room


def obey(room: Room, door: Door, order: dict[str, Any]) -> None:
    """One that is about a person who has gone, or an option that no longer applies, does nothing."""
    member = next((one for one in room.members if handle(one) == order.get("handle")), None)
    match order:
        case {"do": "game", "name": name} if name in catalog.GAMES:
            room.steward.choose_game(catalog.GAMES.index(name))
        case {"do": "option", "row": int(row), "steps": int(-1 | 1 as steps)}:
            if row in options(room.table):
                room.steward.adjust(row, steps)
        case {"do": "go_on"}:
            room.steward.go_on()
        case {"do": "end"}:
            room.steward.end_match()
        case {"do": "move", "steps": int(-1 | 1 as steps)}:
            if member:
                room.move(member, steps)
        case {"do": "free"}:
            if member:
                room.free(member)
        case {"do": "hand_back"}:
            if member and member in room.guests:
                door.hand_back(room.guests[member])
        case _:
            raise Refused("junk")
