"""Stress: four cards that lie as their keys do, and the centre piles."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.stress.controls import CALL_KEY, GRID_KEYS, MARK_KEY, PAD_KEYS, RUN_KEY
from kortkamp.games.stress.rules import CALL, PICK, RUN, TURN, UNAIMED, fits
from kortkamp.games.stress.rules import PLAY as LAY
from kortkamp.rules.game import NEVER, NONE
from kortkamp.ui import lights, sound
from kortkamp.ui.style import BACK, BAR, COUNT, DARK, GOLD, RIGHT, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights

# Nobody has read a new card this soon: a press on a refill is a double tap.
_UNSEEN_MS = const(200)
_VERDICT_MS = const(400)


class Play(GameScreen):
    LAYOUTS = ("games/stress/play",)
    WORDS = ("common", "games/stress/play")
    KEYS = (GRID_KEYS, PAD_KEYS)

    def __init__(self, front: Front, place: Seat) -> None:
        super().__init__(front, place)
        self.mark = self.seat
        self._refilled_at = [-_UNSEEN_MS] * 4
        self._tops = list(self.game.tops)
        self._under = [NONE] * 4  # per pile, the card that another player last covered, and when
        self._covered_at = [-_UNSEEN_MS] * 4
        self._hues = [0] * 4  # per slot: white while a press is on its way, then its verdict
        self._lit_until = [0] * 4
        self._latest = 0
        self._count = 0
        self._named = [self._named_count(self.seat, self.boxes["own"])]
        self._numbered = self.rivals()
        if self.game.seats == 2:
            self._named.insert(0, self._named_count(*self._numbered.pop()))

    def _named_count(self, seat: int, box: Box) -> tuple[int, str, Box, Box]:
        name_box, count_box = box.split_right("00")
        return (seat, self.name(seat), name_box, count_box)

    def turn(self, steps: int) -> None:
        self.mark = (self.mark + steps) % self.game.seats

    def play(self, key: int, at_ms: int) -> None:
        if key not in self.keys:
            return
        slot = self.keys.index(key)
        if slot == MARK_KEY:
            self.turn(1)
        elif slot == CALL_KEY:
            self.act(at_ms, CALL)
        elif slot < 4:
            self._play_slot(slot, at_ms)

    def _play_slot(self, slot: int, at_ms: int) -> None:
        game = self.game
        seat = self.seat
        card = game.active[4 * seat + slot]
        if card < 0 or at_ms - self._refilled_at[slot] < _UNSEEN_MS:
            return
        if game.must_pick(seat) and at_ms - max(self._covered_at) >= _UNSEEN_MS:
            self.act(at_ms, PICK, card)
        elif game.hidden and game.turned[seat] != slot:
            self.act(at_ms, TURN, card)
        else:
            pile = self._aim(card, at_ms)
            verb = RUN if self.front.held >> self.keys[RUN_KEY] & 1 else LAY
            sent = self.act(at_ms, verb, card, pile if pile >= 0 else self.mark + UNAIMED)
            if sent and not game.flip_at and at_ms >= self._lit_until[slot] and not self._locked():
                self._light(slot, lights.WHITE)

    def _aim(self, card: int, at_ms: int) -> int:
        """The pile that the player meant, who cannot yet have seen a card that has just been laid."""
        game = self.game
        for step in range(game.seats):
            pile = (self.mark + step) % game.seats
            unseen = at_ms - self._covered_at[pile] < _UNSEEN_MS
            if fits(card, self._under[pile] if unseen else game.tops[pile]):
                return pile
        return NONE

    def _light(self, slot: int, hue: int) -> None:
        if self.front.lights.under_keys and hue != lights.WHITE:
            self.front.lights.recolour(self.keys[slot], hue)
        self._hues[slot] = hue
        self._lit_until[slot] = self.front.ticker.now + _VERDICT_MS
        self._latest = slot

    def _locked(self) -> bool:
        locked_until = self.game.locked_until[self.seat]
        return locked_until > self.game.now and self.before(locked_until)

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        front = self.front
        game = self.game
        if event == "play" and seat != self.seat:
            self._under[b] = self._tops[b]
            self._covered_at[b] = front.ticker.now
        self._tops[:] = game.tops
        if event == "flip":
            self._seconds = 0
            front.sound.play(sound.GO)
        elif seat != self.seat:
            return
        elif event in ("play", "run"):
            self._refilled_at[game.laid_from] = front.ticker.now
            self._covered_at[b] = -_UNSEEN_MS
            self._light(game.laid_from, lights.GREEN)
            self.announce("")
            front.sound.play(sound.LAID)
        elif event == "lost":
            self._light(game.active.index(a) & 3, lights.ORANGE)
            self.announce(self.words["late"] % game.lost_ms[seat])
            front.sound.play(sound.LOST)
        elif event == "miss":
            front.sound.play(sound.MISS)

    def update(self) -> None:
        self._count = self.count_down(self.game.flip_at) if self.game.flip_at else 0

    def glow(self, pixels: Lights) -> None:
        pixels.countdown(self._count)
        if pixels.under_keys:
            self._glow_keys(pixels)
        elif self._locked():
            pixels.fill(lights.RED)
        elif self._lit(self._latest):
            pixels.fill(self._hues[self._latest])
        elif self.game.hint(self.seat):
            pixels.fill(lights.YELLOW, lights.SOFT)

    def _lit(self, slot: int) -> bool:
        lit = self.front.ticker.now < self._lit_until[slot]
        if lit:
            self.front.wake(self._lit_until[slot])
        return lit

    def _glow_keys(self, pixels: Lights) -> None:
        game = self.game
        locked = self._locked()
        hint = game.hint(self.seat)
        for slot in range(4):
            key = self.keys[slot]
            if locked:
                pixels.set(key, lights.RED)
            elif self._lit(slot):
                pixels.set(key, self._hues[slot])
            elif hint >> slot & 1:
                pixels.set(key, lights.YELLOW)
            elif game.active[4 * self.seat + slot] >= 0:
                pixels.set(key, lights.BLUE, lights.SOFT)
        if game.runs:
            pixels.set(self.keys[RUN_KEY], lights.CYAN, lights.SOFT)
        if game.may_call(self.seat):
            pixels.set(self.keys[CALL_KEY], lights.PURPLE)

    def draw(self) -> None:
        game = self.game
        boxes = self.boxes
        locked = self._locked()
        # The card that stopped play is shown for a moment before the countdown covers it.
        counting = self._count and (game.tops[0] < 0 or not self.before(game.moved_at + 600))
        for box, top in zip(boxes.all("piles"), game.tops):
            box.card(self._count if counting else top, COUNT if counting else 0)
        self._draw_hand(locked)
        for pile, box in zip(range(game.seats), boxes.all("marks")):
            box.fill(GOLD if pile == self.mark else 0)
        boxes["divider"].fill(WHITE)
        for seat, box in self._numbered:
            self.draw_numbered(box, seat, str(game.left[seat]))
        boxes["status"].text(self._status(locked), GOLD)
        for seat, name, name_box, count_box in self._named:
            style = WHITE | BAR if seat == self.seat else WHITE
            name_box.text(name, style)
            count_box.text(str(game.left[seat]), style | RIGHT)

    def _draw_hand(self, locked: bool) -> None:
        game = self.game
        seat = self.seat
        picking = game.must_pick(seat) and game.picks[seat] >= 0
        hint = game.hint(seat)
        for slot, box in enumerate(self.boxes.all("slots")):
            card = game.active[4 * seat + slot]
            dark = locked or (hint and not hint >> slot & 1) or (picking and slot != game.picks[seat])
            style = DARK if dark else 0
            if game.hidden and card >= 0 and game.turned[seat] != slot:
                card, style = NONE, style | BACK
            box.card(card, style)

    def _status(self, locked: bool) -> str:
        words = self.words
        game = self.game
        if self.news():
            return self.news()
        if game.flip_at:
            if game.must_pick(self.seat) and game.left[self.seat] > 1:
                return words["pick"]
            return words["get_ready" if game.tops[0] < 0 else "stuck" if game.caller < 0 else "called"]
        if locked:
            return words["locked"]
        if game.may_call(self.seat):
            return words["call"]
        if game.playing and game.limit_at != NEVER:
            return "%d:%02d" % divmod(self.seconds_to(game.limit_at), 60)
        return ""


PLAY = Play
