"""Loading a screen must not take so long that the next board gives the link up."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.rules import catalog
from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.heap_emulated import EmulatedScale


@pytest.mark.emulator("pybadge")
def test_a_linked_pybadge_opens_every_games_lessons_with_no_new_meeting():
    scale = EmulatedScale(["pybadge"] * 2)
    learner, other = scale.boards
    scale.switch_on(scale.boards)
    heap_tour.introduction(scale, scale.boards)
    heap_tour.link(scale)
    scale.do("before = node.ring.stream", boards=[other])
    for kind in heap_tour.GAMES.values():
        scale.do(f"navigator.open('{catalog.lessons(kind)}')", 300, boards=[learner])
        assert scale.ask("node.ring.stream is before", [other]) == [1], catalog.GAMES[kind]
        scale.do("navigator.close()", 300, boards=[learner])
