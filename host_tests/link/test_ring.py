import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortkamp.link.ring import LONGEST_SESSION_MS, OTHER_VERSION, TOO_MANY
from kortkamp_tools.bench.hop import BareRing
from kortkamp_tools.faults.mischief import frame
from kortkamp_tools.sim.world import World


def sessions(ring):
    return {link.ring.stream and link.ring.stream.session for link in ring.links}


@pytest.mark.parametrize("size", range(2, 9))
def test_boards_count_themselves_in_cable_order(size):
    ring = BareRing(size, 0, size)
    ring.run(400)
    streams = [link.ring.stream for link in ring.links]
    assert [stream.size for stream in streams] == [size] * size
    assert [(stream.position - streams[0].position) % size for stream in streams] == list(range(size))


@pytest.mark.parametrize("noise", [0, 0.01])
def test_every_message_reaches_all_of_a_ring_of_eight_once_and_in_order(noise):
    ring = BareRing(8, noise, 1)
    for link in ring.links:
        link.wire.loss = link.wire.echo = noise / 5
    ring.run(1500)
    (session,) = sessions(ring)
    sent = {link.ring.stream.position: [] for link in ring.links}
    for _ in range(300):
        stream = ring.rng.choice(ring.links).ring.stream
        if stream.room() > 0:
            sent[stream.position].append(ring.rng.randbytes(ring.rng.randint(1, 17)))
            stream.post(sent[stream.position][-1])
        ring.run(12)
    ring.run(3000)  # posting outruns the noisy ring, whose backlog then takes nearly 2 s
    assert sessions(ring) == {session}
    assert sum(map(len, sent.values())) > 256  # so the numbering has wrapped
    for link in ring.links:
        for origin, messages in sent.items():
            expected = [] if origin == link.ring.stream.position else messages
            assert [data for _, sender, data in link.received if sender == origin] == expected


def test_a_message_lost_on_a_quiet_wire_is_sent_again():
    ring = BareRing(8, 0, 2)
    ring.run(1000)
    first = ring.links[0]
    first.wire.plugged = False
    first.ring.stream.post(b"lost")
    ring.run(5)
    first.wire.plugged = True
    ring.run(150)
    assert [data for _, _, data in ring.links[-1].received] == [b"lost"]


@pytest.mark.parametrize("size", [9, 10, 12])
def test_more_than_eight_are_refused(size):
    ring = BareRing(size, 0, 1)
    ring.run(1000)
    assert sessions(ring) == {None}
    assert {link.ring.trouble for link in ring.links} == {TOO_MANY}


@pytest.mark.parametrize("size", [2, 4])
def test_a_cable_moved_within_a_session_carries_no_promises(size):
    world = World(["macropad"] * size)
    world.run(1000)
    first, *others = world.boards
    world.connect([first], others)
    world.run(10)
    streams = [board.node.ring.stream for board in (first, others[0])]
    safe = [stream.safe for stream in streams]
    world.run(250)
    assert [stream.safe for stream in streams] == safe


@pytest.mark.parametrize(
    ("size", "position", "session", "possible"),
    [
        (2, 1, 1, True),
        (8, 7, 1, True),
        (9, 1, 1, False),
        (1, 1, 1, False),
        (3, 0, 1, False),
        (3, 1, 0, False),
    ],
)
def test_only_a_possible_start_is_heeded_and_it_lapses_in_silence(size, position, session, possible):
    ring = BareRing(1, 0, 1)
    (link,) = ring.links
    link.wire.plugged = False
    link.uart.feed(0, frame(bytes([0x81, size, position, session, 0, 0])))
    ring.run(250)
    assert link.ring.hears() == possible
    ring.run(100)
    assert not link.ring.hears()


def test_a_session_is_renewed_before_its_times_outgrow_a_small_int():
    assert 8 * (LONGEST_SESSION_MS + 60_000) < 2**30
    ring = BareRing(2, 0, 1)
    ring.run(500)
    before = sessions(ring)
    ring.links[0].ring.stream.clock.start_ms -= LONGEST_SESSION_MS - 1000
    ring.run(400)
    assert sessions(ring) == before
    ring.run(600)
    assert len(sessions(ring) - before - {None}) == 1


def test_every_board_learns_of_another_version():
    ring = BareRing(4, 0, 1)
    ring.links[2].ring.protocol += 1
    ring.run(1000)
    assert sessions(ring) == {None}
    assert {link.ring.trouble for link in ring.links} == {OTHER_VERSION}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(2, 4),
    st.lists(
        st.tuples(st.sampled_from([0, 0x20, 0x47, 0x80, 0x81, 0xFF]), st.binary(max_size=40)), max_size=25
    ),
    st.booleans(),
)
def test_any_content_with_a_good_checksum_is_survived(size, bodies, plausible):
    world = World(["macropad"] * size, size)
    world.run(700)
    board = world.boards[0]
    for kind, rest in bodies:
        stream = board.node.ring.stream
        body = bytes([kind]) + rest
        if plausible and stream and kind < 0x80:
            # The header that the board expects, so that the rest reaches the match layer.
            message = rest[:17]
            body = bytes([0, stream._taken_in[0]]) + (stream.promise & 0xFFFF).to_bytes(2, "little")
            body += bytes(2 * size - 4) + bytes([stream._acked & 255])
            body += bytes([(stream.position + 1) % size << 5 | len(message)]) + message
        board.receive(world.now, frame(body, stream.key_in if stream and kind < 0x80 else 0))
        world.run(5)
    world.run(3000)
    assert world.run_until(world.linked, 6000)


@pytest.mark.parametrize("length", range(10, 17))
def test_a_tag_that_looks_like_a_header_does_not_hide_every_hello(length):
    ring = BareRing(2, 0, length)
    false_header = bytes((0xC0 + length, 0xC0 + length ^ 0x7F))
    ring.links[0].ring._tag = false_header + b"U"
    ring.links[1].uart.feed(0, false_header + b"U1234")  # it began to listen in mid-frame
    ring.run(1000)
    (session,) = sessions(ring)
    assert session
