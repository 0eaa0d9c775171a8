"""What one phone's screen has declared, and the parts that all screens are made of."""

from typing import Any

from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.ui import style
from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.declaration import Button, Declaration, Spot
from kortkamp_tools.party import people
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.paper import Filling, Fillings
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.room import HUES, Room

_LOOKS = {style.GREEN: "go", style.PURPLE: "purple", style.PINK: "pink", style.SKY: "sky"}


class Sight:
    def __init__(self, room: Room, guest: Guest, filled: Fillings) -> None:
        self.room, self.guest, self.filled = room, guest, filled
        self.front, self.table = guest.board.front, guest.board.table
        self.screen: Any = self.front.screen
        self.said = Declaration(self.front)
        self.words = laptop_words(self.front.language, "party")

    def filling(self, box: str, at: int = 0) -> Filling:
        return self.filled.get(box, {}).get(at, Filling("", 0))

    def text(self, *boxes: str) -> str:
        """All that is in the boxes of these names."""
        texts = [one.value for box in boxes for one in self.filled.get(box, {}).values()]
        return " ".join(filter(None, texts))

    def cards(self, box: str, action: str = "") -> list[Data]:
        """Each with its tap, if the screen offers the action for that place."""
        spots = {spot.value: spot for spot in self.said.spots if spot.action == action}
        return [
            card(*filling) | (tap(spots[at]) if at in spots else {})
            for at, filling in sorted(self.filled.get(box, {}).items())
        ]

    def buttons(self, *actions: str, **labels: str) -> list[Data]:
        """Those of these actions that are on offer, in this order. `labels` has page's words for some."""
        offered = [one for action in actions for one in self.said.buttons if one.action == action]
        return [self._button(one, labels.get(one.action)) for one in offered]

    def all_buttons(self, *left_out: str) -> list[Data]:
        return [self._button(one, None) for one in self.said.buttons if one.action not in left_out]

    def _button(self, button: Button, word: str | None) -> Data:
        label = self.words[word] if word else self.words.get("do." + button.action, button.label)
        return tap(button) | {"label": label, "look": _LOOKS.get(button.ink, "plain")}

    def game(self) -> Data:
        return people.game_named(self.table.setup.kind, self.front.language)

    def player(self, seat: int) -> Data:
        """Of a game's screen, which can be a lesson's, or outlast its match."""
        place, kind = self.screen.place, self.table.setup.kind
        table = place.table()
        if table:
            who = people.seated(self.room, table, seat, self.front.language)
        elif hasattr(place.game, "colours"):
            who = {"name": self.screen.name(seat), "ink": place.game.colour(seat)}
        elif place.game.bots >> seat & 1:
            who = people.bot(int(place.face(seat) or catalog.ABOUT[kind].ladder[0]), self.screen.name(seat))
        elif seat in place.numbers:
            who = {"name": self.guest.name, "hue": self.guest.hue}
        else:
            who = self._known_as(self.screen.name(seat), seat)
        return who | people.score(place.game, seat) | {"you": [seat] == place.numbers}

    def _known_as(self, short_name: str, seat: int) -> Data:
        for guest in self.room.guests.values():
            if guest.board.node.me[1] == short_name:
                return {"name": guest.name, "hue": guest.hue}
        return {"name": short_name, "hue": seat % HUES}

    def waiting(self) -> str:
        """Who must still be ready, once someone is."""
        table = self.table
        waited_for = people.waited_for(self.room, table)
        if not waited_for or len(waited_for) == table.waited_for().bit_count():
            return ""
        me = self.guest.name
        others = [one for one in waited_for if one["name"] != me]
        named = [{"name": self.words["you"]}] * (len(others) < len(waited_for)) + others
        return self.words["waiting_for"] % people.listed(named, self.words)


def tap(offer: Spot | Button) -> Data:
    return {"do": offer.action, "value": offer.value, "key": offer.key}


def card(value: int, flags: int = 0) -> Data:
    """With no `card` and no `back`, it is an empty place."""
    marks = {"back": flags & style.BACK, "dim": flags & style.DARK, "hint": flags & style.HINT}
    face = {} if value == NONE or marks["back"] else {"card": value}
    return face | {name: True for name, is_set in marks.items() if is_set}
