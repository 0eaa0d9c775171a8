"""The party in virtual time: who is in the ring, what the laptop sees of it, and what it keeps."""

import json

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.full_disk import CAUSE, room_for
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.bench import phones as bench
from kortkamp_tools.party.guest import Refused, clean_name
from kortkamp_tools.party.public import public
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedLink, SimulatedPhone
from kortkamp_tools.party.room import MOST_GUESTS, MOST_JOINS
from kortkamp_tools.party.timing import MOST_LAG_MS, Timing
from kortkamp_tools.sim.player import Player

GO = keys.BOTTOM_RIGHT
HARD = 2


def gather(names, game="stress", kinds=(), record=None, **rules):
    party = Rehearsal(kinds, record=record)
    phones = [SimulatedPhone(party.room, name, 10) for name in names]
    first = [*phones, *party.world.boards][0]
    first.table.setup = Setup(catalog.GAMES.index(game))
    first.table.setup.rules.update(rules)
    first.table.edits = 1
    party.run(1000)
    return party, phones


def deal(party, players):
    for player in players:
        player.tap(party.room.now, GO)
    party.run(300)
    assert players[0].game.playing


def seated(party):
    return [name for _, name in party.room.table().boards]


def recorded(party, path):
    party.room.record.file.save()
    text = path.read_text(encoding="utf-8")
    check_record(text)
    return [json.loads(line) for line in text.splitlines()]


def test_with_only_boards_on_usb_the_laptop_follows_and_records_the_match(tmp_path):
    path = tmp_path / "record.jsonl"
    party, _ = gather([], kinds=["macropad", "pico"], record=path)
    for board in party.world.boards:
        Player(party.world, board, HARD, 2)
    party.run(9000)
    seen, real = party.room.table(), party.world.boards[0].table
    assert party.run_until(lambda: (seen.events, seen.digest) == (real.events, real.digest), 1000)
    assert sum(line["event"] == "play" for line in recorded(party, path)) > 3
    assert sorted(seat["name"][:-2] for seat in public(party.room, "en")["seats"]) == ["macropad", "pico"]


def test_a_board_that_is_unplugged_gets_its_place_and_its_seat_back():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris", ["macropad"])
    party.room.move(party.links[0], -1)
    party.run(1000)
    deal(party, [anna, bo, *party.world.boards])
    party.plugged.clear()
    assert party.run_until(lambda: anna.table.missing and len(anna.table.boards) == 2, 2000)
    party.plugged.append(SimulatedLink(party.world, party.world.boards[0]))
    assert party.run_until(lambda: anna.table.origin_ms is not None, 5000)
    assert seated(party) == ["Anna", "", "Bo"]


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
    assert public(party.room, "en")["people"][0]["state"] == "away"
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
    assert party.run_until(party.room.tally.won.total, 120_000)
    lines = recorded(party, path)
    won = [line["winners"][0] for line in lines if line["event"] == "round" and line["winners"]]
    assert won and sum(party.room.tally.won.values()) == len(won)
    assert not capsys.readouterr().err


def test_a_latecomer_and_a_watcher_who_leaves_do_not_stop_the_round():
    party, phones = gather(["Anna", "Bo"])
    deal(party, phones)
    late = SimulatedPhone(party.room, "Cato")
    session = phones[0].node.ring.stream
    for phone in phones:
        phone.script(HARD, 9)
    party.run(2000)
    assert party.room.waits_for(late.board) == "round"
    assert party.run_until(lambda: phones[0].node.ring.stream is not session, 120_000)
    assert not phones[0].game.playing
    assert party.run_until(lambda: late.game and late.game.playing, 5000)
    session = phones[0].node.ring.stream
    late.online = False
    party.run(4000)
    assert phones[0].node.ring.stream is session


def test_the_ninth_waits_for_a_place_and_the_guest_list_has_an_end():
    party, phones = gather([f"P{at}" for at in range(MOST_GUESTS)])
    assert len(seated(party)) == 8 and party.room.waits_for(phones[8].board) == "place"
    with pytest.raises(Refused, match="full"):
        party.room.join("More")
    phones[2].online = False
    party.run(3000)
    assert seated(party)[2:] == ["P3", "P4", "P5", "P6", "P7", "P8"]
    party.room.join("More")
    assert phones[2].board not in party.room.members


def test_joining_over_and_over_is_refused_for_a_while():
    party = Rehearsal()
    for _ in range(MOST_JOINS):
        party.room.free(party.room.join("Anna").board)
    with pytest.raises(Refused, match="rush"):
        party.room.join("Anna")
    party.run(60_000)
    assert party.room.join("Anna").name == "Anna"


