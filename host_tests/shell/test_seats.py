"""People leave and join a match, by the keys."""

import json

import pytest

from host_tests.referee.record import check_record
from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.match.setup import STAYS_ROW
from kortkamp.match.table import ADD_PERSON, DROP_MISSING, GIVE_UP, RESEAT
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.replay import reader, show
from kortkamp_tools.sim.recorder import Recorder

NAMES = ("Ada", "Bo", "Cato", "Dina", "Eir")
KINDS = ("macropad", "pybadge", "pico", "macropad", "pybadge")
# Seat 0 has ten cards fewer, and so wins when the time is up.
QUICK = {"time_limit": 1, "handicap": -10}


class Evening:
    """The first `playing` boards begin a match. The rest are plugged in after the deal."""

    def __init__(self, count, playing, game, seats=None, **rules):
        self.users = switch_on(*KINDS[:count], names=NAMES, setup=setup_for(game, seats, **rules))
        self.world = self.users[0].world
        self.board = self.users[0].board
        self.recorder = Recorder(self.board)
        self.wire(*self.users[:playing])
        start(*self.users[:playing])
        self.wire(*self.users)
        self.world.run(3000 * (count > playing))

    def wire(self, *users):
        self.world.connect([user.board for user in users] if len(users) > 1 else [])
        self.world.run(1300)

    def names(self):
        return [name if board_id else "bot" for board_id, name in self.board.table.players]

    def scores(self):
        return {name: self.board.game.score(seat) for seat, name in enumerate(self.names())}

    def act(self, user, seat, verb, a=0, b=0):
        assert user.board.node.submit(user.board.app.ticker.now, seat, verb, a, b)
        self.world.run(200)

    def end_round(self):
        assert self.world.run_until(lambda: not self.board.game.playing, 15_000)
        self.world.run(1500)

    def sign_falsely(self, user):
        seat = user.board.table.owners.index(user.board.node.board)
        self.act(user, seat, catalog.load("rules", 2).SIGN)
        self.end_round()

    def accepted(self):
        """The record's `match` lines, once the referees and the replay have taken it."""
        text = self.recorder.text()
        replay = show.Show(show.schedule(reader.read(text.encode())), ["macropad"], "en")
        for cue in replay._cues[1:]:
            replay._follow_cue()
            assert replay.game.seats == cue.match.seats
        assert [replay.game.score(seat) for seat in range(replay.game.seats)] == [
            self.board.game.score(seat) for seat in range(self.board.game.seats)
        ]
        return [match[0] for match in check_record(text)]


def leave(user):
    user.press(keys.BACK)
    user.choose("give_up")


@pytest.mark.parametrize("unplugged", [False, True])
def test_the_rest_go_on_with_their_letters_and_no_bot(unplugged):
    evening = Evening(4, 4, "gris")
    ada, bo, cato, dina = evening.users
    evening.sign_falsely(cato)
    leave(bo)
    assert "Bo has left" in ada.reads() and bo.on == "Watching"
    if unplugged:
        evening.wire(ada, cato, dina)
    ada.wait(600)
    start(ada, cato, dina)
    assert evening.scores() == {"Ada": "-", "Cato": "G", "Dina": "-"}
    evening.sign_falsely(cato)
    evening.wire(*evening.users)
    assert bo.on == "Watching" and "Cato GR" in " ".join(bo.reads().split())
    assert evening.accepted()[1]["carried"] == {"letters": [0, 1, 0], "places": [0, 0, 0]}


@pytest.mark.parametrize("mid_round", [False, True])
def test_the_rest_go_on_without_a_board_that_has_gone_and_it_can_come_back(mid_round):
    evening = Evening(4, 4, "gris")
    ada, bo, cato, dina = evening.users
    evening.sign_falsely(dina)
    if mid_round:
        start(*evening.users)
    evening.wire(ada, cato, dina)
    ada.wait(10_000)
    ada.choose("without")
    assert ada.on == ("Countdown" if mid_round else "Result")
    ada.wait(3200)
    if not mid_round:
        start(ada, cato, dina)
    assert evening.scores() == {"Ada": "-", "Cato": "-", "Dina": "G"} and ada.on == "Play"
    evening.wire(*evening.users)
    bo.press(keys.GO)
    ada.wait(3000)
    evening.sign_falsely(dina)
    start(ada, cato, dina)
    assert evening.scores() == {"Ada": "-", "Cato": "-", "Dina": "GR", "Bo": "GR"}
    assert len(evening.accepted()) == 3


