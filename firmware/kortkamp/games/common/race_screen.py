"""What the play of the racing games shares: the deal, the standings, and the verdict of a race."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.countdown import Countdown
from kortkamp.games.common.game_screen import GameScreen
from kortkamp.ui import effects
from kortkamp.ui.style import BACK, BAR, CENTRE, GOLD, RIGHT, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.games.common.seat import Seat
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front

FRESH_MS = const(900)  # for which a card that someone else has changed is pointed at
_DEAL_STEP_MS = const(70)
_DEAL_STEPS = const(10)
_MOST_PIPS = const(9)


class RaceScreen(GameScreen):
    """Its layout has `count`, and `names`, `bars`, `counts` and `pips` for each rival and then the player."""

    def __init__(self, front: Front, place: Seat, counting: bool, *tags: str) -> None:
        """`counting` says whether the round's first countdown is on."""
        super().__init__(front, place, *tags)
        boxes = self.boxes
        self.countdown = Countdown(front, boxes["count"])
        self.changed_at = [-FRESH_MS] * 4  # per card in the middle: when someone else last changed it
        self.rivals = [seat for seat in range(self.game.seats) if seat != self.seat]
        names = memory.borrow("kortkamp.games.common.names")
        self._names: list[str] = names.short_names(self, boxes["names"].split_right("")[0])
        self.mover = -1  # who has just moved. A rival's name then stands out.
        self._rows = list(zip(*[boxes.all(name) for name in ("names", "bars", "counts", "pips")]))
        self._key_names = [
            memory.load("kortkamp.ui.key_names").key_names(front)[key][:3]
            for key in self.keys[:4]
            if boxes["keys"].width
        ]
        count, name = boxes["count"], boxes["names"]
        # Where there is little room, the countdown borrows the rivals' place.
        self.count_hides_rivals = count.y < name.y + 2 * name.height and name.x < count.x + count.width
        self._shown_at = front.ticker.now + front.ticker.ms_past()  # loading has taken a while
        self._dealt = 0 if counting else _DEAL_STEPS
        if counting:
            self.countdown.seconds = 3  # the deal's sound stands in for the first tick
            front.effect(effects.DEAL)

    def count_to(self, match_ms: int) -> None:
        """Move the countdown and the deal on. `match_ms` is 0 with no countdown."""
        self.countdown.update(match_ms and max(1, match_ms - self.now()))
        if self._dealt < _DEAL_STEPS:
            time_for_it = self.countdown.seconds > 1
            self._dealt = (
                self.frame(self._shown_at, _DEAL_STEP_MS, _DEAL_STEPS) if time_for_it else _DEAL_STEPS
            )

    def tell_race(self, won: bool, margin_ms: int) -> None:
        front = self.front
        word = "won" if won else "late"
        self.announce(
            self.words[word] % margin_ms if margin_ms and not front.helper else self.words[word + ".plain"]
        )
        front.effect(effects.RACE_WON if won else effects.LOST)

    def draw_own(self, box: Box, slot: int, card: int, style: int) -> None:
        """One of the player's four cards. At the deal they land face down, and turn up one by one."""
        step = self._dealt - 2 * slot
        if step >= 4:
            box.card(card, style)
        elif step == 3:
            box.card(card, style, 4)
        else:
            box.card(-1, BACK if step >= 0 else 0, 4 if step == 2 else 8)

    def draw_key_names(self) -> None:
        """In the boxes `keys`, for cards on buttons that may lie anywhere on the board."""
        for at in range(len(self._key_names)):
            self.boxes.all("keys")[at].text(self._key_names[at])

    def draw_rivals(self, left: list[int], whole: list[int]) -> None:
        for row in range(len(self.rivals)):
            seat = self.rivals[row]
            self.draw_standing(row, seat, left[seat], whole[seat])

    def draw_standing(self, row: int, seat: int, left: int, whole: int, clock: str = "") -> None:
        """A seat that has `left` of `whole` still to get rid of. The player's own row is -1.

        A `clock` takes the place of its bar.
        """
        name, bar, count, pips = self._rows[row]
        ink = GOLD if row < 0 else SKY
        count.text(str(left), ink | RIGHT)
        if clock:
            bar.text(clock, WHITE | CENTRE)
        else:
            bar.meter(whole - left, whole, ink)
        name.person(seat, self._names[seat], SKY | BAR if self.seat != seat == self.mover else ink)
        to_win = self.game.rules["wins"]
        if to_win > _MOST_PIPS:
            pips.text(self.game.score(seat), ink)
        else:
            pips.pips(self.game.wins[seat], to_win, ink)
