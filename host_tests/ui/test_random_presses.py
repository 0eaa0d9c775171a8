"""An hour of random presses. Nothing may raise or be drawn wrongly, and every screen must have a way out."""

import math
from itertools import count
from random import Random

import pytest

from host_tests.test_saved import FORMAT_1
from host_tests.thorough import sample
from host_tests.ui.inspector import Inspector, screen_classes
from host_tests.ui.user import LAYOUTS, fit_battery, setup_for, switch_on
from kortkamp.match.table import PAUSE
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp.ui.menu import Menu
from kortkamp_tools.sim.player import Player

HALF_HOUR_MS = 1_800_000
EPISODE_MS = 22_000
GAME_EPISODES = 60
# The game that is chosen, the way from the menu, and how many presses of green follow.
PAGES = (
    *((0, (page,), 0) for page in ("goal", "howto", "ladder", "options", "seats", "records", "settings")),
    *(
        (about.game_id, ("practice",), greens)
        for about in catalog.ABOUT
        if about.lessons
        for greens in (0, 1)
    ),
    *((0, ("settings", "selftest", test), 0) for test in ("keys", "lights", "screen")),
    (0, ("settings", "name"), 0),
    (0, "named", 2),
    (0, "offer", 0),
    (2, "looking", 0),
    (0, "damaged", 0),
    (0, "foreign", 0),
    (0, "low battery", 0),
    (0, "idle", 0),
    (0, "title", 0),
    *((0, "new", greens) for greens in range(3)),
)


def step_out(user):
    """What the manual says to do on this screen."""
    on = user.on
    if on == "Watching" and user.board.table.live():
        user.world.connect()  # a board with no seat may not end the others' match
        user.wait(500)
    elif on in ("Language", "FirstName", "FirstFace", "LearnOrPlay", "Naming"):
        user.press(keys.GO)
    elif on == "Consent":
        user.wait(1500)
        user.press(keys.BACK)
    elif on == "Ending":
        user.choose("yes")
    elif on in ("KeyTest", "Countdown"):
        user.wait(1000)
    elif on in ("Play", "Position"):
        held_ms = 1700 if type(user.board.game).__name__ == "GrisTable" else 40
        user.board.tap(user.world.now, user.screen.pause_key(), held_ms)
        user.wait(held_ms + 200)
    elif isinstance(user.screen, Menu) and {"leave", "pause"} & set(user.rows()):
        if on == "LinkLost":
            user.wait(10000)
        user.move_to("leave" if "leave" in user.rows() else "pause")
        user.press(keys.OK)
    else:
        user.press(keys.BACK)


def go_to_lobby(user):
    """Returns the kinds of screen that it got out of."""
    passed = [type(user.screen)] * (user.on == "Title")  # which ends by itself
    user.wait(700)
    while user.on != "Lobby":
        assert len(passed) < 15, f"no way out: {passed}"
        passed.append(type(user.screen))
        step_out(user)
    return set(passed)


def random_setup(rng, kind):
    setup = setup_for(catalog.GAMES[kind], level=rng.randrange(3))
    setup.seats = rng.randint(catalog.SEATS[kind][0], catalog.SEATS[kind][2])
    for name, _, low, high, step, _ in catalog.RULES[kind]:
        setup.rules[name] = rng.randrange(low, min(high, low + 2 * step) + 1, step)
    return setup