@pytest.mark.parametrize("game", ["stress", "firelike", "gris"])
def test_leaving_in_mid_round_deals_again(game):
    evening = Evening(4, 4, game)
    evening.users[1].pause()
    evening.users[1].choose("give_up")
    evening.world.run(3200)
    assert evening.names() == ["Ada", "Cato", "Dina"]
    assert [user.on for user in evening.users] == ["Play", "Watching", "Play", "Play"]
    assert [match["seats"] for match in evening.accepted()] == [4, 3]


@pytest.mark.parametrize(("playing", "names"), [(1, ["Ada", "Bo"]), (2, ["Ada", "Bo", "Cato"])])
def test_a_latecomer_takes_a_bots_seat_or_else_a_free_one(playing, names):
    evening = Evening(playing + 1, playing, "stress", **QUICK)
    *seated, late = evening.users
    late.press(keys.GO)
    assert "You join at the next deal" in late.reads()
    evening.wire()  # the wish outlasts a break in the ring
    evening.wire(*evening.users)
    evening.world.run(3000)
    evening.end_round()
    start(*seated)
    assert evening.names() == names and evening.board.game.wins == [1] + [0] * playing
    assert late.on == "Play"
    evening.end_round()
    assert evening.accepted()[1]["carried"] == {"wins": [1] + [0] * playing}


def test_a_watcher_who_does_not_ask_or_takes_it_back_is_not_seated():
    evening = Evening(4, 2, "stress", **QUICK)
    evening.users[3].press(keys.GO, keys.BACK)
    evening.end_round()
    game = evening.board.game
    start(*evening.users[:2])
    assert evening.board.game is game and game.round == 2


def test_a_full_table_keeps_a_latecomer_waiting_until_someone_leaves():
    evening = Evening(5, 4, "stress", time_limit=1)
    *seated, late = evening.users
    late.press(keys.GO)
    assert "Waiting for a seat" in late.reads()
    evening.end_round()
    start(*seated)
    assert late.on == "Watching"
    evening.end_round()
    leave(seated.pop(1))
    late.wait(600)
    start(*seated)
    assert evening.names() == ["Ada", "Eir", "Cato", "Dina"]


def test_a_bot_steps_in_only_where_too_few_would_be_left():
    evening = Evening(3, 3, "gris", 3)
    ada, bo, cato = evening.users
    evening.sign_falsely(bo)
    leave(bo)
    ada.wait(600)
    start(ada, cato)
    assert evening.scores() == {"Ada": "-", "bot": "G", "Cato": "-"}


def test_one_who_changes_their_mind_before_the_deal_keeps_seat_and_score():
    evening = Evening(2, 2, "stress", **QUICK)
    ada, bo = evening.users
    evening.end_round()
    leave(ada)
    ada.wait(600)
    start(ada, bo)
    assert evening.scores() == {"Ada": "✓1", "Bo": "✓0"}


def test_a_rematch_neither_waits_for_one_who_left_nor_seats_a_bot_for_them():
    evening = Evening(3, 3, "stress", 3, wins=1, **QUICK)
    ada, bo, cato = evening.users
    cato.pause()
    cato.choose("give_up")
    evening.end_round()
    assert evening.board.game.finished
    evening.wire()
    evening.wire(*evening.users)
    start(ada, bo)
    assert evening.names() == ["Ada", "Bo"]


def test_a_pig_stays_out_and_keeps_last_place_when_others_come():
    evening = Evening(4, 3, "gris", 3, play_on=1)
    ada, bo, cato, dina = evening.users
    for loser in (ada, bo, bo, bo):
        evening.sign_falsely(loser)
        start(ada, bo, cato)
    dina.press(keys.GO)
    evening.sign_falsely(bo)
    start(ada, bo, cato)
    game = evening.board.game
    assert (game.letters, game.places, game.active) == ([1, 4, 0, 1], [0, 4, 0, 0], 0b1101)
    evening.sign_falsely(dina)
    evening.accepted()


def test_with_real_cards_people_keep_their_colours_and_letters():
    evening = Evening(1, 1, "gris-table", 4)
    (user,) = evening.users
    evening.act(user, 0, catalog.load("rules", 3).GIVE, 2)
    evening.end_round()
    user.press(keys.BACK)
    user.choose("people", "Blue leaves")
    user.wait(3200)
    assert "Yellow" in user.reads() and "Blue" not in user.reads()
    user.pause()
    user.choose("pause", "people")
    assert user.rows() == ["back", "add"]  # three cannot spare anyone
    evening.act(user, 0, RESEAT, GIVE_UP)
    user.choose("add")
    user.wait(3200)
    user.tap(*user.screen.keys)
    user.wait(400)
    words = [word for word in user.reads().split() if word.isalpha()]
    assert words[words.index("Red") :][:6] == ["Red", "Yellow", "G", "Green", "Blue", "G"]
    assert evening.accepted()[2]["carried"]["colours"] == [0, 2, 3, 1]


