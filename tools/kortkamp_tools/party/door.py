"""Who is let in, and how a guest is known again."""

import re
import secrets
from collections import deque

from kortkamp import LANGUAGES
from kortkamp.shell.language import choose_language
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.names import clean_name, name_key
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.room import Room

MOST_GUESTS = 16
MOST_JOINS = 32  # a minute
_ASKING_MS = 5000  # a page that asks for a seat back asks again within this time
_TOKEN = re.compile(r"[0-9a-f]{32}")


class Door:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._joined_at: deque[float] = deque(maxlen=MOST_JOINS)
        self._asking: dict[str, tuple[str, float]] = {}  # by an absent guest's key: a token, and when

    def admit(self, hello: dict[str, object]) -> Guest:
        """A page makes its own token, so to say hello twice is harmless. With no name, it only returns."""
        room, token = self._room, hello.get("token")
        if not (isinstance(token, str) and _TOKEN.fullmatch(token)):
            raise Refused("junk")
        for guest in room.guests.values():
            if secrets.compare_digest(guest.token, token):
                return guest
        if "name" not in hello:
            raise Refused("freed")
        name = clean_name(hello["name"])
        for guest in room.guests.values():
            if guest.key == name_key(name):
                if guest.board.attended:
                    raise Refused("name_taken")
                self._asking[guest.key] = (token, room.now)
                raise Refused("asked")
        self._make_room()
        language = hello.get("language")
        guest = room.welcome(name, token, language if language in LANGUAGES else LANGUAGES[0])
        if hello.get("chosen") is True and language in LANGUAGES:  # or an earlier party's choice holds
            choose_language(guest.board.front.saved, str(language))
            guest.board.shell.preferences.apply()
        guest.arrive(room.now)
        return guest

    def _make_room(self) -> None:
        room = self._room
        if len(self._joined_at) == MOST_JOINS and room.now - self._joined_at[0] < 60_000:
            raise Refused("rush")
        if len(room.guests) >= MOST_GUESTS:
            gone = [board for board in room.guests if not (room.is_here(board) or room.has_seat(board))]
            if not gone:
                raise Refused("full")
            room.free(min(gone, key=lambda board: room.guests[board].seen_at))
        self._joined_at.append(room.now)

    def is_asked_for(self, guest: Guest) -> bool:
        """Whether another browser wants this absent guest's seat."""
        self._asking = {key: ask for key, ask in self._asking.items() if self._room.now - ask[1] < _ASKING_MS}
        return guest.key in self._asking and not guest.board.attended

    def hand_back(self, guest: Guest) -> None:
        """For the host."""
        if self.is_asked_for(guest):
            guest.token = self._asking.pop(guest.key)[0]
