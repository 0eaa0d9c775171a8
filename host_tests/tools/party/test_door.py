"""Names, and who is who."""

import pytest

from host_tests.tools.party.guests import HARD, deal, gather, on_the_table, screen, tally
from kortkamp_tools.party.door import MOST_GUESTS, MOST_JOINS, Door
from kortkamp_tools.party.host import obey
from kortkamp_tools.party.names import clean_name, short_form
from kortkamp_tools.party.public import public
from kortkamp_tools.party.refusal import Refused
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone
from kortkamp_tools.sim.player import Player

TOKEN = "a" * 32


@pytest.mark.parametrize(
    ("typed", "name", "short"),
    [
        (" A\u030ase ", "Åse", "Åse"),
        ("O’Neil", "O'Neil", "O'Neil"),
        ("<b>%s", "<b>%s", "<b>%s"),
        ("Łukasz", "Łukasz", "Lukasz"),
        ("Christopher", "Christopher", "Christo."),
        ("Anne  Marie Hoel", "Anne Marie Hoel", "Anne"),
        ("Дмитрий", "Дмитрий", "Dmitriy"),
        ("李小龙", "李小龙", "LiXiaoL."),
        ("अनुष्का शर्मा कोहली जी", "अनुष्का शर्मा कोहली जी", "anuska"),
        ("علی\u200cرضا", "علی\u200cرضا", "`lyrd"),
        ("🐷", "🐷", "pig"),
    ],
)
def test_names_as_people_type_them(typed, name, short):
    assert clean_name(typed) == name and short_form(name, []) == short


@pytest.mark.parametrize(
    "typed",
    ["", "  ", "Seventeen letters", "a\x1b[2J", "\ud800", "\u202eab", "\u200d", "a" + "\u0308" * 60, 7, None],
)
def test_names_that_are_refused(typed):
    with pytest.raises(Refused):
        clean_name(typed)


def test_boards_tell_names_apart_that_begin_alike_and_phones_show_them_whole():
    party, phones = gather(["Christopher", "Christophe"])
    assert [name for _, name in party.room.table.boards] == ["Christo.", "Christo2"]
    assert [one["name"] for one in screen(phones[0])["people"]] == ["Christopher", "Christophe"]


def test_joining_twice_is_harmless():
    party = Rehearsal()
    door = Door(party.room)
    assert door.admit({"token": TOKEN, "name": "Ada"}) is door.admit({"token": TOKEN, "name": "Ada"})
    assert len(party.room.guests) == 1
    with pytest.raises(Refused, match="name_taken"):
        door.admit({"token": "b" * 32, "name": "ADA"})


def test_the_host_hands_an_absent_guests_seat_to_another_browser_in_one_click():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris")
    deal(party, [anna, bo])
    old_token, door = anna.guest.token, Door(party.room)
    anna.hang_up()
    party.run(500)
    for _ in range(2):
        with pytest.raises(Refused, match="asked"):
            door.admit({"token": TOKEN, "name": "anna"})
    asking = public(party.room, door, "en")["people"][0]
    assert asking["state"] == "asks"
    obey(party.room, door, {"do": "hand_back", "handle": asking["handle"]})
    assert door.admit({"token": TOKEN, "name": "anna"}) is anna.guest and party.room.has_seat(anna.board)
    with pytest.raises(Refused, match="freed"):
        door.admit({"token": old_token})


def play_a_match(party, count):
    before = sum(played for _, played in tally(party).values())
    assert party.run_until(lambda: party.room.table.live(), 20_000)
    assert party.run_until(lambda: party.room.table.contest.game.finished, 200_000)
    party.run(200)
    assert sum(one["played"] for one in on_the_table(party)["standings"]) == before + count


def test_a_guest_who_comes_back_in_other_capitals_has_one_row():
    party, phones = gather(["Amalie", "Bo"], wins=1, **{"time-limit": 5})
    for phone in phones:
        phone.script(HARD, 2)
    play_a_match(party, 2)
    party.room.free(phones[0].board)
    party.run(500)
    party.room.steward.end_match()
    SimulatedPhone(party.room, "amalie").script(HARD, 2)
    play_a_match(party, 2)
    assert {name: played for name, (_, played) in tally(party).items()} == {"amalie": 2, "Bo": 2}


def test_a_board_and_a_phone_of_one_name_have_a_row_each():
    party, (ada,) = gather(["Ada"], kinds=["macropad"], wins=1, **{"time-limit": 5})
    (board,) = party.world.boards
    board.app.shell.preferences.name = "Ada"
    board.front.keep_awake()
    party.run(2000)
    ada.script(HARD, 2)
    Player(party.world, board, HARD, 2)
    play_a_match(party, 2)
    rows = on_the_table(party)["standings"]
    assert sorted((row["name"], row["usb"]) for row in rows) == [("Ada", False), ("Ada", True)]


def test_the_guest_list_has_an_end_and_one_who_has_gone_makes_room():
    party, phones = gather([f"P{at}" for at in range(MOST_GUESTS)])
    with pytest.raises(Refused, match="full"):
        SimulatedPhone(party.room, "More")
    phones[2].hang_up()
    party.run(100)
    SimulatedPhone(party.room, "More")
    assert phones[2].board not in party.room.members


def test_joining_over_and_over_is_refused_for_a_while():
    party = Rehearsal()
    door, hello = Door(party.room), {"token": TOKEN, "name": "Anna"}
    for _ in range(MOST_JOINS):
        party.room.free(door.admit(hello).board)
    with pytest.raises(Refused, match="rush"):
        door.admit(hello)
    party.run(60_000)
    assert door.admit(hello).name == "Anna"
