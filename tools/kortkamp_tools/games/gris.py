"""Gris on the laptop: its record, its keys and its replay."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.gris import events, rules
from kortkamp.games.gris.grid import GRID_CARDS, GRID_SIGNS
from kortkamp.games.gris.pad import PAD_SIGNS
from kortkamp.rules import sign_events, signs
from kortkamp.rules.bits import has, seats_in
from kortkamp.rules.game import NONE, SUITS
from kortkamp.ui import keys
from kortkamp_tools.record import signs as sign_lines
from kortkamp_tools.record.writer import CARDS, card_name
from kortkamp_tools.replay.rerun import Rerun

if TYPE_CHECKING:
    from kortkamp.games.gris.play import Play
    from kortkamp_tools.record import writer
    from kortkamp_tools.replay.reader import Line
    from kortkamp_tools.sim.hands import Fingers

HEAVIEST = {"signs": 1, "spoons": 1, "both-ways": 1, "tempo": 1}
ENDINGS = (rules.SIGN,) * signs.PIG
DIRECTIONS = ("left", "right")


def fields(game: rules.Gris, event: str, seat: int, a: int, b: int) -> writer.Line | None:
    seats = range(game.seats)
    if event == events.DEAL:
        return {
            "hands": [[card_name(card) for card in game.hand(each)] for each in seats],
            "stock": [card_name(card) for card in game.cards[52 - game.stock_left :]],
        }
    if event == events.PICK:
        return {"seat": seat, "card": card_name(a), "vote": None if b == NONE else DIRECTIONS[b]}
    if event == events.PASS:
        picked_for, direction = a, b
        cards = [
            card_name(game.newest[game.neighbour(each)]) if has(game.active, each) else None for each in seats
        ]
        return {"cards": cards, "direction": DIRECTIONS[direction], "picked_for": seats_in(picked_for)}
    if event == events.SWAP:
        return {"seat": seat, "card": card_name(a), "drawn": card_name(b)}
    if event == events.MISS:
        return {"seat": seat, "lock_ms": a, "suit": SUITS[b]}
    if event == events.IDLE or event == events.WAKE:
        return {}
    line = sign_lines.fields(game, event, seat, a, b)
    if line and event == sign_events.SIGN and game.suited:
        line["suit"] = SUITS[b]
    return line


def press(fingers: Fingers, screen: Play, seat: int, move: tuple[int, int, int]) -> None:
    verb, a, b = move
    grid = screen.front.grid
    shout_key = screen.keys[0]
    if verb == rules.TOUCH:
        fingers.tap(shout_key)
    elif verb == rules.SIGN:
        shouting = b and screen.game.rules["shout"]
        if grid:
            fingers.tap(GRID_SIGNS[a], shout_key if shouting else None)
            return
        if shouting:
            # Fingers holds one key at a time, so a second hand takes this one.
            fingers.other_hand().tap(shout_key, hold_ms=70)
        fingers.tap(PAD_SIGNS[a], keys.PAD_B)
    elif a in screen.hand:
        vote = rules.direction_of(b)
        if screen.game.rules["both-ways"] and vote != screen.vote:
            down = vote == rules.RIGHT or screen.front.left_handed
            fingers.tap(screen.keys[1] if grid else keys.PAD_DOWN if down else keys.PAD_UP)
        slot = screen.hand.index(a)
        if not grid:
            size = len(screen.hand)
            steps = (slot - screen.cursor) % size
            for _ in range(min(steps, size - steps)):
                fingers.tap(keys.PAD_RIGHT if 2 * steps <= size else keys.PAD_LEFT)
        fingers.tap(GRID_CARDS + slot if grid else keys.PAD_A)


class Gris(Rerun, rules.Gris):
    CONTRACT = {
        "deal": (),
        "pass": (),
        "swap": ("seat", "card", "drawn"),
        "sign": (),
        "miss": (),
        "round": ("letters",),
    }
    EXTRAS = ("pick", "idle", "wake")

    def pass_time(self, t: int) -> None:
        super().pass_time(t)
        for seat, until in enumerate(self.locked_until):
            if 0 < until <= t and self.playing and not self.idle:
                self.locked_until[seat] = 0
                self.emit(events.UNLOCK, seat, 0, 0)

    def _check_held(self, line: Line, seat: int, card: int) -> int:
        if card not in self.hand(seat):
            raise line.bad(f"seat {seat} does not hold {CARDS[card]}")
        return card

    def on_deal(self, line: Line) -> None:
        sizes = [0 if has(self.pigs, seat) else self.size for seat in range(self.seats)]
        hands = line.cards("hands", sizes, f"lists of {sizes} cards")
        self.deal_cards(line, hands + line.cards("stock", 52 - len(hands), f"{52 - len(hands)} cards"))

    def on_pick(self, line: Line) -> None:
        seat = self.seat(line)
        vote = NONE if line.fields.get("vote") is None else line.choice("vote", DIRECTIONS)
        card = self.picks[seat] = self._check_held(line, seat, line.card("card"))
        self.votes[seat] = vote
        self.emit(events.PICK, seat, card, vote)

    def on_idle(self, line: Line) -> None:
        self._go_idle()

    def on_wake(self, line: Line) -> None:
        if self.idle:
            self._wake()

    def on_pass(self, line: Line) -> None:
        self.on_wake(line)
        cards = line.fields.get("cards")
        wanted = "a card per seat, and null for a seat that is out"
        if type(cards) is not list or len(cards) != self.seats:
            raise line.wrong("cards", wanted)
        self.direction = line.choice("direction", DIRECTIONS if self.rules["both-ways"] else DIRECTIONS[:1])
        picked_for = line.seats("picked_for", self.seats)
        for seat, name in enumerate(cards):
            if name not in (CARDS if has(self.active, seat) else [None]):
                raise line.wrong("cards", wanted)
            if name:
                self.picks[seat] = self._check_held(line, seat, CARDS.index(name))
                self.votes[seat] = NONE if has(picked_for, seat) else self.direction
        self._pass()

    def on_swap(self, line: Line) -> None:
        raise line.bad("no card came back to anyone here")

    def on_sign(self, line: Line) -> None:
        self.on_wake(line)
        suit = line.choice("suit", SUITS) if self.suited else 0
        self.act(self.seat(line), rules.SIGN, suit, 1)

    def on_miss(self, line: Line) -> None:
        self.on_wake(line)
        if self.starter != NONE:
            self.act(self.seat(line), rules.SIGN, (self.sign_suit + 1) % 4, 1)

    def on_round(self, line: Line) -> None:
        if self.race_over():
            self._end_race()
        else:
            self._end_round(0, signs.STALLED)


REPLAY = Gris
