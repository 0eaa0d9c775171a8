from kortkamp.games.common.options import WINS
from kortkamp.rules.about import COUNT, SECONDS, About, number

ABOUT = About(
    game_id=4,
    name="snap",
    seats=(2, 2, 4),
    options=(WINS, number("pace", 1000, 500, 2000, step=250)),
    records=(("wins_snap", COUNT), ("round_snap", SECONDS)),
)
