"""After a countdown, the match's clock waits for every board's cards, but not for long."""

from unittest.mock import patch

import pytest

from host_tests.match.scenes import started
from kortkamp.match.table import PAUSE, RESUME, RESUME_MS, SHOWN
from kortkamp.ui import keys
from kortkamp.ui.screen import Screen
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.handheld import Handheld


def pause_and_resume(world):
    board = world.boards[0]
    for verb in (PAUSE, RESUME):
        board.node.submit(board.front.ticker.now, 0, verb)
        world.run(200)


def relink(world):
    world.connect()
    world.run(400)
    world.connect(world.boards)
    assert world.run_until(world.linked, 1000)


def started_at(world, stood_at):
    """When the match's clock began to run again, in the world's time."""
    board = world.boards[0]
    assert world.run_until(lambda: board.table.origin_ms is not None, RESUME_MS + 600, 1)
    board.front.ticker.update()
    return board.cpu.time - (board.node.time_ms() - board.table.origin_ms - stood_at)


@pytest.mark.parametrize("hold", [pause_and_resume, relink])
def test_boards_that_load_slowly_begin_to_draw_together_and_the_clock_waits_for_the_last(hold):
    world = started(("macropad", "pybadge"))
    hold(world)
    stood_at = world.boards[0].game.now
    world.run(RESUME_MS - 900)
    paints = [[] for _ in world.boards]
    for board, times in zip(world.boards, paints, strict=True):
        board.display.on_refresh = lambda _box, board=board, times=times: times.append(board.cpu.time)
    read_words = Screen.read_words

    def load_slowly(screen):
        if screen.WORDS and screen.front is world.boards[1].front:
            Cpu.running.time += 200
        read_words(screen)

    with patch.object(Screen, "read_words", load_slowly):
        start = started_at(world, stood_at)
    assert abs(paints[0][0] - paints[1][0]) < 25
    assert max(times[-1] for times in paints) - 2 <= start <= paints[0][0] + 250
    assert len({board.table.origin_ms for board in world.boards} - {None}) == 1


def test_keys_do_nothing_while_the_cards_are_loaded_unseen():
    world = started()
    pause_and_resume(world)
    world.run(RESUME_MS - 700)
    board = world.boards[0]
    before = (board.image().tobytes(), board.pixels)
    world.tap(board, *range(keys.KNOB + 1), gap_ms=25, looking=False)
    assert (board.image().tobytes(), board.pixels, board.table.paused) == (*before, 0)


def test_a_link_that_drops_meanwhile_shows_no_cards_and_leaves_nothing_in_the_way():
    world = started()
    pause_and_resume(world)
    world.run(RESUME_MS - 750)
    world.connect()
    world.run(700)
    assert {type(board.front.screen).__name__ for board in world.boards} == {"LinkLost"}
    assert not any(board.app.shell.navigator.offstage for board in world.boards)


def waited_ms(world):
    """From the end of a pause's countdown until the clock runs."""
    pause_and_resume(world)
    table = world.boards[0].table
    ends_at, stood_at = table.resume_at, table.contest.game.now
    assert world.run_until(lambda: table.origin_ms is not None, RESUME_MS + 600)
    return table.origin_ms + stood_at - ends_at


def test_a_player_who_never_reports_holds_the_match_up_for_half_a_second():
    world = started()
    node = world.boards[1].node
    submit = node.submit
    vars(node).update(submit=lambda at_ms, seat, verb, *ab: verb == SHOWN or submit(at_ms, seat, verb, *ab))
    assert waited_ms(world) == 500


def test_nobody_waits_for_a_watcher():
    world = started(("macropad",) * 2)
    watcher = Handheld("pybadge", b"watcher", world.rng, {})
    watcher.power_on(world.now)
    world.boards.append(watcher)
    relink(world)
    assert watcher.node.board not in watcher.table.owners
    assert 0 < waited_ms(world) < 100
