"""Each of the firmware's screens as plain data for a phone's page, whose views/ lay it out.

A screen's `kind` names its view. Cards and words come from what the screen has put in its boxes, so a phone
learns no more than a board would show.
"""

from collections.abc import Callable

from kortkamp.ui.menu import Menu
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens import guides, menus, plain, racing, results, signs
from kortkamp_tools.party.screens.sight import Sight

# By a screen's first layout, which names the boxes that they read.
_SHOWN_BY: dict[str, Callable[[Sight], Data]] = {
    "shell/lobby": menus.lobby,
    "shell/link_lost": menus.waiting_for_someone,
    "shell/holds": guides.countdown,
    "shell/watching": results.watching,
    "shell/pages/goal": guides.goal,
    "shell/pages/howto": guides.rules,
    "shell/pages/ladder": guides.ladder,
    "games/common/lesson": guides.lesson,
    "games/common/race_result": results.race,
    "games/common/sign_result": results.signs,
    "games/stress/play": racing.stress,
    "games/firelike/play": racing.firelike,
    "games/gris/play": signs.gris,
    "games/gris_table/play": signs.real_cards,
}


def show(sight: Sight) -> Data:
    screen = sight.screen
    fallback = menus.rows if isinstance(screen, Menu) else plain.boxes
    return _SHOWN_BY.get(screen.LAYOUTS[0] if screen.LAYOUTS else "", fallback)(sight)
