"""A round of Stress or of Four Alike."""

from kortkamp.rules.bits import has
from kortkamp.rules.game import NEVER, NONE
from kortkamp.ui.style import BACK
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens.sight import Sight, card, tap


def _race(sight: Sight, left: list[int], whole: list[int]) -> Data:
    screen = sight.screen
    standings = [sight.player(seat) | {"left": (left[seat], whole[seat])} for seat in range(len(left))]
    return {
        "kind": "race",
        "me": standings[screen.seat],
        "rivals": [standings[seat] for seat in screen.rivals],
        "status": sight.text("status"),
        "count": int(sight.text("count") or 0),
        "pause": sight.buttons("pause")[0],
    }


def stress(sight: Sight) -> Data:
    screen = sight.screen
    game = screen.game
    dealt = [game.cuts[seat + 1] - game.cuts[seat] for seat in range(game.seats)]
    shown = _race(sight, game.left, dealt)
    for seat, rival in zip(screen.rivals, shown["rivals"], strict=True):
        rival["cards"] = [card(one, BACK if game.hidden and one != NONE else 0) for one in game.hand(seat)]
    piles = sight.cards("piles", "mark")
    piles[screen.mark]["marked"] = True
    # In a race to shout, a board puts a cry where the cards were.
    hand = sight.cards("slots", "lay") or [tap(spot) for spot in sight.said.spots if spot.action == "lay"]
    last_bar = len(screen.boxes.all("bars")) - 1
    clock = sight.filling("bars", last_bar).value if game.limit_at != NEVER else ""
    return shown | {
        "middle": {"label": sight.words["piles"], "cards": piles, "stacked": True},
        "hand": {"label": sight.words["your_cards"], "cards": hand},
        "clock": clock if isinstance(clock, str) else "",
        "help": "A 2 3 4 5 6 7 8 9 10 J Q K A" * sight.front.helper,
        "buttons": sight.buttons("shout") or sight.buttons("key", "call"),
    }


def firelike(sight: Sight) -> Data:
    screen = sight.screen
    game = screen.game
    left = [game.piles_left(seat) for seat in range(game.seats)]
    hand = sight.cards("hand", "give")
    if screen.chosen != NONE:
        hand[screen.chosen]["raised"] = True
    down = game.down[screen.seat]
    back, onward, stuck = sight.buttons("pile", "stuck")
    return _race(sight, left, [game.piles] * game.seats) | {
        "middle": {"label": sight.words["the_table"], "cards": sight.cards("table", "take")},
        "hand": {"label": sight.words["your_pile"], "cards": hand},
        "piles": [
            "down" if has(down, at) else "held" if at == screen.pile else "" for at in range(game.piles)
        ],
        "buttons": [back, stuck | {"on": bool(has(game.stuck, screen.seat))}, onward],
    }
