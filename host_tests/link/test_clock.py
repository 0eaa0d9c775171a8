from random import Random

import pytest

from host_tests.link.clocks import spread_ms
from kortkamp.link.clock import GAVE_UP, IN_STEP, SLOW, SharedClock
from kortkamp.ticker import Ticker
from kortkamp_tools.sim.world import World

LEAP_MS = 262_144_000


@pytest.mark.parametrize(
    ("size", "ppm", "noise", "settle_s", "limit_ms"),
    [
        (2, 200, 0, 1, 0.5),
        (2, 200, 0.01, 2, 0.7),
        (8, 200, 0.005, 3, 1.5),
        (2, 20_000, 0, 1, 0.7),
        (8, 20_000, 0, 2, 1.5),
    ],
)
def test_clocks_agree_despite_drift_and_noise(size, ppm, noise, settle_s, limit_ms, seed=5):
    world = World((["macropad", "pybadge", "pico"] * 3)[:size], seed, noise=noise, ppm=ppm)
    for at, board in enumerate(world.boards):
        board.ppm = ppm if at % 2 else -ppm
        board.power_on(7 * at, uptime_ms=55_000 + 1234.5 * at)
    world.run(1000 * settle_s)
    assert all(board.node.ring.stream.clock.state == IN_STEP for board in world.boards)
    for _ in range(60):
        world.run(250)
        assert spread_ms(world) <= limit_ms


@pytest.mark.parametrize("seed", [7, 8, 11, 14])
def test_a_rate_that_was_learned_while_the_menu_loaded_is_soon_put_right(seed):
    test_clocks_agree_despite_drift_and_noise(2, 200, 0, 1, 0.5, seed)


def follow(clock, start_ms, end_ms, lead_eighths):
    """Stamps from a board whose time is 8000 + 8 * ms + `lead_eighths`. Returns this clock's error."""
    for now in range(start_ms, end_ms, 40):
        clock.sample(now, 8000 + 8 * now + lead_eighths - clock.followed(now), 0, steered=0, rate=0, laps=2)
    return clock.at(end_ms) - 8000 - 8 * end_ms


@pytest.mark.parametrize(("odd_eighths", "most"), [(-240, 1), (240, 8)])
def test_one_odd_window_hardly_moves_a_settled_clock_but_a_lasting_change_does(odd_eighths, most):
    clock = SharedClock(0, 2, 1)
    assert follow(clock, 0, 10_200, 0) == 0
    assert abs(follow(clock, 10_200, 10_600, odd_eighths)) <= most
    assert abs(follow(clock, 10_600, 20_000, 0)) <= 1
    assert follow(clock, 20_000, 40_000, odd_eighths) == pytest.approx(odd_eighths, abs=4)


def test_an_early_window_that_is_2_ms_out_is_not_taken_for_the_rate():
    clock = SharedClock(0, 2, 1)
    follow(clock, 0, 1400, 0)
    follow(clock, 1400, 1800, 16)
    assert abs(clock.at(2200) - clock.at(1800) - 8 * 400) <= 4


def test_a_link_is_slow_after_two_seconds_of_late_laps():
    clock = SharedClock(0, 2, 1)
    verdicts = []
    for window, lap in enumerate([73] * 4 + [72] + [73] * 5 + [72] * 5, 1):
        clock.sample(400 * window, 0, lap, steered=0, rate=0, laps=0)
        verdicts.append(bool(clock.state & SLOW))
    assert verdicts == [False] * 9 + [True] * 5 + [False]


def test_a_clock_that_wanders_as_it_warms_is_followed():
    world = World(["macropad", "pybadge"])
    world.run(1000)
    for step in range(80):  # by 100 ppm a second
        world.boards[1].cpu.drift(25 * step)
        world.run(250)
        assert spread_ms(world) <= 1


@pytest.mark.parametrize(("laps", "jitter_eighths"), [(1, 0), (2, 800)])
def test_time_alone_does_not_bring_a_clock_in_step(laps, jitter_eighths):
    """Another board is not steady, or this one is not."""
    clock, rng = SharedClock(0, 2, 1), Random(1)
    states = []
    for now in range(0, 9000, 40):
        ahead = 8000 + 8 * now - rng.randint(0, jitter_eighths) - clock.followed(now)
        clock.sample(now, ahead, 0, steered=0, rate=0, laps=laps)
        states.append(clock.state)
    assert states == [0] * 201 + [GAVE_UP] * 24
    follow(clock, 9000, 16_000, 0)
    assert clock.state == IN_STEP


@pytest.mark.parametrize("ppm", [-40_000, 40_000])
def test_a_rate_holds_over_the_wraps_of_a_stamp_and_keeps_to_small_ints(ppm):
    start_ms = 10 * 86_400_000
    first, second = SharedClock(0, 2, 1), SharedClock(start_ms, 3, 2)
    for now in range(0, 300_000, 40):
        first_ms = now + now * ppm // 1_000_000
        first.sample(first_ms, 8000 + 8 * now - first.followed(first_ms), 0, steered=0, rate=0, laps=0)
        ahead = first.followed(first_ms) - second.followed(start_ms + now)
        second.sample(start_ms + now, ahead, 0, first.steered(first_ms), first.rate, laps=0)
    assert second.at(start_ms + 300_200) == pytest.approx(8000 + 8 * 300_200, abs=8)
    assert all(abs(value) < 2**30 for value in vars(second).values() if isinstance(value, int))


def test_time_and_key_stamps_run_on_across_the_wrap():
    ticks = [2**29 - 3]
    ticker = Ticker(lambda: ticks[0], lambda: (ticks[0] * 8 + 5) % 2**24)
    ticks[0] = 4
    assert ticker.update() == 7
    assert [ticker.when(stamp) for stamp in (2**29 - 1, 0, 5)] == [2, 3, 8]
    assert ticker.eighths_past() == 5


@pytest.mark.parametrize("start", [5000, 2**29 - 100, 2**29 - LEAP_MS - 3])
def test_a_leap_of_the_samd51s_clock_moves_neither_time_nor_key_stamps(start):
    ticks = [start]
    ticker = Ticker(lambda: ticks[0] % 2**29, lambda: (ticks[0] * 8 + 5) % 2**24)
    ticks[0] += LEAP_MS
    assert (ticker.when((ticks[0] + 2) % 2**29), ticker.eighths_past()) == (2, 5)
    ticks[0] += 7
    assert ticker.update() == 7
    assert [ticker.when(stamp % 2**29) for stamp in (start + 3, ticks[0] - 1)] == [3, 6]
    ticks[0] += 2 * LEAP_MS + 1
    assert ticker.update() == 8


@pytest.mark.parametrize("slip_ms", [-1, -5000, 40_000_000])
def test_time_stands_still_over_any_other_slip(slip_ms):
    ticks = [10_000]
    ticker = Ticker(lambda: ticks[0], lambda: 0)
    assert ticker.when(40_000_000) == 0
    ticks[0] += slip_ms
    assert ticker.update() == 0
    ticks[0] += 60_000
    assert ticker.update() == 60_000
