"""A guest, who has a browser and knows only what its page shows."""

from random import Random

from kortkamp_tools.party.names import name_key
from kortkamp_tools.party.rehearsal import SimulatedPhone
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.scene import scene

_HARD = 2


class Visitor:
    def __init__(self, name: str, rng: Random) -> None:
        self.name = name
        self.key = "guest " + name_key(name)
        self.token = rng.randbytes(16).hex()
        self.phone: SimulatedPhone | None = None  # once the page has reached this run of the command
        self.back_at = 0.0  # until then the phone is locked
        self.hasty = False  # signs too soon, which keeps matches of Gris short
        self._rng = rng
        self._jitter_ms = rng.choice((5, 20, 60))

    def is_known(self, room: Room) -> bool:
        return bool(self.phone and self.phone.board in room.guests)

    def lock(self, until: float, says_goodbye: bool) -> None:
        self.back_at = until
        if self.phone:
            self.phone.online = False
            if says_goodbye:
                self.phone.hang_up()

    def open_page(self, room: Room) -> bool:
        """True if that gave it a board that it did not have. It may type its name in capitals this time."""
        if self.phone and self.is_known(room):
            self.phone.reload()
            return False
        typed = self._rng.choice((self.name, self.name.upper()))
        self.phone = SimulatedPhone(room, typed, self._jitter_ms, self._rng.choice(("en", "nb")), self.token)
        self.phone.script(_HARD, 1).joins = True
        return True

    def look(self, patience: float) -> None:
        """Its scripted player does the rest. `patience` is the chance that it leaves a choice for later."""
        assert self.phone
        phone = self.phone
        shown = scene(phone.room, phone.guest)
        screen = shown.get("screen", {})
        offers = [shown["banner"]["button"]] if shown["banner"] and "button" in shown["banner"] else []
        if screen.get("people") and screen["kind"] == "list":  # someone is missing
            offers += [
                {"do": "choose", "value": row["name"]} for row in screen["rows"] if row["name"] != "leave"
            ]
        if self.hasty and screen.get("kind") == "gris" and screen["passes"]:
            offers = screen["signs"]
        elif self._rng.random() < patience:
            offers = []
        if offers:
            offer = self._rng.choice(offers)
            phone.touch(phone.room.now, offer["do"], offer["value"])
