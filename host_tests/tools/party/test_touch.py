"""Every screen, by touch alone."""

import re
from random import Random

import pytest

from host_tests.tools.party.test_room import deal, gather
from host_tests.ui.inspector import all_words, faults
from kortkamp import LANGUAGES
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.rules import catalog
from kortkamp.ui import renderer
from kortkamp_tools.declaration import KEY, Declaration
from kortkamp_tools.party.scene import scene

OF_A_BOARD = re.compile(
    r"knob|hjul|START|SELECT|\b(key|tast) \d|\b1[02]: |[①-⑫◎]|Green:|Grønn:", re.IGNORECASE
)


def tap(party, phone, action, value=None):
    """Once the screen has been read."""
    party.run(phone.deaf_ms(party.room.now, -1))
    sent = (
        [{"key": value, "down": down} for down in (True, False)]
        if action == KEY
        else [{"do": action, "value": value}]
    )
    for message in sent:
        phone.guest.hear(message | {"at": 1e12}, party.room.now)
        party.run(60 // len(sent))


def choices(shown):
    """All that its page makes a button of."""
    found = [tuple(each[:2]) for each in shown["spots"] + shown["buttons"]]
    if rows := shown.get("list"):
        for name, _, value in rows["rows"] if rows["choosing"] else ():
            found += [
                (action, name) for action in ["choose"] + ["less", "more"] * bool(value and rows["stepping"])
            ]
    return found


def check_words(shown):
    texts = [thing[5] for thing in things(shown, renderer.TEXT)] + [button[3] for button in shown["buttons"]]
    assert not [text for text in texts if OF_A_BOARD.search(text.replace("start", ""))]
    assert not [button for button in shown["buttons"] if "_" in button[3]]


def things(shown, kind):
    return [thing for name, thing in shown.items() if name.isdigit() and thing[0] == kind]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_random_taps_meet_no_dead_end_and_no_word_of_a_knob(game):
    party, phones = gather(["Anna", "Bo"], game)
    rng = Random(game)
    screens = set()
    for phone, language in zip(phones, LANGUAGES, strict=False):
        phone.front.speak(language)
    for _ in range(300):
        phone = rng.choice(phones)
        shown = scene(phone.board)
        screen = type(phone.front.screen).__name__
        screens.add(screen)
        assert choices(shown) or screen in ("Countdown", "Screen") or phone.app.shell.navigator.offstage, (
            screen
        )
        check_words(shown)
        if choices(shown):
            tap(party, phone, *rng.choice(choices(shown)))
        party.run(100)
    assert len(screens) > 3


def test_a_tap_on_a_card_passes_that_card():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris")
    deal(party, [anna, bo])
    party.run(400)
    shown = scene(anna.board)
    cards = {thing[1:5]: thing[5] for thing in things(shown, renderer.CARD)}
    assert sorted(cards.values()) == sorted(anna.game.hand(0))
    for spot in shown["spots"]:
        tap(party, anna, *spot[:2])
        assert bo.game.picks[0] == cards[spot[3:]]


def test_a_tap_on_a_row_that_has_gone_does_nothing():
    party, (anna,) = gather(["Anna"])
    tap(party, anna, "choose", "resume")
    assert not anna.game
    tap(party, anna, "choose", "ready")
    assert anna.game


def test_a_game_that_says_nothing_of_touch_gets_its_keys_as_buttons(monkeypatch):
    party, (anna,) = gather(["Anna"])
    deal(party, [anna])
    monkeypatch.setattr(type(anna.front.screen), "TAPS", GameScreen.TAPS)
    assert [button[:2] for button in scene(anna.board)["buttons"]][:-1] == [
        (KEY, key) for key in anna.front.screen.keys
    ]


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_and_lessons_name_no_key(game, language):
    party, (anna,) = gather(["Anna"], game)
    anna.front.speak(language)
    tap(party, anna, "choose", "learn")
    tap(party, anna, "choose", "howto")
    while "next" in Declaration(anna.front).actions:
        check_words(scene(anna.board))
        tap(party, anna, "next")
    tap(party, anna, "choose", "practice")
    practice = anna.front.screen
    for lesson in range(practice.COUNT):
        for tries in (0, 1):
            practice.lesson, practice.tries = lesson, tries
            anna.front.keep_awake()
            anna.board.wake_at = party.room.now
            party.run(50)
            check_words(scene(anna.board))


def test_a_line_for_a_phone_stands_before_those_that_it_replaces():
    for language in LANGUAGES:
        seen = set()
        for topic, key in all_words(language):
            plain = tuple(part for part in key.split(".") if part not in ("touch", "grid"))
            assert "touch" not in key.split(".") or (topic, plain) not in seen, key
            seen.add((topic, plain))


def test_a_list_has_every_row_and_nothing_to_tap_that_is_not_one():
    """A tap on a scroll mark once gave the row's person a letter."""
    party, (anna,) = gather(["Anna"], "gris-table")
    anna.table.setup.seats = 8
    deal(party, [anna])
    tap(party, anna, "decide")
    shown = scene(anna.board)
    assert len(shown["list"]["rows"]) == 2 + 8 and not shown["spots"]
    tap(party, anna, "choose", "7")
    assert list(anna.game.letters) == [0] * 7 + [1]


@pytest.mark.parametrize(("game", "seats"), [("stress", 3), ("firelike", 2)])
def test_the_racing_games_fit_a_phone(game, seats):
    party, phones = gather(["Wæmmæmwm", "MÅWØMWÆM", "Cato", "Dina"][:seats], game)
    phones[0].front.helper = phones[0].front.left_handed = True
    deal(party, phones)
    for span_ms in (1000, 2500):
        party.run(span_ms)
        for phone in phones[:2]:
            shown = phone.front.view
            assert not list(faults(shown, [thing for thing in shown.wanted if thing]))


def test_a_tap_on_an_arrow_beside_the_title_chooses_that_neighbour():
    party, (anna,) = gather(["Anna"])
    for side, game in ((-1, "firelike"), (-2, "stress"), (-2, "gris-table")):
        tap(party, anna, *scene(anna.board)["spots"][side][:2])
        assert catalog.GAMES[anna.table.setup.kind] == game
