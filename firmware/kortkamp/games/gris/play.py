"""Gris: a hand to pick from, and a sign to notice."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.sign_screen import OWN_GLOW, SignScreen
from kortkamp.games.gris import events
from kortkamp.games.gris.others import Others
from kortkamp.games.gris.rules import NO_SHOUT, PICK, SIGN, TOUCH
from kortkamp.rules import sign_events
from kortkamp.rules.bits import all_below, has, only
from kortkamp.rules.game import NONE, RANKS
from kortkamp.rules.signs import WORD
from kortkamp.ui import effects, keys, lights
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, BROWN, DARK, FELT, GOLD, GREY, HINT, PINK, SKY

if TYPE_CHECKING:
    from collections.abc import Sequence

    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.screen import Next

_HUES = (lights.CYAN, lights.RED, lights.YELLOW, lights.GREEN)
_SUITS = "♠♥♦♣"
# Nobody has read a new hand this soon, so a press is left over from the last one.
_UNSEEN_MS = const(300)
_FRAMES = const(4)  # of a deal or a pass: one for each side of the table
_FRAME_MS = const(100)
_RETURNED_MS = const(600)  # for each line about returned cards
SQUEAL = (1400, 40, 1900, 40, 2500, 50, 3000, 140, 2600, 50, 2000, 60)
_TOO_SLOW_MS = const(2000)
_SQUEAL_MS = const(400)


class Play(SignScreen):
    LAYOUTS = ("games/gris/play",)
    WORDS = ("games/gris/play",)
    TAPS = "games.gris.touch"
    # The shout, and then a grid's vote or a d-pad's pick. With ▲ to pick, the left thumb can pass alone.
    KEYS = (
        (keys.UPPER_LEFT, keys.UPPER_RIGHT),
        (keys.PAD_SELECT, keys.PAD_A),
        (keys.UPPER_RIGHT, keys.UPPER_LEFT),
        (keys.PAD_SELECT, keys.PAD_UP),
    )

    def __init__(self, front: Front, place: Seat) -> None:
        game = place.game
        super().__init__(
            front,
            place,
            "five" * (game.size == 5),
            "crowded" * (game.seats > 5),
            "colour" * front.view.colour,
        )
        self._controls = memory.load("kortkamp.games.gris." + ("grid" if front.grid else "pad")).CONTROLS(
            self
        )
        self.vote: int = game.direction if game.votes[self.seat] == NONE else game.votes[self.seat]
        self._signs = Sheet("games/gris/signs", front.view.size, only="SHDC" if game.suited else "S")
        self._pointers = Sheet("games/gris/pointers", front.view.size * (self.boxes.size != "small"))
        self._others = Others(self)
        # A board has one seat, and the first person's speaks for the bots.
        self._voices = only(self.seat) | (0 if all_below(self.seat) & ~game.bots else game.bots)
        self._moved_at = -_FRAMES * _FRAME_MS
        self._quiet_at = 0  # when the latest shout is over
        self._said = self._saying = ""
        self._too_slow = False  # whether the tempo has just taken a card
        self._read_hand()
        if game.playing and not game.passes and self.now() - game.passed_at < 1000:
            self._moved_at = front.ticker.now
            front.effect(effects.DEAL)

    def _read_hand(self) -> None:
        game = self.game
        self._new_hand = False
        self.hand = hand = game.hand(self.seat)
        self.chosen = game.picks[self.seat]
        newest = game.newest[self.seat]
        self.newest = hand.index(newest) if newest in hand else NONE
        kinds = [game.kind(card) for card in hand]
        lengths = [kinds.count(kind) for kind in kinds] or [0]
        self.missing: int = game.needed - max(lengths)
        best = hand[lengths.index(max(lengths))] if hand else NONE
        self._suit = best // 13 if game.suited else 0
        self._kind = _card_name(best)[:-1] if game.by_rank else _card_name(best)[-1:]
        self._hint = NONE
        if self.front.helper and self.missing and hand:
            # The last of the shortest kind, since the first of the longest is the one to collect.
            self._hint = max([slot for slot, length in enumerate(lengths) if length == min(lengths)])
        self.cursor = max(0, self.newest) if self._hint == NONE else self._hint
        # Where no key can glow, the goal gives way to the signs' keys.
        legend = self.words.get("legend") if game.suited and game.passes else ""
        self._goals = [legend or self.words["goal_rank" if game.by_rank else "goal"] % game.needed]
        back = [_card_name(card) for card in game.returned if card != NONE]
        if back:
            self._goals = [" ".join(back[at : at + 3]) for at in range(0, len(back), 3)]
            if len(back) < 4:
                self._goals.insert(0, self.words["returned"])

    def press(self, key: int, at_ms: int) -> Next:
        if self.game.playing or key == self.pause_key():
            return super().press(key, at_ms)
        self._controls.press(key, at_ms)  # for the margin of a sign that comes too late
        return None

    def play(self, key: int, at_ms: int) -> None:
        # A sign that wakes the round is never false, so a key held for one wakes it only on release.
        held = key == self.keys[0] or key == keys.PAD_B and not self.front.grid
        if not (self.game.idle and held or self._controls.press(key, at_ms)):
            self.stir(at_ms)

    def release(self, key: int, at_ms: int) -> None:
        if self.game.idle:
            self.stir(at_ms)

    def turn(self, steps: int) -> None:
        self.stir(self.front.ticker.now)

    def stir(self, at_ms: int) -> None:
        """Tell the rules that somebody is here."""
        if self.game.idle or self.now() - self.game.touched_at > 1000:
            self.act(at_ms, TOUCH)

    def _unseen(self, at_ms: int) -> bool:
        return bool(self.now() - (self.front.ticker.now - at_ms) - self.game.passed_at < _UNSEEN_MS)

    def pick(self, slot: int, at_ms: int) -> bool:
        game = self.game
        if slot >= len(self.hand) or game.signed & self.own_seats or self._unseen(at_ms) or not game.playing:
            return False
        if self.act(at_ms, PICK, self.hand[slot], game.ballot(self.vote)):
            self.chosen = self.hand[slot]
        return True

    def cast(self, vote: int, at_ms: int) -> bool:
        if not self.game.rules["both-ways"]:
            return False
        self.vote = vote
        return self.chosen != NONE and self.pick(self.hand.index(self.chosen), at_ms)

    def sign(self, suit: int, at_ms: int) -> bool:
        game = self.game
        # The key that asked for the deal is a sign key too.
        if not game.passes and game.starter == NONE and self._unseen(at_ms):
            return False
        sent = game.playing and self.act(at_ms, SIGN, suit, self.front.held >> self.keys[0] & 1)
        self.note_sign(self.seat, at_ms)
        return bool(sent)

    def hear(self, event: str, seat: int, a: int, b: int) -> None:
        """A sign is silent unless it is shouted. So is a pick, since a board picks for one who has signed."""
        front = self.front
        if event in (events.DEAL, events.PASS, events.SWAP):
            # Read in update(): from inside the rules it would overrun CircuitPython 9's stack.
            self._new_hand = True
            self._moved_at = front.ticker.now
            if event == events.PASS and has(a & ~self.game.signed, self.seat):
                self._too_slow = True
        elif event == sign_events.SIGN and self.game.rules["shout"] and has(self._voices, seat):
            front.sound.play(SQUEAL)
            self._quiet_at = front.ticker.now + _SQUEAL_MS
        elif event == events.PICK and seat == self.seat:
            self.chosen = a
        elif event == events.IGNORED and seat == self.seat:
            self.announce(self.words["no_shout" if a == NO_SHOUT else "no_longer"])

    def update(self) -> Next:
        if self._new_hand:
            self._read_hand()
            if self._too_slow:
                self._too_slow = False
                self.announce(self.words["too_slow"], _TOO_SLOW_MS)
            if self.front.ticker.now >= self._quiet_at:
                self.front.effect(effects.PASS)
        self.find_level(OWN_GLOW, self.game.touched_at if self.game.idle else 0)
        status = self._status()
        if status != self._said:
            self._said = status
            self._saying = self.words[status]
        return None

    def glow(self, pixels: Lights) -> None:
        game = self.game
        hue = _HUES[game.sign_suit] if game.suited else lights.ORANGE
        if pixels.under_keys:
            self._controls.glow(pixels, hue)
            return
        for pixel in _on_strip(pixels.count, game.sign_suit if game.suited else NONE) if self.level else ():
            pixels.set(pixel, hue, self.level)

    def draw_first(self) -> None:
        for slot, (box, card) in enumerate(zip(self.boxes.all("hand"), self.hand)):
            box.card(card, DARK if card == self.chosen else HINT if slot == self._hint else 0)

    def draw(self) -> None:
        game = self.game
        boxes = self.boxes
        self.draw_first()
        boxes["status"].text(self.news() or self._saying, GOLD | BAR if self._said == "complete" else GOLD)
        if game.tempo_ms:
            ticking = game.playing and not game.idle
            boxes["tempo"].meter(ticking and self.seconds_to(game.tempo_at()), game.rules["tempo"], SKY)
        self._draw_pointers()
        for at, box in enumerate(boxes["letters"].columns(4, gap=1)):
            earned = at < game.letters[self.seat]
            if earned or self.front.view.colour:
                box.text(WORD[at], PINK | BAR if earned else GREY)
        self._others.draw(self._pointers)
        self._draw_rim()
        if game.signed & self.own_seats or self.level == lights.FULL or not self.missing:
            self._draw_sign()
        elif self.hand:
            self.draw_marks(_SUITS[game.sign_suit] * game.suited)
            goals = self._goals
            boxes["goal"].text(goals[self.frame(self._moved_at, _RETURNED_MS, len(goals) - 1)])
            boxes["kind"].headline(self._kind, GOLD, 1 if boxes.size == "small" else 2)
            boxes["progress"].pips(game.needed - self.missing, game.needed)
        self.draw_spoons()

    def _draw_rim(self) -> None:
        """At a deal or a pass, a light runs round the table the way that the cards go."""
        frame = self.frame(self._moved_at, _FRAME_MS, _FRAMES)
        lit = NONE if frame == _FRAMES else (-frame if self.game.direction else frame) % _FRAMES
        for side, box in enumerate(self.boxes.all("rim")):
            box.fill(BROWN if side != lit else GOLD if self.front.view.colour else FELT)

    def _draw_sign(self) -> None:
        """In the goal's place: the sign to make, the one that was made, or one that has become plain."""
        game = self.game
        suit = game.sign_suit if self.level else self._suit
        if game.signed & self.own_seats:
            names = ["hush"] * game.playing
        elif not self.missing or self.front.helper:
            names = ["hold_shout" if game.rules["shout"] else "hold", "press"]
        else:
            names = ["spotted", "press"][: 1 + game.suited]
        if self.boxes["sign"].width:
            self.boxes["sign"].picture(self._signs, "SHDC"[suit])
        for box, name in zip(self.boxes.all("how"), names):
            by_suit = name == "press" and game.suited
            box.text(self.words["press_suit"].split("|")[suit] if by_suit else self.words[name])

    def _draw_pointers(self) -> None:
        """The pointer follows the d-pad. On a grid it shows the new card."""
        slot = max(0, self.newest) if self.front.grid else self.cursor
        hand = self.boxes.all("hand")
        pointer = self.boxes["pointer"].moved(hand[slot].x - hand[0].x, 0)
        shown = self.hand and (self.newest != NONE or not self.front.grid)
        pointer.picture(self._pointers, "ud"[pointer.y < hand[slot].y], GOLD if shown else 0)
        bar = self.boxes["newest"].moved(hand[max(0, self.newest)].x - hand[0].x, 0)
        bar.fill(0 if self.newest == NONE else GOLD)

    def _status(self) -> str:
        game = self.game
        if game.idle:
            return "idle"
        if not self.hand:
            return "out"
        if not game.playing:
            return "over"
        if game.signed & self.own_seats:
            return "safe"
        if game.locked_until[self.seat]:
            return "wrong"
        if not self.missing:
            return "complete"
        if game.rules["both-ways"]:
            return "vote_right" if self.vote else "vote_left"
        return "choose" if self.chosen == NONE else "chosen"


def _on_strip(count: int, suit: int) -> Sequence[int]:
    """The lights of a sign: by suit the middle, the left, the right or both ends; else all but the ends."""
    end = count - 1
    if suit == NONE:
        return range(1, end) if count > 2 else range(count)
    return ((end // 2, end - end // 2), (0, min(1, end)), (max(0, end - 1), end), (0, end))[suit]


def _card_name(card: int) -> str:
    return "" if card == NONE else RANKS[card % 13].replace("T", "10") + _SUITS[card // 13]


PLAY = Play
