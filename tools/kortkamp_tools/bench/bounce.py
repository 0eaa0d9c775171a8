"""Breaks into a duel with keys that bounce."""

from random import Random

from kortkamp.games.stress.controls import CALL_KEY
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.frames import presses_sent

_TAP_PERIOD_MS = 70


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
