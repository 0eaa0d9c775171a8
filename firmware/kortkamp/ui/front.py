"""All that a player sees and touches: it picks the screen for the table's state, and keeps it current."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.link.ring import OPEN, TOO_MANY
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, NONE
from kortkamp.ui import keys
from kortkamp.ui.files import LANGUAGES, Words
from kortkamp.ui.lights import Lights
from kortkamp.ui.screen import Screen
from kortkamp.ui.sound import Sound
from kortkamp.ui.view import View

if TYPE_CHECKING:
    from kortkamp.boards.parts import Parts
    from kortkamp.match.contest import Contest
    from kortkamp.match.node import Node
    from kortkamp.saved import Saved
    from kortkamp.ticker import Ticker

_IDLE_MS = const(60000)
_SAVE_AFTER_MS = const(1500)
# The last card stays in view this long before the result.
_LINGER_MS = const(700)
# Painting waits for a pending verdict, but not for a stream of them.
_PAINT_WAIT_MS = const(45)
_FAMILIES = ("lobby", "holds", "link_lost", "menu", "game", "results")


class Front:
    def __init__(self, parts: Parts, ticker: Ticker, node: Node, saved: Saved, language: str) -> None:
        self.node = node
        self.saved = saved
        self.ticker = ticker
        self._default_language = language
        self.grid = parts.knob is not None  # twelve lit keys and a knob, not a d-pad
        self.meanings = keys.GRID if self.grid else keys.PAD
        self.view = View(parts.display)
        assert parts.pixels
        self.lights = Lights(parts.pixels, self.grid)
        self.sound = Sound(parts.speaker)
        self.held = 0  # a bit per key that is down
        self.pages: list[Screen] = []  # opened on this board alone, over the lobby or the pause menu
        self.language = ""
        self._contest: Contest | None = None
        self._module = self._play_module = self._result_module = self._name = ""
        self._dimmed = False
        self.apply_settings()
        self.screen = self.base = Screen(self)
        self._seen: object = None
        self._changes = NONE
        self._trouble = OPEN
        self._gap = node.ring.gap
        self._wake_at = self._active_at = self._paint_by = self._linger_until = 0
        self._unlisted = False

    def apply_settings(self) -> None:
        values = self.saved.values
        language = LANGUAGES[values["language"] - 1] if values["language"] else self._default_language
        if language != self.language:
            self.language = language
            self._load_words()
        self.sound.volume = 0 if values["mute"] else values["volume"]
        self.lights.set_brightness(values["brightness"], self._dimmed)

    def _load_words(self) -> None:
        topics = ["common"] if "." in self._module else ["common", "menu"]
        if not self._contest:
            topics.append("lobby")
        elif "." in self._module:
            topics.append(catalog.GAMES[self._contest.kind])
        self.words = Words(self.language, tuple(topics))

    def key_word(self, name: str) -> str:
        """Words that name keys come in two forms."""
        return self.words[name + (".grid" if self.grid else ".pad")]

    def seat_name(self, seat: int) -> str:
        players = self.node.table.players
        board_id, name = players[seat]
        if board_id:
            return name or self.words["player"] % (seat + 1)
        return self.words["bot"] + (" %d" % (seat + 1) if len(players) > 2 else "")

    def open(self, page: str) -> None:
        """Load ui/pages/<page>.py and show its PAGE."""
        self.pages.append(memory.load("kortkamp.ui.pages." + page).PAGE(self))

    def notice(self, title: str, text: str) -> Screen:
        notice: Screen = memory.load("kortkamp.ui.menu").Notice(self, title, text)
        return notice

    def close(self) -> None:
        if self.pages:
            self.pages.pop()
            if not self.pages:
                memory.forget("kortkamp.ui.pages.")

    def wake(self, at_ms: int) -> None:
        """Ask for glow() and draw() at this local time."""
        if at_ms < self._wake_at:
            self._wake_at = at_ms

    def key(self, key: int, pressed: bool, at_ms: int) -> None:
        self.keep_awake()
        if pressed:
            self.held |= 1 << key
            self.screen.press(key, at_ms)
        else:
            self.held &= ~(1 << key)
            self.screen.release(key, at_ms)
        self.screen = self.pages[-1] if self.pages else self.base

    def turn(self, steps: int) -> None:
        self.keep_awake()
        for _ in range(min(abs(steps), 8)):
            self.screen.turn(1 if steps > 0 else -1)

    def keep_awake(self) -> None:
        """Put off dimming, and redraw."""
        self._wake_at = 0
        self._active_at = self.ticker.now

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if self._name == "PLAY" and self._contest is self.node.table.contest:
            if event == "round":
                self._linger_until = self.ticker.now + _LINGER_MS
            self.base.hear(event, seat, a, b)

    def serve(self, now: int) -> int:
        """Do one short piece of work. Returns the local time by which to call again."""
        node = self.node
        table = node.table
        if table.changes != self._changes or table is not self._seen:
            self._seen = table
            self._changes = table.changes
            self.keep_awake()
        ring = node.ring
        if not ring.stream and (ring.trouble != self._trouble or ring.gap != self._gap):
            self._gap = ring.gap
            self.keep_awake()
        view = self.view
        sound = self.sound
        if table.contest is not self._contest:
            # The rules have just been loaded; the link gets a turn before the screens are.
            self._change_match(table.contest)
        elif now >= self._wake_at:
            self._wake_at = NEVER
            self._route(now)
            self.screen.glow(self.lights)
            self.wake(self.lights.show(now))
            self._unlisted = True
            self._rest(now)
        elif now >= sound.due:
            sound.next_note(now)
        elif not (self._unlisted or view.stale):
            self._paint_by = NEVER
            return min(self._wake_at, sound.due)
        elif node.pending and now < self._paint_by:
            self._paint_by = min(self._paint_by, now + _PAINT_WAIT_MS)
            return min(self._paint_by, self._wake_at, sound.due)
        elif self._unlisted:
            self._unlisted = False
            self.screen.draw(view)
            view.finish()
        else:
            view.paint_one()
            if not node.pending:
                self._paint_by = NEVER
        return now

    def _rest(self, now: int) -> None:
        """Dim when idle, and save once the player has stopped changing things."""
        idle_ms = now - self._active_at
        if self._dimmed != (idle_ms >= _IDLE_MS):
            self._dimmed = not self._dimmed
            self.view.dim(self._dimmed)
            self.apply_settings()
            self.wake(now)
        if not self._dimmed:
            self.wake(self._active_at + _IDLE_MS)
        if self.saved.changed and not (self._contest and self._contest.game.playing):
            if idle_ms >= _SAVE_AFTER_MS:
                self.saved.write()
            else:
                self.wake(self._active_at + _SAVE_AFTER_MS)

    def _route(self, now: int) -> None:
        node = self.node
        table = node.table
        contest = table.contest
        self._trouble = node.ring.trouble
        module = "holds"
        if self._trouble != OPEN and (table.missing or not table.live()):
            module, name = "menu", "too_many" if self._trouble == TOO_MANY else "versions"
        elif not contest:
            module, name = "lobby", "Lobby"
        elif table.missing:
            module, name = "link_lost", "LinkLost"
        elif node.board not in table.owners:
            name = "Watching"
        elif table.paused:
            name = "Paused"
        elif contest.game.playing and table.origin_ms is None:
            name = "Countdown"
        else:
            module, name = self._result_module, "RESULT"
            if contest.game.playing or now < self._linger_until:
                module, name = self._play_module, "PLAY"
            if now < self._linger_until:
                self.wake(self._linger_until)
        if name != self._name:
            self._show(module, name)
        self.screen = self.pages[-1] if self.pages else self.base

    def _show(self, module: str, name: str) -> None:
        """Only one family of screens is in memory at a time."""
        while self.pages and self._contest:
            self.close()
        self.screen = self.base = Screen(self)
        if module != self._module:
            self._module = module
            for family in _FAMILIES:
                memory.forget("kortkamp.ui." + family)
            self._load_words()
        self._name = name
        self.view.forget_wrapped()
        if module == "menu":
            self.base = self.notice(self.words[name], self.words[name + ".text"])
        else:
            self.base = getattr(memory.load("kortkamp.ui." + module), name)(self)
        memory.collect()

    def _change_match(self, contest: Contest | None) -> None:
        self._contest = contest
        self._name = ""
        self.screen = self.base = Screen(self)
        self._linger_until = 0
        game = catalog.module_name(contest.kind) if contest else ""
        self._play_module = "games." + game
        self._result_module = "results." + game
        self._load_words()