def test_the_host_orders_the_seats_and_a_match_goes_on_without_a_freed_one():
    party, phones = gather(["Anna", "Bo", "Cato", "Dina"], "gris")
    party.room.move(phones[1].board, -1)
    party.room.move(phones[2].board, 1)
    party.run(1500)
    deal(party, phones)
    assert [seat["name"] for seat in public(party.room, "en")["seats"]] == ["Bo", "Anna", "Dina", "Cato"]
    party.room.free(phones[0].board)
    party.run(5000)
    shown = public(party.room, "en")
    assert shown["phase"] == "playing" and [seat["name"] for seat in shown["seats"]] == ["Bo", "Dina", "Cato"]


@pytest.mark.parametrize("game", ["gris", "gris-table"])
def test_the_table_looks_the_same_whatever_the_hands_and_whoever_has_signed(game):
    party, phones = gather(["Anna", "Bo", "Cato", "Dina"], game)
    for phone in phones:
        phone.script(HARD, 4)
    deal(party, phones)
    watched = party.room.table().contest.game
    assert party.run_until(lambda: watched.playing and watched.signed, 300_000)
    shown = public(party.room, "en")
    assert shown["phase"] == "playing" and not shown["cards"]
    vars(watched).update(starter=-1, signed=0, reactions=[-1] * 4, cards=list(range(52)))
    assert public(party.room, "en") == shown


def test_the_table_shows_the_piles_but_not_in_a_pause():
    party, phones = gather(["Anna", "Bo"])
    deal(party, phones)
    party.run(3200)
    assert public(party.room, "nb")["cards"] == phones[0].game.tops != [-1, -1]
    phones[0].tap(party.room.now, keys.KNOB)
    party.run(200)
    shown = public(party.room, "nb")
    assert (shown["phase"], shown["cards"]) == ("paused", [])


def test_a_record_that_cannot_be_written_for_a_while_loses_nothing(tmp_path, capsys):
    path = tmp_path / "stick" / "record.jsonl"
    party, (anna,) = gather(["Anna"], record=path, wins=1)
    anna.script(HARD, 1)
    assert party.run_until(lambda: party.room.tally.played["Anna"] == 2, 900_000)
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
        assert party.run_until(lambda: party.room.record.file.trouble, 60_000)
    assert path.read_bytes() == first_round + b'{"eve' and CAUSE in capsys.readouterr().err
    assert party.run_until(lambda: not party.room.record.file.trouble, 60_000)
    assert sum(line["event"] == "round" for line in recorded(party, path)) == 3


def test_the_earlier_press_wins_over_jitter_thanks_to_the_lag(monkeypatch):
    assert all(figure.met for figure in bench.fairness(0.03))
    monkeypatch.setattr(Timing, "lag_ms", 0)
    races = bench.Races(boards=0, phones=3, jitter_ms=50)
    assert not all(races.race(*races.players[:2], 5)[0] for _ in range(15))


@pytest.mark.parametrize(("jitter_ms", "fair"), [(0, True), (50, True), (140, True), (260, False)])
def test_the_lag_follows_the_jitter_and_too_much_is_said(jitter_ms, fair):
    party, _ = gather(["Anna"])
    phone = SimulatedPhone(party.room, "Bo", jitter_ms)
    party.run(25_000)
    assert 0 <= phone.node.lag_ms - min(jitter_ms, MOST_LAG_MS) <= 20
    assert public(party.room, "en")["people"][1]["state"] == ("" if fair else "poor")
    assert seated(party) == ["Anna", "Bo"]


def test_a_press_is_dated_neither_further_back_than_the_lag_nor_ahead():
    timing = Timing()
    assert timing.date(-1e9, 500) == 500
    for at in range(0, 3000, 100):
        timing.note(at, 7000 + at + 10, at + 20)
    assert timing.lag_ms == 16
    assert [timing.date(7000 + at, 5000) for at in (-1e9, 4990, 1e9)] == [4984, 4990, 5000]


@pytest.mark.parametrize(
    ("typed", "name"), [(" A\u030ase ", "Åse"), ("O’Neil", "O'Neil"), ("<b>%s", "<b>%s")]
)
def test_names_as_people_type_them(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", "  ", "Ninechars", "a\x1b[2J", "😀", "\ud800", "\u202eab", 7, None])
def test_names_that_are_refused(typed):
    with pytest.raises(Refused):
        clean_name(typed)
