"""A PyBadge cannot hold a meeting beside a lesson or a round."""

import pytest

from host_tests.ui.user import start, switch_on
from kortkamp.match import meeting
from kortkamp.ui import keys


def screens_in_meetings(monkeypatch, user):
    seen = set()
    conclude = meeting.Meeting.conclude
    monkeypatch.setattr(meeting.Meeting, "conclude", lambda self: seen.add(user.on) or conclude(self))
    return seen


@pytest.mark.parametrize("playing", [False, True])
def test_a_lesson_steps_aside_for_a_meeting_and_comes_back_unless_that_brings_a_match(monkeypatch, playing):
    learner, other = switch_on("pybadge", "macropad")
    world = learner.world
    world.connect()
    world.run(2500)
    learner.choose("practice")
    learner.screen.lesson = 2
    learner.press(keys.GO)
    if playing:
        start(other)
    assert learner.on == "Position"
    seen = screens_in_meetings(monkeypatch, learner)
    world.connect(world.boards)
    world.run(1500)
    assert "Screen" in seen and "Practice" not in seen
    assert learner.on == "Watching" if playing else (learner.on, learner.screen.lesson) == ("Practice", 2)


def test_a_round_goes_before_a_meeting_is_loaded():
    player, _ = switch_on("pybadge", "macropad")
    world = player.world
    world.connect()
    world.run(2500)
    start(player)
    seen = []
    player.board.after_step.append(lambda: player.board.node.meeting and seen.append(player.on))
    world.connect(world.boards)
    world.run(5000)
    assert seen and "Play" not in seen and player.on == "Play"
