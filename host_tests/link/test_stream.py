"""One end of a session, fed bodies by hand, and how soon a whole ring gives its verdict."""

from types import SimpleNamespace

import pytest

from kortkamp.link.stream import MAX_MESSAGE, QUEUE_BYTES, Stream
from kortkamp.match.table import READY
from kortkamp.ticker import Ticker
from kortkamp_tools.sim.world import World

NOW_MS = 1000  # on the shared clock, as a session begins


def body(promise=NOW_MS, acked=0, messages=b""):
    """For position 1 in a ring of three."""
    return bytes([0, 0, *promise.to_bytes(2, "little"), 0, 0, acked]) + messages


def message(origin, length):
    return bytes([origin << 5 | length]) + bytes(range(length))


def take(data):
    """Whether it was taken, what was delivered, and the time that is then safe."""
    framer = SimpleNamespace(received=bytearray(data) + bytes(8), byte_time=89)
    stream = Stream(framer, Ticker(lambda: 0, lambda: 0), bytearray(QUEUE_BYTES), 5, 3, 1)
    stream.post(b"own")
    got = []
    taken = stream.take(len(data), lambda origin, raw, at, size: got.append((origin, raw[at : at + size])))
    return taken, got, stream.safe


def test_a_body_at_every_limit_is_taken():
    data = body(NOW_MS + 2000, 1, message(0, 1) + message(2, MAX_MESSAGE))
    assert take(data) == (True, [(0, b"\0"), (2, bytes(range(MAX_MESSAGE)))], NOW_MS + 2000)


@pytest.mark.parametrize(
    "data",
    [
        body()[:-1],
        body(promise=NOW_MS + 2001),
        body(acked=2),
        body(messages=message(0, 2) + message(0, 0)),
        body(messages=message(0, MAX_MESSAGE + 1)),
        body(messages=message(1, 2)),
        body(messages=message(3, 2)),
        body(messages=message(0, 4)[:-1]),
    ],
)
def test_an_impossible_body_is_refused_whole(data):
    assert take(data) == (False, [], 0)


def verdict_delays(world, board):
    """From a press to each board's applying it."""
    delays = {}
    pressed_at, changes = world.now, [other.table.changes for other in world.boards]
    board.node.submit(board.app.ticker.when(board.cpu.stamp(board.cpu.tick_at(world.now))), 0, READY, 0)
    board.tap(world.now, 0)  # a key that means nothing, to wake it
    while len(delays) < len(changes) and world.now < pressed_at + 500:
        world.run(1)
        for at, other in enumerate(world.boards):
            if other.table.changes != changes[at]:
                delays.setdefault(at, world.now - pressed_at)
    assert len(delays) == len(changes)
    return list(delays.values())


@pytest.mark.parametrize(("size", "limit_ms"), [(2, 11), (3, 18), (5, 36), (8, 68)])
def test_promises_that_are_awaited_do_not_wait_for_a_heartbeat(size, limit_ms):
    world = World(["macropad"] * size)
    world.run(1500)
    slowest = []
    for turn in range(12):
        slowest.append(max(verdict_delays(world, world.boards[turn % size])))
        world.run(97)
    assert sum(slowest) / len(slowest) <= limit_ms


@pytest.mark.parametrize("size", [2, 3, 5])
def test_a_verdict_takes_two_laps_of_frames_at_most(size):
    world = World(["macropad"] * size)
    world.run(1500)
    frames = []
    for board in world.boards:
        board.wire.tap = lambda start, data: frames.append(data)
    for turn in range(10):
        verdict_delays(world, world.boards[turn % size])
        world.run(30)
    heartbeats = [data for data in frames if data[2] & 0x20]
    assert len(frames) - len(heartbeats) <= 10 * 2 * size
