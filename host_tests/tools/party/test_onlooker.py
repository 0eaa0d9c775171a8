from functools import partial

import pytest

from kortkamp.link.ring import START
from kortkamp.link.stream import HAS_MORE
from kortkamp.match.setup import Setup
from kortkamp_tools.faults.mischief import frame
from kortkamp_tools.party.onlooker import Onlooker
from kortkamp_tools.party.wiretap import Wiretap
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.world import World


class Watched:
    """Scripted players on boards whose every wire is tapped."""

    def __init__(self, count, noise=0.0):
        setup = Setup()
        setup.rules["wins"] = 5
        self.world = world = World(["macropad"] * count, 1, setup, ppm=5000)
        self.followed, self.played = [], []
        self.onlooker = Onlooker(lambda table, *event: self.followed.append(event))
        world.boards[0].listeners.append(lambda *event: self.played.append(event))
        for board in world.boards:
            board.link_to_laptop()
            board.wire.noise = noise
            board.wire.tap = partial(self._overhear, board)
            Player(world, board, 1, count)

    def _overhear(self, board, _, data):
        self.onlooker.overhear(self.world.now, board, data)
        self.onlooker.catch_up(self.world.now)


@pytest.mark.parametrize(("count", "noise", "span_ms"), [(2, 0, 75_000), (4, 0.005, 15_000)])
def test_it_hears_each_event_once_through_repeats_and_past_the_wrap_of_a_promise(count, noise, span_ms):
    watched = Watched(count, noise)
    world = watched.world
    world.run(span_ms)
    assert world.run_until(lambda: watched.followed == watched.played, 500, every_ms=5)
    assert len(watched.played) > span_ms / 1000
    assert [watched.onlooker.player_of(board) for board in world.boards] == [b.node.me for b in world.boards]


def test_a_table_that_has_gone_wrong_is_not_followed_until_the_next_session():
    watched = Watched(2)
    world, onlooker = watched.world, watched.onlooker
    world.run(6000)
    onlooker.table().digest ^= 1
    assert world.run_until(lambda: not onlooker.table(), 30_000)
    world.run(1000)
    assert not onlooker.table()
    world.boards[0].node.ring.restart()
    assert world.run_until(onlooker.table, 2000)


def test_a_silent_ring_has_no_table():
    watched = Watched(2)
    watched.world.run(1000)
    assert watched.onlooker.table()
    watched.onlooker.catch_up(watched.world.now + 300)
    assert not watched.onlooker.table()


def tapped(*bodies):
    """What is heard from position 1 of two boards, in session 9."""
    tap = Wiretap()
    assert not list(tap.read(0, frame(bytes((START, 2, 2, 9, 0, 0)))))
    return [(one.messages, one.promise) for body in bodies for one in tap.read(0, frame(body, 9 << 3 | 1))]


def data(number, promise, messages=b"", flags=0):
    return bytes((flags, number)) + promise.to_bytes(2, "little") + b"\0" + messages


def test_a_promise_counts_only_when_no_message_before_it_is_missing():
    heard = tapped(
        data(1, 1000, b"\x21b"), data(0, 1010, b"\x21a", HAS_MORE), data(0, 1020, b"\x21a\x21b\x01c")
    )
    assert heard == [([], 0), ([b"a"], 0), ([b"b"], 1020)]


@pytest.mark.parametrize(
    "body",
    [b"\0", data(0, 9000), data(0, 1000, b"\x20"), data(0, 1000, b"\x23ab"), data(0, 1000, b"\x41a")],
    ids=["short", "far ahead", "empty message", "cut message", "no such board"],
)
def test_an_impossible_frame_is_dropped(body):
    assert tapped(body, data(0, 1000, b"\x21a")) == [([b"a"], 1000)]


def test_a_late_frame_from_the_old_position_0_does_not_bring_its_session_back():
    onlooker = Onlooker(lambda *event: None)
    sessions = []
    for member, session in (("old", 9), ("new", 10)):
        onlooker.overhear(0, member, frame(bytes((START, 2, 1, session, 0, 0))))
        onlooker.overhear(0, member, frame(data(0, 0), session << 3))
        sessions.append(onlooker._session.number)
    onlooker.overhear(1, "old", frame(data(0, 0), 9 << 3))
    assert sessions + [onlooker._session.number] == [9, 10, 10]
