"""The menu in which the table judges a hand, or gives a letter."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.gris_table.rules import CONFIRM, GIVE, JUDGING, REJECT
from kortkamp.match.table import PAUSE
from kortkamp.rules.bits import has, seats_in
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp.ui.menu import Menu

if TYPE_CHECKING:
    from collections.abc import Callable

    from kortkamp.games.common.sign_screen import SignScreen
    from kortkamp.ui.menu import Row

# A second tap on the key that dealt, claimed or closed the menu must not be a false sign.
DEAF_MS = const(600)


class Decisions(Menu):
    """What the table can decide. After a race it opens on a question, where a stray press is harmless."""

    WORDS = ("games/gris_table/play",)
    LIT = (keys.UP, keys.DOWN, keys.OK)

    def __init__(self, play: SignScreen, close: Callable[[], None]) -> None:
        super().__init__(play.front)
        self._play = play
        self._close = close
        self.judging = play.game.phase() == JUDGING
        self._first = NONE  # of two who get a letter by hand
        self._listens_at = play.front.ticker.now + DEAF_MS  # the last one may be pressing just now

    def press(self, key: int, at_ms: int) -> None:
        if at_ms >= self._listens_at or not self.judging:
            super().press(key, at_ms)

    def rows(self) -> list[Row]:
        words = self.words
        game = self._play.game
        rows = []
        if self._first != NONE:
            rows.append((str(self._first), words["only"] % self._play.name(self._first), ""))
        elif self.judging:
            rows.append(("ask", words["ask"] % self._play.name(game.starter), ""))
            rows += [(name, words[name], "") for name in ("yes", "no", "pause")]
        else:
            names = ("pause", "close") if game.starter == NONE else ("pause", "close", "false")
            rows += [(name, words[name], "") for name in names]
        for seat in range(game.seats):
            if has(game.active, seat) and seat != self._first:
                label = words["give" if self._first == NONE else "also"] % self._play.name(seat)
                rows.append((str(seat), label, ""))
        if self._first != NONE:
            rows.append(("close", words["close"], ""))
        return rows

    def navigate(self, meaning: int) -> None:
        if meaning == keys.BACK:
            self._close()
        else:
            super().navigate(meaning)

    def choose(self, name: str, meaning: int) -> None:
        play = self._play
        now = self.front.ticker.now
        if meaning != keys.OK or name == "ask":
            return
        if name == "close":
            self._close()
        elif not name.isdigit():
            play.act(now, PAUSE if name == "pause" else CONFIRM if name == "yes" else REJECT)
        elif self._first != NONE:
            play.act(now, GIVE, self._first, int(name) + 1)
        elif play.game.losers() == 2:
            self._first = int(name)
            self.cursor = 0
        else:
            play.act(now, GIVE, int(name))

    def draw(self) -> None:
        game = self._play.game
        title = self.words["table"]
        if game.race_over():
            last = [self._play.name(seat) for seat in seats_in(game.unsigned())]
            title = self.words["last"] % " + ".join(last) if last else self.words["tie"]
        self.draw_titled(title, "decide")
