"""All that the boards agree on: the menu, the seats, the match and its pauses.

Every board feeds its own Table the same actions in the same order, so they stay alike. An action is a
verb from one board at one time. A table is always in one phase, and `_ALLOWED_IN` says in which phases
each verb counts; in any other it does nothing.

    From             By                                            To
    MENU, OVER       the last READY                                PLAYING, in a new match
    BETWEEN_ROUNDS   the last READY                                PLAYING
    PLAYING          the game's rules                              BETWEEN_ROUNDS or OVER
    a live match     PAUSE                                         PAUSED
    a live match     a new session without a seated board          MISSING
    a round          any other new session, or a change of seats   RESUMING
    PAUSED           RESUME                                        RESUMING or BETWEEN_ROUNDS
    MISSING          the board's return, SEAT_BOTS or RESEAT       RESUMING or BETWEEN_ROUNDS
    RESUMING         the end of a countdown                        SHOWING
    SHOWING          the last SHOWN, or half a second              PLAYING
    any match        LEAVE                                         MENU

A pause outlasts a new session, so a board's return can also lead to PAUSED.

A session, which is one unbroken spell of the link, opens with two verbs that count in every phase. Until
LINKED, no other verb counts. Until AGREED, a round gets no further than RESUMING, so no race is judged on
clocks that differ.

There are two clocks. Table time is the session's, and never stops. Match time is what the rules see. It
stands still while the cards are hidden, so a pause costs nobody anything.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.match.contest import Contest, unload_other_games
from kortkamp.match.past import EVERYONE, Past
from kortkamp.match.setup import RULE_ROW, STAYS_ROW, Setup
from kortkamp.rules.game import NEVER, NONE
from kortkamp.rules.rng import Rng

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.rules.game import Listener, Scores

    Player = tuple[int, str]  # a board's id and its player's name

# The phases. Each is a bit, so that `table.phase() & (PAUSED | MISSING)` asks for either.
MENU = const(1)  # there is no match
PLAYING = const(2)  # a round runs, and presses count
BETWEEN_ROUNDS = const(4)
OVER = const(8)  # the match has been played out
PAUSED = const(16)  # by a player, in a round or between two
MISSING = const(32)  # a seated board is gone
RESUMING = const(64)  # the cards are hidden, while the round waits for the link and then counts down
SHOWING = const(128)  # the countdown is over, and the boards are drawing their cards

_LIVE_MATCH = PLAYING | BETWEEN_ROUNDS | PAUSED | MISSING | RESUMING | SHOWING
_ANY_MATCH = _LIVE_MATCH | OVER
_BEFORE_A_DEAL = MENU | BETWEEN_ROUNDS | OVER

# The verbs. Those below READY are moves, which each game defines.
READY = const(16)  # a: 1 or 0; from a board with no seat, JOIN or SIT_OUT
ADJUST = const(17)  # a: the row; b: 128 + steps; seat: the game that the menu showed
PAUSE = const(18)  # a: 0, or FOR_BATTERY
RESUME = const(19)
LEAVE = const(20)
SEAT_BOTS = const(21)  # in place of the boards that are missing
LINKED = const(22)  # every board holds this table
RESEAT = const(23)  # a: GIVE_UP, or one of the three after it
SHOWN = const(24)  # this board has drawn its cards, after a countdown
AGREED = const(25)  # the boards' clocks agree, or the link is too uneven for that

# Per verb, the phases in which it counts: from a board with a seat, and from one without.
# Nobody has a seat in the menu. A watcher may steer a match only when its players may all be gone.
# A game's moves count only in PLAYING, and only for a seat of the board's own.
_ALLOWED_IN = {
    READY: (_BEFORE_A_DEAL, MENU | _ANY_MATCH),
    ADJUST: (0, MENU),
    PAUSE: (_LIVE_MATCH, MISSING),
    RESUME: (PAUSED | MISSING, MISSING),
    LEAVE: (_ANY_MATCH, MISSING | OVER),
    SEAT_BOTS: (MISSING, MISSING),
    RESEAT: (_ANY_MATCH, _ANY_MATCH),
    SHOWN: (SHOWING, 0),
}

FOR_BATTERY = const(1)  # the board is about to go out

# What a RESEAT asks for.
GIVE_UP = const(0)  # the action's seat
DROP_MISSING = const(1)
ADD_PERSON = const(2)  # on this board, with real cards
WINNER_STAYS = const(3)  # seat: 1 or 0

# What a board with no seat asks for by READY.
JOIN = const(1)
SIT_OUT = const(2)

SEATING = "kortkamp.match.seating"

BOT = (0, "")
ID_MASK = const(0xFFFFFF)
OWN_BITS = const(0xFFF)  # of a board's id, drawn by chance; the rest come from its chip
RESUME_MS = const(3000)
# The longest wait for a board's SHOWN, and so the most that the others can see of the cards for free.
_SHOWING_MS = const(500)
_AFTER_AGREEING_MS = const(1000)  # the countdown of a match that has had to wait for the clocks
_EVENTS_PER_CHECK = const(16)


def fresh_id(number: int) -> int:
    rng = Rng(number)
    return 1 + (rng.below(4096) << 11 | rng.below(2048))


class Table:
    # What a snapshot carries beside the setup, the players and the contest, with each field's range.
    STATE = (
        ("seed", 0, NEVER),
        ("match_id", 0, ID_MASK),
        ("parent_id", 0, ID_MASK),
        ("events", 0, NEVER),
        ("edits", 0, NEVER),
        ("digest", 0, 0xFFFF),
        ("epoch", 0, 31),
        ("paused", 0, 1),
        ("leaving", 0, 255),
        ("tally", 0, NEVER),
    )

    def __init__(self, setup: Setup, seed: int, listener: Listener) -> None:
        self.setup = setup
        self.seed = seed  # of the next match
        self.listener = listener
        self.make_room: Callable[[], None] = lambda: None  # is called before a match is loaded from the menu
        self.contest: Contest | None = None
        self.players: list[Player] = []  # per seat
        self.match_id = 0
        self.parent_id = 0  # the match that this one carries on, without those who went missing
        self.edits = 0  # of the menu, in all
        self.events = 0  # since the match began, or the menu opened
        self.digest = 0  # a checksum of those events
        self.epoch = 0  # actions name it, so that a press from an earlier round does nothing
        self.paused = 0  # by a player
        self.leaving = 0  # a bit per seat that has been given up, and goes at the next deal
        self.tally = [0] * 8  # per seat, the matches won in this run of rematches
        self.past = Past()  # no part of a snapshot: boards pool theirs when they meet
        # The rest holds for one session only.
        self.boards: list[Player] = []  # in seat order
        self.owners: list[int] = []  # per seat, an index into boards, or NONE
        self.missing = 0  # a bit per seat whose board is gone
        self.ready = 0  # a bit per board; one with no seat asks for a seat by it
        self.sitting_out = 0  # a bit per board that only watches, in a rematch too
        self.flat: Player | None = None  # who paused FOR_BATTERY. It lasts until the boards next meet.
        self.linked = False  # until LINKED
        self.agreed = True  # False until AGREED, in a session of several boards
        self.resume_at = NEVER  # when RESUMING or SHOWING ends, if that is known
        self._yet_to_show = 0  # a bit per seated board whose SHOWN is awaited
        self.origin_ms: int | None = None  # table time minus match time, while match time runs
        self.adjusted_row = NONE  # of the menu, by the latest ADJUST
        self.checkpoint = 0  # a count of events and the digest there, for the boards to compare
        self.changes = 0  # tells screens when to look again

    def phase(self) -> int:
        """Worked out and not stored, since a game ends its rounds by itself."""
        if not self.contest:
            return MENU
        game = self.contest.game
        if game.playing and self.origin_ms is not None:
            return PLAYING
        if self.missing:
            return MISSING
        if self.paused:
            return PAUSED
        if game.playing:
            return SHOWING if self._yet_to_show else RESUMING
        return OVER if game.finished else BETWEEN_ROUNDS

    def seat_boards(self, boards: list[Player]) -> None:
        """Begin a session with these boards. The match stands still until LINKED."""
        self.boards = boards
        self.past.change_company()
        self.linked = False
        self.ready = self.sitting_out = 0
        self.find_owners()
        self._stop_clock()

    def find_owners(self) -> None:
        ids = [board[0] for board in self.boards]
        self.owners = [ids.index(player[0]) if player[0] in ids else NONE for player in self.players]
        self.missing = 0
        if self.live():
            for seat, player in enumerate(self.players):
                if self.leaving >> seat & 1:
                    self.owners[seat] = NONE
                elif player[0] and self.owners[seat] == NONE:
                    self.missing |= 1 << seat

    def people(self) -> int:
        """How many seats have a board that is here."""
        return len(self.owners) - self.owners.count(NONE)

    def live(self) -> bool:
        """Whether there is a match that is not over."""
        return self.contest is not None and not self.contest.game.finished

    def due(self) -> int:
        """When something next happens with no press."""
        if self.origin_ms is None or not self.contest:
            return self.resume_at
        due = self.contest.due()
        return due if due == NEVER else due + self.origin_ms

    def advance(self, time_ms: int) -> None:
        """Do all that is due up to and including `time_ms`."""
        if not self.contest:
            return
        while self.resume_at <= time_ms:
            if not self.agreed:
                self._stop_clock()
            elif self._yet_to_show or not self.people():
                self._start_clock(self.resume_at, self.contest)
            else:
                self._yet_to_show = sum({1 << owner for owner in self.owners if owner != NONE})
                self.resume_at += _SHOWING_MS
                self.changes += 1
        if self.origin_ms is not None:
            self.contest.advance(time_ms - self.origin_ms)

    def apply(self, time_ms: int, board: int, seat: int, epoch: int, verb: int, a: int, b: int) -> None:
        self.advance(time_ms)
        contest = self.contest
        if verb == LINKED:
            self.linked = True
            self._start_countdown(time_ms)
        elif verb == AGREED:
            self.agreed = True
            self.flat = None
            if self.resume_at == NEVER:
                self._start_countdown(time_ms + _AFTER_AGREEING_MS - RESUME_MS)
        elif epoch != self.epoch or not self.linked:
            return
        elif verb < READY:
            if contest and self.phase() == PLAYING and seat < len(self.owners) and self.owners[seat] == board:
                contest.game.act(seat, verb, a, b)
            return  # screens hear of it through its events
        elif self.phase() & _ALLOWED_IN.get(verb, (0, 0))[board not in self.owners]:
            if contest:
                self._apply_in_match(contest, time_ms, board, seat, verb, a)
            else:
                self._apply_in_menu(time_ms, board, seat, verb, a, b)
        if verb != SHOWN:  # which changes no screen, unless it starts the clock
            self.changes += 1

    def _apply_in_menu(self, time_ms: int, board: int, kind: int, verb: int, a: int, b: int) -> None:
        if verb == READY:
            self._set_ready(time_ms, board, a)
        elif a < RULE_ROW or a == STAYS_ROW or kind == self.setup.kind:
            self.setup.adjust(a, b - 128, len(self.boards))
            self.adjusted_row = a
            self.events += 1
            self.edits += 1
            self.ready = 0

    def _apply_in_match(
        self, contest: Contest, time_ms: int, board: int, seat: int, verb: int, a: int
    ) -> None:
        if verb == READY:
            self._set_ready(time_ms, board, a)
        elif verb == SHOWN:
            self._yet_to_show &= ~(1 << board)
            if not self._yet_to_show:
                self._start_clock(time_ms, contest)
        elif verb == PAUSE:
            self.paused = 1
            self.flat = self.boards[board] if a == FOR_BATTERY else None
            self._stop_clock()
        elif verb == RESUME:
            self.paused = 0
            self._start_countdown(time_ms)
        elif verb == LEAVE:
            self._change_id(0, 0)
            self.contest = None
            self.players = []
            self.leaving = self.sitting_out = 0
            self.find_owners()
            self._stop_clock()
        elif verb == RESEAT:
            memory.borrow(SEATING).change(self, contest.game, time_ms, board, seat, a)
        elif verb == SEAT_BOTS and not self.setup.real_cards():
            memory.borrow(SEATING).seat_bots(self, contest, time_ms)
            self._start_countdown(time_ms)

    def _boards_in_next_deal(self) -> list[int]:
        """Those that the next deal is for."""
        owners = self.owners
        if self.live():
            return [owner for owner in owners if owner != NONE]
        if self.contest and self.setup.stays and (pair := memory.load(SEATING).next_duel(self)):
            return list(pair)
        return [board for board in range(len(self.boards)) if not self.sitting_out >> board & 1]

    def waited_for(self) -> int:
        """A bit per board that must be ready before the next deal."""
        return sum({1 << board for board in self._boards_in_next_deal()})

    def _set_ready(self, time_ms: int, board: int, ready: int) -> None:
        contest = self.contest
        bit = 1 << board
        if contest and board not in self.owners:
            self.sitting_out = self.sitting_out | bit if ready == SIT_OUT else self.sitting_out & ~bit
            ready = ready == JOIN
        self.ready = self.ready | bit if ready else self.ready & ~bit
        waited_for = self.waited_for()
        if not (waited_for and self.phase() & _BEFORE_A_DEAL) or waited_for & ~self.ready:
            return
        if not contest or contest.game.finished:
            self._start_match(time_ms)
        elif self.leaving or self.ready != waited_for:
            memory.load(SEATING).before_deal(self, contest.game, time_ms)
        memory.forget(SEATING)
        self.deal(time_ms, False)

    def deal(self, time_ms: int, countdown: bool) -> None:
        """`countdown` is for a deal that nobody has said they are ready for."""
        assert self.contest
        self.ready = 0
        self.epoch = self.epoch + 1 & 31
        self.origin_ms = time_ms - self.contest.game.now
        self.contest.game.deal()
        if countdown or not self.agreed:
            self._stop_clock()
        if countdown:
            self._start_countdown(time_ms)

    def _start_match(self, time_ms: int) -> None:
        setup = self.setup
        boards = [self.boards[board] for board in self._boards_in_next_deal()]
        seats = setup.seats_with(len(boards))
        self.renew_id(time_ms, 0)
        if setup.real_cards():
            used = min(len(boards), seats)
            self.begin([boards[seat * used // seats] for seat in range(seats)], None)
        else:
            self.begin((boards + [BOT] * seats)[:seats], None)

    def renew_id(self, time_ms: int, parent_id: int) -> None:
        """A new id, for a new match or a change of players. Boards that go on apart get different ones."""
        self._change_id(fresh_id(self.seed ^ self.match_id ^ self.boards[0][0] * 7 ^ time_ms), parent_id)
        self.past.dealt = self.match_id

    def begin(self, players: list[Player], scores: Scores | None) -> None:
        new_bots = self.contest and BOT in players and self.contest.level != self.setup.level
        if new_bots or players != self.players:
            self.tally = [0] * 8
        self.players = players
        self.leaving = 0
        if not self.contest:
            self.make_room()
        self.contest = None  # frees the last match before the next one loads
        game = self.build_contest(self.seed, self.setup.next_rules(len(self.boards) == 1 and not scores)).game
        if scores:
            game.carry(scores)
        self.seed = fresh_id(self.seed)
        self.find_owners()
        self.hear("match", NONE, 0, 0)

    def build_contest(self, seed: int, rules: dict[str, int]) -> Contest:
        unload_other_games(self.setup.kind)
        bots = sum(1 << seat for seat, player in enumerate(self.players) if not player[0])
        self.contest = Contest(
            self.setup.kind, len(self.players), rules, seed, bots, self.setup.level, self.hear
        )
        return self.contest

    def _change_id(self, match_id: int, parent_id: int) -> None:
        """The match that had the old id is noted as over."""
        if not self.live():
            self.past.note(self.parent_id, EVERYONE)
        seated = len({owner for owner in self.owners if owner != NONE})
        self.past.note(self.match_id, seated if self.missing else EVERYONE)
        self.match_id = match_id
        self.parent_id = parent_id
        self.events = self.digest = self.paused = self.ready = 0
        self.epoch = self.epoch + 1 & 31

    def _stop_clock(self) -> None:
        self.origin_ms = None
        self.resume_at = NEVER
        self._yet_to_show = 0
        self.changes += 1

    def _start_countdown(self, time_ms: int) -> None:
        if self.phase() & (RESUMING | SHOWING):
            self.resume_at = time_ms + RESUME_MS

    def _start_clock(self, time_ms: int, contest: Contest) -> None:
        self._stop_clock()  # to end the countdown
        self.origin_ms = time_ms - contest.game.now

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        """Count an event of the match, and pass it on to the listener."""
        now = self.contest.game.now if self.contest else 0
        self.digest = (self.digest * 31 + (now & 0xFFFF) + len(event) * 7 + seat + a * 3 + b * 5) % 65521
        if event == "round" and self.contest:
            for each in range(8):
                self.tally[each] += self.contest.game.winners >> each & 1
        self.events += 1
        if self.events % _EVENTS_PER_CHECK == 0:
            self.checkpoint = (self.events & 0x3FFF) << 16 | self.digest
        self.changes += 1
        self.listener(event, seat, a, b)
