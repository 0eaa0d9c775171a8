"""Four Alike: the held pile on the left and the table on the right, each lying as its keys do."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.race_screen import FRESH_MS, RaceScreen
from kortkamp.games.firelike import controls, events
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY, STUCK_KEY
from kortkamp.games.firelike.rules import HOLD, STUCK, SWAP
from kortkamp.rules.bits import count, has
from kortkamp.rules.game import NONE
from kortkamp.ui import effects, lights
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BACK, BAR, DARK, FELT, GOLD, HINT, ORANGE, SHADE, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.screen import Next, Value

# A finger that lands this soon after a table card changed was on its way to the old one.
_UNSEEN_MS = const(400)
_VERDICT_MS = const(400)


class Play(RaceScreen):
    LAYOUTS = ("games/firelike/play",)
    WORDS = ("common", "games/firelike/play")
    TAPS = "games.firelike.touch"
    KEYS = (controls.GRID_KEYS, controls.PAD_KEYS, controls.LEFT_GRID_KEYS, controls.LEFT_PAD_KEYS)

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place, place.game.counting)
        self._pointer = Sheet("games/firelike/pointer", front.view.size)
        self.pile = self.game.held[self.seat]  # ahead of the game's, so that the knob never waits
        self.chosen = NONE  # the slot of the card to give
        self._browsed = False  # whether the player has shown that they know of their other piles
        self._was = [NONE] * 4
        self._changed_at = [-_UNSEEN_MS] * 4
        self._seen = self._listed = [NONE] * 4  # the table as the display shows it, and as it soon will
        self._taken = self._hue = self._lit_until = 0
        self._hint = NONE  # in helper mode: the place of the next key to press, counted as in KEYS
        self._yours, self._table, self._give_one, self._take_one = (
            self.words[key] for key in ("yours", "table", "give", "take")
        )
        self._count_hides_status = 0 <= self.boxes["status"].y - self.boxes["count"].y < self.front.view.row

    def _card(self, slot: int) -> int:
        return int(self.game.cards[4 * (self.game.piles * self.seat + self.pile) + slot])

    def turn(self, steps: int) -> None:
        if self.game.playing:
            self.move("pile", steps, self.front.ticker.now)

    def play(self, key: int, at_ms: int) -> None:
        if key not in self.keys:
            return
        index = self.keys.index(key)
        if index == STUCK_KEY:
            self.move("stuck", None, at_ms)
        elif index >= 8:
            self.move("pile", 1 if index == NEXT_KEY else -1, at_ms)
        else:
            giving = index >= HAND_KEYS or (self.chosen < 0 and not self.front.grid)
            self.move("give" if giving else "take", index & 3, at_ms)

    def move(self, action: str, value: Value, at_ms: int) -> None:
        if action == "stuck":
            self.act(at_ms, STUCK, 0 if has(self.game.stuck, self.seat) else 1)
        elif action == "pile":
            self.chosen = NONE
            self._browsed = True
            self.pile = self.game.next_pile(self.seat, self.pile, value)
            self.act(at_ms, HOLD, self.pile)
        elif action == "give":
            self.chosen = value
            self.front.effect(effects.CLICK)
        elif self.chosen < 0:
            self.announce(self.words["yours_first"])
        else:
            self._take(value, at_ms)

    def _take(self, place: int, at_ms: int) -> None:
        if self.game.counting or self._seen[place] == NONE:
            return
        card = self._was[place] if at_ms - self._changed_at[place] < _UNSEEN_MS else self._seen[place]
        if self.act(at_ms, SWAP, self._card(self.chosen), card):
            self.chosen = NONE
            self._taken = place
            self._light(lights.WHITE)

    def _light(self, hue: int) -> None:
        self._hue = hue
        self._lit_until = self.front.ticker.now + _VERDICT_MS

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        front = self.front
        if event == events.GO:
            front.effect(effects.GO)
        elif event == events.LOST and self.game.race_winner == self.seat:
            self.tell_race(True, b)
        elif event == events.SWAP:
            gave, took = a, b
            place = self.game.table.index(gave)
            if front.ticker.now - self._changed_at[place] >= _UNSEEN_MS:
                self._was[place] = took
            self._changed_at[place] = front.ticker.now
            if seat != self.seat:
                self.changed_at[place] = front.ticker.now
        if seat != self.seat:
            return
        if event == events.SWAP:
            self._light(lights.GREEN)
            self.announce("")
            front.effect(effects.LAID)
        elif event == events.DOWN:
            self.pile = self.game.held[seat]
            self.chosen = NONE
            self.announce(self.words["down"])
            front.effect(effects.GOOD)
        elif event == events.LOST:
            self._light(lights.ORANGE)
            if b >= 0:
                self.tell_race(False, b)
            else:
                self.announce(self.words["gone"])
                front.effect(effects.LOST)

    def update(self) -> Next:
        game = self.game
        self.count_to(game.started_at if game.counting else 0)
        if self.front.helper:
            self._hint = self._next_key() if game.playing and not game.counting else NONE
        self._listed = [NONE] * 4 if self.countdown.seconds else list(game.table)
        return None

    def _next_key(self) -> int:
        advice = memory.load("kortkamp.games.firelike.advice")
        pile, slot, place = advice.good_swap(self.game, self.seat, self.pile)
        if pile != self.pile:
            return NONE if pile < 0 else NEXT_KEY
        return int(HAND_KEYS + slot if self.chosen < 0 else place)

    def painted(self) -> None:
        self._seen = self._listed

    def glow(self, pixels: Lights) -> None:
        """A hint has no light, since it would tell the rivals which card to take first."""
        game = self.game
        lit = self.front.ticker.now < self._lit_until
        if lit:
            self.front.wake(self._lit_until)
        if pixels.under_keys:
            for index in range(8):
                hue = lights.YELLOW if index < HAND_KEYS else lights.BLUE
                chosen = self.chosen >= 0 and index == HAND_KEYS + self.chosen
                pixels.set(self.keys[index], hue, lights.FULL if chosen else lights.SOFT)
            pixels.set(self.keys[NEXT_KEY], lights.CYAN, lights.SOFT)
            pixels.set(self.keys[NEXT_KEY - 1], lights.CYAN, lights.SOFT)
            pixels.set(self.keys[STUCK_KEY], lights.PURPLE, lights.FULL if game.stuck else lights.SOFT)
            if lit:
                pixels.set(self.keys[self._taken], self._hue)
        elif lit:
            pixels.fill(self._hue)
        elif game.stuck:
            pixels.fill(lights.PURPLE, lights.SOFT)
        pixels.countdown(self.countdown.seconds)

    def draw_first(self) -> None:
        countdown = self.countdown
        for place, box in enumerate(self.boxes.all("table")):
            if countdown.seconds:
                box.card(NONE, BACK, countdown.turned)
            else:
                box.card(self.game.table[place], HINT if place == self._hint else 0)

    def draw(self) -> None:
        self.draw_first()
        game = self.game
        boxes = self.boxes
        countdown = self.countdown
        for slot, box in enumerate(boxes.all("hand")):
            style = DARK if self.chosen not in (NONE, slot) else HINT if HAND_KEYS + slot == self._hint else 0
            self.draw_own(box, slot, self._card(slot), style)
        for box, changed_at in zip(self.boxes.all("pointers"), self.changed_at):
            box.picture(self._pointer, "v", FELT if self.frame(changed_at, FRESH_MS, 1) else ORANGE)
        self.draw_key_names()
        boxes["divider"].fill(SHADE)
        yours, table = (WHITE, GOLD | BAR) if self.chosen >= 0 else (GOLD | BAR, WHITE)
        boxes["hand_label"].text(self._yours, yours)
        boxes["table_label"].text(self._table, table)
        down = game.down[self.seat]
        marks = ["✓" if has(down, pile) else "■" if pile == self.pile else "□" for pile in range(game.piles)]
        boxes["piles"].text("".join(marks), GOLD)
        self.draw_standing(-1, self.seat, game.piles_left(self.seat), game.piles)
        counting = countdown.seconds and countdown.turned == 8
        if not (counting and self.count_hides_rivals):
            self.draw_rivals([game.piles_left(seat) for seat in range(game.seats)], [game.piles] * game.seats)
        if not (counting and self._count_hides_status):
            lines = boxes.all("status")
            status = self._status()
            for box, line in zip(lines, status.split("|") if len(lines) > 1 else [status.replace("|", " ")]):
                box.text(line, GOLD)
        if counting:
            countdown.draw()

    def _status(self) -> str:
        """Two short lines."""
        game = self.game
        if self.news():
            return self.news()
        if has(game.stuck, self.seat):
            return self.words["voted"] % (count(game.stuck), game.seats)
        if game.stuck:
            return self.words["vote"]
        if game.counting:
            return self.words["look"] if self.countdown.turned == 8 else "|"
        unaware = self._lit_until and self.chosen < 0 and not (self._browsed or self.front.helper)
        if self._hint == NEXT_KEY or unaware:
            return self.words["next_pile"]
        return self._take_one if self.chosen >= 0 else self._give_one


PLAY = Play
