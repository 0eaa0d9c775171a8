"""What players see when cables, power and company change in mid-match."""

import pytest

from host_tests.match.scenes import NAMES, fitting, heard, lay_out, press, started
from kortkamp.games.stress import rules as stress
from kortkamp.games.stress.controls import GRID_KEYS
from kortkamp.match.table import READY
from kortkamp.rules.game import NEVER
from kortkamp.ui import keys
from kortkamp_tools.sim.world import World

MIXED = ("macropad", "pybadge", "pico") * 3


def screen(board):
    return type(board.front.screen).__name__


def position(board):
    return (board.table.match_id, board.table.events, list(board.game.active), list(board.game.tops))


def counting_down(world, boards=None):
    return all(
        screen(board) == "Countdown" and board.table.resume_at != NEVER for board in boards or world.boards
    )


@pytest.mark.parametrize("size", [2, 3, 8])
@pytest.mark.parametrize("out_ms", [600, 70_000])
def test_a_pulled_wire_is_named_within_half_a_second_and_play_resumes_within_two(size, out_ms):
    world = started(MIXED[:size], "stress" if size < 8 else "gris")
    world.boards[0].wire.plugged = False
    world.run(500)
    for board in world.boards:
        assert board.texts()[:3] == ["No signal", "from Ada", "to Bo"]
    events = [board.table.events for board in world.boards]
    world.run(out_ms - 500)
    assert [board.table.events for board in world.boards] == events
    world.boards[0].wire.plugged = True
    assert world.run_until(lambda: counting_down(world), 2000)
    assert {(board.table.events, board.table.digest) for board in world.boards} == {
        (max(events), world.boards[0].table.digest)
    }
    world.run(3300)
    assert {screen(board) for board in world.boards} == {"Play"}


def test_both_wires_out_at_once():
    world = started()
    world.connect()
    world.run(500)
    assert [board.texts()[:3] for board in world.boards] == [
        ["No signal", "from Bo", "to Ada"],
        ["No signal", "from Ada", "to Bo"],
    ]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_play_that_only_one_board_saw_stands(seat):
    world = started()
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    player, other = world.boards[seat], world.boards[1 - seat]
    player.wire.plugged = False
    world.tap(player, GRID_KEYS[0], gap_ms=1000)
    assert (player.game.tops[0], other.game.tops[0]) == ((4, 17)[seat], 3)
    player.wire.plugged = True
    assert world.run_until(lambda: counting_down(world), 2000)
    assert position(player) == position(other) and other.game.tops[0] == (4, 17)[seat]


@pytest.mark.parametrize("seat", range(3))
def test_a_restarted_board_gets_its_seat_and_hand_back(seat):
    world = started(MIXED[:3])
    board = world.boards[seat]
    before = position(board)
    board.power_off()
    world.run(2500)
    board.power_on(world.now)
    assert world.run_until(lambda: counting_down(world), 2000)
    world.run(3300)
    assert position(board)[::2] == before[::2] and board.front.screen.seat == seat


def test_a_bot_can_take_the_seat_of_a_lost_board_but_only_after_ten_seconds():
    world = started(MIXED[:3])
    first, lost, third = world.boards
    match_id = first.table.match_id
    lost.power_off()
    world.connect([first, third])
    world.run(2000)
    assert first.texts()[:2] == ["Waiting for", "Bo"]
    press(world, first, keys.DOWN, keys.OK)
    assert first.table.missing
    world.run(9000)
    press(world, first, keys.DOWN, keys.OK)
    assert counting_down(world, [first, third])
    assert first.game.bots == third.game.bots == 0b010
    assert first.table.match_id == third.table.match_id != match_id
    events = heard(third)
    assert world.run_until(lambda: any(event[:2] == ("play", 1) for event in events), 40_000)


def test_boards_that_go_on_apart_never_mix_their_matches():
    world = started()
    world.connect()
    world.run(10_500)
    for board in world.boards:
        press(world, board, keys.DOWN, keys.OK)
    ids = [board.table.match_id for board in world.boards]
    world.connect(world.boards)
    world.run(6000)
    assert [board.table.match_id for board in world.boards] == ids and ids[0] != ids[1]
    assert [board.game.bots for board in world.boards] == [0b10, 0b01]
    assert all(board.node.strangers() and screen(board) == "Play" for board in world.boards)
    for board in world.boards:
        world.tap(board, keys.KNOB)
        press(world, board, keys.UP, keys.OK)
        world.run(4500)
    assert world.linked() and {screen(board) for board in world.boards} == {"Lobby"}


