"""All that one phone's page is sent."""

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.race_screen import RaceScreen
from kortkamp.games.common.result import ResultScreen
from kortkamp.games.common.sign_screen import SignScreen
from kortkamp.ui.screen import Screen
from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.party import people, screens
from kortkamp_tools.party.guest import TO_THE_TABLE, Guest
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.phone import PhoneBoard
from kortkamp_tools.party.room import Room
from kortkamp_tools.party.screens.sight import Sight


def scene(room: Room, guest: Guest) -> Data:
    """It has no `screen` while the page should keep the last one."""
    board = guest.board
    front = board.front
    shown = {
        "language": front.language,
        "volume": front.sound.volume,
        "in_match": bool(board.table.contest),
        "banner": _banner(room, guest),
        "glow": _glow(board),
        "menu_keys": bool(front.screen.actions()),
    }
    screen = _waiting(room, guest) or _screen(room, guest)
    return shown | ({"screen": screen} if screen else {})


def _screen(room: Room, guest: Guest) -> Data | None:
    board = guest.board
    screen, filled = board.front.screen, board.paper.filled
    if filled is None or type(screen) is Screen or board.shell.navigator.offstage or not guest.may_act:
        return None
    if board.front.wake_at <= board.front.ticker.now:  # what it has drawn is out of date
        return None
    return screens.show(Sight(room, guest, filled)) | {"id": id(screen)}


def _waiting(room: Room, guest: Guest) -> Data | None:
    reason = room.wiring.waits_for(guest.board)
    if not reason or reason == "round" and not room.table.contest:
        return None
    language = guest.board.front.language
    words, game = laptop_words(language, "party"), people.game_named(room.table.setup.kind, language)
    return {
        "kind": "poster",
        "id": reason,
        "title": game["title"],
        "picture": game["name"],
        "headline": words["you_are_in"],
        "lines": [words[reason]],
        "buttons": [],
    }


def _banner(room: Room, guest: Guest) -> Data | None:
    words = laptop_words(guest.board.front.language, "party")
    if guest.late_presses.is_news(room.now):
        return {"text": words["wifi_decided"]}
    if guest.aside:
        there = [{"name": room.title_of(one)} for one in room.ring.order if one in room.members]
        text = words["at_the_table"] % people.listed(there, words) if there else words["practising"]
        return {
            "text": text,
            "button": {"do": TO_THE_TABLE, "value": None, "label": words["do.to_the_table"]},
        }
    return None if guest.timing.fair else {"text": words["unfair"]}


def _glow(board: PhoneBoard) -> Data | None:
    """The brightest lamp, in a round. A sign fills the page, so that it shows across a table."""
    screen = board.front.screen
    if not isinstance(screen, GameScreen) or isinstance(screen, ResultScreen):
        return None
    lamp = max(((one >> 16, one >> 8 & 255, one & 255) for one in board.lamps), key=sum)
    if isinstance(screen, SignScreen):  # where any other light would be taken for a sign
        lit = screen.level and not screen.actions()
    else:
        lit = not (isinstance(screen, RaceScreen) and screen.countdown.seconds)
    if not (lit and any(lamp)):
        return None
    # A lamp's level is linear light, and a screen's is not.
    return {
        "colour": [round(255 * (channel / max(lamp)) ** 0.7) for channel in lamp],
        "level": round(min(1, sum(lamp) / 250) ** 0.6, 2),
        "sign": isinstance(screen, SignScreen),
    }
