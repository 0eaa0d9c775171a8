"""How a round ended, in words and times, for both pages."""

from kortkamp.rules.bits import has, seats_in
from kortkamp.rules.game import NONE, Game
from kortkamp.rules.signs import FALSE, WORD, SignGame
from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.party.people import Data, listed, words_of
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.wifi import late_sign_ms

_TOPICS = ("common", "games/common/signs", "games/gris/result", "games/gris_table/play")


def verdict(game: Game, seats: list[Data], language: str) -> str:
    words, own = words_of(language, *_TOPICS), laptop_words(language, "party")
    if not isinstance(game, SignGame):
        if game.winner == NONE:
            return words["replay"]
        return words["wins_match" if game.finished else "wins_round"] % seats[game.winner]["name"]
    pigs = seats_in(game.lettered & game.pigs)
    losers = pigs or seats_in(game.lettered)
    if len(losers) > 1:
        names = listed([{"name": seats[seat]["name"]} for seat in losers], own)
        return own["are_pigs" if pigs else "get_letters"] % names
    if not losers:
        return words["no_letter"]
    letter = WORD[game.letters[losers[0]] - 1]
    return words["pig" if pigs else "gets"] % {"name": seats[losers[0]]["name"], "letter": letter}


def cause(game: SignGame, seats: list[Data], language: str) -> str:
    form = words_of(language, *_TOPICS)[f"reason.{game.reason}"]
    return form if game.reason > FALSE else form % seats[game.starter]["name"]


def sign_times(room: Room, game: SignGame) -> list[int | None]:
    """By seat, the ms from the first sign. None for one who made none that is known."""
    times = [None if time == NONE else time for time in game.reactions]
    for board in (guest.board for guest in room.guests.values()):
        played = getattr(board.front.screen, "game", None)
        if played and (played.seed, played.round) == (game.seed, game.round):
            for seat in range(game.seats):
                if has(game.lettered, seat) and (late_ms := late_sign_ms(board, seat)) >= 0:
                    times[seat] = max(game.reactions) + late_ms
    return times
