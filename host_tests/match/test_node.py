from collections import Counter

import pytest

from host_tests.match.scenes import heard, lay_out, press, started
from kortkamp.games.stress import rules as stress
from kortkamp.games.stress.controls import GRID_KEYS
from kortkamp.match.setup import LEVEL_ROW
from kortkamp.match.table import ADJUST, READY
from kortkamp.ui import keys
from kortkamp_tools.sim.world import World


def winner(seed, lead_eighths):
    """Of a race whose presses reach each board in the opposite order."""
    world = started(seed=seed)
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    events = [heard(board) for board in world.boards]
    time = 8 * (world.boards[0].node.time_ms() + 100)
    presses = [
        (
            time + lead_eighths * seat,
            board.node.ring.stream.position,
            seat,
            board.table.epoch,
            stress.PLAY,
            card,
            0,
        )
        for seat, (board, card) in enumerate(zip(world.boards, (4, 17), strict=True))
    ]
    for board, order in zip(world.boards, (presses, presses[::-1]), strict=True):
        for action in order:
            board.node.sequencer.add(action)
    world.run(300)
    assert events[0] == events[1] and [event[0] for event in events[0] if event[1] >= 0] == ["play", "lost"]
    return events[0][0][1]


def test_an_exact_tie_goes_by_the_seed_and_not_by_seat():
    wins = Counter(winner(seed, 0) for seed in range(24))
    assert min(wins[0], wins[1]) >= 6


@pytest.mark.parametrize(("lead_eighths", "seat"), [(1, 0), (-1, 1)])
def test_an_eighth_of_a_millisecond_is_no_tie(lead_eighths, seat):
    assert {winner(seed, lead_eighths) for seed in range(4)} == {seat}


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_press_wins_though_its_board_is_busy_for_a_tenth_of_a_second(first):
    world = started()
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    events = heard(world.boards[0])
    world.boards[first].stall(world.now, 100)
    world.boards[first].tap(world.now + 1, GRID_KEYS[0])
    world.boards[1 - first].tap(world.now + 5, GRID_KEYS[0])
    world.run(400)
    assert [event[:2] for event in events if event[1] >= 0] == [("play", first), ("lost", 1 - first)]


@pytest.mark.parametrize(("eighths", "applied"), [(-1, True), (0, False), (7, False)])
def test_a_press_waits_until_its_whole_millisecond_is_promised(eighths, applied):
    """An earlier press from within that millisecond may still be on its way."""
    world = started()
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    board = world.boards[0]
    world.connect()
    world.run(60)
    stream = board.node.ring.stream
    move = (stream.position, 0, board.table.epoch, stress.PLAY)
    # The first of these is overdue, so the table is at work when it comes to the second.
    board.node.pending += [(8 * stream.safe - 9, *move, 99, 0), (8 * stream.safe + eighths, *move, 4, 0)]
    world.run(60)
    assert (board.game.tops[0], len(board.node.pending)) == ((4, 0) if applied else (3, 1))


def test_a_pulled_cable_gives_no_time_back():
    world = started()
    world.run(1500)
    board = world.boards[0]
    played_ms = board.node.time_ms() - board.table.origin_ms
    assert board.game.now < played_ms - 1000  # nothing has happened for a while
    world.connect()
    world.run(500)
    assert board.game.now == pytest.approx(played_ms, abs=90)


def test_a_leap_of_one_boards_clock_disturbs_nothing():
    world = started(("macropad", "pybadge"))
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    stream = world.boards[1].node.ring.stream
    world.boards[1].cpu._powered_at -= 262_144_000
    world.run(600)
    world.tap(world.boards[0], GRID_KEYS[0])
    assert world.boards[1].node.ring.stream is stream and world.boards[1].game.tops[0] == 4


def test_a_session_that_carries_frames_and_gets_nowhere_is_replaced():
    world = World(["macropad"] * 2)
    world.run(4000)
    first, second = world.boards
    stream = first.node.ring.stream
    # Its heartbeats go on, but it promises nothing more.
    jammed = second.node.ring.stream
    fill, promise = jammed._write_body, jammed.promise
    jammed._write_body = lambda *flags: (setattr(jammed, "promise", promise), fill(*flags))[1]
    world.run(3000)
    assert first.node.ring.stream is stream  # for nobody is waiting
    press(world, first, keys.GO)
    world.run(2100)
    assert first.node.ring.stream is stream and not first.table.ready
    world.run(900)
    assert first.node.ring.stream is not stream and world.linked()
    press(world, first, keys.GO)
    assert second.table.ready == 1


def tie_order(seed, seats):
    """The order in which a board applies presses of one instant, each named by its place in `seats`."""
    world = started(("macropad",), seed=seed, seats=4)
    node, table = world.boards[0].node, world.boards[0].table
    time = 8 * (node.time_ms() + 50)
    applied, apply = [], node.sequencer.apply
    node.sequencer.apply = lambda *move: (applied.append(move[-2]), apply(*move))
    for number, seat in enumerate(seats):
        node.sequencer.add((time, 0, seat, table.epoch, stress.PICK, number, 0))
    world.run(150)
    return applied


def test_a_tie_keeps_each_seats_own_presses_in_order_and_favours_no_seat():
    orders = [tie_order(seed, [0, 1, 1, 2, 2]) for seed in range(14)]
    assert all(order.index(1) < order.index(2) and order.index(3) < order.index(4) for order in orders)
    assert {order[0] for order in orders} == {0, 1, 3}


def test_timers_before_a_tie_run_before_it_is_drawn():
    """Both use the match's generator, and one board may have run the timers already."""
    world = started(("macropad",), seats=4)
    board = world.boards[0]
    game, due = board.game, board.table.due()
    for seat in range(2):
        board.node.sequencer.add((8 * (due + 20), 0, seat, board.table.epoch, stress.PICK, 0, 0))
    drawn_at, below = [], game.rng.below
    game.rng.below = lambda limit: (drawn_at.append(game.now + board.table.origin_ms), below(limit))[1]
    board.stall(world.now, due - board.node.time_ms() + 200)
    world.run(due - board.node.time_ms() + 300)
    assert due + 20 in drawn_at


def test_a_press_has_the_same_time_on_every_board_to_the_eighth():
    world = World(["macropad"] * 2, ppm=5000)
    world.run(1500)
    inserted = [[], []]
    for board, actions in zip(world.boards, inserted, strict=True):
        insert = board.node.sequencer.add
        board.node.sequencer.add = lambda action, to=actions, insert=insert: (
            to.append(action),
            insert(action),
        )
    for turn in range(16):
        press(world, world.boards[turn % 2], keys.GO, keys.BACK)  # ready, and not after all
    assert len(inserted[0]) > 16
    assert inserted[0] == inserted[1] and {action[0] & 1 for action in inserted[0]} == {0, 1}


def test_a_press_that_cannot_be_sent_is_refused_and_not_applied():
    world = World(["macropad"] * 2)
    world.run(700)
    board = world.boards[0]
    taken = [board.node.submit(board.app.ticker.now, 0, ADJUST, LEVEL_ROW, 129) for _ in range(30)]
    world.run(300)
    assert taken == [True] * 24 + [False] * 6
    assert [other.table.edits for other in world.boards] == [24, 24]
    board.node.submit(board.app.ticker.now, 0, READY, 1)
    world.run(100)
    world.connect()
    world.run(500)
    assert not board.node.submit(board.app.ticker.now, 0, READY, 1)
