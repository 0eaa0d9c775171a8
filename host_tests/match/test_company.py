"""Boards that come and go, between matches and during them."""

import pytest

from host_tests.match.scenes import NAMES, press, started
from kortkamp.match.past import EVERYONE, MOST_MATCHES, Past
from kortkamp.match.setup import GAME_ROW, SEATS_ROW, Setup
from kortkamp.match.table import ADJUST, LEAVE, READY, SEAT_BOTS
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.world import World

MIXED = ("macropad", "pybadge", "pico") * 3


def act(world, board, verb, a=0, b=0):
    assert board.node.submit(board.app.ticker.now, 0, verb, a, b)
    world.run(120)


def wire(world, *rings):
    world.connect(*rings)
    world.run(1300)


def deal(world, boards):
    for board in boards:
        act(world, board, READY, 1)
    assert all(board.table.live() for board in boards)


def finish(world, boards):
    """By decree, since only the end matters here."""
    for board in boards:
        game = board.game
        game.playing, game.finished, game.due = 0, 1, 2**30 - 1
        for bot in board.table.contest.bots:
            bot.due = game.due
    world.run(100)


def matches(world):
    return [board.table.match_id for board in world.boards]


def in_the_menu(world):
    return world.linked() and not any(board.game for board in world.boards)


@pytest.mark.parametrize("later_matches", [0, 1, MOST_MATCHES + 6])
def test_a_board_that_missed_the_end_joins_the_menu(later_matches):
    world = started(MIXED[:3])
    pair = world.boards[:2]
    wire(world, pair)
    act(world, pair[0], SEAT_BOTS)
    finish(world, pair)
    act(world, pair[1], LEAVE)
    for _ in range(later_matches):
        deal(world, pair)
        act(world, pair[0], LEAVE)
    wire(world, world.boards)
    assert in_the_menu(world)


@pytest.mark.parametrize("size", [2, 3])
def test_a_match_that_the_others_left_does_not_return(size):
    world = started(MIXED[:size])
    wire(world, world.boards[1:] if size > 2 else [])
    act(world, world.boards[1], LEAVE)
    wire(world, world.boards)
    assert in_the_menu(world)


def test_one_who_left_may_rejoin_two_who_waited_and_is_then_one_of_them():
    world = started(MIXED[:3])
    before = matches(world)
    leaver, second, third = world.boards
    wire(world, [second, third])
    act(world, leaver, LEAVE)
    wire(world, world.boards)
    assert matches(world) == before and not leaver.table.missing
    wire(world, [leaver, second])
    second.power_on(world.now)
    wire(world, [leaver, second])
    assert matches(world) == before


@pytest.mark.parametrize("to_the_menu", [False, True])
def test_a_match_that_one_played_out_is_over_for_two_who_waited(to_the_menu):
    world = started(MIXED[:3])
    alone = world.boards[0]
    wire(world, world.boards[1:])
    act(world, alone, SEAT_BOTS)
    finish(world, [alone])
    if to_the_menu:
        act(world, alone, LEAVE)
    held = alone.table.match_id
    wire(world, world.boards)
    assert matches(world) == [held] * 3 and world.linked()


def test_a_board_that_only_watched_brings_nothing_back():
    world = World(MIXED[:3], 1)
    *pair, watcher = world.boards
    wire(world, pair)
    deal(world, pair)
    wire(world, world.boards)
    wire(world, pair)
    act(world, pair[0], LEAVE)
    deal(world, pair)
    second = pair[0].table.match_id
    assert watcher.table.live() and watcher.table.match_id != second
    act(world, pair[0], LEAVE)
    wire(world, world.boards)
    assert in_the_menu(world)


def test_a_watcher_who_leaves_ends_nothing():
    world = World(MIXED[:2], 1)
    player, watcher = world.boards
    wire(world)
    deal(world, [player])
    held = player.table.match_id
    wire(world, world.boards)
    wire(world)
    act(world, watcher, LEAVE)
    wire(world, world.boards)
    assert matches(world) == [held, held]


def test_an_old_result_does_not_return():
    world = started(MIXED[:3])
    finish(world, world.boards)
    wire(world, world.boards[1:])
    act(world, world.boards[1], LEAVE)
    wire(world, world.boards)
    assert in_the_menu(world)


