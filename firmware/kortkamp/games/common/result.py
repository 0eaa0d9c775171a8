"""What the result of a round has in common in every game."""

from __future__ import annotations

from kortkamp import FROM_SOURCE, TYPE_CHECKING, const, memory
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.seat import full_name
from kortkamp.match.table import LEAVE, PAUSE, READY, SEATING
from kortkamp.rules.bits import seats_in
from kortkamp.ui import effects, keys
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.match.table import Table
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Offer, Value


_CHANGE_MS = const(2500)
_PAGE_MS = const(2000)


class ResultScreen(GameScreen):
    """One press is ready for the next round, or for a rematch."""

    def __init__(self, front: Front, place: Seat, *tags: str) -> None:
        self._offers_help = place.game.finished and place.remember()
        self.WORDS += ("games/common/ending",)
        super().__init__(front, place, *tags)
        self.shown_at = front.ticker.now
        self._told: list[tuple[str, str, int]] = []
        self._company: list[str] = []  # who is ready, or once this board is, who is not
        self._company_since = 0

    def _ways_on(self) -> tuple[str, str]:
        if not self.game.finished:
            return "pause", "next_round"
        next_up = self.place.next_up()
        return "menu", "next_bot" if next_up and next_up[0] else "rematch"

    def actions(self) -> Actions:
        aside, onward = self._ways_on()
        return {aside: (keys.BACK,), onward: (keys.GO, keys.OK)}

    if FROM_SOURCE:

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
        page = self._in_turn(self.shown_at, (len(lines) - 1) // len(boxes) + 1 or 1)
        lines = lines[page * len(boxes) :][: len(boxes)]
        for at, box in enumerate(boxes):
            box.text(lines[at] if at < len(lines) else "", CREAM)
        return lines

    def press(self, key: int, at_ms: int) -> Next:
        return self.follow(self.front.meanings[key], at_ms)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        if self._offers_help:
            return "offer"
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
        company = self._find_company(table) if table and table.ready else []
        if company != self._company:
            self._company = company
            self._company_since = self.front.ticker.now
        return None

    def _find_company(self, table: Table) -> list[str]:
        words = self.words
        ready = self.place.is_ready()
        form = words["waiting_for" if ready else "wants_rematch" if self.game.finished else "is_ready"]
        return [
            form % self.boxes["hint"].fit(full_name(words, table.boards[board][1], board), form % "")
            for board in seats_in(table.waited_for() & (~table.ready if ready else table.ready))
        ]

    def _in_turn(self, since_ms: int, count: int) -> int:
        """Which of so many is on. Wakes for the next."""
        turns = (self.front.ticker.now - since_ms) // _PAGE_MS
        if count > 1:
            self.front.wake(since_ms + (turns + 1) * _PAGE_MS)
        return turns % count

    def draw_footer(self) -> None:
        """For a board that is not ready, the others' names take turns with its keys."""
        hint = self.boxes["hint"]
        company = self._company
        ready = self.place.is_ready()
        turn = self._in_turn(self._company_since, 2 * len(company) or 1)
        if self.news():
            hint.text(self.news(), GOLD)
        elif company and (ready or not turn & 1):
            hint.text(company[turn >> 1], WHITE if ready else GREEN | BAR)
        else:
            self.prompt(hint, self._ways_on())
