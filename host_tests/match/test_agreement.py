"""No press counts until the boards' clocks agree."""

from functools import partial
from random import Random

import pytest

from host_tests.link.clocks import spread_ms
from host_tests.match.scenes import heard, lay_out, started
from host_tests.thorough import sample
from kortkamp.games.gris.rules import SIGN
from kortkamp.games.stress.controls import GRID_KEYS
from kortkamp.match.setup import Setup
from kortkamp.match.table import PAUSE, RESUME_MS
from kortkamp.rules import catalog
from kortkamp.ui import keys, renderer
from kortkamp_tools.bench.party import Party
from kortkamp_tools.party.rehearsal import Rehearsal, SimulatedPhone
from kortkamp_tools.sim.world import World

HALF_PYBADGES = ("macropad", "pybadge") * 4
GRIS = catalog.GAMES.index("gris")


def loosen(world, ppm):
    """The PyBadges run fast and slow by turns."""
    for at, board in enumerate(world.boards[1::2]):
        board.ppm = -ppm if at % 2 else ppm
        board.cpu.drift(board.ppm)


def relink(world, order=None):
    world.connect()
    world.run(400)
    world.connect(order or world.boards)
    assert world.run_until(world.linked, 1500)


def get_ready(world):
    for board in world.boards:
        board.tap(world.now, board.front.meanings.index(keys.GO))


def runs(world):
    return all(board.game and board.table.origin_ms is not None for board in world.boards)


def shows_cards(board):
    return any(thing and thing[0] == renderer.CARD for thing in board.front.view.shown)


def jitter(wire, most_ms):
    rng = Random(1)
    wire.tap = lambda *_: setattr(wire, "delay_ms", rng.uniform(0, most_ms))


@pytest.mark.parametrize("seed", sample(range(6), [0]))
def test_eight_boards_with_pybadges_far_out_judge_their_first_races_rightly(seed):
    party = Party(HALF_PYBADGES, seed)
    loosen(party.world, 15_000)
    relink(party.world)
    rng, until = Random(seed), party.world.now + 8000
    races = []
    while party.world.now < until:
        races.append(party.race(*rng.sample(range(8), 2), rng.uniform(3, 6)))
    assert len(races) >= 10 and all(race.winner == race.earlier for race in races)


def restart_one(world):
    world.boards[1].power_on(world.now, uptime_ms=2000)
    world.run(400)
    assert world.run_until(world.linked, 1500)


def turn_the_ring(world):
    relink(world, world.boards[::-1])


@pytest.mark.parametrize(("size", "limit_ms"), sample([(2, 0.7), (5, 1.5), (8, 1.5)], [(5, 1.5)]))
@pytest.mark.parametrize("fault", [relink, restart_one, turn_the_ring])
def test_clocks_that_are_2_percent_out_agree_within_the_usual_countdown(fault, size, limit_ms):
    world = started(HALF_PYBADGES[:size], "gris")
    loosen(world, 20_000)
    fault(world)
    assert world.run_until(lambda: runs(world), RESUME_MS + 500)
    for _ in range(20):
        assert spread_ms(world) <= limit_ms
        world.run(50)


def first_deal():
    world = World(HALF_PYBADGES[:4], 1, Setup(GRIS))
    assert world.run_until(world.linked, 1000)
    return world


def next_round():
    world = started(HALF_PYBADGES[:4], "gris")
    sign(world.boards[0])
    world.run(4000)
    return world


def rematch():
    world = started(HALF_PYBADGES[:2], wins=1, **{"time-limit": 8})
    lay_out(world, [3, 9], [4, 0, 13, 26], [17, 39, 12, 25])
    world.tap(world.boards[0], GRID_KEYS[0])
    assert world.run_until(lambda: world.boards[0].game.finished, 15_000)
    return world


def sign(board):
    assert board.node.submit(board.app.ticker.now, board.table.owners.index(board.node.board), SIGN, 0, 1)


@pytest.mark.parametrize("scene", [first_deal, next_round, rematch])
def test_a_deal_just_after_linking_waits_unseen_and_needs_no_second_press(scene):
    world = scene()
    first = world.boards[0]
    jitter(first.wire, 40)
    relink(world)
    world.run(800)  # a result is deaf at first
    get_ready(world)
    assert world.run_until(lambda: all(board.game and board.game.playing for board in world.boards), 400)
    world.run(200)
    jitter(first.wire, 0)
    assert not first.table.agreed
    dealt_at, events, texts = first.game.now, heard(first), set()
    sign(first)
    while first.table.resume_at - first.node.time_ms() > 650:
        assert world.now < 60_000 and not any(map(shows_cards, world.boards))
        texts.update(first.texts())
        world.run(20)
    assert texts >= {"Linking...", "Get ready"} and (first.game.now, events) == (dealt_at, [])
    assert world.run_until(lambda: runs(world), 1200)
    assert len({board.table.origin_ms for board in world.boards}) == 1
    assert all(map(shows_cards, world.boards))


def test_the_wait_changes_no_card():
    hands = []
    for wait_ms in (0, 2000):
        world = first_deal()
        world.run(wait_ms)
        get_ready(world)
        assert world.run_until(partial(runs, world), 3000)
        hands.append((world.now, list(world.boards[0].game.cards)))
    assert hands[0][0] > 1500 and hands[0][1] == hands[1][1]


@pytest.mark.parametrize(("size", "after_ms"), [(1, 0), (2, 700), (8, 1400)])
def test_boards_with_crystals_agree_before_anyone_is_ready(size, after_ms):
    world = World(["macropad"] * size, 1, Setup(GRIS), ppm=50)
    assert world.run_until(world.linked, 1000)
    world.run(after_ms)
    assert all(board.table.agreed for board in world.boards)


def test_a_pause_outlasts_the_wait():
    world = first_deal()
    get_ready(world)
    first = world.boards[0]
    assert world.run_until(lambda: first.game, 400)
    first.node.submit(first.app.ticker.now, 0, PAUSE)
    world.run(3000)
    assert first.table.agreed and first.table.paused and first.table.origin_ms is None


def test_an_uneven_link_outlasts_the_countdown_but_not_for_ever_and_is_called_slow():
    world = started()
    jitter(world.boards[0].wire, 60)
    relink(world)
    world.run(RESUME_MS + 1000)
    assert all("Linking..." in board.texts() and not shows_cards(board) for board in world.boards)
    assert world.run_until(lambda: runs(world), 6000)
    assert all(board.node.slow_link() for board in world.boards)


def test_a_wire_that_is_evenly_slow_is_not_waited_for():
    world = started()
    world.boards[0].wire.delay_ms = 16
    relink(world)
    assert world.run_until(lambda: runs(world), RESUME_MS + 500)


def test_phones_and_loose_pybadges_agree_through_the_relay():
    party = Rehearsal(["macropad", "pybadge"] * 2)
    loosen(party.world, 20_000)
    phones = [SimulatedPhone(party.room, name, 50) for name in "ABCD"]
    assert party.run_until(lambda: len(party.room.table.boards) == 8, 3000)
    assert not party.room.table.agreed
    assert party.run_until(lambda: party.room.table.agreed, 2500)
    party.run(200)
    assert all(one.table.agreed and not one.node.slow_link() for one in phones + party.world.boards)
