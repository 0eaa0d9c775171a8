"""What a finger or a mouse can do in Four Alike. No board gets this file."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY, STUCK_KEY
from kortkamp.ui.style import PURPLE, SKY

if TYPE_CHECKING:
    from kortkamp.games.firelike.play import Play
    from kortkamp.ui.screen import Offer, Value


def offers(play: Play) -> list[Offer]:
    keys = play.keys
    places = enumerate(play.boxes.all("table") + play.boxes.all("hand"))
    found: list[Offer] = [
        ("give" if at >= HAND_KEYS else "take", at & 3, keys[at], box, 0) for at, box in places
    ]
    return found + [
        ("pile", -1, keys[NEXT_KEY - 1], "previous_pile", SKY),
        ("pile", 1, keys[NEXT_KEY], "next_pile", SKY),
        ("stuck", None, keys[STUCK_KEY], "stuck", PURPLE),
    ]


def do(play: Play, action: str, value: Value, at_ms: int) -> None:
    if play.game.playing:
        play.move(action, value, at_ms)
