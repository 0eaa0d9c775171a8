"""Who is ready and who is waited for, and what the host can do from the table's page."""

import pytest

from host_tests.tools.party.guests import GO, HARD, deal, gather, on_the_table, screen, tap
from kortkamp.match.table import BETWEEN_ROUNDS, MENU, PAUSED, PLAYING
from kortkamp_tools.party import wiring
from kortkamp_tools.party.door import Door
from kortkamp_tools.party.host import obey
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone


def ready(party):
    return [seat["name"] for seat in on_the_table(party)["seats"] if seat.get("ready")]


def order(party, do, **details):
    obey(party.room, Door(party.room), {"do": do} | details)
    party.run(500)


def between_rounds(names, **rules):
    party, phones = gather(names, **{"time-limit": 3} | rules)
    deal(party, phones)
    phones[0].script(HARD, 9).willing = False
    assert party.run_until(lambda: not phones[0].game.playing, 10_000)
    party.run(2000)
    return party, phones


@pytest.mark.parametrize("where", ["menu", "result"])
@pytest.mark.parametrize("what", ["arrival", "lock", "long lock", "new order"])
def test_ready_holds(where, what):
    names = ["Anna", "Bo", "Cato"]
    party, (anna, bo, cato) = gather(names) if where == "menu" else between_rounds(names)
    anna.tap(party.room.now, GO)
    party.run(200)
    if what == "arrival":
        SimulatedPhone(party.room, "Dina")
    elif what == "new order":
        party.room.move(cato.board, -1)
    else:
        bo.hang_up()
        party.run(1000 if what == "lock" else wiring.KEPT_MS + 1000)
        bo.reload()
    party.run(2000)
    assert ready(party) == ["Anna"] and anna.is_ready()


def test_a_boards_ready_holds_through_an_arrival():
    party, (anna,) = gather(["Anna"], kinds=["macropad"])
    party.run(2500)
    party.world.boards[0].tap(party.world.now, GO)
    party.run(500)
    SimulatedPhone(party.room, "Bo")
    party.run(2000)
    assert ready(party) == ["macropad 1"]


def test_ready_goes_when_the_game_changes_or_its_owner_says_so():
    party, (anna, bo) = gather(["Anna", "Bo"])
    for who, action in ((bo, "next"), (anna, "not_ready")):
        tap(party, anna, "play")
        assert ready(party) == ["Anna"]
        tap(party, who, action)
        party.run(1000)
        assert not ready(party)


def test_everyone_sees_who_is_waited_for():
    party, (anna, bo, cato) = gather(["Anna", "Bo", "Cato"])
    tap(party, anna, "play")
    cato.hang_up()
    party.run(500)
    assert screen(anna)["line"] == on_the_table(party)["line"] == "Waiting for Bo and Cato (away)"
    assert screen(bo)["line"] == "Waiting for you and Cato (away)"


def test_an_idle_watcher_does_not_block_the_rematch():
    party, phones = between_rounds(["Anna", "Bo"], wins=1)
    watcher = SimulatedPhone(party.room, "Cato")
    party.run(2000)
    assert phones[0].game.finished and watcher.board in party.room.ring.order
    deal(party, phones)
    assert not watcher.is_seated()


@pytest.mark.parametrize("names", [[], ["Anna"], ["Anna", "Bo"]])
def test_the_host_chooses_the_game_and_its_options(names):
    party = Rehearsal()
    phones = [SimulatedPhone(party.room, name) for name in names]
    party.run(1000)
    order(party, "game", name="gris")
    spoons = next(option for option in on_the_table(party)["options"] if option["label"] == "Spoons")
    order(party, "option", row=spoons["row"], steps=1)
    phones.append(SimulatedPhone(party.room, "Cato"))
    party.run(1000)
    assert {(phone.table.setup.kind, phone.table.setup.rules["spoons"]) for phone in phones} == {(2, 1)}


def test_the_host_starts_resumes_and_ends_a_match_and_does_not_wait_for_the_absent():
    party, (anna, bo, cato) = gather(["Anna", "Bo", "Cato"], "gris")
    cato.hang_up()
    party.run(200)
    order(party, "go_on")
    party.run(2000)
    assert anna.table.phase() == PLAYING and [name for _, name in anna.table.players] == [
        "Anna",
        "Bo",
        "",
        "",
    ]
    tap(party, bo, "pause")
    assert anna.table.phase() == PAUSED
    order(party, "go_on")
    party.run(4000)
    assert anna.table.phase() == PLAYING
    order(party, "end")
    assert anna.table.phase() == bo.table.phase() == MENU


def test_the_host_can_end_a_match_that_everyone_has_left():
    party, phones = between_rounds(["Anna", "Bo"])
    assert phones[0].table.phase() == BETWEEN_ROUNDS
    for phone in phones:
        phone.hang_up()
    party.run(10_000)
    assert on_the_table(party)["line"] == "Waiting for Anna and Bo"
    order(party, "end")
    for phone in phones:
        phone.reload()
    party.run(1000)
    assert [phone.game for phone in phones] == [None, None]


@pytest.mark.parametrize(
    "wrong",
    [{}, {"do": "game", "name": []}, {"do": "option", "row": 1, "steps": 100}, {"do": "move", "steps": "1"}],
)
def test_an_order_that_is_none_is_refused(wrong):
    party = Rehearsal()
    with pytest.raises(Refused, match="junk"):
        obey(party.room, Door(party.room), wrong)
