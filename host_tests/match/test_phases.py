"""Every verb in every phase, from a board with a seat and from one without."""

import pytest

from kortkamp.games.stress.rules import PICK
from kortkamp.match import snapshot
from kortkamp.match import table as names
from kortkamp.match.setup import LEVEL_ROW, Setup
from kortkamp.match.table import (
    ADJUST,
    AGREED,
    GIVE_UP,
    LEAVE,
    LINKED,
    PAUSE,
    READY,
    RESEAT,
    RESUME,
    RESUME_MS,
    SEAT_BOTS,
    SHOWN,
    WINNER_STAYS,
    Table,
)
from kortkamp.rules.game import NEVER, ignore

# A duel of Stress, which the last board watches.
BOARDS = [(11, "Ada"), (12, "Bo"), (13, "Cato")]
PLAYER, OPPONENT, WATCHER = range(3)

PHASES = ("MENU", "PLAYING", "BETWEEN_ROUNDS", "OVER", "PAUSED", "MISSING", "RESUMING", "SHOWING")
# Whose verb counts in each of those: a player's, a watcher's, both or nobody's.
COUNTS = {
    "move": "-  p  -  -  -  -  -  -",
    "ready": "pw w  pw pw w  w  w  w",
    "adjust": "pw -  -  -  -  -  -  -",
    "pause": "-  p  p  -  -  pw p  p",
    "resume": "-  -  -  -  p  -  -  -",
    "leave": "-  p  p  pw p  pw p  p",
    "seat_bots": "-  -  -  -  -  pw -  -",
    "reseat": "-  pw pw pw pw pw pw pw",
    "shown": "-  -  -  -  -  -  -  p",
}
# Seat, verb, a, b: each would change the table if it counted.
ACTIONS = {
    "move": (0, PICK, 0, 0),
    "ready": (0, READY, 1, 0),
    "adjust": (0, ADJUST, LEVEL_ROW, 129),
    "pause": (0, PAUSE, 0, 0),
    "resume": (0, RESUME, 0, 0),
    "leave": (0, LEAVE, 0, 0),
    "seat_bots": (0, SEAT_BOTS, 0, 0),
    "reseat": (1, RESEAT, WINNER_STAYS, 0),
    "shown": (0, SHOWN, 0, 0),
}


class Duel:
    """A table that is brought into a phase by actions and time alone."""

    def __init__(self, phase):
        setup = Setup()
        setup.rules.update({"wins": 1 if phase == "OVER" else 3, "time-limit": 5})
        self.table = Table(setup, 7, ignore)
        self.now = 0
        self.meet(BOARDS[:2])
        if phase != "MENU":
            self.everyone(READY, 1)
        self.meet(BOARDS)
        if phase not in ("MENU", "RESUMING"):
            self.wait(RESUME_MS)
        if phase not in ("MENU", "RESUMING", "SHOWING"):
            self.everyone(SHOWN)
        if phase in ("BETWEEN_ROUNDS", "OVER"):
            self.play_out(phase)
        elif phase == "PAUSED":
            self.act(OPPONENT, 0, PAUSE)
        elif phase == "MISSING":
            self.meet([BOARDS[PLAYER], (14, "Dina"), BOARDS[WATCHER]])
        assert self.phase() == phase

    def phase(self):
        (name,) = [name for name in PHASES if getattr(names, name) == self.table.phase()]
        return name

    def meet(self, boards):
        self.table.seat_boards(boards)
        self.act(PLAYER, 0, LINKED)

    def act(self, board, seat, verb, a=0, b=0):
        self.table.apply(self.now, board, seat, self.table.epoch, verb, a, b)

    def everyone(self, verb, a=0):
        for board in (PLAYER, OPPONENT):
            self.act(board, 0, verb, a)

    def wait(self, span_ms):
        self.now += span_ms
        self.table.advance(self.now)

    def play_out(self, phase):
        """A bot plays the first seat's cards, since a round with no play is a draw."""
        contest = self.table.contest
        contest.seat_bot(0)
        for _ in range(200):
            if self.phase() == "BETWEEN_ROUNDS" != phase:
                self.everyone(READY, 1)
            self.wait(1000)
            if self.phase() == phase:
                return

    def state(self):
        table = self.table
        kept = {name: value for name, value in vars(table).items() if isinstance(value, int | None)}
        return bytes(snapshot.save(table)), kept | {"changes": 0}

    def counts(self, board, action):
        moves = []
        if self.table.contest:
            self.table.contest.game.act = lambda *move: moves.append(move)
        before = self.state()
        self.act(board, *action)
        return bool(moves) or self.state() != before


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("verb", COUNTS)
def test_a_verb_counts_only_in_its_phases(verb, phase):
    heeded = [
        who for who, board in (("p", PLAYER), ("w", WATCHER)) if Duel(phase).counts(board, ACTIONS[verb])
    ]
    assert ("".join(heeded) or "-") == COUNTS[verb].split()[PHASES.index(phase)]


