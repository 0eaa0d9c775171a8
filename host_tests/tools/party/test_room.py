"""The party in virtual time: who is in the ring, what the laptop sees of it, and what it keeps."""

import pytest

from host_tests.tools.full_disk import CAUSE, room_for
from host_tests.tools.party.guests import (
    GO,
    HARD,
    deal,
    gather,
    on_the_table,
    recorded,
    screen,
    seated,
    sent,
    tally,
    tap,
)
from kortkamp.match.table import MENU, PAUSED, PLAYING
from kortkamp.ui import keys
from kortkamp_tools.party import wiring
from kortkamp_tools.party.rehearsal import SimulatedLink, SimulatedPhone
from kortkamp_tools.party.room import STALL_MS
from kortkamp_tools.sim.player import Player


def test_with_only_boards_on_usb_the_laptop_follows_and_records_the_match(tmp_path):
    path = tmp_path / "record.jsonl"
    party, _ = gather([], kinds=["macropad", "pico"], record=path)
    for board in party.world.boards:
        Player(party.world, board, HARD, 2)
    party.run(9000)
    seen, real = party.room.table, party.world.boards[0].table
    assert party.run_until(lambda: (seen.events, seen.digest) == (real.events, real.digest), 1000)
    assert sum(line["event"] == "play" for line in recorded(party, path)) > 3
    assert sorted(seat["name"][:-2] for seat in on_the_table(party)["seats"]) == ["macropad", "pico"]


def test_a_board_that_is_unplugged_gets_its_place_and_its_seat_back():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris", ["macropad"])
    party.room.move(party.links[0], -1)
    party.run(1000)
    deal(party, [anna, bo, *party.world.boards])
    party.plugged.clear()
    assert party.run_until(lambda: anna.table.missing and len(anna.table.boards) == 2, 2000)
    party.plugged.append(SimulatedLink(party.world, party.world.boards[0]))
    assert party.run_until(lambda: anna.table.origin_ms is not None, 5000)
    assert seated(party) == ["Anna", "macropad 1", "Bo"]


@pytest.mark.parametrize("names", [["Anna"], ["Anna", "Bo"], ["Anna", "Bo", "Cato"]])
def test_a_silent_phone_stops_the_table_lets_go_of_its_keys_and_gets_its_seat_back(names):
    party, phones = gather(names, "gris")
    anna = phones[0]
    deal(party, phones)
    anna.set_key(party.room.now, keys.UPPER_LEFT, True)
    party.run(100)
    assert anna.front.held
    anna.online = False
    party.run(3000)
    match_id, stood_at = anna.table.match_id, [phone.game.now for phone in phones]
    party.run(20_000)
    assert not anna.front.held and [phone.game.now for phone in phones] == stood_at
    assert on_the_table(party)["people"][0]["state"] == "away"
    anna.online = True
    party.run(1000)
    if len(phones) == 1:
        anna.tap(party.room.now, GO)
    assert party.run_until(lambda: all(phone.table.origin_ms is not None for phone in phones), 5000)
    assert anna.table.match_id == match_id and anna.table.owners[0] == anna.node.board


def test_the_record_stays_legal_however_the_phones_come_and_go(tmp_path, capsys):
    path = tmp_path / "record.jsonl"
    party, phones = gather(["Anna", "Bo", "Cato"], record=path, wins=1)
    for phone in phones:
        phone.script(HARD, 3)
    rng = party.room.rng
    for _ in range(25):
        party.run(rng.uniform(3000, 7000))
        for phone in rng.sample(phones, rng.randint(1, 3)):
            phone.online = False
            party.run(rng.uniform(0, 60))
            phone.guest.leave(party.room.now)
        party.run(rng.uniform(0, 1000))
        for phone in phones:
            phone.online = True
    assert party.run_until(lambda: tally(party), 120_000)
    lines = recorded(party, path)
    won = [line["winners"][0] for line in lines if line["event"] == "round" and line["winners"]]
    assert won and sum(won for won, _ in tally(party).values()) == len(won)
    assert not capsys.readouterr().err


