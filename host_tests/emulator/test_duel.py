"""The output of `build` on real CircuitPython, played by keys and screens alone."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp_tools.bench import reader, trials
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.emulated import READY_LINE, EmulatedStage

VERDICTS = ("Player 1 wins the round", "Player 2 wins the round", "Two out at once")
WRAP_MS = 65_536


def all_show(stage, text):
    return all(reader.shows(stage.image(board), text) for board in range(2))


def started(kinds, **options):
    stage = EmulatedStage(kinds, **options)
    duel = Duel(stage, 1)
    duel.start()
    return stage, duel


def finish(stage, duel):
    """The verdict that both screens show."""
    while duel.step():
        pass
    stage.wait(1200)
    assert all("Traceback" not in board.console.text for board in stage.rig.boards)
    return [verdict for verdict in VERDICTS if all_show(stage, verdict)]


@pytest.mark.emulator("macropad")
def test_a_whole_round_across_the_clock_wrap():
    head_start_ms = 52_000
    stage, duel = started(["macropad", "macropad"], head_start_ms=head_start_ms)
    races = trials.verdicts(duel.play(trials.races(1, [5])))
    assert stage.now + head_start_ms < WRAP_MS
    assert finish(stage, duel) in ([VERDICTS[0]], [VERDICTS[1]])
    assert stage.now + head_start_ms > WRAP_MS + 5000
    assert [race.winner for race in races] == [0, 0]


@pytest.mark.emulator("macropad", "pico")
def test_a_pico_against_a_macropad(tmp_path):
    stage, duel = started(["macropad", "pico"])
    duel.play(trials.alone(2))
    stage.image(1).save(tmp_path / "pico.png")
    assert len(finish(stage, duel)) == 1


@pytest.mark.emulator("macropad")
def test_a_cable_pull_and_a_restart_in_mid_round():
    stage, duel = started(["macropad", "macropad"])
    rig = stage.rig
    duel.play(trials.alone(2))

    def resumes_with_the_same_cards(cards):
        rig.run_until(lambda: all_show(stage, "Get ready"), 2000, poll_ms=200)
        stage.wait(3300)
        assert [duel.table.hand(0), duel.table.hand(1)] == cards
        duel.play(trials.alone(1))

    cards = [duel.table.hand(0), duel.table.hand(1)]
    rig.wires[0].pull()
    stage.wait(500)
    assert all_show(stage, "No signal")
    stage.wait(1000)
    rig.wires[0].plug()
    resumes_with_the_same_cards(cards)

    cards = [duel.table.hand(0), duel.table.hand(1)]
    reset_at = stage.now
    rig.boards[0].reset()
    rig.run_until(lambda: rig.boards[0].console.time_of(READY_LINE, reset_at), 6000, poll_ms=50)
    resumes_with_the_same_cards(cards)
