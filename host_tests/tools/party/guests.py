"""A party in virtual time, whose guests act as on their pages."""

import json

from host_tests.referee.record import check_record
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.public import public
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone
from kortkamp_tools.party.scene import scene

GO = keys.BOTTOM_RIGHT
HARD = 2


def gather(names, game="stress", kinds=(), record=None, language="en", seats=None, **rules):
    party = Rehearsal(kinds, record=record)
    table = party.room.table
    table.setup = Setup(catalog.GAMES.index(game))
    table.setup.seats = seats or table.setup.seats
    table.setup.rules.update(rules)
    table.edits = 1
    if not names:
        party.world.boards[0].table.setup = table.setup
        party.world.boards[0].table.edits = 1
    phones = [SimulatedPhone(party.room, name, 10, language) for name in names]
    party.run(1000)
    return party, phones


def deal(party, players):
    for player in players:
        player.tap(party.room.now, GO)
    party.run(300)
    assert players[0].game.playing


def seated(party):
    return [party.room.person_at(board).name for board in party.room.table.boards]


def on_the_table(party, language="en"):
    return public(party.room, Door(party.room), language)


def sent(phone):
    """All that its page is sent, once that has a screen."""
    room = phone.room
    for _ in range(200):
        if "screen" in (shown := scene(room, phone.guest)):
            return json.loads(json.dumps(shown))
        room.run(room.now + 5)
    raise AssertionError("the phone has no screen")


def screen(phone):
    return sent(phone)["screen"]


def tap(party, phone, action, value=None):
    """Once the screen has been read."""
    party.run(phone.deaf_ms(party.room.now, -1) + 20)
    if action == "key":
        phone.tap(party.room.now, value)
    else:
        phone.touch(party.room.now, action, value)
    party.run(100)


def tally(party):
    return {
        score.name: (score.won, score.played)
        for score in party.room.chronicle.tale.standings.values()
        if score.played
    }


def recorded(party, path):
    party.room.chronicle.file.save()
    text = path.read_text(encoding="utf-8")
    check_record(text)
    return [json.loads(line) for line in text.splitlines()]