def test_a_latecomer_and_a_watcher_who_leaves_do_not_stop_the_round():
    party, phones = gather(["Anna", "Bo"])
    deal(party, phones)
    late = SimulatedPhone(party.room, "Cato")
    session = phones[0].node.ring.stream
    for phone in phones:
        phone.script(HARD, 9)
    party.run(2000)
    assert party.room.wiring.waits_for(late.board) == "round"
    assert party.run_until(lambda: phones[0].node.ring.stream is not session, 120_000)
    assert not phones[0].game.playing
    assert party.run_until(lambda: late.game and late.game.playing, 5000)
    session = phones[0].node.ring.stream
    late.online = False
    party.run(4000)
    assert phones[0].node.ring.stream is session


def test_the_host_orders_the_seats_and_a_match_goes_on_without_a_freed_one():
    party, phones = gather(["Anna", "Bo", "Cato", "Dina"], "gris")
    party.room.move(phones[1].board, -1)
    party.room.move(phones[2].board, 1)
    party.run(1500)
    deal(party, phones)
    assert [seat["name"] for seat in on_the_table(party)["seats"]] == ["Bo", "Anna", "Dina", "Cato"]
    party.room.free(phones[0].board)
    party.run(5000)
    shown = on_the_table(party)
    assert shown["phase"] == "playing" and [seat["name"] for seat in shown["seats"]] == ["Bo", "Dina", "Cato"]


def test_a_record_that_cannot_be_written_for_a_while_loses_nothing(tmp_path, capsys):
    path = tmp_path / "stick" / "record.jsonl"
    party, (anna,) = gather(["Anna"], record=path, wins=1)
    anna.script(HARD, 1)
    assert party.run_until(lambda: tally(party).get("Anna", (0, 0))[1] == 2, 900_000)
    assert "cannot write" in capsys.readouterr().err
    path.parent.mkdir()
    assert sum(line["event"] == "match" for line in recorded(party, path)) == 2


def test_a_full_disk_spoils_no_round_that_was_written_and_the_party_goes_on(tmp_path, capsys):
    path = tmp_path / "record.jsonl"
    party, (anna,) = gather(["Anna"], record=path, **{"time-limit": 3})
    anna.script(HARD, 1)
    assert party.run_until(lambda: path.exists() and b'"round"' in path.read_bytes(), 60_000)
    first_round = path.read_bytes().rpartition(b'{"event": "end"')[0]
    with room_for(len(first_round) + 5):
        assert party.run_until(lambda: party.room.chronicle.file.trouble, 60_000)
    assert path.read_bytes() == first_round + b'{"eve' and CAUSE in capsys.readouterr().err
    assert party.run_until(lambda: not party.room.chronicle.file.trouble, 60_000)
    assert sum(line["event"] == "round" for line in recorded(party, path)) == 3


def test_a_first_guests_match_with_bots_keeps_nobody_out_and_goes_on_by_itself():
    party, (anna,) = gather(["Anna"], "gris")
    deal(party, [anna])
    practice = anna.game
    bo, cato = [SimulatedPhone(party.room, name) for name in ("Bo", "Cato")]
    party.run(1000)
    assert seated(party) == ["Bo", "Cato"] and party.room.table.phase() == MENU
    assert anna.game is practice and anna.table.phase() == PLAYING
    banner = sent(anna)["banner"]
    assert banner["text"] == "At the table: Bo and Cato"
    tap(party, anna, banner["button"]["do"])
    party.run(1000)
    assert sorted(seated(party)) == ["Anna", "Bo", "Cato"] and screen(anna)["kind"] == "lobby"


@pytest.mark.parametrize("left", ["in a round", "at its result"])
def test_abandoned_practice_never_takes_over_the_table(left):
    party, (anna,) = gather(["Anna"], wins=1, **{"time-limit": 3})
    deal(party, [anna])
    if left == "at its result":
        player = anna.script(HARD, 9)
        assert party.run_until(lambda: anna.game.finished, 60_000)
        player.willing = False
    anna.hang_up()
    party.run(60_000)
    bo, cato = [SimulatedPhone(party.room, name) for name in ("Bo", "Cato")]
    party.run(1000)
    tap(party, bo, "next")
    anna.reload()
    party.run(2000)
    assert anna.game and not bo.game
    tap(party, anna, "to_the_table")
    party.run(1000)
    assert len(seated(party)) == 3
    assert {(phone.game, phone.table.setup.kind) for phone in (anna, bo, cato)} == {(None, 1)}


