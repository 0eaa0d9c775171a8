import math
from types import SimpleNamespace

import pytest

from host_tests.tools.flash.bench import FakeUart, call, contents, put
from kortkamp.link.ring import Ring
from kortkamp.rules.rng import Rng


def problems(result):
    return [line.split(None, 1)[1] for line in result.text.splitlines() if line.startswith("  PROBLEM")]


def flashed(laptop, *kinds):
    boards = [laptop.plug_in(kind) for kind in kinds]
    assert call(laptop, "flash").status == 0
    return boards


def test_a_healthy_ring_of_three_is_described_and_left_as_it_was(laptop):
    boards = flashed(laptop, "macropad", "pybadge", "pico")
    for board, following in zip(boards, boards[1:] + boards[:1], strict=True):
        board.next_board = following
    put(boards[0].root, {"settings.toml": "kortkamp_name = Åse".encode()})
    before = contents(laptop.folder)
    result = call(laptop, "doctor")
    assert result.status == 0, result.text
    for words in (
        "mpremote 1.",
        "CircuitPython 10.2.1",
        "all 5 as built",
        "name = 'Åse'",
        "puts back code.py",
    ):
        assert words in result.text
    assert "cable in (SCL): hears Pico" in result.text and "cable out (SDA): reaches PyBadge" in result.text
    assert contents(laptop.folder) == before and not any(board.held for board in boards)


def test_a_broken_wire_is_named_at_both_ends(laptop):
    macropad, pybadge = flashed(laptop, "macropad", "pybadge")
    macropad.next_board = pybadge
    macropad.inbox += b"\0\xff\xc7"
    found = problems(call(laptop, "doctor"))
    assert len(found) == 2
    assert found[0].startswith("cable in (SCL): only noise") and found[1].startswith(
        "cable out (D3): no board"
    )


def test_no_cable_is_only_a_note(laptop):
    flashed(laptop, "macropad")
    result = call(laptop, "doctor")
    assert result.status == 0 and "no data either way" in result.text


@pytest.mark.parametrize(
    ("outward_wire", "protocol_step", "wanted"),
    [(True, 0, None), (False, 0, "cable out (SDA): no board"), (True, 1, "runs another release")],
)
def test_a_neighbour_that_runs_the_game_proves_both_wires(laptop, outward_wire, protocol_step, wanted):
    (board,) = flashed(laptop, "macropad")
    neighbour = SimpleNamespace(inbox=bytearray(), next_board=board)
    ticker = SimpleNamespace(now=1000, spend=lambda _: None)
    ring = Ring(FakeUart(neighbour), ticker, Rng(1), None)
    ring.protocol += protocol_step
    board.next_board = neighbour if outward_wire else None

    def run_the_game(seconds):
        for _ in range(int(1000 * seconds)):
            ticker.now += 1
            ring.receive()
            ring.transmit()

    board.on_listen = run_the_game
    result = call(laptop, "doctor")
    if wanted:
        assert [wanted in problem for problem in problems(result)] == [True]
    else:
        assert result.status == 0 and result.text.count("a board that runs the game") == 2


class Relays:
    """Boards that run the game's own ring in virtual time. `delay_ms` is added on the wire out of `board`."""

    def __init__(self, board, count, delay_ms, stalls=()):
        self.ticker, self.in_flight, self.stalls = SimpleNamespace(now=1000, spend=lambda _: None), [], stalls
        self.delay_ms, self.board, self.sleeps = delay_ms, board, 0
        self.ends = [SimpleNamespace(inbox=bytearray()) for _ in range(count)]
        for sender in (board, *self.ends):
            sender.next_board = SimpleNamespace(inbox=bytearray())
        self.rings = [Ring(FakeUart(end), self.ticker, Rng(at), None) for at, end in enumerate(self.ends)]
        board.on_listen = self.run

    def run(self, seconds):
        self.sleeps += 1
        for _ in range(int(seconds * 1000)):
            for sender, receiver in zip([self.board, *self.ends], [*self.ends, self.board], strict=True):
                if sent := bytes(sender.next_board.inbox):
                    sender.next_board.inbox.clear()
                    late_ms = self.delay_ms + 60 * (self.sleeps in self.stalls) if sender is self.board else 0
                    self.in_flight.append(
                        (self.ticker.now + math.ceil(len(sent) / 11.52) + late_ms, receiver, sent)
                    )
            self.ticker.now += 1
            for due_ms, receiver, sent in self.in_flight:
                receiver.inbox += sent if due_ms == self.ticker.now else b""
            self.in_flight = [one for one in self.in_flight if one[0] > self.ticker.now]
            for ring in self.rings:
                ring.receive()
                ring.transmit()


