"""The end of a round on the table's page: the verdict, and the photo finish."""

from kortkamp.games.common.duration import duration
from kortkamp.match.table import Table
from kortkamp.rules import catalog
from kortkamp.rules.bits import has, seats_in
from kortkamp.rules.game import NONE, Game
from kortkamp.rules.signs import LAST, TIE, SignGame
from kortkamp_tools.party import verdicts
from kortkamp_tools.party.people import Data, words_of
from kortkamp_tools.party.room import Room


def finish(room: Room, table: Table, seats: list[Data], language: str) -> Data:
    """Only for a round that is over. Each of its `lanes` is a press, so many ms after the first."""
    assert table.contest and not table.contest.game.playing
    game = table.contest.game
    shown = {"id": f"{game.seed}-{game.round}", "verdict": verdicts.verdict(game, seats, language)}
    if isinstance(game, SignGame):
        return shown | _signs(room, game, seats, language)
    return shown | _race(room, game, seats, language, _why(table.setup.kind, game, language))


def _lane(seat: Data, time_ms: int | None, lost: bool) -> Data:
    who = {name: seat[name] for name in ("name", "hue", "face", "ink") if name in seat}
    return who | {"ms": time_ms, "lost": lost}


def _wifi_decided(room: Room, game: Game, at: int) -> bool:
    return any(guest.late_presses.cost == (game.seed, at) for guest in room.guests.values())


def _signs(room: Room, game: SignGame, seats: list[Data], language: str) -> Data:
    times = verdicts.sign_times(room, game)
    raced = seats_in(game.active) if game.reason in (LAST, TIE) else []
    order = sorted(raced, key=lambda seat: (times[seat] is None, times[seat], seat != game.starter))
    return {
        "cause": verdicts.cause(game, seats, language),
        "lanes": [_lane(seats[seat], times[seat], bool(has(game.lettered, seat))) for seat in order],
        "pigs": [_lane(seats[seat], None, True) for seat in seats_in(game.lettered & game.pigs)],
        "wifi": _wifi_decided(room, game, game.decided_at()),
    }


def _why(kind: int, game: Game, language: str) -> str:
    """What the game's result says, if something other than the cards decided the round."""
    result = catalog.load("result", kind)
    return str(result.why(game, words_of(language, *result.RESULT.WORDS))) if hasattr(result, "why") else ""


def _race(room: Room, game: Game, seats: list[Data], language: str, cause: str) -> Data:
    """The deciding race is the last that the round's winner won, or else the round's last."""
    tale = room.chronicle.tale
    races = tale.races if tale.seed == game.seed else ()
    words = words_of(language, "common", "games/common/ending")
    shown: Data = {
        "cause": cause or words["took"] % duration(words, "seconds", game.length_ms),
        "lanes": [],
    }
    if game.winner != NONE:
        shown["winner"] = _lane(seats[game.winner], None, False)
    if not races:
        return shown
    race = next((race for race in races if race.winner == game.winner), races[-1])
    lanes = [_lane(seats[race.winner], 0, False), _lane(seats[race.loser], race.margin_ms, True)]
    return shown | {
        "lanes": lanes,
        "race": True,
        "deciding": race.winner == game.winner and not cause,
        "wifi": _wifi_decided(room, game, race.won_at),
    }
