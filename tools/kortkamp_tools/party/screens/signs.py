"""A round of Gris, with dealt or with real cards."""

from kortkamp.rules.bits import count, has
from kortkamp.rules.game import NONE
from kortkamp.ui import style
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens import menus
from kortkamp_tools.party.screens.sight import Sight, card


def _hints(sight: Sight) -> Data:
    """The marks and the spoons tell of signs, as far as this player may see them."""
    game = sight.screen.game
    unseen = 0 if sight.front.helper else game.signed & ~game.signs_shown(sight.screen.own_seats)
    return {
        "marks": len(sight.text("marks")),
        "spoons": game.spoons_left() + count(unseen) if game.rules["spoons"] else 0,
    }


def gris(sight: Sight) -> Data:
    screen = sight.screen
    game, me = screen.game, screen.seat
    # From the left-hand neighbour, round the table.
    others = [seat for step in range(1, game.seats) if has(game.active, seat := (me + step) % game.seats)]
    hand = sight.cards("hand", "pass")
    for at, one in enumerate(hand):
        one |= {"raised": one.pop("dim", False), "new": at == screen.newest}
    signs = sight.buttons("sign")
    for suit, button in enumerate(signs if game.suited else ()):
        button |= {"suit": suit, "label": sight.words[f"suit.{suit}"]}
    return _hints(sight) | {
        "kind": "gris",
        "me": sight.player(me),
        "others": [
            sight.player(seat)
            | {"picked": game.picks[seat] != NONE}
            | ({} if game.returned[seat] == NONE else {"returned": card(game.returned[seat])})
            for seat in others
        ],
        "rightwards": bool(game.direction),
        "passes": game.passes,
        "hand": hand,
        "status": sight.text("status"),
        "urgent": bool(sight.filling("status").style & style.BAR),
        "goal": sight.text("how") or screen.words["goal_rank" if game.by_rank else "goal"] % game.needed,
        "collected": (game.needed - screen.missing, game.needed) if hand else None,
        "timer": sight.filling("tempo").value or None,
        "signs": signs,
        "buttons": sight.buttons("key", "vote"),
        "pause": sight.buttons("pause")[0],
    }


def real_cards(sight: Sight) -> Data:
    screen = sight.screen
    if screen.menu:
        return _decisions(sight)
    game = screen.game
    claiming = game.round == 1 and bool(game.active & ~game.claimed)
    zones = [
        button | sight.player(seat) | {"unclaimed": claiming and not has(game.claimed, seat)}
        for seat, button in zip(screen.seats, sight.buttons("own"), strict=True)
    ]
    return _hints(sight) | {
        "kind": "zones",
        "zones": [
            zone | {"out": not has(game.active, seat)} for seat, zone in zip(screen.seats, zones, strict=True)
        ],
        "status": sight.text("title"),
        "pause": sight.buttons("decide", decide="do.pause")[0],
    }


def _decisions(sight: Sight) -> Data:
    menu = sight.screen.menu
    title = sight.text("title", "large_title", "short_title")
    shown = menus.listing(sight, menu, title, [] if menu.judging else sight.buttons("back"))
    for row in shown["rows"]:
        if row["name"].isdigit():  # a letter cannot be taken back
            row.update(who=sight.player(int(row["name"])), sure=sight.words["sure"] % row["label"])
        row["look"] = {"yes": "go", "no": "pink"}.get(row["name"])
    question = [row["label"] for row in shown["rows"] if row["name"] == "ask"]
    return shown | {
        "rows": [row for row in shown["rows"] if row["name"] != "ask"],
        "question": "".join(question),
    }
