"""An evening through a restart, and a guest's records from one party to the next."""

import json
from pathlib import Path

import pytest

from host_tests.tools.party.guests import HARD, deal, gather, recorded, screen, tally, tap
from kortkamp.match.table import PLAYING
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.faults.phones.trial import PartyTrial
from kortkamp_tools.faults.witness import Broken
from kortkamp_tools.party import chronicle, evening, wiring
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone
from kortkamp_tools.replay.problems import BadRecord


def in_the_second_match(path):
    party, phones = gather(["Anna", "Łukasz"], record=path, wins=1, **{"time-limit": 9})
    for phone in phones:
        phone.script(HARD, 2)
    assert party.run_until(lambda: tally(party) and phones[0].game.playing, 60_000)
    party.run(6000)
    return party, phones


def start_again(party, phones, kept):
    party.start_again(kept, 1000)
    return [SimulatedPhone(party.room, "Typed anew", token=phone.guest.token) for phone in phones]


def test_it_goes_on_with_the_same_seats_cards_tally_and_record(tmp_path):
    path = tmp_path / "record.jsonl"
    party, phones = in_the_second_match(path)
    kept, scores = json.dumps(evening.describe(party.room)), tally(party)
    hands = [party.room.table.contest.game.hand(seat) for seat in range(2)]
    assert party.run_until(lambda: not phones[0].game.playing, 60_000)  # which the kill loses
    phones = start_again(party, phones, kept)
    assert tally(party) == scores
    assert party.run_until(lambda: phones[0].table.phase() == PLAYING, 6000)
    party.run(100)
    assert [[one["card"] for one in screen(phone)["hand"]["cards"]] for phone in phones] == hands
    for phone in phones:
        phone.script(HARD, 2)
    assert party.run_until(lambda: tally(party)["Łukasz"][1] == 2, 60_000)
    lines = recorded(party, path)
    assert [line["event"] for line in lines if line["event"] == "match" or line.get("winners")] == [
        "match",
        "round",
    ] * 2


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_text("x" * 9000)], ids=["gone", "changed"]
)
def test_a_record_that_has_changed_meanwhile_is_not_written_over(harm, tmp_path):
    path = tmp_path / "record.jsonl"
    party, phones = in_the_second_match(path)
    harm(path)
    with pytest.raises(Failure, match="--new"):
        start_again(party, phones, json.dumps(evening.describe(party.room)))


def test_practice_goes_on_after_a_restart():
    party, (anna,) = gather(["Anna"], "gris")
    deal(party, [anna])
    bo = SimulatedPhone(party.room, "Bo")
    party.run(1000)
    hand = anna.game.hand(0)
    anna, bo = start_again(party, [anna, bo], json.dumps(evening.describe(party.room)))
    party.run(1000)
    assert anna.guest.aside and anna.game.hand(0) == hand and not bo.game


def at_a_party(folder, name):
    party = Rehearsal(folder=folder)
    phone = SimulatedPhone(party.room, name, token="c" * 32)
    party.run(1000)
    return party, phone


def test_settings_and_records_are_there_at_the_next_party(tmp_path):
    party, anna = at_a_party(tmp_path, "Anna")
    anna.front.saved.set("wins_gris", 3)
    for row in ("more", "settings", "mute"):
        tap(party, anna, "choose", row)
    party, anna = at_a_party(tmp_path, "ANNA")
    assert anna.front.saved.get("wins_gris") == 3 and anna.front.sound.volume == 0
    assert at_a_party(tmp_path, "Bo")[1].front.saved.get("wins_gris") == 0


@pytest.mark.parametrize("content", ["{", '{"format": 1, "saved": {"mute": "yes"}}', '{"format": 2}'])
def test_a_guests_file_that_cannot_be_read_is_not_lost(content, tmp_path):
    party, anna = at_a_party(tmp_path, "Anna")
    assert not list(tmp_path.iterdir())
    anna.front.saved.set("mute", 1)
    party.run(100)
    (path,) = tmp_path.glob("guest-*.json")
    path.write_text(content)
    party, anna = at_a_party(tmp_path, "Anna")
    anna.front.saved.set("volume", 1)
    party.run(100)
    assert str(path) in party.room.keepsakes.trouble
    assert content in [one.read_text() for one in tmp_path.glob("guest-*")]


@pytest.mark.parametrize(
    "seed", [0, 1, 19, 75, *(pytest.param(one, marks=pytest.mark.thorough) for one in (2, 4, 53, 84, 91))]
)
def test_a_party_comes_through_its_faults(seed):
    trial = PartyTrial(seed)
    trial.run()
    assert trial.umpire.rounds()


@pytest.mark.parametrize(
    ("owner", "name", "bug", "seed"),
    [
        (chronicle, "_never_happened", lambda step, table: False, 75),
        (chronicle.Chronicle, "_count_match", lambda self, table: None, 0),
        (evening, "_restore_record", lambda file, record: None, 3),
        (wiring.Wiring, "_is_busy", lambda self: bool(self._room.ring.order), 0),
    ],
    ids=["no event is taken back", "no match is counted", "the record begins anew", "nobody is let in"],
)
@pytest.mark.thorough
def test_the_simulation_finds_a_planted_fault(owner, name, bug, seed, monkeypatch):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises((Broken, BadRecord)):
        PartyTrial(seed).run()