def test_a_result_that_gave_way_to_another_match_is_remembered_as_over():
    world = World(MIXED[:3], 1)
    ahead, behind, guest = world.boards
    wire(world, [ahead, behind])
    deal(world, [ahead, behind])
    deal(world, [guest])
    wire(world)
    finish(world, [ahead])
    wire(world, [ahead, guest])
    act(world, guest, LEAVE)
    wire(world, world.boards)
    assert in_the_menu(world)


def test_what_is_over_is_remembered_through_restarts_one_at_a_time():
    world = started(MIXED[:3])
    pair = world.boards[:2]
    wire(world, pair)
    act(world, pair[0], LEAVE)
    for _ in range(5):
        deal(world, pair)
        act(world, pair[0], LEAVE)
        pair[0].node.ring.restart()
        wire(world, pair)
    for board in pair:
        board.power_on(world.now)
        wire(world, pair)
    assert len(pair[0].table.past.entries) == len(pair[1].table.past.entries) == 6
    wire(world, world.boards)
    assert in_the_menu(world)


def test_the_oldest_match_is_the_first_to_be_forgotten():
    past = Past()
    for match_id in range(1, MOST_MATCHES + 2):
        past.note(match_id, EVERYONE)
    past.note(5, 1)
    assert [past.leavers(match_id) for match_id in range(1, MOST_MATCHES + 2)] == [0] + [8] * MOST_MATCHES


@pytest.mark.parametrize(("drop_ms", "friend_ready"), [(430, True), (430, False), (700, False), (2500, True)])
@pytest.mark.parametrize("rematch", [False, True])
def test_ready_in_a_short_drop_is_ready_or_nothing(drop_ms, friend_ready, rematch):
    for press_ms in (0, 250, 330, drop_ms - 30, drop_ms + 30):
        world = World(MIXED[:2], press_ms)
        friend, board = world.boards
        world.run(700)
        if rematch:
            deal(world, world.boards)
            finish(world, world.boards)
            world.run(700)
        if friend_ready:
            act(world, friend, READY, 1)
        world.connect()
        board.tap(world.now + press_ms, board.front.meanings.index(keys.GO))
        world.run(drop_ms)
        wire(world, world.boards)
        assert world.linked() and not (board.game and board.game.bots)
        if not board.table.live():
            for each in world.boards:
                if not each.table.ready >> each.node.board & 1:
                    act(world, each, READY, 1)
        assert board.table.live() and board.table.owners == [0, 1]


@pytest.mark.parametrize(("friend_ready", "wait_ms"), [(False, 1000), (True, 3400)])
def test_a_board_that_stays_unplugged_can_soon_play_a_bot(friend_ready, wait_ms):
    world = World(MIXED[:2])
    world.run(700)
    if friend_ready:
        act(world, world.boards[0], READY, 1)
    world.connect()
    world.run(wait_ms)
    press(world, world.boards[1], keys.GO)
    assert world.boards[1].game.bots == 0b10


@pytest.mark.parametrize("fresh", range(3))
def test_a_fresh_board_does_not_reset_the_menu_after_a_match(fresh):
    world = World(MIXED[:3])
    pair = [board for board in world.boards if board is not world.boards[fresh]]
    wire(world, pair)
    for row in (GAME_ROW, GAME_ROW, SEATS_ROW):
        act(world, pair[0], ADJUST, row, 129)
    deal(world, pair)
    act(world, pair[1], LEAVE)
    for restarted in pair:
        restarted.power_on(world.now)
        wire(world, pair)
    wire(world, world.boards)
    assert in_the_menu(world)
    assert {(catalog.GAMES[b.table.setup.kind], b.table.setup.seats) for b in world.boards} == {("gris", 5)}


def test_a_meeting_that_breaks_off_does_not_end_the_match_that_a_board_still_holds():
    world = World(["pico"] * 3, 1)
    board, guest, fresh = world.boards
    wire(world)
    for each in (board, guest):
        deal(world, [each])
    finish(world, [board])
    before = board.table.match_id
    world.connect([board, guest])
    assert world.run_until(lambda: board.node.meeting and board.node.meeting.source >= 0, 2000, every_ms=0.2)
    guest.power_off()
    wire(world, [board, fresh])
    assert board.table.match_id == fresh.table.match_id == before


