"""What everyone may see, as plain data for the table's page.

Of a round in play it holds only what every player's own screen shows, and so no hand and no sign.
"""

from kortkamp.match.table import BETWEEN_ROUNDS, MENU, MISSING, OVER, PAUSED, PLAYING, Table
from kortkamp.rules import catalog
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.shell.pages.options import options
from kortkamp.shell.values import table_option
from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.party import people, standings
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.finish import finish
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.ring import Member
from kortkamp_tools.party.room import HUES, Room

_PHASE_NAMES = {
    MENU: "menu",
    PLAYING: "playing",
    BETWEEN_ROUNDS: "between",
    OVER: "over",
    PAUSED: "paused",
    MISSING: "missing",
}


def handle(member: Member) -> str:
    return str(id(member))


def public(room: Room, door: Door, language: str) -> Data:
    table = room.table
    phase = _phase(room)
    shown = {
        "phase": phase,
        "game": people.game_named(table.setup.kind, language),
        "games": [people.game_named(kind, language) for kind in range(len(catalog.GAMES))],
        "options": [] if table.contest else _options(table, language),
        "steers": room.steward.can_steer(),
        "line": _line(room, phase, laptop_words(language, "party")),
        "people": [_member(room, door, member) for member in room.members],
        "standings": _standings(room),
        "awards": _awards(room),
    }
    if table.contest:
        return shown | _match(room, phase, language)
    seats = people.in_the_menu(room, table) if phase == "menu" else []
    return shown | {"seats": seats, "cards": [], "passing": None, "finish": None}


def _phase(room: Room) -> str:
    table = room.table
    if len(room.ring.order) < 2 and not any(phone.table is table for phone in room.wiring.phones()):
        return "missing" if table.live() else "over" if table.contest else "empty"
    return _PHASE_NAMES.get(table.phase(), "resuming")


def _line(room: Room, phase: str, words: dict[str, str]) -> str:
    table = room.table
    awaited = []
    if phase == "missing":
        players = dict.fromkeys(player for player in table.players if player[0])
        awaited = [one for player in players if (one := people.person(room, player)).pop("away")]
    elif phase in ("menu", "between", "over") and len(room.ring.order) > 1:
        awaited = people.waited_for(room, table)
    if awaited and (phase == "missing" or len(awaited) < table.waited_for().bit_count()):
        return words["waiting_for"] % people.listed(awaited, words)
    game = table.contest.game if table.contest else None
    idle = phase == "playing" and getattr(game, "idle", False)
    return words.get("phase.idle" if idle else "phase." + phase, "")


def _options(table: Table, language: str) -> list[Data]:
    words = people.words_of(language, "common", "shell/options", catalog.folder(table.setup.kind) + "/menu")
    rows = []
    for row in options(table):
        name, value = table_option(words, table, row)
        why = words.get(f"{name}.why{table.setup.rules.get(name, 0)}") or words.get(name + ".why")
        on = people.switched_on(table, row)
        rows.append({"row": row, "label": words[name], "value": value, "why": why, "on": on})
    return rows


def _member(room: Room, door: Door, member: Member) -> Data:
    guest = room.guests.get(member)
    state = "waits" if room.wiring.waits_for(member) else ""
    if guest and not guest.board.attended:
        state = "asks" if door.is_asked_for(guest) else "away"
    elif guest and guest.aside:
        state = "practises"
    elif guest and not guest.timing.fair:
        state = "poor"
    hue = guest.hue if guest else room.id_of(member) % HUES
    return {
        "handle": handle(member),
        "name": room.title_of(member),
        "hue": hue,
        "usb": not guest,
        "state": state,
    }


def _match(room: Room, phase: str, language: str) -> Data:
    table = room.table
    assert table.contest
    game = table.contest.game
    # As on the boards, the cards stay hidden in a pause.
    cards, notes = game.public() if phase == "playing" else ([], [])
    seats = []
    for seat, owner in enumerate(table.owners):
        note = notes[seat] if notes else ""
        seats.append(
            people.seated(room, table, seat, language)
            | people.score(game, seat)
            | ({"picked": note == "■"} if note in ("□", "■") else {"note": note})
            | {
                "ready": owner != NONE and not game.playing and people.is_ready(room, table, owner),
                "out": bool(has(table.leaving | (0 if game.finished else game.out()), seat)),
                "won": bool(has(game.winners, seat)),
            }
        )
    passing = None
    if phase == "playing" and hasattr(game, "passes"):
        passing = {"count": game.passes, "rightwards": bool(getattr(game, "direction", 0))}
    ended = finish(room, table, seats, language) if phase in ("between", "over") else None
    return {"seats": seats, "cards": cards, "passing": passing, "finish": ended}


def _honoured(room: Room, key: str) -> Data:
    hues = {"guest " + guest.key: guest.hue for guest in room.guests.values()}
    is_board = key.startswith("board ")
    hue = int(key.split()[1]) % HUES if is_board else hues.get(key, len(key) % HUES)
    return {"name": room.chronicle.tale.standings[key].name, "hue": hue, "usb": is_board}


def _standings(room: Room) -> list[Data]:
    ranked = standings.ranked(room.chronicle.tale.standings)
    return [_honoured(room, key) | {"won": score.won, "played": score.played} for key, score in ranked]


def _awards(room: Room) -> list[Data]:
    return [
        {"kind": award.kind, "value": award.value, "people": [_honoured(room, key) for key in award.keys]}
        for award in standings.awards(room.chronicle.tale.standings)
    ]
