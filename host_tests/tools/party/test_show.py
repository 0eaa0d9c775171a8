"""What the table's page is sent."""

import pytest

from host_tests.tools.party.guests import HARD, deal, gather, on_the_table, recorded, tap
from host_tests.tools.party.tour import tour
from kortkamp.ui import keys
from kortkamp_tools.party.standings import MOST_AWARDS, Score, awards

FOUR = ["Anna", "Bo", "Cato", "Dina"]


def scripted(game, names=FOUR, **options):
    party, phones = gather(names, game, **options)
    deal(party, phones)
    for phone in phones:
        phone.script(HARD, 9).willing = False
    return party, phones, party.room.table.contest.game


@pytest.mark.parametrize("game", ["gris", "gris-table"])
def test_the_table_looks_the_same_whatever_the_hands_and_whoever_has_signed(game):
    party, _, watched = scripted(game)
    assert party.run_until(lambda: watched.playing and watched.signed, 300_000)
    shown = on_the_table(party)
    assert shown["phase"] == "playing" and not (shown["cards"] or shown["finish"] or shown["awards"])
    vars(watched).update(starter=-1, signed=0, reactions=[-1] * 4, cards=list(range(52)))
    assert on_the_table(party) == shown


def test_the_table_shows_the_piles_but_not_in_a_pause():
    party, phones = gather(["Anna", "Bo"])
    deal(party, phones)
    party.run(3200)
    assert on_the_table(party, "nb")["cards"] == phones[0].game.tops != [-1, -1]
    phones[0].tap(party.room.now, keys.KNOB)
    party.run(200)
    shown = on_the_table(party, "nb")
    assert (shown["phase"], shown["cards"]) == ("paused", [])


def test_the_seats_are_in_the_order_in_force_whatever_the_host_has_asked_for():
    party, phones, game = scripted("gris")
    party.room.move(phones[3].board, -1)
    assert party.run_until(lambda: game.passes == 2, 30_000)
    shown = on_the_table(party)
    assert [seat["name"] for seat in shown["seats"]] == FOUR != [one["name"] for one in shown["people"]]
    assert shown["passing"] == {"count": 2, "rightwards": False}


def test_the_photo_finish_has_the_chain_of_signs_and_the_one_that_came_too_late():
    party, phones = gather(FOUR, "gris")
    deal(party, phones)
    for phone in phones:
        phone.script(HARD, 9).willing = False
    game = party.room.table.contest.game
    assert party.run_until(lambda: not game.playing, 300_000)
    loser = game.lettered.bit_length() - 1
    phones[loser].touch(party.room.now + 100, "sign", 1)
    party.run(300)
    finish = on_the_table(party)["finish"]
    *signers, last = finish["lanes"]
    assert [lane["ms"] for lane in signers] == sorted(time for time in game.reactions if time >= 0)
    assert signers[0]["name"] == FOUR[game.starter] and finish["verdict"] == f"{FOUR[loser]} gets G"
    assert last["lost"] and 0 < last["ms"] - signers[-1]["ms"] < 200


def test_the_photo_finish_and_the_awards_have_the_races_of_the_record(tmp_path):
    path = tmp_path / "record.jsonl"
    party, phones, game = scripted("stress", FOUR[:2], record=path, wins=1)
    assert party.run_until(lambda: game.finished, 300_000)
    party.run(100)
    lost = [line for line in recorded(party, path) if line["event"] == "lost"]
    deciding = [line for line in lost if line["seat"] != game.winner][-1]
    shown = on_the_table(party)
    assert [(lane["name"], lane["ms"]) for lane in shown["finish"]["lanes"]] == [
        (FOUR[game.winner], 0),
        (FOUR[deciding["seat"]], deciding["by_ms"]),
    ]
    given = {award["kind"]: award["value"] for award in shown["awards"]}
    assert given["margin_ms"] == max(1, game.closest_ms) and given["round_ms"] == game.length_ms


def test_the_pig_is_revealed_and_gets_its_award():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris")
    for _ in "GRIS":
        party.run(1500)
        deal(party, [anna, bo])
        tap(party, bo, "sign", 1)
    shown = on_the_table(party)
    assert [pig["name"] for pig in shown["finish"]["pigs"]] == ["Bo"]
    assert [(row["name"], row["won"]) for row in shown["standings"]] == [("Anna", 1), ("Bo", 0)]
    assert [(award["kind"], award["value"]) for award in shown["awards"]] == [("pigs", 1), ("false_signs", 4)]


def test_awards_are_few_and_are_shared_round():
    ace = Score("Ace", pigs=1, first_signs=3, races=9, reaction_ms=200, margin_ms=2, round_ms=9000)
    given = awards({"ace": ace, "bo": Score("Bo", false_signs=1, reaction_ms=900)})
    assert len(given) == MOST_AWARDS and [award.keys for award in given[:2]] == [["ace"], ["bo"]]


def test_the_table_says_when_a_shout_decided_the_round():
    assert tour("en").tables["stress, won by a shout"]["finish"]["cause"] == "The first shout won"
