from kortkamp.games.common.options import DOUBLE, LOOK_UP, PLAY_ON, SIGN_SETTINGS, SPOONS
from kortkamp.rules.about import COUNT, MILLISECONDS, About, choice, number, switch

ABOUT = About(
    game_id=2,
    name="gris",
    seats=(3, 4, 8),
    options=(
        choice("signs", "one", "suit"),
        number("hand", 6, 5, 6),
        choice("collect", "suit", "rank"),
        number("tempo", 5, 0, 60),
        SPOONS,
        switch("both-ways"),
        DOUBLE,
        switch("shout"),
        PLAY_ON,
        LOOK_UP,
    ),
    settings=SIGN_SETTINGS,
    records=(("wins_gris", COUNT), ("reaction", MILLISECONDS)),
    lessons=True,
    secret_hands=True,
    felt=0x481838,
)