@pytest.mark.parametrize(
    ("boards", "delay_ms", "is_slow"),
    [(2, 0, False), (2, 4, False), (2, 16, True), (4, 16, True), (8, 0, False)],
)
def test_a_slow_wire_is_a_problem(laptop, boards, delay_ms, is_slow):
    Relays(*flashed(laptop, "macropad"), boards - 1, delay_ms)
    result = call(laptop, "doctor")
    assert f"laps round {boards} boards" in result.text
    assert ["too slow for fair races" in problem for problem in problems(result)] == [True] * is_slow


def test_a_few_laps_that_a_redraw_held_up_are_no_problem(laptop):
    Relays(*flashed(laptop, "macropad"), 1, 0, stalls=range(3, 9))
    result = call(laptop, "doctor")
    assert result.status == 0 and "fast enough for fair races; 3 of 15" in result.text, result.text


def test_each_ring_is_timed_once_and_says_so_if_it_could_not_be(laptop):
    first, second, third, fourth, alone = flashed(laptop, *["macropad"] * 5)
    first.next_board, third.next_board, second.next_board, fourth.next_board = third, first, fourth, second
    alone.next_board = alone
    sections = call(laptop, "doctor").text.split("\n\n")[1:6]
    assert ["link speed: not checked" in section for section in sections] == [True, True, False, False, False]


def test_the_cable_is_tested_on_the_pins_that_the_settings_choose(laptop):
    (board,) = flashed(laptop, "pybadge")
    put(board.root, {"settings.toml": b'KORTKAMP_LINK = "header"'})
    board.link, board.next_board = ("TX", "RX"), board
    assert "cable in (RX): hears itself" in call(laptop, "doctor").text


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({"kortkamp.updating": b""}, "an update did not finish"),
        ({"lib/kortkamp/app.mpy": b"torn"}, "missing or changed: lib/kortkamp/app.mpy"),
        (
            {"code.py": b"old", "kortkamp.json": b'{"format":1,"version":"0.9","files":{"code.py":[]}}'},
            "Kortkamp 0.9",
        ),
        ({"code.txt": b"mine"}, "in the game's way: code.txt"),
        (
            {"settings.toml": b"\r\n\r\nKORTKAMP_NAVN=Ola"},
            "line 3 is ignored: 'KORTKAMP_NAVN' is not a setting",
        ),
        ({"settings.toml": b"A = 1\r\n" + "KORTKAMP_NAME = Ola\r\n".encode("utf-16-le")}, "mixes UTF-16"),
        ({"settings.toml": b"#" * 70_000}, "larger than 64 KB"),
        ({"settings.toml.txt": b"KORTKAMP_NAME=Ola"}, "settings.toml.txt is ignored"),
    ],
)
def test_each_fault_on_the_drive_is_one_problem(laptop, files, wanted):
    (board,) = flashed(laptop, "macropad")
    put(board.root, files)
    result = call(laptop, "doctor", "--drive", board.root)
    assert result.status == 1
    assert [wanted in problem for problem in problems(result)] == [True]


def test_files_are_read_on_the_board_too(laptop):
    flashed(laptop, "macropad")[0].misreads["code.py"] = b"stale"
    assert "missing or changed: code.py" in call(laptop, "doctor").text


def test_every_board_is_reported_whatever_ails_the_others(laptop):
    laptop.plug_in().port_error = "port0 is busy"
    laptop.plug_in(version="8.2.10")
    laptop.plug_in(state="bootloader")
    laptop.plug_in(state="other")
    wanted = ["is busy", "not installed", "too old", "waits for CircuitPython", "other firmware"]
    for words, problem in zip(wanted, problems(call(laptop, "doctor")), strict=True):
        assert words in problem


def test_with_no_board_the_laptop_is_still_checked(laptop):
    result = call(laptop, "doctor")
    assert result.status == 1 and "the firmware builds" in result.text and "charge-only" in result.text
