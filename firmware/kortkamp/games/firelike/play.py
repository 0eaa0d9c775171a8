"""Fire like: the held pile on the left and the table on the right, each lying as its keys do."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.names import short_names
from kortkamp.games.firelike.controls import GRID_KEYS, HAND_KEYS, NEXT_KEY, PAD_KEYS, STUCK_KEY
from kortkamp.games.firelike.rules import HOLD, STUCK, SWAP
from kortkamp.rules.game import NONE
from kortkamp.ui import lights, sound
from kortkamp.ui.style import BAR, CENTRE, COUNT, DARK, GOLD, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights

# A finger that lands this soon after a table card changed was on its way to the old one.
_UNSEEN_MS = const(400)
_VERDICT_MS = const(400)


class Play(GameScreen):
    LAYOUTS = ("games/firelike/play",)
    WORDS = ("common", "games/firelike/play")
    KEYS = (GRID_KEYS, PAD_KEYS)

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        self.pile = self.game.held[self.seat]  # ahead of the game's, so that the knob never waits
        self.chosen = NONE  # the slot of the card to give
        self._was = [NONE] * 4
        self._changed_at = [-_UNSEEN_MS] * 4
        self._seen = self._listed = [NONE] * 4  # the table as the display shows it, and as it soon will
        self._taken = self._hue = self._lit_until = self._count = 0
        self._names = short_names(self, self.rivals()[0][1], ": 0")

    def _card(self, slot: int) -> int:
        return int(self.game.cards[4 * (self.game.piles * self.seat + self.pile) + slot])

    def turn(self, steps: int) -> None:
        if self.game.playing:
            self.chosen = NONE
            self.pile = self.game.next_pile(self.seat, self.pile, steps)
            self.act(self.front.ticker.now, HOLD, self.pile)

    def play(self, key: int, at_ms: int) -> None:
        if key not in self.keys:
            return
        index = self.keys.index(key)
        if index == STUCK_KEY:
            self.act(at_ms, STUCK, 1 - (self.game.stuck >> self.seat & 1))
        elif index >= 8:
            self.turn(1 if index == NEXT_KEY else -1)
        elif index >= HAND_KEYS or (self.chosen < 0 and not self.front.grid):
            self.chosen = index & 3
            self.front.sound.play(sound.CLICK)
        elif self.chosen < 0:
            self.announce(self.words["yours_first"])
        else:
            self._take(index, at_ms)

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
        if event == "go":
            front.sound.play(sound.GO)
        elif event == "swap":
            place = self.game.table.index(a)
            if front.ticker.now - self._changed_at[place] >= _UNSEEN_MS:
                self._was[place] = b
            self._changed_at[place] = front.ticker.now
        if seat != self.seat:
            return
        if event == "swap":
            self._light(lights.GREEN)
            self.announce("")
            front.sound.play(sound.LAID)
        elif event == "down":
            self.pile = self.game.held[seat]
            self.chosen = NONE
            self.announce(self.words["down"])
            front.sound.play(sound.WIN[:6])
        elif event == "lost":
            self._light(lights.ORANGE)
            self.announce(self.words["late"] % b if b >= 0 else self.words["gone"])
            front.sound.play(sound.LOST)

    def update(self) -> None:
        self._count = self.count_down(self.game.started_at) if self.game.counting else 0

    def painted(self) -> None:
        self._seen = self._listed

    def glow(self, pixels: Lights) -> None:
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
        pixels.countdown(self._count)

    def draw(self) -> None:
        game = self.game
        boxes = self.boxes
        self._listed = [NONE] * 4 if self._count else list(game.table)
        for box, card in zip(boxes.all("table"), game.table):
            box.card(self._count or card, COUNT if self._count else 0)
        for slot, box in enumerate(boxes.all("hand")):
            box.card(self._card(slot), DARK if self.chosen >= 0 and self.chosen != slot else 0)
        yours, table = (WHITE, GOLD | BAR) if self.chosen >= 0 else (GOLD | BAR, WHITE)
        boxes["hand_label"].text(self.words["yours"], yours)
        boxes["table_label"].text(self.words["table"], table)
        boxes["divider"].fill(WHITE)
        down = game.down[self.seat]
        boxes["piles"].text(
            "".join(
                ["✓" if down >> pile & 1 else "■" if pile == self.pile else "□" for pile in range(game.piles)]
            )
        )
        lines = boxes.all("status")
        status = self._status()
        for box, line in zip(lines, status.split("|") if len(lines) > 1 else [status.replace("|", " ")]):
            box.text(line, GOLD)
        self._draw_rivals()

    def _draw_rivals(self) -> None:
        """How many piles each of the others has left."""
        for seat, box in self.rivals():
            left = str(self.game.piles_left(seat))
            if box.room("Name: 0") >= 0:
                box.text(self._names[seat] + ": " + left, WHITE | CENTRE)
            else:
                self.draw_numbered(box, seat, left)

    def _status(self) -> str:
        """Two short lines."""
        game = self.game
        if self.news():
            return self.news()
        if game.stuck >> self.seat & 1:
            return self.words["voted"] % (bin(game.stuck).count("1"), game.seats)
        if game.stuck:
            return self.words["vote"]
        return self.words["look"] if game.counting else "|"


PLAY = Play