def test_an_idle_round_lets_a_latecomer_in():
    party, phones = gather(["Anna", "Bo"], "gris")
    deal(party, phones)
    late = SimulatedPhone(party.room, "Cato")
    assert party.run_until(lambda: late.board in party.room.ring.order, 32_000 + wiring.QUIET_MS)
    assert phones[0].game.idle


@pytest.mark.parametrize("names", [["Anna"], ["Anna", "Bo"]])
@pytest.mark.parametrize("stall_ms", [STALL_MS + 50, 30_000])
def test_a_stall_is_a_pause(names, stall_ms):
    party, phones = gather(names)
    deal(party, phones)
    party.run(4000)
    left = list(phones[0].game.left)
    party.stall(stall_ms)
    party.run(20_000)
    assert [phone.table.phase() for phone in phones] == [PAUSED] * len(names) and phones[0].game.left == left


def test_with_a_ninth_waiting_a_reload_keeps_its_place_and_giving_up_frees_one():
    party, phones = gather([f"P{at}" for at in range(9)], "gris")
    eight, ninth = phones[:8], phones[8]
    assert party.room.wiring.waits_for(ninth.board) == "place"
    for stage in ("menu", "round"):
        phones[2].hang_up()
        party.run(1500)
        phones[2].reload()
        party.run(4500)
        assert party.room.ring.order == [phone.board for phone in eight]
        if stage == "menu":
            deal(party, eight)
    tap(party, phones[4], "pause")
    tap(party, phones[4], "choose", "give_up")
    party.run(1000)
    assert ninth.board in party.room.ring.order and party.room.wiring.waits_for(phones[4].board) == "place"
    party.run(5000)
    assert ninth.board in party.room.ring.order


def test_a_place_in_the_menu_is_not_kept_for_ever():
    party, phones = gather([f"P{at}" for at in range(9)])
    phones[2].hang_up()
    party.run(wiring.KEPT_MS + 1000)
    assert seated(party)[2:] == ["P3", "P4", "P5", "P6", "P7", "P8"]


def test_after_a_missed_meeting_the_table_and_the_record_catch_up(tmp_path, capsys):
    path = tmp_path / "record.jsonl"
    party, phones = gather(["Anna", "Bo"], record=path, wins=3, **{"time-limit": 9})
    for phone in phones:
        phone.script(HARD, 2)
    assert party.run_until(lambda: sum(phones[0].game.wins if phones[0].game else ()) == 1, 60_000)
    party.run(6000)
    party.room.onlooker.close()
    assert party.run_until(lambda: tally(party), 200_000)
    headings = [line for line in recorded(party, path) if line["event"] == "match"]
    assert len(headings) == 2 and sum(headings[1]["carried"]["wins"]) in (1, 2)
    assert sorted(tally(party).values()) == [(0, 1), (1, 1)] and "was missed" in capsys.readouterr().err


def test_the_laptop_sleeps_through_heartbeats_but_not_through_a_flip_or_a_verdict():
    party, phones = gather(["Anna", "Bo", "Cato"], seats=3)
    room, board = party.room, phones[0].board

    def wakings_until(done):
        times = []
        while not done():
            times.append(max(room.due(), room.now + 0.01))
            room.run(times[-1])
        return times

    deal(party, phones)
    flip_at = board.game.flip_at
    wakings_until(lambda: board.game.tops[0] >= 0)
    assert board.front.screen.now() - flip_at < board.node.lag_ms + 15

    party.run(1000)
    began = room.now
    assert len(wakings_until(lambda: room.now > began + 1000)) < 30

    began = room.now
    board.set_key(began, keys.KNOB, True)
    wakings_until(lambda: board.table.paused)
    assert room.now - began < board.node.lag_ms + 25


def test_the_laptop_stays_awake_until_every_phone_has_a_press_that_was_dated_back():
    party, phones = gather(["Anna", "Bo"], "gris")
    room, board = party.room, phones[0].board
    next_game = keys.GRID.index(keys.RIGHT)
    for turn in range(48):  # at every moment between two heartbeats
        party.run(700 + turn)
        edits, began = board.table.edits, room.now
        board.set_key(began - 60, next_game, True)
        board.set_key(began + 70, next_game, False)
        while any(phone.board.table.edits == edits for phone in phones):
            asleep_at = room.now
            room.run(max(room.due(), room.now + 0.01))
        assert room.now - asleep_at < 3
