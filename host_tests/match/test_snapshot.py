from functools import cache, reduce
from operator import or_

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortkamp.link.ring import PROTOCOL
from kortkamp.match import restore, snapshot
from kortkamp.match.setup import Setup
from kortkamp.match.table import LEAVE, LINKED, READY, Table, fresh_id
from kortkamp.rules import catalog
from kortkamp_tools.sim.world import World

GAMES = range(len(catalog.GAMES))
BOARDS = [(11, "Åse"), (22, "")]


def ignore(*event):
    pass


def resume(table, boards=BOARDS):
    table.seat_boards(boards)
    table.apply(0, 0, 0, 0, LINKED, 0, 0)
    return table


def in_mid_match(kind):
    setup = Setup(kind, level=2)
    setup.seats = catalog.SEATS[kind][2]
    table = resume(Table(setup, 7, ignore))
    for board in range(2):
        table.apply(0, board, 0, table.epoch, READY, 1, 0)
    table.advance(12_000)
    return table


@cache
def saved(kind):
    return bytes(snapshot.save(in_mid_match(kind)))


@pytest.mark.parametrize("kind", GAMES)
def test_a_loaded_table_plays_on_as_the_saved_one_does(kind):
    tables = resume(in_mid_match(kind)), resume(restore.load(saved(kind), ignore))
    for table in tables:
        table.advance(40_000)
    assert snapshot.save(tables[0]) == snapshot.save(tables[1])
    assert tables[1].players[0] == (11, "Åse")


def test_boards_of_one_protocol_compute_the_same_matches():
    """If this fails, the matches or their snapshots have changed. If that was meant, renew the digests."""
    found = [(len(saved(kind)), in_mid_match(kind).digest) for kind in GAMES]
    assert (PROTOCOL & 255, found) == (8, [(384, 4398), (216, 5755), (390, 41164), (129, 1081)])


@pytest.mark.parametrize("kind", GAMES)
def test_a_cut_or_padded_snapshot_is_refused(kind):
    data = saved(kind)
    for broken in [data[:end] for end in range(len(data))] + [data + b"\0"]:
        with pytest.raises(snapshot.BadSnapshot):
            restore.load(broken, ignore)


def test_a_match_with_too_few_seats_is_refused():
    table = in_mid_match(catalog.GAMES.index("gris-table"))
    for seats in (1, 2):
        table.players = BOARDS[:seats]
        table.build_contest(1, table.setup.rules).game.deal()
        with pytest.raises(snapshot.BadSnapshot):
            restore.load(snapshot.save(table), ignore)


def test_ids_fit_their_field_and_use_all_of_its_23_bits():
    ids = [fresh_id(number) - 1 for number in range(200)]
    assert reduce(or_, ids) == 2**23 - 1 and len(set(ids)) == 200


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.binary(max_size=80))
def test_random_bytes_are_refused_or_are_a_menu(data):
    try:
        assert restore.load(data, ignore).contest is None
    except snapshot.BadSnapshot:
        pass


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.sampled_from(GAMES),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255) | st.integers(0, 8)), min_size=1, max_size=3),
    st.sampled_from(["macropad", "pybadge"]),
)
def test_a_tampered_snapshot_is_refused_or_can_be_shown_and_played(kind, changes, board_kind):
    data = bytearray(saved(kind))
    for at, value in changes:
        data[at % len(data)] = value
    try:
        table = restore.load(data, ignore)
    except snapshot.BadSnapshot:
        return
    assert snapshot.save(restore.load(snapshot.save(table), ignore)) == snapshot.save(table)
    world = World([board_kind])
    (board,) = world.boards
    node = board.node
    table.players = [node.me if player[0] else player for player in table.players]
    table.listener = node.table.listener
    node.table = table
    node._play_alone()
    world.run(3300)
    world.tap(board, *range(4, 8), gap_ms=60)
    assert board.texts()


def test_every_epoch_can_be_sent():
    table = resume(Table(Setup(), 7, ignore), BOARDS[:1])
    for _ in range(20):
        for verb in (READY, LEAVE):
            table.apply(0, 0, 0, table.epoch, verb, 1, 0)
            assert bool(table.contest) == (verb == READY)
            assert restore.load(snapshot.save(table), ignore).epoch == table.epoch
