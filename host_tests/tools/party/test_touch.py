"""Every screen, by touch alone."""

from random import Random

import pytest

from host_tests.tools.party.guests import HARD, deal, gather, screen, sent, tap
from host_tests.tools.party.words import OF_A_BOARD
from host_tests.ui.inspector import all_words
from kortkamp import LANGUAGES
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.match.setup import RULE_ROW
from kortkamp.rules import catalog
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone

SAID = {
    "title",
    "label",
    "why",
    "value",
    "headline",
    "lines",
    "line",
    "status",
    "goal",
    "facts",
    "verdict",
    "note",
}


def within(shown, name=""):
    """Every value in a screen, with the name that it stands under."""
    yield name, shown
    if isinstance(shown, dict | list):
        for key, part in shown.items() if isinstance(shown, dict) else ((name, one) for one in shown):
            yield from within(part, key)


def choices(shown):
    """All that its page makes a button of."""
    found = [
        (part["do"], part["value"]) for _, part in within(shown) if isinstance(part, dict) and "do" in part
    ]
    ways = {
        "link": ["choose"],
        "switch": ["choose"],
        "stepper": ["less", "more"],
        "rung": ["point"],
        "fact": [],
    }
    return found + [(action, row["name"]) for row in shown.get("rows", ()) for action in ways[row["type"]]]


def check_words(shown):
    texts = [part for name, part in within(shown) if name in SAID and isinstance(part, str)]
    assert texts and not [text for text in texts if OF_A_BOARD.search(text)]
    assert not [part for name, part in within(shown) if name == "label" and "_" in part]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_random_taps_meet_no_dead_end_and_no_word_of_a_board(game):
    party, phones = gather(["Anna", "Bo"], game)
    rng = Random(game)
    kinds = set()
    for phone, language in zip(phones, LANGUAGES, strict=False):
        phone.front.speak(language)
    for _ in range(300):
        phone = rng.choice(phones)
        shown = screen(phone)
        kinds.add(shown["kind"])
        assert choices(shown) or "count" in shown, shown
        check_words(shown)
        if choices(shown):
            tap(party, phone, *rng.choice(choices(shown)))
        party.run(100)
    assert len(kinds) > 2 and "plain" not in kinds


def test_a_tap_on_a_card_passes_that_card():
    party, (anna, bo) = gather(["Anna", "Bo"], "gris")
    deal(party, [anna, bo])
    hand = screen(anna)["hand"]
    assert [one["card"] for one in hand] == anna.game.hand(0)
    for one in hand:
        tap(party, anna, one["do"], one["value"])
        assert bo.game.picks[0] == one["card"]
        assert [card["card"] for card in screen(anna)["hand"] if card["raised"]] == [one["card"]]


@pytest.mark.parametrize(("game", "rules"), [("gris", {}), ("stress", {"hidden": 1}), ("firelike", {})])
def test_a_phone_is_sent_no_card_that_is_hidden_from_it(game, rules):
    party, (anna, bo) = gather(["Anna", "Bo"], game, **rules)
    deal(party, [anna, bo])
    party.run(3500)
    played = anna.game
    known = {
        "gris": lambda: played.hand(0),
        "stress": lambda: played.tops,
        "firelike": lambda: played.table + played.pile(0, 0),
    }
    assert sorted(part for name, part in within(sent(anna)) if name == "card") == sorted(known[game]())


def test_a_tap_on_a_row_that_has_gone_does_nothing():
    party, (anna,) = gather(["Anna"])
    tap(party, anna, "choose", "resume")
    assert not anna.game
    tap(party, anna, "choose", "ready")
    assert anna.game


def test_a_game_with_no_view_gets_its_layout_and_its_keys_as_buttons(monkeypatch):
    party, (anna,) = gather(["Anna"])
    deal(party, [anna])
    party.run(3500)
    monkeypatch.setattr(type(anna.front.screen), "TAPS", GameScreen.TAPS)
    monkeypatch.setattr(type(anna.front.screen), "LAYOUTS", ("games/other/play",))
    shown, tops, left = screen(anna), list(anna.game.tops), anna.game.left[0]
    assert choices(shown)[:-1] == [("key", key) for key in anna.front.screen.keys]
    anna.touch(party.room.now, "key", anna.front.screen.keys[0])
    party.run(50)
    assert anna.game.locked_until[0] or anna.game.left[0] < left
    assert [thing["card"]["card"] for thing in shown["things"] if "card" in thing][:2] == tops


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_goal_the_rules_and_the_lessons_name_no_key(game, language):
    party, (anna,) = gather(["Anna"], game, language=language)
    tap(party, anna, "choose", "learn")
    rules = anna.table.setup.rules
    for name, default, _, highest, _, _ in catalog.RULES[anna.table.setup.kind]:
        rules[name] = highest
        for page in ("goal", "howto"):
            tap(party, anna, "choose", page)
            check_words(screen(anna))
            tap(party, anna, "back")
        rules[name] = default
    tap(party, anna, *choices(screen(anna))[1])  # the big button
    practice = anna.front.screen
    for lesson in range(practice.COUNT):
        for tries in (0, 1):
            practice.lesson, practice.tries = lesson, tries
            anna.front.keep_awake()
            check_words(screen(anna))


