"""Gris with real cards: claiming, the race, and the table's decisions."""

import pytest

from host_tests.matches import Match
from host_tests.referee.gris_table import referee
from kortkamp.games.gris_table.rules import CLAIM, CLAIMING, CONFIRM, GIVE, JUDGING, PASSING, REJECT, SIGN
from kortkamp.rules.game import NEVER


class People(Match):
    def press(self, verb, *seats, gap_ms=100):
        for seat in seats:
            self.game.act(seat, verb, 0, 0)
            self.wait(gap_ms)

    def result(self):
        assert not self.game.playing
        return self.lines[-1]["letters"], self.lines[-1]["reason"]


@pytest.fixture
def table():
    made = []

    def make(seats, rules=None, claim=True):
        people = People("gris-table", seats, rules)
        people.game.deal()
        if claim:
            people.press(CLAIM, *range(seats))
        made.append(people)
        return people

    yield make
    for people in made:
        referee(people.lines)


def test_nobody_signs_until_all_have_claimed_and_a_double_tap_is_no_sign(table):
    people = table(3, claim=False)
    people.press(CLAIM, 0, 0, 1)
    people.press(SIGN, 0)
    assert people.game.phase() == CLAIMING
    people.press(CLAIM, 2, 2)
    assert people.game.phase() == PASSING


def test_the_result_waits_for_the_table_and_the_table_for_the_race(table):
    people = table(4)
    people.press(REJECT, 0)
    people.press(SIGN, 2, 0)
    people.press(CONFIRM, 0)
    people.press(SIGN, 3, 1)
    assert people.game.playing and people.game.phase() == JUDGING and people.game.due == NEVER
    people.press(CONFIRM, 1, 1)
    assert people.result() == ([1], "last") and people.game.letters == [0, 1, 0, 0]


@pytest.mark.parametrize("copiers", ((), (0,), (0, 1)))
def test_a_false_sign_can_be_marked_however_many_copied(table, copiers):
    people = table(4)
    people.press(SIGN, 2, *copiers)
    people.press(REJECT, 3)
    assert people.result() == ([2], "false")


@pytest.mark.parametrize(("last", "result"), (((2, 3, 1), ([], "tie")), ((2, 3), ([1], "last"))))
def test_under_double_all_who_sign_in_the_deciding_millisecond_are_safe(table, last, result):
    people = table(4, {"double": 1})
    people.press(SIGN, 0)
    people.press(SIGN, *last, gap_ms=0)
    people.press(CONFIRM, 0)
    assert people.result() == result


def test_a_letter_can_be_given_without_claiming_keys(table):
    people = table(3, claim=False)
    for a, b in ((3, 0), (255, 0), (1, 3)):
        people.game.act(0, GIVE, a, b)
    assert people.game.playing
    people.game.act(0, GIVE, 1, 0)
    assert people.result() == ([1], "given")


def test_under_double_two_letters_can_be_given_at_once(table):
    people = table(4, {"double": 1})
    people.game.act(0, GIVE, 3, 0 + 1)
    assert people.result() == ([0, 3], "given")


def test_a_seat_that_is_out_can_judge_but_not_sign_or_get_a_letter(table):
    people = table(3, {"play-on": 1})
    for _ in range(4):
        people.game.act(1, GIVE, 0, 0)
        people.game.deal()
    people.game.act(1, GIVE, 0, 0)
    people.press(SIGN, 0, 2)
    people.press(CONFIRM, 0)
    assert people.result() == ([1], "last") and people.game.places == [3, 0, 0]


def test_six_reach_a_pig_through_a_false_sign_and_two_quiet_minutes(table):
    people = table(6)
    people.press(SIGN, 4)
    people.press(REJECT, 0)
    while not people.game.finished:
        people.game.deal()
        people.wait(120_000)
        people.press(SIGN, 5, 0, 1, 2, 3, 4)
        people.press(CONFIRM, 0)
    assert (people.game.round, people.game.pigs, people.game.winners) == (4, 0b010000, 0b101111)
