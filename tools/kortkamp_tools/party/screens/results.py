"""A round's result, and a match that is watched."""

from kortkamp.match.seating import news
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.rules.signs import WORD
from kortkamp_tools.party import people, verdicts
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens.sight import Sight


def _ending(sight: Sight) -> Data:
    screen = sight.screen
    game, table = screen.game, screen.place.table()
    seats = [sight.player(seat) for seat in range(game.seats)]
    for seat, owner in enumerate(table.owners if table else ()):
        seats[seat]["ready"] = owner != NONE and people.is_ready(sight.room, sight.table, owner)
    aside, onward = sight.all_buttons("previous", "next")
    next_up = screen.place.next_up()
    if next_up and next_up[0]:
        onward["label"] = sight.words["challenge"] % next_up[0]
    if table and sight.room.steward.is_ready(sight.guest.board):
        onward |= {"label": sight.words["is_ready"], "look": "done"}
    return {
        "kind": "result",
        "round": f"{game.seed}-{game.round}",
        "verdict": verdicts.verdict(game, seats, sight.front.language),
        "people": seats,
        "line": (_news(sight) or sight.waiting()) if table else "",
        "buttons": [aside, onward],
    }


def _news(sight: Sight) -> str:
    """Who comes or goes, for as long as a board would say it."""
    if not sight.screen.news():
        return ""
    names = {guest.board.node.me[1]: guest.name for guest in sight.room.guests.values()}
    words = sight.screen.words
    changes = [words[word] % names.get(name, name or words["someone"]) for word, name, _ in news(sight.table)]
    return ". ".join(changes) or str(sight.screen.news())


def race(sight: Sight) -> Data:
    screen = sight.screen
    game = screen.game
    won, drawn = game.winner == screen.seat, game.winner == NONE
    shown = _ending(sight)
    for seat, who in enumerate(shown["people"]):
        who["won"] = seat == game.winner
    return shown | {
        "picture": "trophy" if won else "draw" if drawn else "cloud",
        "weather": "confetti" if won else "" if drawn else "rain",
        "headline": screen.headline(),
        "facts": screen.lines()[1:] + screen.facts(),
    }


def signs(sight: Sight) -> Data:
    screen = sight.screen
    game, words = screen.game, screen.words
    shown = _ending(sight)
    for seat, time_ms in enumerate(verdicts.sign_times(sight.room, game)):
        known = time_ms is not None and not sight.front.helper
        time = words["reaction.time"] % divmod(max(1, (time_ms or 0) // 10), 100) + " s" if known else ""
        note = sight.words["first"] if seat == game.starter else time
        shown["people"][seat] |= {"note": note, "lost": bool(has(game.lettered, seat))}
    shared = len(screen.place.numbers) > 1
    lettered = game.lettered & screen.own_seats
    if screen.pigs:
        is_pig = screen.pigs & screen.own_seats and not shared
        shown |= {"picture": "pig", "headline": words["oink" if is_pig else "cry"]}
        shown["weather"] = "rain" if is_pig else "confetti"
    elif game.lettered and (lettered or shared or not screen.escaped):
        letters = game.letters[screen.loser]
        shown |= {"word": letters, "headline": "", "weather": "rain" * (not shared), "said": WORD[:letters]}
    else:
        safe = game.lettered and game.active & screen.own_seats
        shown |= {"picture": "shield" if safe else "draw", "headline": words["safe"] if safe else ""}
    next_up = screen.place.next_up()
    climbed = [words["next_up"] % next_up[0] if next_up[0] else words["top"]] if next_up else []
    facts = [*climbed, screen.remark, verdicts.cause(game, shown["people"], sight.front.language)]
    if game.finished and words.get("won") and screen.place.tally():
        facts.append(words["won"] % screen.place.tally()[screen.seat])
    return shown | {"facts": [fact for fact in facts if fact]}


def watching(sight: Sight) -> Data:
    table, game = sight.table, sight.screen.game
    notes = game.public()[1] if game.playing else []
    seats = []
    for seat in range(game.seats):
        if not has(table.leaving, seat):
            who = people.seated(sight.room, table, seat, sight.front.language) | people.score(game, seat)
            note = notes[seat] if notes and notes[seat].isdigit() else ""
            seats.append(who | {"note": note, "won": bool(has(game.winners, seat))})
    return {
        "kind": "result",
        "picture": "" if sight.cards("cards") else sight.game()["name"],
        "cards": sight.cards("cards"),
        "headline": "",
        "verdict": sight.text("heading"),
        "facts": [sight.words["you_watch"] % sight.game()["title"]],
        "people": seats,
        "line": sight.text("hint") or ("" if game.playing else sight.waiting()),
        "buttons": sight.all_buttons(),
    }
