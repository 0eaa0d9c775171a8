"""Four Alike on the laptop: its record, its keys and its replay."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.firelike import events, rules
from kortkamp.games.firelike.controls import HAND_KEYS, NEXT_KEY, STUCK_KEY
from kortkamp.rules.game import NONE
from kortkamp_tools.record.writer import card_name
from kortkamp_tools.replay.rerun import Rerun

if TYPE_CHECKING:
    from kortkamp.games.firelike.play import Play
    from kortkamp_tools.record import writer
    from kortkamp_tools.replay.reader import Line
    from kortkamp_tools.sim.hands import Fingers

HEAVIEST: dict[str, int] = {}
ENDINGS = ()


def fields(game: rules.Firelike, event: str, seat: int, a: int, b: int) -> writer.Line | None:
    if event == events.DEAL:
        piles = [
            [[card_name(card) for card in game.pile(owner, pile)] for pile in range(game.piles)]
            for owner in range(game.seats)
        ]
        return {"piles": piles, "table": [card_name(card) for card in game.table], "go_at": game.started_at}
    if event == events.SWAP:
        return {"seat": seat, "pile": game.held[seat], "gave": card_name(a), "took": card_name(b)}
    if event in (events.HOLD, events.DOWN):
        return {"seat": seat, "pile": a}
    if event == events.LOST:
        return {"seat": seat, "card": card_name(a), "by_ms": b if b >= 0 else None}
    if event == events.STUCK:
        return {"seat": seat, "agrees": bool(a)}
    if event == events.ROUND:
        return {"winners": [seat] if seat >= 0 else [], "length_ms": game.length_ms}
    return {}


def press(fingers: Fingers, screen: Play, seat: int, move: tuple[int, int, int]) -> None:
    verb, a, b = move
    game = screen.game
    if verb == rules.STUCK:
        fingers.tap(screen.keys[STUCK_KEY])
    elif verb == rules.HOLD:
        _take_up(fingers, screen, seat, a)
    elif b in game.table:
        for pile in range(game.piles):
            if a in game.pile(seat, pile):
                _take_up(fingers, screen, seat, pile)
                fingers.tap(screen.keys[HAND_KEYS + game.pile(seat, pile).index(a)])
                fingers.tap(screen.keys[game.table.index(b)])


def _take_up(fingers: Fingers, screen: Play, seat: int, wanted: int) -> None:
    """A change of pile also drops a choice, after which the arrows mean the hand again."""
    pile, chosen = screen.pile, screen.chosen >= 0
    for _ in range(screen.game.piles + 1):
        if pile == wanted and not chosen:
            return
        fingers.tap(screen.keys[NEXT_KEY])
        pile, chosen = screen.game.next_pile(seat, pile, 1), False


class Firelike(Rerun, rules.Firelike):
    CONTRACT = {"deal": (), "swap": ("pile",), "round": ("winners",)}
    EXTRAS = ("hold", "lost", "stuck")
    DERIVED = ("go", "down")

    def pass_time(self, t: int) -> None:
        super().pass_time(t)
        if self.due <= t:
            self.tick()

    def on_deal(self, line: Line) -> None:
        cards = line.cards(
            "piles", [[4] * self.piles] * self.seats, f"{self.piles} piles of 4 cards per seat"
        )
        if any(len({card % 13 for card in cards[at : at + 4]}) == 1 for at in range(0, 48, 4)):
            raise line.bad("a pile is dealt complete")
        self.deal_cards(line, cards + line.cards("table", 4, "4 cards"))

    def on_hold(self, line: Line) -> None:
        self.act(self.seat(line), rules.HOLD, line.whole("pile", 0, self.piles - 1), 0)

    def on_lost(self, line: Line) -> None:
        by_ms = NONE if line.fields.get("by_ms") is None else line.whole("by_ms", 0, 999)
        seat, card = self.seat(line), line.card("card")
        self._lose(seat, card)
        self.emit(events.LOST, seat, card, by_ms)

    def on_stuck(self, line: Line) -> None:
        self.act(self.seat(line), rules.STUCK, line.choice("agrees", (False, True)), 0)

    def on_swap(self, line: Line) -> None:
        self.tick()
        self.act(self.seat(line), rules.SWAP, line.card("gave"), line.card("took"))

    def on_round(self, line: Line) -> None:
        self._finish(NONE)


REPLAY = Firelike
