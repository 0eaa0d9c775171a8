"""A PyBadge cannot hold a lesson, a meeting and a match at once."""

import pytest

from kortkamp.match import snapshot
from kortkamp.match.table import READY
from kortkamp_tools.sim.world import World


@pytest.mark.parametrize("playing", [False, True])
def test_a_lesson_outlasts_a_meeting_but_goes_before_a_match_is_loaded(monkeypatch, playing):
    world = World(["pybadge", "macropad"])
    learner, other = world.boards
    world.connect()
    world.run(1500)
    learner.app.shell.navigator.open("games.gris.lessons")
    if playing:
        other.node.submit(other.front.ticker.now, 0, READY, 1)
    world.run(500)
    assert type(learner.front.screen).__name__ == "Lessons"
    pages = learner.app.shell.navigator.pages
    open_at_load = []
    load = snapshot.load
    monkeypatch.setattr(snapshot, "load", lambda *all: open_at_load.extend(pages) or load(*all))
    world.connect(world.boards)
    assert world.run_until(world.linked, 3000)
    assert (bool(learner.game), bool(pages)) == (playing, not playing)
    assert not (playing and open_at_load)