def twins(size, count, seed, names=(), kind="pico"):
    """The first `count` boards share a chip id, and have never been switched on with this release."""
    setup = Setup(catalog.GAMES.index("gris" if size > 4 else "stress"))
    world = World([kind] * size, seed, setup, names=names)
    for board in world.boards[:count]:
        board.uid = world.boards[0].uid
        board.nvm.preset(introduced_nvm())
        board.power_on(0)
        board.table.setup = setup
    return world


def seats(boards):
    assert not any(board.table.missing or board.node.meeting for board in boards)
    return [board.table.owners.index(board.node.board) for board in boards]


@pytest.mark.parametrize(("size", "count"), [(2, 2), (3, 2), (3, 3), (8, 8)])
def test_a_twin_that_restarts_gets_its_seat(size, count):
    world = twins(size, count, size)
    world.run(1800)
    deal(world, world.boards)
    before = seats(world.boards)
    assert sorted(before) == list(range(size))
    for board in world.boards[:3]:
        board.power_on(world.now)
        world.run(2000)
        assert seats(world.boards) == before


@pytest.mark.parametrize("kind", ["pico", "pybadge"])
@pytest.mark.parametrize("seed", range(4))
def test_twins_of_one_name_that_restart_together_keep_their_seats(seed, kind):
    world = twins(3, 2, seed, ("Åse", "Åse", "Cato"), kind)
    world.run(1500)
    deal(world, world.boards)
    before = seats(world.boards)
    for board in world.boards[:2]:
        board.power_on(world.now)
    world.run(2000)
    assert seats(world.boards) == before


@pytest.mark.parametrize("kind", ["pico", "pybadge"])
@pytest.mark.parametrize("gone", range(2))
def test_a_twin_that_restarts_while_the_other_is_away_gets_its_own_seat(gone, kind):
    world = twins(3, 2, 1, kind=kind)
    world.run(1500)
    deal(world, world.boards)
    before = seats(world.boards)
    back, third = world.boards[1 - gone], world.boards[2]
    back.power_on(world.now)
    wire(world, [back, third])
    assert back.table.owners.index(back.node.board) == before[1 - gone]
    assert third.table.missing == 1 << before[gone]


def test_a_twin_that_nobody_has_met_does_not_get_the_others_hand():
    world = twins(3, 2, 1)
    player, stranger, third = world.boards
    wire(world, [player, third])
    deal(world, [player, third])
    wire(world, [stranger, third])
    assert third.table.missing and stranger.node.board not in stranger.table.owners


@pytest.mark.parametrize("gone", range(2))
def test_a_twin_gets_its_seat_in_a_match_that_its_twin_is_not_in(gone):
    world = twins(3, 2, 1)
    world.run(1500)
    pair = [world.boards[1 - gone], world.boards[2]]
    wire(world, pair)
    deal(world, pair)
    before = seats(pair)
    pair[0].power_on(world.now)
    world.run(2000)
    assert seats(pair) == before


def test_twins_in_matches_of_their_own_keep_them():
    world = twins(2, 2, 1, NAMES)
    wire(world)
    for board in world.boards:
        deal(world, [board])
    before = matches(world)
    wire(world, world.boards)
    assert matches(world) == before and seats(world.boards) == [0, 0]
    assert all(board.node.strangers() for board in world.boards)


@pytest.mark.parametrize("names", [(), NAMES])
@pytest.mark.parametrize("seed", range(2))
def test_a_twin_that_watches_does_not_take_the_empty_seat(names, seed):
    world = twins(3, 2, seed, names)
    player, watcher, third = world.boards[seed], world.boards[1 - seed], world.boards[2]
    wire(world, [player, third])
    deal(world, [player, third])
    before = seats([player, third])
    wire(world, world.boards)
    wire(world, [watcher, third])
    assert third.table.missing and watcher.node.board not in watcher.table.owners
    wire(world, world.boards)
    assert seats([player, third]) == before
