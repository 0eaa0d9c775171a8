"""People, bots and a game's options, as both pages show them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from kortkamp.games.common.seat import bot_at, bot_name
from kortkamp.match.setup import RULE_ROW, STAYS_ROW
from kortkamp.match.table import Table
from kortkamp.rules import catalog
from kortkamp.rules.about import SWITCH
from kortkamp.rules.bits import all_below, has, seats_in
from kortkamp.rules.game import Game
from kortkamp.rules.signs import SignGame
from kortkamp.ui.files import Words
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.ring import Player
from kortkamp_tools.party.room import HUES, Room

Data = dict[str, Any]

_MOST_LISTED = 3  # names in a sentence
_bot_name = cache(bot_name)


@cache
def words_of(language: str, *topics: str) -> Words:
    return Words(language, topics, ("touch", "grid"))


def game_named(kind: int, language: str) -> Data:
    words = words_of(language, catalog.folder(kind) + "/menu")
    return {"name": catalog.GAMES[kind], "title": words["title"], "about": words["about"]}


def person(room: Room, player: Player) -> Data:
    member = room.member_with(player[0])
    guest = room.guests.get(member) if member else None
    return {
        "name": guest.name if guest else room.person_at(player).name,
        "hue": guest.hue if guest else player[0] % HUES,
        "away": not (member and room.is_here(member)),
    }


def bot(level: int, name: str = "") -> Data:
    return {"name": name or _bot_name(level), "face": _bot_name(level).lower()}


def colour(game: Game, kind: int, seat: int, language: str) -> Data:
    """With real cards, people go by colours."""
    number = game.colour(seat)
    return {"name": words_of(language, catalog.folder(kind) + "/play")[f"colour.{number}"], "ink": number}


def seated(room: Room, table: Table, seat: int, language: str) -> Data:
    assert table.contest
    game, level = table.contest.game, table.contest.level
    if table.setup.real_cards():
        return colour(game, table.setup.kind, seat, language)
    if table.players[seat][0]:
        return person(room, table.players[seat])
    return bot(bot_at(level, game.bots, seat))


def score(game: Game, seat: int) -> Data:
    if isinstance(game, SignGame):
        return {"letters": game.letters[seat]}
    if game.wins and "wins" in game.rules:
        return {"wins": (game.wins[seat], game.rules["wins"])}
    return {"score": game.score(seat)}


def is_ready(room: Room, table: Table, board: int) -> bool:
    member = room.member_with(table.boards[board][0])
    return room.steward.is_ready(member) if isinstance(member, PhoneBoard) else bool(has(table.ready, board))


def in_the_menu(room: Room, table: Table) -> list[Data]:
    """In seat order, and then the bots that would fill the table."""
    setup = table.setup
    seats = setup.seats_with(len(table.boards))
    people = [
        person(room, player) | {"ready": is_ready(room, table, at), "watches": at >= seats}
        for at, player in enumerate(table.boards)
    ]
    empty = range(0 if setup.real_cards() else seats)[len(people) :]
    return people + [bot(bot_at(setup.level, all_below(seats), seat)) for seat in empty]


def waited_for(room: Room, table: Table) -> list[Data]:
    """Those who must still be ready before the next deal."""
    boards = [at for at in seats_in(table.waited_for()) if not is_ready(room, table, at)]
    return [person(room, table.boards[at]) for at in boards]


def missing(room: Room, table: Table) -> list[Data]:
    players = dict.fromkeys(table.players[seat] for seat in seats_in(table.missing))
    return [person(room, player) for player in players]


def listed(people: Iterable[Data], words: dict[str, str]) -> str:
    names = [words["is_away"] % one["name"] if one.get("away") else one["name"] for one in people]
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED - 1 :] = [words["others"] % (len(names) - _MOST_LISTED + 1)]
    *others, last = names
    return words["and"] % (", ".join(others), last) if others else str(last)


def switched_on(table: Table, row: int) -> bool | None:
    """None for an option that is no switch."""
    setup = table.setup
    if row == STAYS_ROW:
        return bool(setup.stays)
    option = catalog.RULES[setup.kind][row - RULE_ROW] if row >= RULE_ROW else None
    return bool(setup.rules[option[0]]) if option and option[5] == SWITCH else None