def test_every_verb_is_walked():
    assert {action[1] for action in ACTIONS.values()} | {LINKED, AGREED} == {PICK, *range(READY, AGREED + 1)}


@pytest.mark.parametrize("phase", PHASES)
def test_no_verb_counts_before_linked_or_from_an_earlier_epoch(phase):
    stale, unlinked = Duel(phase), Duel(phase)
    unlinked.table.seat_boards(unlinked.table.boards)
    before = stale.state()
    for board in (PLAYER, WATCHER):
        for seat, *rest in ACTIONS.values():
            stale.table.apply(stale.now, board, seat, stale.table.epoch - 1 & 31, *rest)
            assert stale.state() == before
            assert not unlinked.counts(board, (seat, *rest))


@pytest.mark.parametrize(
    ("start", "verb", "a", "end"),
    [
        ("BETWEEN_ROUNDS", READY, 1, "PLAYING"),
        ("PLAYING", PAUSE, 0, "PAUSED"),
        ("PAUSED", RESUME, 0, "RESUMING"),
        ("MISSING", SEAT_BOTS, 0, "RESUMING"),
        ("PLAYING", RESEAT, GIVE_UP, "RESUMING"),
        ("SHOWING", SHOWN, 0, "PLAYING"),
        ("OVER", LEAVE, 0, "MENU"),
    ],
)
def test_where_a_verb_leads(start, verb, a, end):
    duel = Duel(start)
    duel.everyone(verb, a)
    assert duel.phase() == end


def test_a_pause_between_rounds_ends_with_no_countdown():
    duel = Duel("BETWEEN_ROUNDS")
    duel.act(PLAYER, 0, PAUSE)
    assert duel.phase() == "PAUSED"
    duel.act(PLAYER, 0, RESUME)
    assert (duel.phase(), duel.table.resume_at) == ("BETWEEN_ROUNDS", NEVER)


@pytest.mark.parametrize("resumed_by", [None, PLAYER, WATCHER])
def test_a_pause_outlasts_a_missing_board_unless_someone_ends_it(resumed_by):
    duel = Duel("MISSING")
    duel.act(PLAYER, 0, PAUSE)
    if resumed_by is not None:
        duel.act(resumed_by, 0, RESUME)
    assert duel.phase() == "MISSING"
    duel.meet(BOARDS)
    assert duel.phase() == ("PAUSED" if resumed_by is None else "RESUMING")


def test_a_round_gets_no_further_than_resuming_until_the_clocks_agree():
    duel = Duel("RESUMING")
    duel.table.agreed = False
    duel.wait(2 * RESUME_MS)
    assert duel.phase() == "RESUMING"
    duel.act(PLAYER, 0, AGREED)
    duel.wait(1000)
    assert duel.phase() == "SHOWING"
    duel.wait(500)
    assert duel.phase() == "PLAYING"
