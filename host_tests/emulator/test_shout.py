"""Stress's race to shout, and a newcomer's short match, on real CircuitPython."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.games.stress.controls import GRID_KEYS, PAD_KEYS
from kortkamp.games.stress.rules import BY_SHOUT
from kortkamp.match.table import READY
from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.heap_emulated import EmulatedScale

pytestmark = pytest.mark.emulator("macropad", "pybadge")

GAME = "node.table.contest.game"


@pytest.mark.parametrize(("kind", "cards"), [("macropad", GRID_KEYS), ("pybadge", PAD_KEYS)])
@pytest.mark.parametrize(("too_soon", "winner"), [(False, 0), (True, 1)])
def test_a_shout_decides_a_newcomers_first_match(kind, cards, too_soon, winner):
    scale = EmulatedScale([kind], 1024 * heap_tour.HELD_BACK_KB)
    scale.switch_on(scale.boards)
    heap_tour.introduction(scale, scale.boards)
    scale.do("front.saved.set('climbing', 1); front.wake(0)", 100)
    scale.do(f"node.submit(front.ticker.now, 0, {READY}, 1)", 700, 100)
    scale.do(f"game = {GAME}; game.left[:] = [1, 1]; game.active[1:4] = game.active[5:8] = [-1] * 3")
    while scale.ask("game.flip_at > front.screen.now() + 600") == [1]:
        scale.do("pass", 100, 100)
    if too_soon:
        scale.do(f"press({cards[0]})")
    while scale.ask("game.flip_at") != [0]:
        scale.do("pass", 100, 100)
    scale.do(f"press({cards[3]})", 2500, 100)
    assert [scale.ask(f"game.{name}") for name in ("reason", "winner", "finished")] == [
        [BY_SHOUT],
        [winner],
        [1],
    ]
    assert scale.readings(scale.boards[0])[-1].screen == "games.stress.result"
