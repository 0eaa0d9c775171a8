"""What a finger or a mouse can do in Stress. No board gets this file."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.stress.controls import CALL_KEY, RUN_KEY
from kortkamp.games.stress.rules import CALL, SHOUT
from kortkamp.rules.game import NONE
from kortkamp.ui.style import GREEN, PURPLE, SKY

if TYPE_CHECKING:
    from kortkamp.games.stress.play import Play
    from kortkamp.ui.screen import Offer, Value


def offers(play: Play) -> list[Offer]:
    game, keys = play.game, play.keys
    found: list[Offer] = [
        ("lay", slot, keys[slot], box, 0) for slot, box in enumerate(play.boxes.all("slots"))
    ]
    found += [("mark", pile, NONE, box, 0) for pile, box in zip(range(game.seats), play.boxes.all("piles"))]
    if game.runs:
        found.append(("key", keys[RUN_KEY], keys[RUN_KEY], "run", SKY))
    if game.may_call(play.seat):
        found.append(("call", None, keys[CALL_KEY], "call", PURPLE))
    if game.must_shout(play.seat):
        found.append(("shout", None, keys[0], "shout", GREEN))
    return found


def do(play: Play, action: str, value: Value, at_ms: int) -> None:
    if not play.game.playing:
        return
    if action == "lay":
        play.lay(value, at_ms)
    elif action == "shout":
        play.act(at_ms, SHOUT)
    elif action == "mark":
        play.mark = value
    else:
        play.act(at_ms, CALL)
