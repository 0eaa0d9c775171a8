from binascii import crc32
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortkamp.link.frames import MAX_BODY, Framer
from kortkamp_tools.faults.mischief import frame


class Line:
    def __init__(self):
        self.data = bytearray()

    @property
    def in_waiting(self):
        return len(self.data)

    def readinto(self, target):
        assert len(target) <= len(self.data)
        target[:] = self.data[: len(target)]
        del self.data[: len(target)]
        return len(target)


def bodies_in(*pieces, session=0):
    line = Line()
    framer = Framer(line)
    found = []
    for piece in pieces:
        line.data += piece
        while (ready := framer.ready()) or framer.damaged:
            framer.damaged = False
            if ready and (length := framer.read(session)):
                found.append(bytes(framer.received[:length]))
    return found


def test_a_frame_is_a_header_the_body_and_a_32_bit_crc():
    assert frame(b"\x80hi") == b"\xc7\xb8\x80hi" + crc32(b"\x80hi").to_bytes(4, "little")


@pytest.mark.parametrize("length", [1, 2, 17, MAX_BODY])
def test_a_body_arrives_whole_even_a_byte_at_a_time(length):
    body = bytes(range(length))
    assert bodies_in(*(bytes([byte]) for byte in frame(body, 77)), session=77) == [body]


def test_a_frame_of_another_session_is_dropped():
    assert bodies_in(frame(b"\x01move", 77), session=78) == []


def test_no_single_damaged_byte_gets_through_or_hides_the_next_frame():
    good = frame(b"\x01first move")
    for at in range(len(good)):
        for flip in range(1, 256):
            damaged = good[:at] + bytes([good[at] ^ flip]) + good[at + 1 :]
            found = bodies_in(damaged, frame(b"\x01next") * 8)
            assert found and set(found) == {b"\x01next"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.binary(max_size=90), max_size=6))
def test_junk_is_never_a_frame_and_frames_after_it_are_found(junk):
    found = bodies_in(*junk, frame(b"\x01next") * 12)
    assert found and set(found) == {b"\x01next"}


@pytest.mark.parametrize("misses", [{at} for at in range(9)] + [set(range(3, 70)), set(range(0, 99, 2))])
def test_a_read_that_takes_nothing_loses_and_repeats_no_frame(misses):
    class Samd51(Line):
        reads = -1

        def readinto(self, target):
            self.reads += 1
            return None if self.reads in misses else super().readinto(target)

    bodies = [b"\x01one", b"\x01two", b"\x01six"]
    line = Samd51()
    line.data += frame(bodies[0]) + b"?" + frame(bodies[1]) + frame(bodies[2])
    framer = Framer(line)
    lengths = (framer.read(0) for _ in range(99) if framer.ready())
    assert [bytes(framer.received[:length]) for length in lengths if length] == bodies


def test_a_minute_of_a_floating_line_gives_nothing():
    assert bodies_in(Random(1).randbytes(11_520 * 60)) == []