def test_a_line_for_a_phone_stands_before_those_that_it_replaces():
    for language in LANGUAGES:
        seen = set()
        for topic, key in all_words(language):
            plain = tuple(part for part in key.split(".") if part not in ("touch", "grid"))
            assert "touch" not in key.split(".") or (topic, plain) not in seen, key
            seen.add((topic, plain))


def test_a_letter_by_hand_must_be_confirmed():
    """A tap on a scroll mark once gave the row's person a letter."""
    party, (anna,) = gather(["Anna"], "gris-table", seats=8)
    deal(party, [anna])
    tap(party, anna, "decide")
    assert [row["sure"] for row in screen(anna)["rows"] if row["name"].isdigit()][7] == "Sure? Letter to Cyan"
    tap(party, anna, "choose", "7")
    assert list(anna.game.letters) == [0] * 7 + [1]


def test_an_option_is_a_switch_or_a_stepper():
    party, (anna,) = gather(["Anna"])
    tap(party, anna, "choose", "options")
    tap(party, anna, "choose", str(RULE_ROW + 1))
    rows = {row["label"]: (row["type"], row.get("on")) for row in screen(anna)["rows"]}
    assert (rows["Runs"], rows["Hidden cards"]) == (("switch", True), ("switch", False))
    assert rows["Time limit"] == ("stepper", None)


def test_a_tap_on_an_arrow_beside_the_title_chooses_that_neighbour():
    party, (anna,) = gather(["Anna"])
    for side, game in ((1, "firelike"), (0, "stress"), (0, "gris-table")):
        tap(party, anna, screen(anna)["turns"][side]["do"])
        assert screen(anna)["game"]["name"] == game


def newcomer():
    party = Rehearsal()
    phone = SimulatedPhone(party.room, "Anna", token="1" * 32)
    party.run(1000)
    return party, phone


@pytest.mark.parametrize("started_by", ["guest", "host"])
def test_a_newcomer_sees_the_goal_before_the_first_round_and_is_offered_the_lessons(started_by):
    party, anna = newcomer()
    if started_by == "guest":
        tap(party, anna, "play")
    else:
        party.room.steward.go_on()
        party.run(200)
    assert screen(anna)["headline"] == "Get rid of your cards first" and not anna.game
    tap(party, anna, "lessons")
    assert screen(anna)["steps"] == [0, 4]
    tap(party, anna, "leave")
    tap(party, anna, "play")
    assert anna.game


def test_the_bot_that_is_next_up_comes_next():
    party, anna = newcomer()
    anna.table.setup.rules["wins"] = 1
    player = anna.script(HARD, 1)
    assert party.run_until(lambda: anna.game, 20_000)
    player.willing = False
    assert screen(anna)["rivals"][0]["name"] == "Bamse"
    assert party.run_until(lambda: anna.game.finished, 400_000)
    party.run(1000)
    result = screen(anna)
    assert "Next up: Ulla" in result["facts"] and result["buttons"][1]["label"] == "Play Ulla"
    tap(party, anna, result["buttons"][1]["do"])
    assert screen(anna)["rivals"][0]["name"] == "Ulla"


def test_a_countdown_and_a_deal_light_nothing_and_a_sign_lights_the_whole_page():
    party, (anna,) = gather(["Anna"])
    deal(party, [anna])
    assert screen(anna)["count"] == 3 and any(anna.lamps) and not sent(anna)["glow"]
    party, (anna,) = gather(["Anna"], "gris")
    deal(party, [anna])
    assert any(anna.lamps) and not sent(anna)["glow"]
    anna.script(HARD, 1)
    assert party.run_until(lambda: anna.game and anna.game.playing and anna.game.signed & 1, 900_000)
    party.run(50)
    glow = sent(anna)["glow"]
    assert glow["sign"] and glow["level"] > 0.5
