"""Follows the table and the link, and picks the screen for their state."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.link.ring import OPEN, TOO_MANY
from kortkamp.match.table import MENU, MISSING, PAUSED, PLAYING, RESUME_MS, RESUMING, SHOWN
from kortkamp.rules.game import NEVER, NONE
from kortkamp.shell.climbing import follow_ladder
from kortkamp.shell.navigator import Navigator
from kortkamp.shell.preferences import Preferences
from kortkamp.ui.screen import Screen

if TYPE_CHECKING:
    from kortkamp.match.contest import Contest
    from kortkamp.match.node import Node
    from kortkamp.shell.seat import MatchSeat
    from kortkamp.ui.front import Front

_SLOW_MS = const(40)
# Boards load at different speeds, so they do it unseen in the last of a countdown, and then draw together.
_LOADING_MS = const(600)
# Each erase wears the chip, so it waits this long after the latest change of a setting.
_BROWSING_MS = const(1500)

_TOO_MANY = const(0)
_VERSIONS = const(1)
_NO_MATCH = const(2)
_MISSING = const(3)
_UNSEATED = const(4)
_PAUSED = const(5)
_RESUMING = const(6)
_SEATED = const(7)  # the game's own screens
_INTRO = const(8)

# The module and the screen for each state.
_ROUTES = (
    ("shell.notices", "too_many"),
    ("shell.notices", "versions"),
    ("shell.lobby", "Lobby"),
    ("shell.link_lost", "LinkLost"),
    ("shell.watching", "Watching"),
    ("shell.holds", "Paused"),
    ("shell.holds", "Countdown"),
)
_INTRO_STEPS = ("Language", "FirstName", "LearnOrPlay")


class Shell:
    started_at = -700  # when code.py began, in local time; boot.py knows better

    def __init__(self, front: Front, node: Node) -> None:
        self.front = front
        self.node = node
        self.navigator = Navigator(front, self._keep_link_alive)
        self.preferences = Preferences(front, node.me[1])
        self.wish = 0  # JOIN or SIT_OUT, while this board has no seat
        self.intro = int(front.saved.blank or front.saved.get("intro"))  # its step, from 1; 0 when it is over
        self.typed = ""  # of a name, kept here since the others' match can replace the screen
        self._watching = self._resuming = self._veiled = self._unreported = False
        self.asked = False  # whether to save beside another program's data
        self._contest: Contest | None = None
        self._seat: MatchSeat | None = None
        self._table: object = None
        self._changes = NONE
        self._trouble = OPEN
        self._gap = node.ring.gap
        node.me = node.table.boards[0] = (node.me[0], self.preferences.name)
        self.open("title")

    def _keep_link_alive(self) -> None:
        """Loading a whole screen can take a board longer than its neighbour waits for a frame."""
        ticker = self.front.ticker
        if ticker.ms_past() >= _SLOW_MS:
            ticker.update()
            self.node.ring.transmit()

    def open(self, page: str) -> None:
        """One of shell/pages."""
        self.navigator.open("shell.pages." + page, self)

    def knows_goal(self) -> bool:
        """Whether this board has shown the picture of the chosen game's goal."""
        return not self.front.saved.get("unseen") >> self.node.table.setup.kind & 1

    def notify(self, name: str, *details: object) -> None:
        self.front.open(memory.load("kortkamp.shell.notices").notice(self.front, name, details))

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if self._contest is self.node.table.contest:
            self.navigator.hear(event, seat, a, b)
            if event == "round" and self._seat:
                self._seat.note_result()

    def serve(self, now: int) -> int:
        """Do one short piece of work. Returns the local time by which to call again."""
        node = self.node
        table = node.table
        ring = node.ring
        if table.changes != self._changes or table is not self._table:
            self._table = table
            self._changes = table.changes
            self._keep_score(now)
            # A dimmed watcher that lit up at every event would give a sign away.
            if self._watching and table.contest and table.contest.game.playing:
                self.front.wake(0)
            else:
                self.front.keep_awake()
        if not ring.stream and (ring.trouble != self._trouble or ring.gap != self._gap):
            self._gap = ring.gap
            self.front.keep_awake()
        if node.meeting and not table.contest and node.meeting.has_a_match():
            # The match would close them anyway, and does not fit in memory beside them and the meeting.
            while self.front.pages:
                self.front.close()
        if table.contest is self._contest or self._result_stays(now):
            if self.front.wakes(now):
                self._route(now)
            if self._veiled:  # the display and the lights keep the countdown's last picture
                sound = self.front.sound
                if now >= sound.due:
                    sound.next_note(now)
                return now if self.front.rehearse() else sound.due
            if self._unreported and self.front.settled:
                self._unreported = not node.submit(now, 0, SHOWN)
                return now + self._unreported
            again = self.front.serve(now, bool(node.pending))
            return self._save(now, again) if again > now and self.front.saved.changed else again
        self._change_match(now)
        return now  # the rules have just been loaded; the link gets a turn before the screens are

    def _change_match(self, now: int) -> None:
        self._contest = self.node.table.contest
        self._seat = None
        self.navigator.change_match(self._contest is not None)
        self._keep_score(now)
        self._keep_link_alive()
        self.front.saved.write()

    def _keep_score(self, now: int) -> None:
        node = self.node
        contest = self._contest
        if not self._seat and contest and contest is node.table.contest and node.board in node.table.owners:
            self._seat = memory.load("kortkamp.shell.seat").MatchSeat(node, contest, self.front.saved)
        if self._seat and self._seat.unscored:
            self._seat.keep_score(now)

    def _result_stays(self, now: int) -> bool:
        """Whatever the others do, unless they need this board in another match, or a cable is out."""
        seat = self._seat
        if not seat or now >= seat.result_until() or self.node.table.missing:
            return False
        self.front.wake(seat.result_until())
        return bool(seat.table()) or self.node.board not in self.node.table.owners

    def _save(self, now: int, again: int) -> int:
        """With nothing else to do. An erase stalls the whole ring, so it waits for a moment of rest."""
        front = self.front
        table = self.node.table
        in_round = table.contest and table.contest.game.playing
        erase_at = front.active_at + _BROWSING_MS if front.pages or self.intro else now
        if table.phase() == PLAYING:
            erase_at = NEVER
        front.saved.write(now >= erase_at)
        if now < erase_at:
            return min(again, erase_at)
        busy = self.intro or front.pages or in_round or self.node.meeting
        if front.saved.changed and not (self.asked or busy):
            self.open("consent")
            return now
        return again

    def _state(self, now: int) -> int:
        node = self.node
        table = node.table
        if self._result_stays(now):
            return _SEATED
        if self.intro and node.board not in table.owners:
            return _INTRO
        phase = table.phase()
        if self._trouble != OPEN and (phase == MISSING or not table.live()):
            return _TOO_MANY if self._trouble == TOO_MANY else _VERSIONS
        if phase == MENU:
            return _NO_MATCH
        if phase == MISSING:
            return _MISSING
        if node.board not in table.owners:
            return _UNSEATED
        if phase == PAUSED:
            return _PAUSED
        if phase == RESUMING:
            return _RESUMING
        return _SEATED

    def _follow_countdown(self, state: int, now: int) -> bool:
        """Whether the play screen is to be loaded, but not yet drawn."""
        front = self.front
        if self._resuming:
            self._unreported = state == _SEATED
            front.settled = False
        self._resuming = state == _RESUMING
        left_ms = self.node.table.resume_at - self.node.time_ms() if self._resuming else NEVER
        if left_ms <= _LOADING_MS:
            return True
        if left_ms <= RESUME_MS + _LOADING_MS:
            front.wake(now + left_ms - _LOADING_MS)
        if self._veiled:
            front.close()
        return False

    def _route(self, now: int) -> None:
        node = self.node
        follow_ladder(node, self.front.saved)
        self.front.saved.set("id", node.me[0])  # a meeting can give it another
        if node.me[1] != self.preferences.name and not node.table.live():
            # Boards tell their names when they meet, and a meeting would hold up a match.
            node.me = node.table.boards[node.board] = (node.me[0], self.preferences.name)
            node.ring.restart()
        self._trouble = node.ring.trouble
        state = self._state(now)
        contest = self._contest
        self._watching = state == _UNSEATED
        if state in (_NO_MATCH, _SEATED):
            self.wish = 0
        veiled = self._follow_countdown(state, now)
        if (state == _SEATED or veiled) and contest and self._seat:
            self.navigator.show_round(contest.kind, self._seat, now)
        elif state == _INTRO:
            self.navigator.show("shell.intro", _INTRO_STEPS[self.intro - 1], self)
        else:
            self.navigator.show(_ROUTES[state][0], _ROUTES[state][1], self)
            if self._watching and not (self.knows_goal() or self.front.pages):
                self.open("goal")
        if veiled and not self._veiled:
            self.front.open(Screen(self.front))  # it takes the keys
        self._veiled = veiled
        self.navigator.unload_closed_pages()
        self.preferences.rest(now)