def test_any_board_may_leave_after_ten_seconds():
    world = started()
    world.connect()
    world.run(10_500)
    press(world, world.boards[1], keys.UP, keys.OK)
    assert [screen(board) for board in world.boards] == ["LinkLost", "Lobby"]


def test_a_board_that_joins_relays_and_plays_in_the_next_match():
    world = World(MIXED[:3], 1, names=NAMES)
    *pair, guest = world.boards
    world.connect(pair)
    world.run(1000)
    pair[0].table.setup.rules.update({"wins": 1, "time-limit": 4, "handicap": 3})
    pair[0].node.ring.restart()
    world.run(1000)
    for board in pair:
        press(world, board, keys.GO)
    world.connect(world.boards)
    assert world.run_until(lambda: counting_down(world, pair), 2000)
    assert screen(guest) == "Watching" and guest.game.seats == 2
    assert world.run_until(lambda: guest.game.finished, 15_000)
    world.run(2000)
    for board in world.boards:
        press(world, board, keys.GO)
    assert [board.front.screen.seat for board in world.boards] == [0, 1, 2]


@pytest.mark.parametrize("seed", range(4))
def test_a_restarted_board_finds_its_own_match_among_strangers(seed):
    world = World(MIXED[:3], seed)
    *pair, stranger = world.boards
    world.connect(pair)
    world.run(1000)
    for board in world.boards:
        press(world, board, keys.GO)
    pair[0].power_on(world.now)
    world.connect([pair[0], stranger])
    world.run(1000)
    assert screen(pair[0]) == "Watching"
    world.connect(world.boards)
    assert world.run_until(lambda: counting_down(world, pair), 2000)
    assert stranger.game.bots == 0b10 and stranger.node.strangers()


def test_two_versions_say_flash_both_and_do_not_play():
    world = World(["macropad", "pybadge"])
    world.boards[1].node.ring.protocol += 1
    world.run(1000)
    for board in world.boards:
        press(world, board, keys.GO)
        assert (
            "Give every board the same files: kortkamp flash" in " ".join(board.texts())
            and board.game is None
        )


def test_a_ninth_board_is_refused_on_every_screen():
    world = World(MIXED)
    world.run(1500)
    assert {board.texts()[0] for board in world.boards} == {"Too many boards"}
    world.connect(world.boards[:8])
    world.run(1500)
    assert [len(board.table.boards) for board in world.boards] == [8] * 8 + [1]


def test_a_board_wired_to_itself_plays_a_bot():
    world = World(["macropad"])
    (board,) = world.boards
    world.connect([board])
    world.run(1000)
    press(world, board, keys.GO)
    assert board.node.ring.looped and board.game.bots == 0b10


def test_two_boards_with_one_chip_id_get_a_seat_each():
    world = World(["pico", "pico"])
    world.boards[1].uid = world.boards[0].uid
    world.boards[1].nvm.preset(bytes(world.boards[0].nvm))  # even its own id is the same
    world.boards[1].power_on(0)
    world.run(2000)
    for board in world.boards:
        press(world, board, keys.GO)
    assert sorted(board.front.screen.seat for board in world.boards) == [0, 1]


def test_a_board_that_drifts_from_the_others_is_put_right():
    world = started(seats=4)
    first, second = world.boards
    second.table.digest ^= 1
    assert world.run_until(lambda: counting_down(world), 60_000)
    assert position(first) == position(second) and first.table.digest == second.table.digest


def test_a_press_from_an_earlier_round_does_nothing():
    world = started(seed=3)
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    table = world.boards[0].table
    now = world.boards[0].node.time_ms()
    for board, epoch, top in ((0, table.epoch - 1 & 31, 3), (1, table.epoch, 3), (0, table.epoch, 4)):
        table.apply(now, board, 0, epoch, stress.PLAY, 4, 0)
        assert table.contest.game.tops[0] == top


def test_mashing_delays_no_bot_and_no_countdown():
    def bot_and_flip_times(mash):
        world = started(seats=3, seed=4)
        game = world.boards[0].game
        times = []
        world.boards[0].listeners.append(
            lambda event, seat, a, b: (
                times.append((event, game.now)) if event == "flip" or seat == 2 else None
            )
        )
        idle = [slot for slot in range(4) if not any(slot in fitting(game, 1, pile) for pile in range(3))]
        for at in range(100 * mash):
            world.boards[1].tap(world.now + 20 * at, GRID_KEYS[idle[0]], hold_ms=10)
            world.after(
                20 * at, lambda: world.boards[0].node.submit(world.boards[0].app.ticker.now, 0, READY, 1)
            )
        world.run_until(lambda: times, 20_000)
        return times[0]

    assert bot_and_flip_times(mash=True) == bot_and_flip_times(mash=False)
