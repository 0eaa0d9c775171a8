from itertools import permutations

import pytest

from kortkamp.match.sequencer import Sequencer, read_action
from kortkamp.match.setup import LEVEL_ROW, Setup
from kortkamp.match.table import ADJUST, LINKED, READY, Table
from kortkamp.rules.game import ignore

BOARDS = [(11, "Ada"), (12, "Bo")]
POSITIONS = [2, 0]  # the board at position 1 keeps another match


def seated(actions):
    sequencer, table = Sequencer(), Table(Setup(), 7, ignore)
    for action in actions:
        sequencer.add(action)
    sequencer.begin(table, BOARDS, POSITIONS)
    return sequencer, table


def test_actions_count_in_time_order_however_they_arrive():
    actions = [
        (8000, 2, 0, 0, LINKED, 0, 0),
        (8001, 2, 0, 0, READY, 1, 0),
        (8002, 0, 0, 0, ADJUST, LEVEL_ROW, 129),  # which makes everyone unready
        (8003, 0, 0, 0, READY, 1, 0),
        (8004, 1, 0, 0, ADJUST, LEVEL_ROW, 129),
    ]
    for order in permutations(actions):
        sequencer, table = seated(order)
        sequencer.run(1000)
        assert not table.linked
        sequencer.run(1001)
        assert (table.edits, table.ready, sequencer.pending) == (1, 0b10, [])


@pytest.mark.parametrize(
    ("time", "possible"), [(799_999, False), (800_000, True), (816_800, True), (816_801, False)]
)
def test_an_action_is_read_from_its_message_if_its_time_is_possible(time, possible):
    action = (time, 3, 7, 31, ADJUST, 255, 129)
    message = bytes((ADJUST, time & 255, time >> 8 & 255, 31 << 3 | 7, 255, 129))
    assert read_action(3, b"xx" + message, 2, 100_000, 800_800) == (action if possible else None)


@pytest.mark.parametrize(
    ("match_id", "checkpoint", "disagrees"),
    [(5, 16 << 16 | 1, False), (5, 16 << 16 | 2, True), (5, 32 << 16 | 2, False), (6, 16 << 16 | 2, False)],
)
def test_only_checks_of_one_moment_can_disagree(match_id, checkpoint, disagrees):
    (first, first_table), (other, other_table) = seated([]), seated([])
    first_table.match_id, first_table.checkpoint = 5, 16 << 16 | 1
    other_table.match_id, other_table.checkpoint = match_id, checkpoint
    other.heard_check = first.take_checkpoint()
    other.take_checkpoint()
    assert other.disagrees() == disagrees
