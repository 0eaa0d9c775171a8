"""A PyBadge cannot hold a meeting beside a lesson or a round, or two matches beside any screen."""

import pytest

from host_tests.match.scenes import started
from host_tests.ui.user import start, switch_on
from kortkamp.match import meeting, restore
from kortkamp.ui import keys
from kortkamp.ui.screen import Screen


def screens_in_meetings(monkeypatch, user):
    seen = set()
    conclude = meeting.Meeting.conclude
    monkeypatch.setattr(meeting.Meeting, "conclude", lambda *given: seen.add(user.on) or conclude(*given))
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


@pytest.mark.parametrize("page", ["", "howto"])
def test_no_screen_of_a_pause_is_held_while_another_boards_table_is_loaded(monkeypatch, page):
    world = started()
    world.tap(world.boards[0], keys.KNOB)
    for board in world.boards if page else ():
        board.app.shell.navigator.open(page)
    world.run(300)
    held, load = [], restore.load

    def noting(data, listener):
        (loader,) = [board for board in world.boards if board.table.listener == listener]
        held.append(type(loader.front.screen))
        return load(data, listener)

    monkeypatch.setattr(restore, "load", noting)
    world.boards[0].node.ring.restart()
    world.run(2000)
    assert held == [Screen]
    assert Screen not in [type(board.front.screen) for board in world.boards]
