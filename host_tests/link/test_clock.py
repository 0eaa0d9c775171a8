import pytest

from kortkamp.link.clock import SharedClock
from kortkamp.ticker import Ticker
from kortkamp_tools.sim.world import World

LEAP_MS = 262_144_000


def spread_ms(world):
    """How far apart the boards' shared clocks are at this moment."""
    times = []
    for board in world.boards:
        board.cpu.time, busy_until = world.now, board.cpu.time
        ticker = board.app.ticker
        now = ticker.when(board.cpu.ticks_ms())
        past = (board.cpu.eighths() - 8 * board.cpu.ticks_ms()) % 2**24
        board.cpu.time = busy_until
        times.append((board.node.ring.stream.clock.at(now) + past) / 8)
    return max(times) - min(times)


@pytest.mark.parametrize(
    ("size", "ppm", "noise", "settle_s", "limit_ms"),
    [
        (2, 200, 0, 2, 0.5),
        (2, 200, 0.01, 2, 0.7),
        (8, 200, 0.005, 5, 1.5),
        (2, 15_000, 0, 4, 0.7),
        (8, 15_000, 0, 15, 3),
    ],
)
def test_clocks_agree_despite_drift_and_noise(size, ppm, noise, settle_s, limit_ms):
    world = World((["macropad", "pybadge", "pico"] * 3)[:size], 5, noise=noise, ppm=ppm)
    for at, board in enumerate(world.boards):
        board.ppm = ppm if at % 2 else -ppm
        board.power_on(7 * at, uptime_ms=55_000 + 1234.5 * at)
    world.run(1000 * settle_s)
    for _ in range(60):
        world.run(250)
        assert spread_ms(world) <= limit_ms


def follow(clock, start_ms, end_ms, lead_eighths):
    """Stamps from a board whose time is 8000 + 8 * ms + `lead_eighths`. Returns this clock's error."""
    for now in range(start_ms, end_ms, 40):
        clock.sample(now, 8000 + 8 * now + lead_eighths - clock.followed(now), 0)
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


def test_a_link_is_slow_after_five_late_windows_in_a_row():
    clock = SharedClock(0, 2, 1)
    clock.sample(599, 0, 0)
    verdicts = []
    for window, lap in enumerate([73] * 4 + [72] + [73] * 5 + [72] * 5, 1):
        clock.sample(599 + 400 * window, 0, lap)
        verdicts.append(clock.slow)
    assert verdicts == [False] * 9 + [True] * 5 + [False]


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
