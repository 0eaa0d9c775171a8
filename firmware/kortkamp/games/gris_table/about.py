from kortkamp.games.common.options import DOUBLE, LOOK_UP, PLAY_ON, SIGN_SETTINGS, SPOONS
from kortkamp.rules.about import About

ABOUT = About(
    game_id=3,
    name="gris-table",
    seats=(3, 4, 8),
    options=(SPOONS, DOUBLE, PLAY_ON, LOOK_UP),
    settings=SIGN_SETTINGS,
    lessons=True,
    real_cards=True,
    felt=0x084048,
)
