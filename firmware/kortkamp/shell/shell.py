"""Follows the table and the link, and picks the screen for their state."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.link.ring import OPEN, TOO_MANY
from kortkamp.match.table import MENU, MISSING, PAUSED, PLAYING, RESUME_MS, RESUMING, SHOWN
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, NONE
from kortkamp.shell.navigator import Navigator
from kortkamp.shell.preferences import Preferences
from kortkamp.ticker import FOLLOWING

if TYPE_CHECKING:
    from kortkamp.match.contest import Contest
    from kortkamp.match.node import Node
    from kortkamp.shell.power import Power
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
    ("shell.pages.notice", "too_many"),
    ("shell.pages.notice", "versions"),
    ("shell.lobby", "Lobby"),
    ("shell.link_lost", "LinkLost"),
    ("shell.watching", "Watching"),
    ("shell.holds", "Paused"),
    ("shell.holds", "Countdown"),
)
_INTRO_STEPS = ("Language", "FirstName", "FirstFace", "LearnOrPlay")


class Shell:
    power: Power | None = None  # of a board with a battery

    def __init__(self, front: Front, node: Node) -> None:
        self.front = front
        self.node = node
        self.navigator = Navigator(front, self, self.meanwhile)
        node.table.make_room = self.navigator.leave_the_menu
        node.make_room = self.navigator.step_aside
        self.preferences = Preferences(front, node.me[1])
        self.wish = 0  # JOIN or SIT_OUT, while this board has no seat
        self.intro = int(front.saved.blank or front.saved.get("intro"))  # its step, from 1; 0 when it is over
        self.typed = ""  # of a name, kept here since the others' match can replace the screen
        self._watching = self._resuming = self._unreported = False
        self.asked = False  # whether to save beside another program's data
        self.greeted: list[int] = []  # the ids of those whom the menu has greeted, and minus the pig's
        self._contest: Contest | None = None
        self.seat: MatchSeat | None = None
        self._table: object = None
        self._changes = NONE
        self._trouble = OPEN
        self._gap = node.ring.gap
        self._introduce()

    def _introduce(self) -> None:
        node = self.node
        node.me = node.table.boards[node.board] = (node.me[0], self.preferences.name)
        node.look = self.preferences.look

    def meanwhile(self) -> None:
        """Keeps the link alive: loading a screen can take a board longer than its neighbour waits."""
        ticker = self.front.ticker
        if ticker.ms_past() >= _SLOW_MS:
            ticker.update()
            self.node.ring.transmit()

    def knows_goal(self) -> bool:
        """Whether this board has shown the picture of the chosen game's goal."""
        return not self.front.saved.get("unseen") >> self.node.table.setup.kind & 1

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if self._contest is self.node.table.contest:
            self.navigator.hear(event, seat, a, b)
            if event == "round" and self.seat:
                self.seat.note_result()

    def follow(self, now: int) -> bool:
        """Take note of what the link has brought. True if that was enough work for one step."""
        if FROM_SOURCE:
            self.front.ticker.spend(FOLLOWING)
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
        if table.contest is self._contest or self._result_stays(now):
            return False
        self._change_match(now)
        return True  # the rules have just been loaded; the link gets a turn before the screens are

    def idle(self, now: int) -> int:
        """When all is painted. Returns the local time by which to call again."""
        if self._unreported:
            self._unreported = not self.node.submit(now, 0, SHOWN)
            return now + self._unreported
        again = self._save(now) if self.front.saved.changed and not self.navigator.offstage else NEVER
        return min(again, self.power.check(now)) if self.power else again

    def _change_match(self, now: int) -> None:
        self._contest = self.node.table.contest
        self.seat = None
        self.navigator.change_match(self._contest is not None)
        self._keep_score(now)
        self.meanwhile()
        self.front.saved.write()

    def _keep_score(self, now: int) -> None:
        node = self.node
        contest = self._contest
        if not self.seat and contest and contest is node.table.contest and node.board in node.table.owners:
            self.seat = memory.load("kortkamp.shell.seat").MatchSeat(node, contest, self.front.saved)
        if self.seat and self.seat.unscored:
            self.seat.keep_score(now)

    def _result_stays(self, now: int) -> bool:
        """Whatever the others do, unless they need this board in another match, or a cable is out."""
        seat = self.seat
        if not seat or now >= seat.result_until() or self.node.table.missing:
            return False
        self.front.wake(seat.result_until())
        return bool(seat.table()) or self.node.board not in self.node.table.owners

    def _save(self, now: int) -> int:
        """An erase stalls the whole ring, so it waits for a moment of rest."""
        front = self.front
        table = self.node.table
        browsing = self.navigator.pages or self.intro
        in_round = table.contest and table.contest.game.playing
        erase_at = front.active_at + _BROWSING_MS if browsing else now
        if table.phase() == PLAYING:
            erase_at = NEVER
        front.saved.write(now >= erase_at)
        if now < erase_at:
            return erase_at
        unsaved = front.saved.changed and front.saved.blocked()
        if unsaved and not (self.asked or browsing or in_round or self.node.meeting):
            self.navigator.open("consent")
        return NEVER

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

    def _countdown_is_ending(self, now: int) -> bool:
        """If it is not yet, the screen is woken then."""
        left_ms = self.node.table.resume_at - self.node.time_ms()
        if _LOADING_MS < left_ms <= RESUME_MS + _LOADING_MS:
            self.front.wake(now + left_ms - _LOADING_MS)
        return left_ms <= _LOADING_MS

    def route(self, now: int) -> None:
        """Name the base screen for the table's state."""
        navigator = self.navigator
        node = self.node
        self.front.saved.set("id", node.me[0])  # a meeting can give it another
        changed = node.me[1] != self.preferences.name or node.look != self.preferences.look
        if changed and not node.table.live():
            # Boards tell their names and faces when they meet, and a meeting would hold up a match.
            self._introduce()
            node.ring.restart()
        self._trouble = node.ring.trouble
        state = self._state(now)
        contest = self._contest
        self._watching = state == _UNSEATED
        if state in (_NO_MATCH, _SEATED):
            self.wish = 0
        navigator.offstage = state == _RESUMING and self._countdown_is_ending(now)
        if not navigator.pages:
            self.front.view.cover(catalog.ABOUT[(contest or node.table.setup).kind].felt)
        if node.meeting and contest:
            pass  # there is no room to load a screen beside both, and the game's own have stepped aside
        elif (state == _SEATED or navigator.offstage) and contest and self.seat:
            navigator.show_round(contest.kind, self.seat, now)
        elif state == _INTRO:
            navigator.show("shell.intro", _INTRO_STEPS[self.intro - 1], self)
        else:
            navigator.show(_ROUTES[state][0], _ROUTES[state][1], self)
            if self._watching and not (self.knows_goal() or navigator.pages):
                navigator.open("goal")
        if self._resuming:
            self._unreported = state == _SEATED
            if self._unreported:
                navigator.deaf_until = 0  # a countdown has no keys, and the race is on as it ends
        self._resuming = state == _RESUMING
        if not node.meeting:
            navigator.come_back()
        self.preferences.rest(now)