def test_with_real_cards_a_new_board_brings_a_person_and_a_lost_one_takes_its_own():
    evening = Evening(2, 1, "gris-table", 3)
    first, late = evening.users
    late.press(keys.GO)
    evening.act(first, 0, catalog.load("rules", 3).GIVE, 0)
    evening.end_round()
    start(first)
    assert late.screen.seats == [3]
    evening.wire()
    first.wait(10_000)
    assert late.rows() == ["wait", "leave"]
    first.choose("without")
    assert first.board.game.letters == [1, 0, 0]


def test_the_winner_stays_on_and_the_others_take_turns():
    users = switch_on(*KINDS[:4], names=NAMES, setup=setup_for("stress", wins=1, **QUICK))
    users[2].choose(str(STAYS_ROW))
    start(*users)
    board = users[0].board
    for challenger in (2, 3, 1, 2):
        assert users[0].world.run_until(lambda: board.game.finished, 9000)
        users[0].wait(1500)
        assert f"{NAMES[challenger]} is up next" in users[0].reads()
        start(users[0], users[challenger])
        assert [name for _, name in board.table.players] == ["Ada", NAMES[challenger]]


def test_a_latecomer_to_a_duel_is_offered_the_winner():
    evening = Evening(3, 2, "stress", wins=2, time_limit=1, handicap=10)
    ada, bo, cato = evening.users
    assert "winner stays on" in cato.reads()
    cato.press(keys.OK)
    assert "You play the winner" in cato.reads()
    evening.end_round()
    start(ada, bo)
    evening.end_round()
    start(bo)
    assert evening.scores() == {"Bo": "✓0", "Cato": "✓0"} and ada.on == "Result"
    ada.press(keys.GO)
    assert ada.on == "Watching"


def test_a_wish_to_join_starts_no_match_with_bots_when_the_players_are_gone():
    evening = Evening(3, 2, "stress", wins=1, **QUICK)
    late = evening.users[2]
    late.press(keys.GO)
    evening.end_round()
    evening.wire()
    late.wait(5000)
    assert late.board.game.finished


def test_nobody_can_change_a_seat_that_is_not_theirs():
    evening = Evening(4, 3, "gris", 3)
    before = evening.board.table.match_id
    for user in (evening.users[0], evening.users[3]):
        for seat, what in ((1, GIVE_UP), (7, GIVE_UP), (0, DROP_MISSING), (0, ADD_PERSON), (1, 3), (0, 200)):
            evening.act(user, seat, RESEAT, what)
    assert (evening.board.table.match_id, evening.board.table.setup.stays) == (before, 0)


def test_a_watcher_of_stress_sees_the_piles_and_the_counts_but_no_piles_in_a_pause():
    evening = Evening(3, 2, "stress")
    late = evening.users[2]
    late.wait(3000)

    def cards():
        return [thing[5] for thing in late.front.view.wanted if thing and thing[0] == 1]

    assert cards() == evening.board.game.tops and min(cards()) >= 0
    assert f"Ada {evening.board.game.left[0]} ✓0" in " ".join(late.reads().split())
    evening.users[0].pause()
    assert cards() == [-1, -1]


@pytest.mark.parametrize("game", ["gris", "gris-table"])
def test_a_watcher_sees_no_hand_and_nothing_of_a_sign(game):
    evening = Evening(4, 3, game, 3, **({"tempo": 0} if game == "gris" else {}))
    late = evening.users[3]
    for user in evening.users:
        user.board.game.cards = list(range(52))  # seat 0 holds six spades
        user.board.game.claimed = 7
    late.wait(61_000 if game == "gris-table" else 0)  # until it has dimmed

    def seen():
        return (list(late.front.view.wanted), late.front.active_at, late.board.image().tobytes())

    before = seen()
    evening.act(evening.users[0], 0, 1)
    assert late.board.game.starter == 0 and late.board.game.playing
    assert seen() == before and not any(thing and thing[0] == 1 for thing in before[0])


@pytest.mark.parametrize(
    ("carried", "problem"),
    [
        ([1, 0], "an object"),
        ({"wins": [1]}, "a list of 2 whole numbers"),
        ({"wins": [1, "2"]}, "a list of 2 whole numbers"),
        ({"wins": [3, 0]}, "cannot go on"),
    ],
)
def test_a_record_with_impossible_carried_scores_is_refused(carried, problem):
    heading = {"event": "match", "format": 1, "game": "stress", "seats": 2, "bots": [], "rules": {}}
    text = json.dumps(heading | {"carried": carried}) + '\n{"event": "end"}'
    with pytest.raises(reader.BadRecord, match=problem):
        show.schedule(reader.read(text.encode()))
