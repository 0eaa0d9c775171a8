"""What boards remember of people, on real CircuitPython."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.match.table import READY
from kortkamp.ui import keys
from kortkamp_tools.bench import heap_tour, reader
from kortkamp_tools.bench.heap_emulated import EmulatedScale


@pytest.mark.emulator("pybadge", "macropad")
def test_a_lost_duel_is_remembered_and_brings_an_offer_with_heap_held_back():
    scale = EmulatedScale(["pybadge", "macropad"], 1024 * heap_tour.HELD_BACK_KB)
    badge, keypad = scale.boards
    scale.switch_on(scale.boards)
    heap_tour.introduction(scale, scale.boards)
    (rival,) = scale.ask("front.saved.get('id')", [keypad])
    scale.do(f"front.saved.values.update(rival0={rival}, score0=10002, losses=2, language=1)", boards=[badge])
    scale.do("front.language = 'en'; navigator.open('records'); navigator.close()", boards=[badge])
    heap_tour.link(scale)
    scale.do("pass", 500)
    assert reader.shows(badge.screen.image(), "Hello again! You trail 1-2")

    (seat,) = scale.ask("node.board", [badge])
    rules = {"wins": 1, "time-limit": 1, "handicap": -5 if seat else 5}
    scale.do(f"node.table.setup.rules.update({rules})")
    scale.do(f"node.submit(front.ticker.now, 0, {READY}, 1)", 9000)
    assert scale.ask("front.saved.get('score0')") == [10003, 10000]
    scale.do(f"tap({keys.GO})", 500)
    assert reader.shows(badge.screen.image(), "Turn on the helper")
    assert scale.ask("node.table.live()") == [0, 0]
    scale.do(f"tap({keys.GO})", 1000, boards=[badge])
    assert scale.ask("node.table.live()") == [1, 1]
