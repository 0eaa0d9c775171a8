"""The score board of a game in which losers collect letters."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.names import fit_names
from kortkamp.rules.bits import has
from kortkamp.rules.signs import WORD
from kortkamp.ui.style import BAR, GOLD, GREY, PINK, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.game_screen import GameScreen


def crowding(seats: int) -> str:
    """The tag for scores.layout."""
    return "crowded" if seats > 4 else "few"


def row_places(screen: GameScreen) -> list[tuple[int, int]]:
    """How far across and down from the first row each seat's lies."""
    seats = screen.game.seats
    columns = screen.boxes.all("scores")
    rows = 4 if len(columns) > 1 else seats
    pitch = min(2 * screen.front.view.row, columns[0].height // rows)
    return [(columns[seat // rows].x - columns[0].x, seat % rows * pitch) for seat in range(seats)]


def draw_scores(screen: GameScreen, names: list[str], notes: list[str], marked: int) -> None:
    """A row per name, with the seat's note and letters."""
    game = screen.game
    boxes = screen.boxes
    places = row_places(screen)
    boxes["between"].fill(GREY)
    name_box = boxes["short_name" if any(notes) else "name"]
    for seat, name in enumerate(fit_names(name_box, names)):
        across, down = places[seat]
        name_box.moved(across, down).person(seat, name, GOLD if has(marked, seat) else WHITE)
        if notes[seat]:
            boxes["note"].moved(across, down).text(notes[seat])
        letters = WORD[: game.letters[seat]]
        if game.rules["play-on"] and game.places[seat]:
            letters = screen.words["place"] % game.places[seat]
        boxes["letters"].moved(across, down).text(letters, PINK | (BAR if has(game.lettered, seat) else 0))
