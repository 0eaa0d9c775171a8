"""What the result of a round has in common in every game."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.match.table import LEAVE, PAUSE, READY, SEATING
from kortkamp.ui import effects, keys
from kortkamp.ui.style import CREAM, GOLD

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Offer, Value


_CHANGE_MS = const(2500)
_PAGE_MS = const(2000)


class ResultScreen(GameScreen):
    """One press is ready for the next round, or for a rematch."""

    def __init__(self, front: Front, place: Seat, *tags: str) -> None:
        self.WORDS += ("games/common/ending",)
        super().__init__(front, place, *tags)
        self.shown_at = front.ticker.now
        self._told: list[tuple[str, str, int]] = []

    def _ways_on(self) -> tuple[str, str]:
        if not self.game.finished:
            return "pause", "next_round"
        next_up = self.place.next_up()
        return "menu", "next_bot" if next_up and next_up[0] else "rematch"

    def actions(self) -> Actions:
        aside, onward = self._ways_on()
        return {aside: (keys.BACK,), onward: (keys.GO, keys.OK)}

    def offers(self) -> list[Offer]:
        return []

    def ending(self, won: bool) -> None:
        """Its sound and light."""
        if self.game.finished:
            self.front.effect(effects.MATCH_WON if won else effects.MATCH_LOST)
        else:
            self.front.effect(effects.ROUND_WON if won else effects.ROUND_LOST)

    def draw_facts(self, boxes: list[Box], lines: list[str]) -> list[str]:
        """A line to a box, in turns if there are more. Returns those that are on."""
        pages = (len(lines) + len(boxes) - 1) // len(boxes)
        if pages > 1:
            turns = (self.front.ticker.now - self.shown_at) // _PAGE_MS
            self.front.wake(self.shown_at + (turns + 1) * _PAGE_MS)
            lines = lines[turns % pages * len(boxes) :][: len(boxes)]
        for at, box in enumerate(boxes):
            box.text(lines[at] if at < len(lines) else "", CREAM)
        return lines

    def press(self, key: int, at_ms: int) -> Next:
        return self.follow(self.front.meanings[key], at_ms)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        if action in ("menu", "pause"):
            self.act(at_ms, LEAVE if self.game.finished else PAUSE)
        else:
            self.front.effect(effects.CLICK)
            self.act(at_ms, READY, 1)
        return None

    def update(self) -> Next:
        table = self.place.table()
        astir = table and (table.leaving or table.setup.stays or table.ready & ~table.waited_for())
        for change in memory.load(SEATING).news(table) if astir else ():
            if change not in self._told and not self.news():
                self._told.append(change)
                self.announce(self.words[change[0]] % (change[1] or self.words["someone"]), _CHANGE_MS)
        return None

    def draw_footer(self) -> None:
        hint = self.boxes["hint"]
        if self.news():
            hint.text(self.news(), GOLD)
        elif self.place.is_ready():
            hint.text(self.words["waiting"])
        else:
            self.prompt(hint, self._ways_on())
