import pytest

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