def begin_page(number, rng, kind, inspector):
    game, way, greens = PAGES[number % len(PAGES)]
    options = {"seed": number, "setup": random_setup(rng, game), "language": rng.choice(("en", "nb"))}
    new = [0] * (way in ("new", "named"))
    options["names"] = ["Kari" * (way == "named")]
    (user,) = switch_on(kind, watch=inspector.watch, title=way == "title", brand_new=new, **options)
    if way == "damaged":
        user.board.nvm.preset(FORMAT_1[:20])
        user.restart()
    elif way == "foreign":
        user.board.nvm.preset(bytes(range(256)) * (len(user.board.nvm) // 256))
        user.restart()
        user.press(keys.GO, keys.GO, keys.GO)
    elif way in ("low battery", "idle"):
        fit_battery(user, "GP22", 2.1 if way == "low battery" else 3.0)
        inspector.watch(user.board)
        user.front.active_at -= 600_000 * (way == "idle")
        user.front.wake(0)
        user.wait(2500)
    elif way in ("offer", "looking"):
        user.board.table.setup.undecided = 1
        user.navigator.open(way)
        user.wait(1300)
    elif isinstance(way, tuple):
        user.choose(*way)
    user.press(*[keys.GO] * greens)
    return [user]


def begin_game(number, rng, kind, inspector):
    """In turn: a game alone, twice, and a game on two boards."""
    turn, place = number // 3, number % 3 + 1
    linked = place == 3
    setup = random_setup(rng, (turn + place) % 4)
    kinds = [kind, rng.choice(LAYOUTS)] if linked else [kind]
    language = rng.choice(("en", "nb"))
    users = switch_on(*kinds, watch=inspector.watch, seed=number, setup=setup, language=language)
    user = users[0]
    if linked and turn % 3 == 0:
        # The other board starts alone, and this one comes too late.
        user.world.connect()
        user.wait(1000)
        users[1].press(keys.GO)
        user.world.connect(user.world.boards)
        user.wait(1000)
    else:
        for each in users:
            each.press(keys.GO)
        if place == 1 and setup.real_cards():
            # These two lie too deep for chance to find.
            user.board.node.submit(user.board.app.ticker.now, 0, PAUSE)
            user.wait(300)
            user.choose("people" if turn < 8 else "leave")
        if place == 2 and turn < 12:
            # Random presses seldom finish a round, so a player brings these to their result.
            player = Player(user.world, user.board, 2, 1)
            player.willing = False
            assert user.world.run_until(lambda: user.on == "Result", 600_000, 200)
            player._busy_until = math.inf
    return users


def press_at_random(users, rng):
    user = rng.choice(users)
    world, board = user.world, user.board
    luck = rng.random()
    key = rng.randrange(board.model.keys)
    # Left at their fair share, the keys that lead out would cut every visit short.
    leads_out = user.front.meanings[key] == keys.BACK and user.on != "Play" or key == (2, 12)[user.front.grid]
    if luck < 0.02 and len(users) > 1:
        world.connect(*[world.boards] * (board.wire.deliver is None))
    elif luck < 0.12 and board.model.knob:
        board.turn(world.now, rng.randint(-9, 9))
    elif not leads_out or luck > 0.7:
        board.tap(world.now, key, hold_ms=rng.choice((10, 40, 40, 200)))
    world.run(rng.choice((5, 60, 250, 400, 900)))


@pytest.mark.parametrize("kind", sample(LAYOUTS, ["macropad"]))
def test_half_an_hour_of_random_presses(kind):
    rng = Random(kind)
    inspector = Inspector(kind)
    pressed_on, escaped = set(), set()
    pressing_ms = 0
    for number in count(-2 * len(PAGES)):
        users = (begin_page if number < 0 else begin_game)(number, rng, kind, inspector)
        user, world = users[0], users[0].world
        began = world.now
        while world.now < began + EPISODE_MS:
            screen = type(user.screen)
            # A first visit is used to find the way out. Later ones end wherever the presses lead.
            if screen not in escaped and user.on != "Lobby":
                break
            pressed_on.add(screen)
            press_at_random(users, rng)
        pressing_ms += world.now - began
        escaped |= go_to_lobby(user)
        if pressing_ms >= HALF_HOUR_MS and number >= GAME_EPISODES:
            break
    assert not inspector.faults, "\n".join(sorted(inspector.faults))
    shown = {screen for screen in screen_classes() if not screen.__subclasses__()}
    assert shown - pressed_on == set()
    assert {screen.__name__ for screen in shown - escaped} == {"Lobby"}
