"""What a finger or a mouse can do in Gris. No board gets this file."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.gris.grid import GRID_CARDS, GRID_SIGNS
from kortkamp.rules.game import NONE
from kortkamp.ui.style import GOLD, GREEN, ORANGE, PINK, RED, SKY

if TYPE_CHECKING:
    from kortkamp.games.gris.play import Play
    from kortkamp.ui.screen import Offer, Value

_SUITS = (("♠", SKY), ("♥", RED), ("♦", GOLD), ("♣", GREEN))
_PLAIN_SIGN = 1  # any will do where the suits have none of their own


def offers(play: Play) -> list[Offer]:
    game = play.game
    grid = play.front.grid  # on a d-pad, a card or a sign takes several keys
    cards = zip(range(len(play.hand)), play.boxes.all("hand"))
    found: list[Offer] = [("pass", slot, GRID_CARDS + slot if grid else NONE, box, 0) for slot, box in cards]
    for suit, (word, ink) in enumerate(_SUITS) if game.suited else [(_PLAIN_SIGN, ("sign", ORANGE))]:
        found.append(("sign", suit, GRID_SIGNS[suit] if grid else NONE, word, ink))
    if game.rules["shout"]:
        found.append(("key", play.keys[0], play.keys[0], "shout", PINK))
    if game.rules["both-ways"]:
        found.append(("vote", None, play.keys[1] if grid else NONE, "vote", 0))
    return found


def do(play: Play, action: str, value: Value, at_ms: int) -> None:
    """After the round too, since a sign that comes too late is told its margin."""
    if action == "sign":
        sent = play.sign(value, at_ms)
    else:
        sent = play.pick(value, at_ms) if action == "pass" else play.cast(1 - play.vote, at_ms)
    if play.game.playing and not sent:
        play.stir(at_ms)
