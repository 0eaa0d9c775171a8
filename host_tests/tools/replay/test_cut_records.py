"""A write that fails spoils nothing before it, and `replay` shows all that came before a cut."""

import json
import os

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.full_disk import CAUSE, room_for
from host_tests.tools.replay.records import CONTRACT, encoded, sample
from kortkamp.match.setup import Setup
from kortkamp_tools.cli import main
from kortkamp_tools.record.file import RecordFile
from kortkamp_tools.replay import reader
from kortkamp_tools.replay.show import Show, schedule
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.recorder import Recorder
from kortkamp_tools.sim.world import World

SIMULATE = ["simulate", "--game", "gris-table", "--rounds", "3", "--record"]


def fields(record):
    return [line.fields for match in record.matches for line in match.lines]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("zeros", [0, 1, 500])
def test_a_cut_at_any_byte_leaves_the_lines_before_it(encoding, zeros):
    lines = [
        *sample("gris-table")[:3],
        {"event": "cheer", "t": 0, "by": "Åse ♥ 🐷"},
        sample("gris-table")[-1],
    ]
    rows = [json.dumps(line, ensure_ascii=False) for line in lines]
    data = "\n".join(rows).encode(encoding)
    ends = [len("\n".join(rows[: at + 1]).encode(encoding)) for at in range(len(rows))]
    for size in range(ends[0], len(data) - 1):
        left = data[:size] + bytes(zeros)
        whole = sum(left.startswith(data[:end]) for end in ends)
        record = reader.read(left)
        assert fields(record) == lines[1:whole], size
        assert record.cut.number == whole + ("middle" in record.cut.problem), size
    assert not reader.read(data + bytes(zeros)).cut


@pytest.mark.parametrize("name", CONTRACT)
def test_a_record_that_ends_after_any_line_is_shown_that_far(name):
    lines = sample(name)
    whole = [(cue.at, cue.line.fields) for cue in schedule(reader.read(encoded(lines)))]
    for count in range(2, len(lines)):
        cues = schedule(reader.read(encoded(lines[:count])))
        assert [(cue.at, cue.line.fields) for cue in cues] == whole[: len(cues)]
    assert len(cues) == len(whole)
    show = Show(schedule(reader.read(encoded(lines[:4]))), ["macropad"], "en")
    show.run(show.length_ms)
    assert show.now == show.length_ms


def test_a_full_disk_stops_simulate_and_replay_shows_the_whole_rounds(tmp_path, capsys):
    clean, cut = tmp_path / "clean.jsonl", tmp_path / "cut.jsonl"
    assert main([*SIMULATE, str(clean)]) == 0
    data = clean.read_bytes()
    size = data.index(b'"deal"', data.index(b'"round"'))
    capsys.readouterr()
    with room_for(size):
        assert main([*SIMULATE, str(cut)]) == 1
    said = capsys.readouterr()
    assert cut.read_bytes() == data[:size]
    assert f"cannot write {cut}: {CAUSE}" in said.err and "round 3" not in said.out
    assert main(["replay", str(cut), "--gif", str(tmp_path / "cut.gif"), "--to", "1"]) == 0
    number = data[:size].count(b"\n") + 1
    assert capsys.readouterr().err == (
        f"kortkamp: {cut}, line {number}: the record is cut off in the middle of this line; "
        "all before the cut is shown, with 1 whole round\n"
    )


def test_wherever_a_write_fails_the_file_is_a_beginning_of_the_record_and_the_next_write_mends_it(tmp_path):
    *lines, end = sample("gris-table")[:6] + [{"event": "end", "t": sample("gris-table")[5]["t"]}]
    whole, saved = encoded([*lines, end]), len(encoded(lines[:3]))
    for size in range(saved, len(whole)):
        file = RecordFile(tmp_path / f"{size}.jsonl")
        for at, line in enumerate(lines):
            file.add(line)
            assert at != 2 or file.save()
        with room_for(size):
            assert not file.save()
        assert file.path.read_bytes() == whole[:size]
        assert file.save() and file.path.read_bytes() == whole


def test_an_earlier_file_stays_until_the_new_one_is_written(tmp_path, capsys):
    path = tmp_path / "match.jsonl"
    path.write_text("last week")
    with room_for(100):
        assert main([*SIMULATE, str(path)]) == 1
    assert "It is as it was" in capsys.readouterr().err
    assert path.read_text() == "last week" and list(tmp_path.iterdir()) == [path]
    assert main([*SIMULATE, str(path)]) == 0
    check_record(path.read_text())


def test_a_file_that_was_deleted_meanwhile_is_written_again_whole(tmp_path):
    file = RecordFile(tmp_path / "match.jsonl")
    for line in sample("gris")[:-1]:
        file.path.unlink(missing_ok=True)
        file.add(line)
        assert file.save()
    assert file.path.read_bytes() == encoded(sample("gris"))


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_pipe_gets_the_record_once():
    out, into = os.pipe()
    assert main([*SIMULATE, f"/dev/fd/{into}"]) == 0
    os.close(into)
    with open(out) as pipe:
        (lines,) = check_record(pipe.read())
    assert sum(line["event"] == "round" for line in lines) == 3


def test_an_event_that_a_pulled_cable_kept_from_the_first_board_is_recorded_or_ends_the_record(
    tmp_path, capsys
):
    world = World(["macropad"] * 2, 3, Setup(0))
    first, second = world.boards
    both, alone = Recorder(first, None, [second]), Recorder(first, RecordFile(tmp_path / "alone.jsonl"))
    for board in world.boards:
        Player(world, board, 2, 2)
    world.run(6000)

    def pull_when_ahead(event, seat, a, b):
        if event == "play" and second.table.events > first.table.events:
            second.listeners.remove(pull_when_ahead)
            second.wire.plugged = False
            first.uart.drop_what_is_coming()

    second.listeners.append(pull_when_ahead)
    assert world.run_until(lambda: not second.wire.plugged, 30_000)
    world.run(1000)
    assert second.table.events > first.table.events
    second.wire.plugged = True
    world.run(8000)
    check_record(both.text())
    assert len(both.lines) > len(alone.lines) + 2 and both.lines[: len(alone.lines)] == alone.lines
    assert "part of this match was missed" in capsys.readouterr().err
