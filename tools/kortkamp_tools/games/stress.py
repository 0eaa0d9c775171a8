"""Stress on the laptop: its record, its keys and its replay."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.stress import events, rules
from kortkamp.games.stress.controls import CALL_KEY, MARK_KEY, RUN_KEY
from kortkamp.rules.bits import seats_in
from kortkamp.rules.game import NEVER
from kortkamp_tools.record.writer import CARDS, card_name
from kortkamp_tools.replay.rerun import Rerun

if TYPE_CHECKING:
    from kortkamp.games.stress.play import Play
    from kortkamp_tools.record import writer
    from kortkamp_tools.replay.reader import Line
    from kortkamp_tools.sim.hands import Fingers

HEAVIEST = {"time-limit": 3, "runs": 1}
ENDINGS = ()  # the time limit ends one
REASONS = ("play", "flip", "time", "shout")

_CALLED_COUNT_MS = 2000


def fields(game: rules.Stress, event: str, seat: int, a: int, b: int) -> writer.Line | None:
    if event == events.DEAL:
        cuts = game.cuts
        hands = [[card_name(card) for card in game.deck[cuts[s] : cuts[s + 1]]] for s in range(game.seats)]
        return {"hands": hands, "flip_at": game.flip_at}
    if event == events.COUNTDOWN:
        return {"caller": seat if seat >= 0 else None, "flip_at": game.flip_at}
    if event == events.FLIP:
        return {"cards": [card_name(card) for card in game.tops], "called": seat >= 0}
    if event == events.ROUND:
        reason, leaders = a, b
        return {
            "winners": [seat] if seat >= 0 else [],
            "reason": REASONS[reason],
            "leaders": seats_in(leaders),
            "length_ms": game.length_ms,
        }
    if event in (events.HINT, events.STALL):
        return {}
    if event in (events.SHOUT, events.EARLY):
        return {"seat": seat}
    line: writer.Line = {"seat": seat, "card": card_name(a)}
    # Two decks can put the same name in two slots, so a viewer needs the slot too.
    line["slot"] = game.laid_from if event in (events.PLAY, events.RUN) else game.hand(seat).index(a)
    if event == events.PLAY:
        line["pile"] = b
    elif event == events.RUN:
        line.update({"event": events.PLAY, "pile": b, "run": True})
    elif event == events.MISS:
        line["lock_ms"] = b
    elif event == events.LOST:
        line.update({"pile": b, "by_ms": game.lost_ms[seat]})
    return line


def press(fingers: Fingers, screen: Play, seat: int, move: tuple[int, int, int]) -> None:
    verb, card, pile = move
    game = screen.game
    hand = game.hand(seat)
    if verb == rules.CALL:
        fingers.tap(screen.keys[CALL_KEY])
    elif verb == rules.SHOUT:
        fingers.tap(screen.keys[0])
    elif card in hand:
        if (
            verb in (rules.PLAY, rules.RUN)
            and rules.fits(card, game.tops[pile])
            and game.first_fit(card, screen.mark) != pile
        ):
            for _ in range((pile - screen.mark) % game.seats):
                fingers.tap(screen.keys[MARK_KEY])
        running = verb == rules.RUN and game.runs
        fingers.tap(screen.keys[hand.index(card)], screen.keys[RUN_KEY] if running else None)


class Stress(Rerun, rules.Stress):
    CONTRACT = {
        "deal": (),
        "flip": ("cards",),
        "play": ("seat", "card", "pile"),
        "turn": (),
        "miss": (),
        "lost": (),
        "shout": ("seat",),
        "round": ("winners",),
    }
    EXTRAS = ("countdown", "pick", "early")
    DERIVED = ("hint", "stall")

    def implied(self, before: list[Line], line: Line) -> list[Line]:
        if line.event == "flip" and line.fields.get("called") is True and before:
            return [line.implies("countdown", max(before[-1].t, line.t - _CALLED_COUNT_MS), caller=0)]
        return []

    def pass_time(self, t: int) -> None:
        while self.playing and self.due <= min(t, self.limit_at - 1) and not self.flip_at and min(self.left):
            self.now = self.due
            self.tick()
        super().pass_time(t)

    def _slot(self, line: Line, seat: int, card: int) -> int:
        """With two decks a seat can hold twins, and then `slot` or the turned card tells which."""
        hand = self.hand(seat)
        slots = [slot for slot, held in enumerate(hand) if held >= 0 and held % 52 == card]
        if not slots:
            raise line.bad(f"{CARDS[card]} is not among seat {seat}'s active cards")
        turning = line.event == "turn"
        return max(
            slots, key=lambda at: (at == line.fields.get("slot"), (at == self.turned[seat]) != turning)
        )

    def _held(self, line: Line) -> tuple[int, int]:
        seat = self.seat(line)
        return seat, self.card(seat, self._slot(line, seat, line.card("card")))

    def on_deal(self, line: Line) -> None:
        sizes = [self.cuts[seat + 1] - self.cuts[seat] for seat in range(self.seats)]
        self.deal_cards(line, line.cards("hands", sizes, f"lists of {sizes} cards"), len(self.deck) // 52)

    def on_countdown(self, line: Line) -> None:
        if not self.flip_at:
            self._count_down(line.whole("caller", 0, self.seats - 1))

    def on_pick(self, line: Line) -> None:
        seat, card = self._held(line)
        self.act(seat, rules.PICK, card, 0)

    def on_flip(self, line: Line) -> None:
        if not self.flip_at or not min(self.left):
            raise line.bad("no flip is due: the players are not stuck, and nobody called one")
        for seat, card in enumerate(line.cards("cards", self.seats, "a card per seat")):
            picked = self.picks[seat]
            if self.must_pick(seat) and (picked < 0 or self.card(seat, picked) % 52 != card):
                self.picks[seat] = self._slot(line, seat, card)
        if self.tops[0] < 0:
            if self.limit_at != NEVER:
                self.limit_at += self.now - self.started_at
            self.started_at = self.now
        self._flip()

    def on_play(self, line: Line) -> None:
        seat, card = self._held(line)
        pile = line.whole("pile", 0, self.seats - 1)
        if not rules.fits(card, self.tops[pile]):
            raise line.bad(f"{CARDS[card % 52]} does not fit pile {pile}")
        self.act(seat, rules.PLAY, card, pile)

    def on_turn(self, line: Line) -> None:
        seat, card = self._held(line)
        self.act(seat, rules.TURN, card, 0)

    def on_miss(self, line: Line) -> None:
        seat, card = self._held(line)
        lock_ms = line.whole("lock_ms", 0, 60_000)
        if self.first_fit(card, 0) < 0:
            self.locked_until[seat] = self.now + lock_ms
            self.emit(events.MISS, seat, card, lock_ms)

    def on_lost(self, line: Line) -> None:
        seat, card = self._held(line)
        late_ms = line.whole("by_ms", 0, 999)
        pile = line.whole("pile", 0, self.seats - 1)
        self._lose(seat, card, pile, late_ms)
        self.emit(events.LOST, seat, card, pile)

    def on_shout(self, line: Line) -> None:
        self.act(self.seat(line), rules.SHOUT, 0, 0)

    def on_early(self, line: Line) -> None:
        if self.flip_at:
            self.on_shout(line)

    def on_round(self, line: Line) -> None:
        if self.reason == rules.BY_SHOUT and not self.shouts and line.fields.get("reason") == "flip":
            self.reason = rules.BY_FLIP  # a record from before the shout, in which that was a draw at once
        if not min(self.left) or self.now >= self.limit_at:
            self.tick()


REPLAY = Stress
