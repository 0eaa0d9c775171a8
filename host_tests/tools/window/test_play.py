"""The `play` command: its ways out, and its serial port."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.full_disk import CAUSE, room_for
from kortkamp.games.stress.play import Play
from kortkamp.match.setup import Setup
from kortkamp_tools.cli import main
from kortkamp_tools.commands.match_options import MatchOptions
from kortkamp_tools.commands.play import world_for_port
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.port import Port

PLAY = [sys.executable, "-m", "kortkamp_tools", "play"]
needs_pty = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs pseudo-terminals")


@pytest.fixture
def fast(monkeypatch, headless):
    """Each poll lets a tenth of a second pass."""
    step = Desk.step
    monkeypatch.setattr(Desk, "step", lambda desk, elapsed_ms, events: step(desk, 100, events))


@pytest.fixture
def make_pty():
    opened = []

    def make():
        far, near = os.openpty()
        opened.extend((far, near))
        return far, os.ttyname(near)

    yield make
    for descriptor in opened:
        os.close(descriptor)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_one_line(tmp_path):
    environment = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": str(tmp_path)}
    result = subprocess.run(PLAY, env=environment, capture_output=True, text=True, timeout=60)
    (message,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "") and "no display" in message and "simulate" in message


@pytest.mark.parametrize("way_out", ["SIGINT", "SIGHUP", "SIGTERM", "fault"])
def test_the_record_is_saved_on_every_way_out(way_out, fast, monkeypatch, tmp_path):
    if way_out != "fault" and os.name != "posix":
        pytest.skip("needs signals")

    def hear(screen, event, seat, a, b):
        if event == "play" and way_out == "fault":
            raise ZeroDivisionError
        if event == "play":
            signal.raise_signal(getattr(signal, way_out))

    monkeypatch.setattr(Play, "hear", hear)
    record = tmp_path / "match.jsonl"
    arguments = ["play", "--autoplay", "--seed", "1", "--rounds", "1", "--record", str(record)]
    if way_out == "fault":
        with pytest.raises(ZeroDivisionError):
            main(arguments)
    else:
        assert main(arguments) == (0 if way_out == "SIGTERM" else 1)
    (lines,) = check_record(record.read_text())
    assert {line["event"] for line in lines} >= {"deal", "flip"} and lines[-1]["event"] != "round"


@pytest.mark.parametrize("room_is_made", [False, True])
def test_a_full_disk_is_told_and_the_game_goes_on(room_is_made, fast, monkeypatch, tmp_path, capsys):
    record = tmp_path / "match.jsonl"
    note, notes = Desk._note, set()
    with ExitStack() as full:

        def watch(desk):
            notes.add(note(desk))
            if desk.unrecorded and room_is_made:
                full.close()
            return ""

        monkeypatch.setattr(Desk, "_note", watch)
        full.enter_context(room_for(300))
        status = main(
            [*"play --game gris-table --autoplay --seed 1 --rounds 2 --record".split(), str(record)]
        )
    first, last = capsys.readouterr().err.splitlines()
    assert f"{CAUSE}. The game goes on" in first and "The record cannot be written" in notes
    if room_is_made:
        assert status == 0 and "whole again" in last
        assert sum(line["event"] == "round" for line in check_record(record.read_text())[0]) == 2
    else:
        assert status == 1 and "as much as was written" in last and record.stat().st_size == 300


def test_closing_before_a_match_keeps_an_earlier_record(headless, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(Desk, "run", lambda desk, done: None)
    record = tmp_path / "match.jsonl"
    record.write_text("earlier")
    assert main(["play", "--record", str(record)]) == 0
    assert record.read_text() == "earlier" and "not written" in capsys.readouterr().err


@needs_pty
@pytest.mark.thorough
def test_two_processes_with_one_seed_finish_a_round_over_a_pty_pair(headless, make_pty, tmp_path):
    (one, one_name), (other, other_name) = make_pty(), make_pty()
    records = [tmp_path / "one.jsonl", tmp_path / "other.jsonl"]
    flags = "--autoplay --rounds 1 --seed 1 --level hard --rule time-limit=3".split()
    processes = [
        subprocess.Popen([*PLAY, *flags, "--port", name, "--record", record])
        for name, record in zip((one_name, other_name), records, strict=True)
    ]
    try:
        deadline = time.monotonic() + 90
        while any(process.poll() is None for process in processes) and time.monotonic() < deadline:
            for source in select.select([one, other], [], [], 0.1)[0]:
                os.write(one if source == other else other, os.read(source, 4096))
        assert [process.poll() for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()
            process.wait()
    (lines,) = check_record(records[0].read_text())
    assert records[0].read_text() == records[1].read_text()
    assert lines[0]["bots"] == [] and lines[-1]["event"] == "round"
    assert any(line["event"] == "play" for line in lines)


@needs_pty
def test_a_missing_wrong_or_busy_port_is_named(headless, make_pty, tmp_path, capsys):
    _, busy = make_pty()
    holder = Port(busy, World(["macropad"]))
    (tmp_path / "file").touch()
    causes = {
        tmp_path / "none": "no such port",
        tmp_path / "file": "not a serial port",
        busy: "another program",
    }
    for device, cause in causes.items():
        assert main(["play", "--port", str(device)]) == 1
        (message,) = capsys.readouterr().err.splitlines()
        assert str(device) in message and cause in message
    holder.close()


@needs_pty
def test_an_unplugged_adapter_is_reported_and_taken_up_again(make_pty, tmp_path, capsys):
    far, near = os.openpty()
    device = tmp_path / "adapter"
    device.symlink_to(os.ttyname(near))
    world = World(["macropad"])
    port = Port(str(device), world)

    def run():
        for _ in range(30):
            port.receive(world.now)
            world.run(100)

    run()
    assert os.read(far, 4096)
    device.unlink()
    os.close(far)
    os.close(near)
    run()
    assert not port.present and capsys.readouterr().err.count("is gone") == 1
    far, name = make_pty()
    device.symlink_to(name)
    run()
    assert port.present and "is back" in capsys.readouterr().err and os.read(far, 4096)
    port.close()


def test_the_flags_set_the_menu_of_a_fresh_board_at_the_other_end():
    for seed in range(6):
        world = world_for_port(MatchOptions(Setup(2), ["pico"], "en", 7, None))
        world.boards += World(["macropad"], seed).boards
        world.connect(world.boards)
        assert world.run_until(world.linked, 5000)
        assert [(board.table.setup.kind, board.table.seed) for board in world.boards] == [(2, 7)] * 2
