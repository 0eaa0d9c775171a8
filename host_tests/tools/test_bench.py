import json
from random import Random

import pytest

from host_tests.thorough import sample
from kortkamp.ticker import Ticker
from kortkamp.ui import keys
from kortkamp_tools.bench import bounce, copies, figure, menus, rows, trials
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.stage import SimulatedStage
from kortkamp_tools.cli import main
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.world import World


@pytest.mark.parametrize(
    ("name", "scale"),
    sample(
        [("drift", 0.03), ("ring", 0.1), ("duel-share", 0.1), ("ring-share", 0.1), ("message", 0.15)],
        usual=[("drift", 0.03), ("message", 0.15)],
    ),
)
def test_the_figures_in_virtual_time_meet_their_targets(name, scale):
    figures = rows.measure(name, scale)
    assert figures and all(found.met for found in figures), figures


def test_a_missed_target_shows():
    assert figure.delay("", "", [1] * 94 + [16] * 6, 15).met is False
    assert figure.delay("", "", [1] * 95 + [16] * 5, 15).met is True
    assert figure.delay("", "", [1] * 99 + [61], 33, 60).met is False
    assert figure.races("", "", [figure.Race(0, 0, 0), figure.Race(1, 0, 1)]).met is False
    one_sided = [figure.Race(0, 0, 0)] * 10 + [figure.Race(1, 1, 1)] * 8 + [figure.Race(1, 0, 0)] * 2
    assert figure.races("", "", one_sided, least=0.9).met is False
    assert figure.races("", "", one_sided[:-1], least=0.8).met is True


def test_text_and_json_agree_and_rows_without_an_image_say_so(capsys, monkeypatch):
    monkeypatch.delenv("KORTKAMP_UF2_DIR", raising=False)
    call = ["bench", "--quick", "--only", "message", "--only", "startup"]
    assert main(call) == 0
    text = capsys.readouterr().out
    assert main([*call, "--json"]) == 0
    message, startup = json.loads(capsys.readouterr().out)
    assert message["met"] and f"{message['measured']}  |  target: p99 <= 10 ms" in text
    assert startup["met"] is None and startup["measured"] in text and "KORTKAMP_UF2_DIR" in text


def test_a_row_that_breaks_down_is_a_miss(monkeypatch):
    def stop(scale):
        raise Failure("the board stopped")

    monkeypatch.setitem(rows.ROWS, "message", rows.Row(stop))
    (found,) = rows.measure("message", 1)
    assert found.met is False and "the board stopped" in found.measured


def started(world=None, **options):
    duel = Duel(SimulatedStage(world or World(["macropad"] * 2, 1)), 1, **options)
    duel.start()
    return duel


def earlier_wins(duel, wanted):
    return [race.winner == race.earlier for race in trials.verdicts(duel.play(wanted))]


def test_races_are_found_when_the_first_board_has_the_second_seat():
    world = World(["macropad"] * 2, 1)
    world.boards.reverse()
    assert earlier_wins(started(world), trials.races(4, [5])) == [True] * 8


def test_busy_races_are_lost_if_key_stamps_are_ignored(monkeypatch):
    busy = trials.races(40, [2], [trials.Form.BUSY_RACE])
    assert earlier_wins(started(copying=True), busy) == [True] * 40
    monkeypatch.setattr(Ticker, "when", lambda ticker, stamp: ticker.now)
    assert not all(earlier_wins(started(copying=True), busy))


def test_a_press_that_counts_twice_shows(monkeypatch):
    duel = started()
    assert bounce.presses_per_tap(duel, 4, bounce_ms=5) == [1] * 4
    board = duel.stage.world.boards[1]
    tap = board.tap
    monkeypatch.setattr(board, "tap", lambda at, key, bounce_ms: (tap(at, key, 15), tap(at + 30, key, 15)))
    assert bounce.presses_per_tap(duel, 2, bounce_ms=0) == [1, 2]


def test_the_walk_opens_five_pages_on_both_boards_and_ends_where_it_began():
    world = World(["macropad", "pico-lcd"], 1)
    seen = [set(), set()]

    def look():
        for names, board in zip(seen, world.boards, strict=True):
            names.add(type(board.front.screen).__name__)
        world.after(100, look)

    world.after(2000, look)
    cursor, page = menus.walk(SimulatedStage(world), "", 0.1)
    assert seen == [{"Lobby", "HowTo", "Options", "Settings", "Records", "Seats"}] * 2
    assert [board.front.screen.bookmark() for board in world.boards] == [("", 0)] * 2
    assert (cursor.values["samples"], page.values["samples"]) == (24, 20)


def test_a_key_in_the_menu_is_timed_to_its_last_dot():
    stage = SimulatedStage(world := World(["macropad"] * 2, 1))
    stage.wait(3000)
    world.boards[1].stall(world.now, 150)
    prompt_ms, stalled_ms = menus.press_on_all(stage, keys.DOWN, Random(1))
    assert 1 < prompt_ms < 50 and 145 < stalled_ms < 200


def test_presses_at_any_moment_come_all_through_the_400_ms_after_a_card():
    duel = started()
    taps, tap = [], duel.stage.tap
    duel.stage.tap = lambda board, key, at, *_: (taps.append(at - duel.stage.now), tap(board, key, at))
    outcomes = duel.play(trials.after_a_card(20, trials.Form.ANY_MOMENT))
    waits_ms = [ms for ms in taps if ms]
    assert len(waits_ms) == 20 and min(waits_ms) < 100 and 300 < max(waits_ms) <= 400
    assert all(0 < ms < 40 for ms in trials.lights(outcomes) + trials.drawings(outcomes))


@pytest.mark.real_time
def test_the_scripted_phones_get_into_play_through_the_real_server():
    share, load = rows.measure("phones-serving", 0.05)
    assert share.values["percent"] > 0 and load.met


@pytest.mark.skipif(not copies.POSSIBLE, reason="no fork")
def test_a_copy_leaves_the_original_alone_and_passes_on_its_error():
    cards = [1, 2]
    assert copies.in_a_copy(cards.pop) == 2 and cards == [1, 2]
    with pytest.raises(Failure, match="no card was drawn"):
        duel = started(copying=True)
        duel.until_a_card_fits()
        duel.stage.tap = lambda *press: None
        duel.play(trials.alone(2))
