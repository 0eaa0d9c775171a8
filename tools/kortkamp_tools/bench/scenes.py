"""Two measurements that break into a duel: a pause, and keys that bounce."""

from random import Random

from kortkamp.games.stress.controls import CALL_KEY
from kortkamp.match.table import RESUME_MS
from kortkamp.ui import keys
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.frames import presses_sent
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.models import MODELS

_STILL_MS = 40
_GIVE_UP_MS = 2000
_TAP_PERIOD_MS = 70


def cards_after_a_pause(duel: Duel) -> list[float]:
    """Per board, from the end of the countdown after a pause to the last dot of the play screen.

    That countdown hides the whole table. Its end is reckoned from the contact of the key that began it.
    """
    stage, table = duel.stage, duel.table
    duel.until_a_card_fits()
    cards = [(table.hand(board), table.tops(board)) for board in table.players]
    stage.tap(0, table.pause_key(0), stage.now)
    stage.wait(1200)  # for the pause to be loaded, and to take presses
    due = stage.now + RESUME_MS
    stage.tap(0, table.key_for(0, keys.GO), stage.now)
    stage.wait(RESUME_MS - 10)
    if table.shared_tops():
        raise Failure("the pause did not hide the cards")

    def changes(board: int) -> list[float]:
        return stage.painted(board, (0, 0, *MODELS[stage.kinds[board]].screen), due)

    def whole(board: int) -> bool:
        still = max(changes(board), default=stage.now) < stage.now - _STILL_MS
        return still and (table.hand(board), table.tops(board)) == cards[board]

    while not all(map(whole, table.players)):
        if stage.now > due + _GIVE_UP_MS:
            raise Failure("the cards did not come back after a pause")
        stage.run(10)
    return [changes(board)[-1] - due for board in table.players]


def presses_per_tap(duel: Duel, taps: int, bounce_ms: float) -> list[int]:
    """How many presses each tap sent. The key that calls a flip sends all of them, and changes nothing."""
    stage, table = duel.stage, duel.table
    rng = Random(1)
    counts: list[int] = []
    duel.until_a_card_fits()
    while len(counts) < taps:
        for board in table.players:
            stage.frames[board].clear()
            stage.tap(board, table.keys[board][CALL_KEY], stage.now + rng.uniform(0, 3), bounce_ms)
        stage.run(_TAP_PERIOD_MS)
        counts += [presses_sent(stage, board, duel.position) for board in table.players]
    return counts
