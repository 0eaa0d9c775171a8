"""The menu, and the screens that are lists."""

from kortkamp.shell.holds import Paused
from kortkamp.shell.pages.ending import Ending
from kortkamp.shell.pages.options import Options
from kortkamp.shell.pages.seats import Seats
from kortkamp.shell.pages.settings import Settings
from kortkamp.ui import style
from kortkamp.ui.menu import Menu
from kortkamp_tools.declaration import Row
from kortkamp_tools.party import people
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens.sight import Sight, tap

# These rows do what a button does.
_BUTTON_ROWS = {"ready": ("play", "not_ready"), "up": ("back",), "resume": ("resume",)}


def _row(sight: Sight, menu: Menu, row: Row) -> Data:
    said = sight.said
    assert said.rows
    shown: Data = {"name": row.name, "label": row.label, "value": row.value, "why": menu.explain(row.name)}
    if said.rows.stepping:
        if isinstance(menu, Options):
            on = people.switched_on(sight.table, int(row.name))
        else:
            on = {menu.words["on"]: True, menu.words["off"]: False}.get(row.value)
        shown |= {"type": "stepper"} if on is None else {"type": "switch", "on": on}
    else:
        shown["type"] = "link" if "choose" in said.actions else "fact"
    return shown | {"cursor": row == said.rows.rows[said.rows.cursor]}


def listing(sight: Sight, menu: Menu, title: str, buttons: list[Data]) -> Data:
    declared = sight.said.rows.rows if sight.said.rows else []
    shown = [_row(sight, menu, row) for row in declared]
    at_cursor = next((_BUTTON_ROWS.get(row["name"], ()) for row in shown if row["cursor"]), ())
    return {
        "kind": "list",
        "title": title,
        "rows": [row for row in shown if row["name"] not in _BUTTON_ROWS],
        "buttons": [button | {"cursor": button["do"] in at_cursor} for button in buttons],
    }


def rows(sight: Sight) -> Data:
    menu = sight.screen
    title = sight.text("title", "large_title", "short_title")
    shown = listing(sight, menu, title, sight.buttons("back", "play", "resume", play=_play_word(sight)))
    if isinstance(menu, Seats):
        for row, who in zip(shown["rows"], people.in_the_menu(sight.room, sight.table), strict=False):
            row.update(who=who, label=who["name"], value=row["value"].removeprefix("◀ "))
    elif isinstance(menu, Settings):
        shown["note"] = sight.words["settings_kept"]
    elif isinstance(menu, Paused):
        shown["picture"] = sight.game()["name"]
    elif isinstance(menu, Ending):
        for row, look in zip(shown["rows"], ("go", "pink"), strict=True):
            row["look"] = look
        shown["buttons"] = sight.buttons("back")
    return shown


def _play_word(sight: Sight) -> str:
    return "play" if len(sight.table.boards) == 1 else "i_am_ready"


def lobby(sight: Sight) -> Data:
    screen, words = sight.screen, sight.words
    if screen.panel:
        return _panel(sight)
    ready = sight.room.steward.is_ready(sight.guest.board)
    buttons = sight.buttons("not_ready") if ready else sight.buttons("play", play=_play_word(sight))
    seats = people.in_the_menu(sight.room, sight.table)
    seats[sight.guest.board.node.board]["you"] = True
    hint = sight.filling("hint")
    return listing(sight, screen, "", buttons) | {
        "kind": "lobby",
        "game": sight.game(),
        "turns": [tap(spot) | {"label": words["game." + spot.action]} for spot in sight.said.spots],
        "people": seats,
        "new": not sight.guest.board.shell.knows_goal(),
        "line": hint.value if hint.style in (style.SKY, style.ORANGE) else sight.waiting(),
    }


def _panel(sight: Sight) -> Data:
    screen = sight.screen
    shown = listing(sight, screen, screen.words[screen.panel], sight.buttons("back"))
    if screen.panel == "learn":
        first = shown["rows"][0]["name"]
        label = sight.words["start_lessons" if first == "practice" else "see_goal"]
        shown["buttons"].append({"do": "choose", "value": first, "label": label, "look": "go"})
        shown |= {"picture": sight.game()["name"], "title": sight.words["learn"] % sight.game()["title"]}
    return shown


def waiting_for_someone(sight: Sight) -> Data:
    gone = people.missing(sight.room, sight.table)
    names = people.listed([one | {"away": False} for one in gone], sight.words) if gone else "…"
    shown = listing(sight, sight.screen, sight.words["waiting_for"] % names, [])
    rows = [row for row in shown["rows"] if row["name"] != "wait"]
    return shown | {"rows": rows, "people": gone, "note": sight.words["match_waits"]}
