from kortkamp.games.common.options import WINS
from kortkamp.rules.about import COUNT, SECONDS, About

ABOUT = About(
    game_id=1,
    name="firelike",
    seats=(2, 2, 4),
    options=(WINS,),
    records=(("wins_firelike", COUNT), ("round_firelike", SECONDS)),
    lessons=True,
    felt=0x102858,
)
