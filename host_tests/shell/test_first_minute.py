"""The title, a new board's introduction, its name, and the picture of each game's goal."""

import pytest

from host_tests.test_saved import FORMAT_1
from host_tests.ui.user import LAYOUTS, setup_for, start, switch_on
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.sim.world import World

ALPHABET = "abcdefghijklmnopqrstuvwxyzæøå-"


def spell(user, name):
    for letter in name.lower():
        while user.screen.cursor // 10 != ALPHABET.index(letter) // 10:
            user.press(keys.DOWN)
        steps = ALPHABET.index(letter) - user.screen.cursor
        user.press(*[keys.RIGHT if steps > 0 else keys.LEFT] * abs(steps), keys.OK)


@pytest.mark.parametrize("gap_ms", (700, 3000))
@pytest.mark.parametrize("kinds", (LAYOUTS[:1], LAYOUTS), ids="+".join)
def test_five_green_presses_lead_from_first_power_on_to_stress(kinds, gap_ms):
    users = switch_on(*kinds, brand_new=range(len(kinds)), title=True)
    users[0].wait(2500)
    for expected in ("Language", "FirstName", "LearnOrPlay", "Lobby", "Goal"):
        assert {user.on for user in users} == {expected}
        assert users[0].board.pixels[keys.BOTTOM_RIGHT][1] > 10 * users[0].board.pixels[keys.BOTTOM_RIGHT][0]
        for user in users:
            user.board.tap(user.world.now, user.front.meanings.index(keys.GO))
        users[0].wait(gap_ms)
    assert {type(user.board.game).__name__ for user in users} == {"Stress"}
    assert len(kinds) > 1 or catalog.ALL_LEVELS[users[0].board.table.setup.level] == "beginner"
    # The power goes in the very first round.
    users[0].world.connect()
    users[0].restart()
    start(users[0])


def test_pressing_green_too_often_leaves_a_board_ready():
    eager, slow = switch_on(*LAYOUTS, brand_new=[0])
    eager.press(*[keys.GO] * 8)
    start(slow)


def test_an_introduced_board_leaves_the_title_by_itself_or_at_a_press_that_counts():
    for press in (False, True):
        world = World(["macropad"])
        (board,) = world.boards
        world.run(100)
        assert (type(board.front.screen).__name__, bool(board.speaker.hertz)) == ("Title", True)
        world.tap(board, keys.BOTTOM_RIGHT) if press else world.run(600)
        assert board.game.playing if press else "Stress" in board.texts()


@pytest.mark.parametrize("data", (FORMAT_1, FORMAT_1[:20]))
def test_a_board_with_an_old_or_damaged_save_needs_no_introduction(data):
    (user,) = switch_on("macropad", brand_new=[0])
    user.board.nvm.preset(data)
    user.restart()
    user.press(*[keys.BACK] * (user.on == "Passing"))
    start(user)


@pytest.mark.parametrize("kinds", (LAYOUTS, LAYOUTS[::-1]), ids="+".join)
def test_language_and_name_are_kept_and_the_name_reaches_a_board_that_stays_ready(kinds):
    new, other = switch_on(*kinds, brand_new=[0], names=["Default", "Bo"])
    other.press(keys.GO)
    new.press(keys.RIGHT, keys.OK)
    spell(new, "Åse-lx")
    new.press(keys.BACK)
    spell(new, "innea")
    new.press(keys.GO, keys.GO)
    new.wait(1000)
    assert "Hei, Åse-Linn!" in new.reads()
    assert "Åse-Linn ▶Bo✓" in other.reads()
    new.press(keys.GO)
    new.restart()
    assert (new.on, new.front.language) == ("Lobby", "nb")
    assert other.board.table.boards[0][1] == "Åse-Linn"


def test_a_name_from_settings_counts_until_settings_toml_gets_another():
    (user,) = switch_on("pybadge", names=["Kari"])
    user.choose("settings", "name")
    spell(user, "b")
    user.press(keys.BACK, keys.BACK)
    assert "Kari" in user.reads()
    user.choose("name")
    spell(user, "ba")
    user.press(keys.GO)
    user.wait(2000)
    user.restart()
    assert "▶Ba " in user.reads()
    user.board.config["name"] = "Ola"
    user.restart()
    assert "▶Ola " in user.reads()


def test_an_introduction_that_is_cut_short_begins_again_and_learn_opens_the_lessons():
    (user,) = switch_on("macropad", brand_new=[0])
    user.press(keys.GO)
    user.wait(2000)
    user.restart()
    assert user.on == "Language"
    user.press(keys.GO, keys.GO, keys.LEFT, keys.GO)
    assert "lessons" in type(user.screen).__module__
    user.wait(500)
    user.press(keys.BACK)
    assert user.on == "Lobby"


def test_a_board_in_its_introduction_holds_up_neither_a_round_nor_a_rematch():
    setup = setup_for("stress", wins=1, time_limit=8, handicap=10)
    first, second, new = switch_on(*LAYOUTS, "pico", brand_new=[2], setup=setup)
    world = first.world
    world.connect(world.boards[:2])
    world.run(1500)
    start(first, second)
    world.connect(world.boards)
    new.press(keys.GO)
    spell(new, "a")
    assert world.run_until(lambda: first.on == "Result", 20000)
    world.run(600)
    start(first, second)
    session = first.board.node.ring.stream
    spell(new, "b")
    new.press(keys.GO, keys.GO)
    assert new.on == "Goal"  # since it may get a seat without passing the menu
    world.run(8200)
    assert (new.on, new.board.app.shell.wish, first.board.node.ring.stream) == ("Watching", 0, session)
    assert world.run_until(lambda: first.board.table.boards[-1][1] == "Ab", 20000)


def test_a_goal_is_shown_once_and_goes_on_by_itself_unless_the_table_changes():
    new, other = switch_on(*LAYOUTS, brand_new=[0], setup=setup_for("gris", collect=1))
    new.press(*[keys.GO] * 4)
    assert "Four alike?" in new.reads()
    other.choose("Collect")
    assert (new.on, new.board.table.ready) == ("Lobby", 0)
    new.press(keys.GO)
    other.press(keys.GO)
    assert "Six of a suit" in new.reads()
    new.wait(8000)
    assert new.on == "Play"
    new.pause()
    new.choose("leave", "yes")
    new.press(keys.GO)
    assert (new.on, new.board.table.ready) == ("Lobby", 1)
    new.press(keys.LEFT, keys.GO)
    assert new.on == "Goal"


@pytest.mark.parametrize("left_handed", (False, True))
@pytest.mark.parametrize("kind", LAYOUTS)
def test_a_goal_marks_the_keys_that_the_cards_really_have(kind, left_handed):
    for game, cards in (("stress", slice(4)), ("firelike", slice(4, 8))):
        (user,) = switch_on(kind, setup=setup_for(game))
        user.choose("settings", *["left_handed"] * left_handed)
        user.press(keys.BACK)
        user.choose("goal")
        marked = {key for key, job in enumerate(user.screen.jobs) if job == "l"}
        start(user)
        assert marked == set(user.screen.keys[cards])
