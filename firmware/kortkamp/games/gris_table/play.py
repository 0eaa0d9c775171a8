"""Gris with real cards: a key and a colour for each person, and a menu for the table's decisions."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.scores import crowding, draw_scores, row_places
from kortkamp.games.common.sign_screen import SignScreen
from kortkamp.games.gris_table import events
from kortkamp.games.gris_table.decisions import Decisions
from kortkamp.games.gris_table.people import HUES, INKS, key_labels, keys_for
from kortkamp.games.gris_table.rules import CLAIM, CLAIMING, JUDGING, PASSING, RACING, SIGN
from kortkamp.rules import sign_events
from kortkamp.rules.bits import has
from kortkamp.rules.game import NONE
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.screen import CHANGED, CLOSE
from kortkamp.ui.style import BAR, GOLD, GREY, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.screen import Actions, Next, Offer, Value

HOLD_MS = const(1500)
_DEAL_MS = const(400)
_TAP_MS = const(250)
_AWAKE_MS = const(900000)
_NUDGE_MS = const(30000)


class Play(SignScreen):
    LAYOUTS = ("games/gris_table/play", "games/common/scores")
    WORDS = ("common", "games/common/signs", "games/gris_table/play")
    HEARS_IN_THE_DARK = True  # a real round may be long, and ends in a race

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place, crowding(place.game.seats))
        self.seats = place.numbers
        self.menu: Decisions | None = None
        self._names = [self.name(seat) for seat in range(self.game.seats)]
        self._buttons = key_labels(self)
        self.keys = keys_for(front, len(self.seats))
        self._calm_at = self._nudged_at = self._dealt_at = front.ticker.now
        self._held_at = NONE  # when the eighth person's START went down, while it may become a hold
        self._claimed = NONE
        self._noticed = self._mode()
        if self.game.phase() == PASSING:
            front.effect(effects.DEAL)

    def name(self, seat: int) -> str:
        return self.words["colour.%d" % self.game.colour(seat)]

    def pause_key(self) -> int:
        """Where START is somebody's key too, it must be held."""
        return keys.KNOB if self.front.grid else keys.PAD_START

    def _mode(self) -> tuple[bool, bool]:
        """What the keys' jobs depend on."""
        return self.menu is None, self.game.phase() == CLAIMING

    def _listens(self) -> bool:
        """Not from a change of the keys' jobs until the navigator has heard of it."""
        return bool(self.game.playing and (self.racing or self._noticed == self._mode()))

    def actions(self) -> Actions:
        return self.menu.actions() if self.menu else {}

    def offers(self) -> list[Offer]:
        if self.menu:
            return []
        offers: list[Offer] = [
            ("own", key, key, self.name(seat), INKS[self.game.colour(seat)])
            for seat, key in zip(self.seats, self.keys)
        ]
        return offers + [("decide", None, self.pause_key(), "pause", 0)]

    def too_soon(self, key: int, at_ms: int) -> None:
        """The last to sign is often pressing just as the table's question comes."""
        if key in self.keys and self.game.playing and self.game.starter != NONE:
            self.note_sign(self.seats[self.keys.index(key)], at_ms)

    def press(self, key: int, at_ms: int) -> Next:
        if self.menu:
            self.too_soon(key, at_ms)
            return self.follow(self.front.meanings[key], at_ms)
        if key in self.keys:
            return self.do("own", key, at_ms)
        return self.do("decide", None, at_ms) if key == self.pause_key() else None

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        if action == "own":
            self.too_soon(value, at_ms)
            if self._listens() and not self.menu:
                self._press_own(value, at_ms)
        elif not self._listens():
            pass
        elif action == "decide":
            self.menu = Decisions(self)
        elif self.menu:
            where = self.menu.do(action, value, at_ms)
            if where != CLOSE:
                return where
            self.menu = None
            self._calm_at = at_ms
        return None

    def _press_own(self, key: int, at_ms: int) -> None:
        game = self.game
        seat = self.seats[self.keys.index(key)]
        phase = game.phase()
        if at_ms - self._held_at < _TAP_MS:
            self.release(keys.PAD_START, at_ms)
        if key == keys.PAD_START and not self.front.grid:
            # A copy is timed, so it goes at once. A first sign can wait to see whether this is a hold.
            racing = phase == RACING or self.place.undecided()
            if not (racing and has(game.unsigned(), seat)):
                self._held_at = at_ms
                return
        self._send(seat, at_ms)

    def _send(self, seat: int, at_ms: int) -> None:
        self.place.act(at_ms, seat, CLAIM if self.game.phase() == CLAIMING else SIGN)

    def release(self, key: int, at_ms: int) -> None:
        if key == keys.PAD_START and self._held_at != NONE:
            self._send(self.seats[-1], self._held_at)
            self._held_at = NONE
            self.front.wake(0)

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        if event == events.CLAIM:
            self._calm_at = self.front.ticker.now
            if seat in self.seats:
                self._claimed = seat
                self.front.sound.play((440 + 110 * seat, 120))  # each person's own note
        elif event == sign_events.SIGN:
            # An open menu would keep this board's people out of the race.
            self.menu = None
            self.racing = self.game.phase() == RACING
            self.release(keys.PAD_START, 0)
            if self.game.race_over():
                self.front.effect(effects.GO)

    def update(self) -> Next:
        front = self.front
        now = front.ticker.now
        if self._held_at != NONE:
            front.wake(self._held_at + HOLD_MS)
            if now >= self._held_at + HOLD_MS:
                self._held_at = NONE
                self.menu = Decisions(self)
        if self.game.phase() == JUDGING and not self.menu and self.game.playing:
            self.menu = Decisions(self)
        # A board that had dimmed would light up at the sign, and give it away.
        if now - self._calm_at < _AWAKE_MS:
            if now - self._nudged_at >= _NUDGE_MS:
                self._nudged_at = now
                front.keep_awake()
            front.wake(self._nudged_at + _NUDGE_MS)
        self.racing = self.game.phase() == RACING and not self.menu
        noticed, self._noticed = self._noticed, self._mode()
        return CHANGED if noticed != self._noticed else None

    def glow(self, pixels: Lights) -> None:
        game = self.game
        phase = game.phase()
        if self.menu:
            if self.menu.judging:
                pixels.fill(HUES[game.colour(game.starter)], lights.SOFT)  # whose hand it asks about
            self.menu.glow(pixels)
            return
        # Everyone has this board in view, so even its own people's signs start faintly.
        faint = self.faint()
        level = self.find_level(0 if pixels.under_keys else faint)
        if level:
            pixels.fill(lights.PINK, level)
        if not pixels.under_keys:
            if phase == CLAIMING and self._claimed != NONE:
                pixels.fill(HUES[game.colour(self._claimed)])
            return
        for seat, key in zip(self.seats, self.keys):
            shown = lights.SOFT * has(game.active, seat)
            if has(game.signed, seat):
                shown = min(lights.FULL, shown + max(faint, level))
            elif phase == CLAIMING and not has(game.claimed, seat):
                shown = lights.FULL
            pixels.set(key, HUES[game.colour(seat)], shown)

    def draw(self) -> None:
        if self.menu:
            self.menu.draw()
            return
        claiming = self.game.phase() == CLAIMING
        self.boxes["title"].text(self.words["claim" if claiming else "pass_on"], GOLD)
        self.boxes["hint"].text(self.words["hold_menu" if self.pause_key() in self.keys else "menu"])
        if claiming:
            self._draw_claims()
        else:
            # The rows are dealt one by one.
            dealt = 1 + self.frame(self._dealt_at, _DEAL_MS // self.game.seats, self.game.seats)
            draw_scores(self, self._names[:dealt], [button[:3] for button in self._buttons], 0)
            for seat, place in enumerate(row_places(self)[:dealt]):
                self.boxes["swatch"].moved(*place).fill(INKS[self.game.colour(seat)])
            self.draw_marks()
            self.draw_spoons()

    def _draw_claims(self) -> None:
        boxes = self.boxes.all("claims")
        grid = self.front.grid
        for place, (seat, key) in enumerate(zip(self.seats, self.keys)):
            claimed = has(self.game.claimed, seat)
            button = self._buttons[seat]
            box = boxes[key if grid else place]
            label = self._names[seat]
            if not grid:
                label = "%s: %s" % (button if box.room(button + label + ": ✓") > 0 else button[:3], label)
            box.person(seat, box.fit(label, "✓ ") + "✓" * claimed, WHITE if claimed else WHITE | BAR)
            self.boxes["patch"].moved(box.x - boxes[0].x, box.y - boxes[0].y).fill(
                INKS[self.game.colour(seat)]
            )
        for key, box in enumerate(boxes if grid else ()):
            if key not in self.keys:
                box.text("□", GREY)


PLAY = Play
