"""Turns a match's events into the lines of its record."""

from __future__ import annotations

import json

from kortkamp import TYPE_CHECKING
from kortkamp.rules import catalog
from kortkamp.rules.about import SWITCH
from kortkamp.rules.bits import seats_in
from kortkamp.rules.game import RANKS, SUITS
from kortkamp_tools.common import game_files

if TYPE_CHECKING:
    from typing import Any

    from kortkamp.rules.game import Game

    Line = dict[str, Any]

FORMAT = 1
END = "end"
CARDS = [rank + suit for suit in SUITS for rank in RANKS]


def card_name(card: int) -> str:
    return RANKS[card % 13] + SUITS[card // 13 % 4]


def match_line(kind: int, game: Game) -> Line:
    rules: Line = {}
    for name, _, _, _, _, words in catalog.RULES[kind]:
        value = game.rules[name]
        rules[name] = bool(value) if words == SWITCH else words[value] if words else value
    line = {
        "event": "match",
        "t": 0,
        "format": FORMAT,
        "game": catalog.GAMES[kind],
        "seats": game.seats,
        "seed": game.seed,
        "bots": seats_in(game.bots),
        "rules": rules,
    }
    if game.carried:
        line["carried"] = game.carried
    return line


def event_line(kind: int, game: Game, event: str, seat: int, a: int, b: int) -> Line | None:
    """The line for an event that has just been emitted, or None if records leave it out."""
    fields: Line | None = game_files.load(kind).fields(game, event, seat, a, b)
    if fields is None:
        return None
    line = {"event": event, "t": game.now}
    line.update(fields)
    return line


def table_line(kind: int, game: Game, event: str, seat: int, a: int, b: int) -> Line | None:
    """The same for any event that a table's listener hears."""
    if event == "match":
        return match_line(kind, game)
    if event == "takeover":
        return {"event": event, "t": game.now, "seat": seat}
    return event_line(kind, game, event, seat, a, b)


def encode(value: Any) -> str:  # noqa: ANN401
    """JSON with `event` and `t` first and other keys sorted, since boards' dicts keep no order."""
    if not isinstance(value, dict):
        return json.dumps(value)
    keys = sorted(value, key=lambda key: (key != "event", key != "t", key))
    return "{" + ", ".join(json.dumps(key) + ": " + encode(value[key]) for key in keys) + "}"
