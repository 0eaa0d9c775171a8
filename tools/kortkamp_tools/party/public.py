"""What everyone may see, as plain data for the laptop's page.

Of a round in play it holds only what the game's `public` gives a watcher, and so no hand and no sign.
"""

from functools import cache
from typing import Any

from kortkamp.games.common.seat import bot_at, bot_name
from kortkamp.match.table import BETWEEN_ROUNDS, MISSING, OVER, PLAYING, Table
from kortkamp.rules import catalog
from kortkamp.ui.files import load_words
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Member
from kortkamp_tools.party.room import Room

# To the page, a countdown is part of the pause.
_PHASE_NAMES = {PLAYING: "playing", BETWEEN_ROUNDS: "between", OVER: "over", MISSING: "missing"}

_words = cache(load_words)
_bot_name = cache(bot_name)


def handle(member: Member) -> str:
    return str(id(member))


def _title(room: Room, member: Member) -> str:
    """A board with no name goes by its kind and a number."""
    name = room.players.get(member, (0, ""))[1]
    if name or isinstance(member, PhoneBoard):
        return name
    links = sorted(one.key for one in room.members if not isinstance(one, PhoneBoard))
    return f"{member.title} {links.index(member.key) + 1}"


def _person(room: Room, member: Member) -> dict[str, Any]:
    guest = room.guests.get(member)
    state = "" if member in room.ring.order else "waits"
    if not room.is_here(member):
        state = "away"
    elif guest and not guest.timing.fair:
        state = "poor"
    return {"handle": handle(member), "name": _title(room, member), "usb": not guest, "state": state}


def _match(table: Table, names: dict[int, str], language: str) -> dict[str, Any]:
    assert table.contest
    game = table.contest.game
    phase = table.phase()
    # As on the boards, the cards stay hidden in a pause.
    cards, notes = game.public() if phase == PLAYING else ([], [])
    bot = _bot_name(table.contest.level)
    seats = []
    for seat, (board_id, name) in enumerate(table.players):
        if table.setup.real_cards():
            play = _words(language, catalog.folder(table.setup.kind) + "/play")
            name = play.get(f"colour.{game.colour(seat)}", name)
        owner = table.owners[seat]
        seats.append(
            {
                "name": name or (names.get(board_id, "?") if board_id else bot_at(bot, game.bots, seat)),
                "note": notes[seat] if notes else "",
                "score": game.score(seat),
                "ready": owner >= 0 and bool(table.ready >> owner & 1),
                "gone": bool((table.missing | table.leaving | game.out()) >> seat & 1),
                "won": bool(game.finished and game.winners >> seat & 1),
            }
        )
    return {"phase": _PHASE_NAMES.get(phase, "paused"), "cards": cards, "seats": seats}


def public(room: Room, language: str) -> dict[str, Any]:
    """The entries about the table are left out while a ring is forming, so that the page keeps the last."""
    names = {player[0]: _title(room, member) for member, player in room.players.items()}
    tally = room.tally
    ranked = sorted(tally.played, key=lambda key: (-tally.won[key], tally.played[key]))
    found: dict[str, Any] = {
        "people": [_person(room, member) for member in room.members],
        "tally": [
            (key if isinstance(key, str) else names.get(key, "USB"), tally.won[key], tally.played[key])
            for key in ranked
        ],
    }
    table = room.table()
    if not table:
        return (
            found
            if len(room.ring.order) > 1
            else found | {"game": "", "phase": "empty", "cards": [], "seats": []}
        )
    found["game"] = _words(language, catalog.folder(table.setup.kind) + "/menu")["title"]
    if table.contest:
        return found | _match(table, names, language)
    seats = [
        {"name": name or names.get(board_id, "?"), "ready": bool(table.ready >> at & 1)}
        for at, (board_id, name) in enumerate(table.boards)
    ]
    return found | {"phase": "menu", "cards": [], "seats": seats}
