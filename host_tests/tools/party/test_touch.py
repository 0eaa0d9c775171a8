"""Every screen, by touch alone."""

import re
from pathlib import Path
from random import Random

import pytest
from kortkamp_tools.touch import words

from host_tests.tools.party.test_room import deal, gather
from host_tests.ui.inspector import faults
from kortkamp import LANGUAGES
from kortkamp.rules import catalog
from kortkamp.ui import renderer
from kortkamp.ui.files import FOLDER, load_words
from kortkamp_tools.common import game_files
from kortkamp_tools.party.scene import scene

OF_A_BOARD = re.compile(r"knob|hjul|START|SELECT|\b(key|tast) \d|\b1[02]: ", re.IGNORECASE)


def tap(party, phone, key, row=""):
    for down in (True, False):
        phone.guest.hear({"key": key, "down": down, "row": row, "at": 1e12}, party.room.now)
        party.run(30)


def things(shown, kind):
    return [thing for name, thing in shown.items() if name.isdigit() and thing[0] == kind]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_random_taps_meet_no_dead_end_and_no_word_of_a_knob(game):
    party, phones = gather(["Anna", "Bo"], game)
    rng = Random(game)
    screens = set()
    for phone, language in zip(phones, LANGUAGES, strict=False):
        phone.front.speak(language)
    for _ in range(500):
        phone = rng.choice(phones)
        shown = scene(phone.board)
        screen = type(phone.front.screen).__name__
        screens.add(screen)
        choices = [(spot[4], spot[5]) for spot in shown["spots"] if spot[4] >= 0 and spot[5] != "selftest"]
        choices += [(button[1], "") for button in shown["buttons"]]
        assert choices or screen in ("Countdown", "Screen"), screen
        assert screen == "SelfTest" or not [
            thing[5]
            for thing in things(shown, renderer.TEXT)
            if OF_A_BOARD.search(thing[5].replace("start", ""))
        ]
        assert not [label for label, _, _ in shown["buttons"] if "_" in label]
        if choices:
            tap(party, phone, *rng.choice(choices))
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
        tap(party, anna, spot[4])
        assert bo.game.picks[0] == cards[spot[:4]]


def test_a_tap_on_a_row_that_has_gone_does_nothing():
    party, (anna,) = gather(["Anna"])
    key = scene(anna.board)["spots"][0][4]
    tap(party, anna, key, "resume")
    assert not anna.game
    tap(party, anna, key, "ready")
    assert anna.game


def test_a_game_that_says_nothing_of_touch_gets_its_keys_as_buttons(monkeypatch):
    party, (anna,) = gather(["Anna"])
    deal(party, [anna])
    monkeypatch.delattr(game_files.load(0), "touch")
    assert [key for _, key, _ in scene(anna.board)["buttons"]][:-1] == list(anna.front.screen.keys)


def test_the_touch_words_are_in_both_languages_and_replace_words_that_exist():
    firmware = Path(FOLDER).parent
    topics = [
        f"{path.parents[2].relative_to(firmware).as_posix()}/{path.stem}"
        for path in firmware.rglob("text/en/*.txt")
    ]
    for topic in topics:
        assert words.topic("en", topic).keys() == words.topic("nb", topic).keys()
        assert words.topic("en", topic).keys() <= {key.split(".")[0] for key in load_words("en", topic)}
    for topic in ("page", "buttons"):
        english, norwegian = words.topic("en", topic), words.topic("nb", topic)
        assert {key for key in english if english[key] == norwegian[key]} <= {"ok", "pause", "playing"}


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
        tap(party, anna, *scene(anna.board)["spots"][side][4:])
        assert catalog.GAMES[anna.table.setup.kind] == game
