"""Stepping the baud rate up, and every way down again. The simulated UART garbles unequal rates."""

import pytest

from host_tests.match.scenes import started
from kortkamp.link.ring import OTHER_VERSION
from kortkamp_tools.sim.graphics import blind
from kortkamp_tools.sim.world import World


@pytest.fixture(autouse=True)
def _blind():
    with blind():
        yield


def rates(world):
    return {board.uart.baudrate for board in world.boards}


def session(world):
    return world.boards[0].node.ring.stream.session


def linked(kinds, seed=0):
    world = World(kinds, seed)
    assert world.run_until(world.linked, 1000)
    return world


@pytest.mark.parametrize(
    ("kinds", "baud"),
    [
        (["macropad"] * 2, 460_800),
        (["macropad", "pico", "pico-lcd", "macropad"], 460_800),
        (["macropad"] * 5, 256_000),
        (["macropad"] * 8, 256_000),
        (["pybadge", "macropad", "macropad"], 115_200),
        (["macropad", "pybadge", "macropad"], 115_200),
        (["macropad", "macropad", "pybadge"], 115_200),
    ],
)
def test_a_ring_takes_the_rate_that_all_its_boards_and_cables_allow(kinds, baud):
    world = linked(kinds)
    first = session(world)
    world.run(400)
    assert (rates(world), session(world)) == ({baud}, first)
    assert not any(board.node.ring.stream._noisy_until for board in world.boards)


def test_one_board_set_to_stock_keeps_the_ring_slow():
    world = linked(["macropad"] * 3)
    world.boards[1].config["speed"] = "stock"
    world.boards[1].power_on(world.now)
    assert world.run_until(world.linked, 1000) and rates(world) == {115_200}


def test_a_board_that_a_laptop_relays_offers_nothing():
    world = World(["macropad"] * 2)
    framer = world.boards[0].node.ring.framer
    framer.uart = object.__new__(type(framer.uart))
    framer.uart.__dict__ = vars(world.boards[0].uart)
    assert world.run_until(world.linked, 1000) and rates(world) == {115_200}


def test_silence_on_one_wire_slows_all_of_eight_at_once_and_they_step_up_again():
    world = linked(["macropad"] * 8)
    world.boards[3].wire.plugged = False
    world.run(400)
    assert rates(world) == {115_200}
    world.boards[3].wire.plugged = True
    assert world.run_until(world.linked, 1000) and rates(world) == {256_000}


def test_a_board_of_another_version_is_told_so_by_a_ring_that_was_fast():
    world = linked(["macropad"] * 4)
    world.boards[2].power_on(world.now)
    world.boards[2].node.ring.protocol -= 1
    world.run(600)
    assert {board.node.ring.trouble for board in world.boards} == {OTHER_VERSION}


@pytest.mark.parametrize("good_baud", [115_200, 256_000])
@pytest.mark.parametrize(("share", "within_ms"), [(1.0, 2000), (0.03, 8000)])
def test_a_poor_cable_ends_at_the_rate_that_it_carries(good_baud, share, within_ms):
    world = World(["macropad"] * 2)
    vars(world.boards[0].wire).update(good_baud=good_baud, fast_noise=share)
    assert world.run_until(lambda: world.linked() and rates(world) == {good_baud}, within_ms)
    settled = session(world)
    world.run(1500)
    assert session(world) == settled


def test_noise_does_not_interrupt_a_round_but_the_next_session_is_slower():
    world = started(["macropad"] * 2)
    first = session(world)
    world.boards[0].wire.fast_noise = 0.02
    world.run(4000)
    assert (rates(world), session(world)) == ({460_800}, first)
    world.boards[0].wire.fast_noise = 0  # or it might swallow the last HELLO, which costs 300 ms
    world.boards[0].node.ring.restart()
    world.run(300)
    assert world.linked() and rates(world) == {256_000}


def test_a_closed_step_is_tried_again_at_a_session_five_minutes_later():
    world = World(["macropad"] * 2)
    world.boards[0].wire.fast_noise = 1.0
    assert world.run_until(world.linked, 3000)
    world.boards[0].wire.fast_noise = 0
    for wait_ms, baud in ((280_000, 115_200), (20_000, 460_800)):
        for board in world.boards:
            board.stall(world.now, wait_ms)
        world.run(wait_ms + 1000)
        world.boards[0].node.ring.restart()
        world.run(300)
        assert world.linked() and rates(world) == {baud}
