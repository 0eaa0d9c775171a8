"""A look at simulated boards' shared clocks, from outside."""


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
