"""Stress: four cards that lie as their keys do, and the centre piles."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.race_screen import FRESH_MS, RaceScreen
from kortkamp.games.stress import controls, events
from kortkamp.games.stress.controls import CALL_KEY, MARK_KEY, RUN_KEY
from kortkamp.games.stress.rules import BY_SHOUT, CALL, PICK, RUN, SHOUT, TURN, UNAIMED, fits
from kortkamp.games.stress.rules import PLAY as LAY
from kortkamp.rules.bits import has, only
from kortkamp.rules.game import NEVER, NONE
from kortkamp.ui import effects, lights
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import (
    BACK,
    BAR,
    BROWN,
    CENTRE,
    CREAM,
    DARK,
    FELT,
    GOLD,
    HINT,
    ORANGE,
    RIGHT,
    WHITE,
)

if TYPE_CHECKING:
    from collections.abc import Iterator

    from kortkamp.games.common.seat import Seat
    from kortkamp.games.stress.rival import Rival
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.screen import Next

# Nobody has read a new card this soon: a press on a refill is a double tap.
_UNSEEN_MS = const(200)
_VERDICT_MS = const(400)
_IMPACT_MS = const(160)
_ALL_SLOTS = const(15)
_LONG_AGO = const(-10000)
# The card that stopped play has the eye to itself for a moment, and is shown longer before a flip covers it.
_ALONE_MS = const(250)
_STOPPED_MS = const(600)
_ORDER = "A 2 3 4 5 6 7 8 9 10 J Q K A"
_RANKS = _ORDER.split()


class Play(RaceScreen):
    LAYOUTS = ("games/stress/play",)
    WORDS = ("games/stress/play",)
    TAPS = "games.stress.touch"
    KEYS = (controls.GRID_KEYS, controls.PAD_KEYS, controls.LEFT_GRID_KEYS, controls.LEFT_PAD_KEYS)

    def __init__(self, front: Front, place: Seat) -> None:
        game = place.game
        super().__init__(front, place, game.tops[0] < 0, "helper" if front.helper else "")
        self.mark = self.seat
        self._refilled_at = [-_UNSEEN_MS] * 4
        self._tops = list(self.game.tops)
        self._under = [NONE] * 4  # per pile, the card that another player last covered
        self._hues = [0] * 4  # per slot: white while a press is on its way, then its verdict
        self._lit_until = [0] * 4
        self._latest = self._hint = 0
        boxes = self.boxes
        order = boxes["order"]
        self._order = Sheet("games/stress/order") if order.width and order.room(_ORDER) < 0 else None
        self._dealt_cards = [game.cuts[seat + 1] - game.cuts[seat] for seat in range(game.seats)]
        self._status_hides_own = boxes["status"].y == boxes.all("counts")[-1].y
        self._landing = Sheet("games/stress/landing", int(boxes["pointers"].height >= 5) * front.view.size)
        self._laid = (NONE, 0, 0, _LONG_AGO)  # the latest card's seat, slot, pile and local time
        self._rival: Rival | None = None
        if boxes["face"].width and place.tally():  # a lesson has no room for one
            self._rival = memory.load("kortkamp.games.stress.rival").Rival(self)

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
            self.lay(slot, at_ms)

    def lay(self, slot: int, at_ms: int) -> None:
        game = self.game
        seat = self.seat
        card = game.card(seat, slot)
        seen = at_ms - max(self.changed_at) >= _UNSEEN_MS
        if game.must_shout(seat) and seen:
            self.act(at_ms, SHOUT)
        elif card < 0 or at_ms - self._refilled_at[slot] < _UNSEEN_MS:
            return
        elif game.must_pick(seat) and seen:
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
            unseen = at_ms - self.changed_at[pile] < _UNSEEN_MS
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
        game = self.game
        if game.flip_at and has(game.shouts, self.seat):
            return True
        locked_until = game.locked_until[self.seat]
        return locked_until > game.now and self.before(locked_until)

    def _has_to_shout(self) -> bool:
        """From the flip until the result is shown."""
        return self.game.reason == BY_SHOUT and not self.game.left[self.seat]

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        front = self.front
        game = self.game
        pile = b  # in the events that have one
        if event == events.PLAY:
            self._laid = (seat, game.laid_from, pile, front.ticker.now)
            if seat != self.seat:
                self._under[pile] = self._tops[pile]
                self.changed_at[pile] = front.ticker.now
        if self._rival and game.bots:
            self._rival.hear(event, seat)
        self._tops[:] = game.tops
        if event == events.FLIP:
            self.countdown.seconds = 0
            front.effect(effects.GO)
        elif event == events.LOST and game.race_winner == self.seat:
            self.tell_race(True, game.lost_ms[seat])
        elif seat != self.seat:
            return
        elif event in (events.PLAY, events.RUN):
            self._refilled_at[game.laid_from] = front.ticker.now
            self.changed_at[pile] = _LONG_AGO
            self._light(game.laid_from, lights.GREEN)
            self.announce("")
            front.effect(effects.LAID)
        elif event == events.LOST:
            self._light(game.hand(seat).index(a), lights.ORANGE)
            self.tell_race(False, game.lost_ms[seat])
        elif event in (events.MISS, events.EARLY):
            if event == events.MISS:
                self._light(game.hand(seat).index(a), lights.RED)
            self.announce("")
            front.effect(effects.MISS)

    def update(self) -> Next:
        game = self.game
        self.count_to(game.flip_at)
        self._hint = game.playable(self.seat) if self.front.helper else game.hint(self.seat)
        if self._has_to_shout() and game.playing:
            self._hint = _ALL_SLOTS
        if self._rival and game.bots:
            self._rival.update()
        if self.boxes["rim"].width:
            self.mover = NONE if self.frame(self._laid[3], _IMPACT_MS, 1) else self._laid[0]
        return None

    def glow(self, pixels: Lights) -> None:
        pixels.countdown(self.countdown.seconds)
        if pixels.under_keys:
            self._glow_keys(pixels)
        elif self._locked():
            pixels.fill(lights.RED)
        elif self._lit(self._latest):
            pixels.fill(self._hues[self._latest])
        elif self._hint and not self.game.hidden:
            pixels.fill(lights.YELLOW, lights.SOFT)

    def _lit(self, slot: int) -> bool:
        lit = self.front.ticker.now < self._lit_until[slot]
        if lit:
            self.front.wake(self._lit_until[slot])
        return lit

    def _glow_keys(self, pixels: Lights) -> None:
        game = self.game
        locked = self._locked()
        hint = 0 if game.hidden else self._hint  # the rivals see the lights too
        for slot in range(4):
            key = self.keys[slot]
            if locked:
                pixels.set(key, lights.RED)
            elif self._lit(slot):
                pixels.set(key, self._hues[slot])
            elif has(hint, slot):
                pixels.set(key, lights.YELLOW)
            elif game.card(self.seat, slot) >= 0:
                pixels.set(key, lights.BLUE, lights.SOFT)
        if game.runs:
            pixels.set(self.keys[RUN_KEY], lights.CYAN, lights.SOFT)
        if game.may_call(self.seat):
            pixels.set(self.keys[CALL_KEY], lights.PURPLE)

    def draw_first(self) -> None:
        game = self.game
        countdown = self.countdown
        covered = countdown.seconds and (game.tops[0] < 0 or not self.before(game.moved_at + _STOPPED_MS))
        piles = self.boxes.all("piles")
        for pile in range(game.seats):  # a zip() or an enumerate() leaves 100 bytes of garbage
            if covered:
                piles[pile].card(NONE, BACK, countdown.turned)
            else:
                piles[pile].card(game.tops[pile])

    def draw(self) -> None:
        for _ in self.draw_in_parts():
            pass

    def draw_in_parts(self) -> Iterator[None]:
        self.draw_first()
        game = self.game
        boxes = self.boxes
        countdown = self.countdown
        locked = self._locked()
        if self._has_to_shout():
            boxes["shout"].headline(self.words["shout.headline"] if game.playing and not locked else "")
        else:
            self._draw_hand(locked)
        for pile in range(game.seats):
            boxes.all("marks")[pile].fill(GOLD if pile == self.mark else FELT)
        yield
        self._draw_landing()
        # The count goes as the cards begin to turn, so that nothing is left to erase at the flip.
        counting = countdown.seconds and countdown.turned == 8 and not self._just_stopped()
        if not (counting and self.count_hides_rivals):
            self._draw_rivals()
        yield
        status = self._status(locked)
        left = game.left[self.seat]
        box = boxes["status"]
        if not (status and self._status_hides_own):
            self.draw_standing(-1, self.seat, left, self._dealt_cards[self.seat], self._clock())
        elif boxes["beside_count"].room(status) >= 0:
            box = boxes["beside_count"]
            boxes.all("counts")[-1].text(str(left), GOLD | RIGHT)
        if status or not self._status_hides_own:
            box.text(status, GOLD)
        if counting:
            countdown.draw()
        elif self._rival:
            self._rival.draw()

    def _draw_landing(self) -> None:
        """The rim round the piles flashes in the colour of who laid, with a burst on their side."""
        boxes = self.boxes
        own = self.mover == self.seat
        struck = NONE if self.mover == NONE else self._laid[2]
        for pile in range(self.game.seats):
            ink = FELT if self.frame(self.changed_at[pile], FRESH_MS, 1) else ORANGE
            boxes.all("pointers")[pile].picture(self._landing, "V" if pile == struck else "v", ink)
            if boxes["landing"].width:
                boxes.all("landing")[pile].picture(
                    self._landing, "A", GOLD if own and pile == struck else FELT
                )
        for box in boxes.all("rim"):
            box.fill(BROWN if struck == NONE else GOLD if own else ORANGE)

    def _just_stopped(self) -> bool:
        return self.game.tops[0] >= 0 and self.before(self.game.moved_at + _ALONE_MS)

    def _clock(self) -> str:
        game = self.game
        if game.limit_at == NEVER:
            return ""
        left_s = self.seconds_to(game.limit_at) if game.playing else (game.limit_at - game.now) // 1000
        return "%d:%02d" % divmod(max(0, min(left_s, game.rules["time-limit"])), 60)

    def _draw_rivals(self) -> None:
        game = self.game
        self.draw_rivals(game.left, self._dealt_cards)
        for seat, box in zip(self.rivals, self.boxes.all("ranks")):
            pitch = box.width + 1 >> 2
            for slot in range(4 if pitch and not game.hidden else 0):
                card = game.card(seat, slot)
                ink = ORANGE if seat == self.mover and slot == self._laid[1] else CREAM
                rank, style = (_RANKS[card % 13], ink | BAR | CENTRE) if card >= 0 else ("", WHITE)
                self.front.view.text(box.x + slot * pitch, box.y, pitch - 1, rank, style)
        order = self.boxes["order"]
        if self._order:
            order.picture(self._order, "o")
        else:
            order.text(_ORDER)

    def _draw_hand(self, locked: bool) -> None:
        game = self.game
        seat = self.seat
        framed = self._hint
        if game.must_pick(seat) and game.picks[seat] >= 0:
            framed = only(game.picks[seat])
        slots = self.boxes.all("slots")
        for slot in range(4):
            card = game.card(seat, slot)
            style = DARK if locked else HINT if has(framed, slot) else 0
            if game.hidden and card >= 0 and game.turned[seat] != slot:
                card, style = NONE, style | BACK
            self.draw_own(slots[slot], slot, card, style)
        self.draw_key_names()

    def _status(self, locked: bool) -> str:
        words = self.words
        game = self.game
        if game.must_shout(self.seat):
            return words["shout.locked" if locked else "shout.coming" if game.flip_at else "shout.press"]
        if self.news():
            return self.news()
        if game.flip_at:
            if self.countdown.turned < 8 or self._just_stopped():
                return ""
            if game.must_pick(self.seat) and game.left[self.seat] > 1:
                return words["pick"]
            return words["get_ready" if game.tops[0] < 0 else "stuck" if game.caller < 0 else "called"]
        if locked:
            return words["locked"]
        if game.may_call(self.seat):
            return words["call"]
        return ""


PLAY = Play
