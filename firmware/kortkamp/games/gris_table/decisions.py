"""The menu in which the table judges a hand, or gives a letter."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.gris_table.rules import CONFIRM, GIVE, JUDGING, REJECT
from kortkamp.match.table import PAUSE
from kortkamp.rules.bits import has, seats_in
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CHANGED, CLOSE
from kortkamp.ui.style import GREY

if TYPE_CHECKING:
    from kortkamp.games.common.sign_screen import SignScreen
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next


class Decisions(Menu):
    """What the table can decide. After a race it opens on a question, where a stray press is harmless.

    It is a part of the play screen, since a sign can close it at any moment.
    """

    WORDS = ("games/gris_table/play",)
    ACTIONS = dict(CHOOSING, back=(keys.BACK,))

    def __init__(self, play: SignScreen) -> None:
        super().__init__(play.front)
        self._play = play
        self.judging = play.game.phase() == JUDGING
        self._first = NONE  # of two who get a letter by hand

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

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        play = self._play
        if name == "close":
            return CLOSE
        if name in ("pause", "yes", "no", "false"):
            play.act(at_ms, PAUSE if name == "pause" else CONFIRM if name == "yes" else REJECT)
        elif name == "ask":
            pass
        elif self._first != NONE:
            play.act(at_ms, GIVE, self._first, int(name) + 1)
        elif play.game.losers() == 2:
            self._first = int(name)
            self.cursor = 0
            return CHANGED
        else:
            play.act(at_ms, GIVE, int(name))
        return None

    def draw(self) -> None:
        game = self._play.game
        title = self.words["table"]
        if game.race_over():
            last = [self._play.name(seat) for seat in seats_in(game.unsigned())]
            title = self.words["last"] % " + ".join(last) if last else self.words["tie"]
        self.draw_titled(title, "")
        self.boxes["hint"].text(self.words["decide"], GREY)
