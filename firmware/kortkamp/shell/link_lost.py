"""The screen of a match that waits for a board."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.games.common.seat import full_name
from kortkamp.match.table import DROP_MISSING, RESEAT, SEAT_BOTS, SEATING
from kortkamp.shell.ways_out import end_match, flat_battery, shared
from kortkamp.ui import lights
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CHANGED
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CREAM, ORANGE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Actions, Next

_LEAVE_AFTER_MS = const(10000)


class LinkLost(Menu):
    LAYOUTS = ("shell/link_lost",)
    WORDS = ("common", "shell/menu")

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._shell = shell
        self._may_leave = self._can_spare = False
        self._node = shell.node
        self._leave_at = front.ticker.now + _LEAVE_AFTER_MS
        self._plug = Sheet("shell/plug")

    def bookmark(self) -> tuple[int, int]:
        return self.cursor, self._leave_at

    def return_to(self, bookmark: tuple[int, int]) -> None:
        self.cursor, self._leave_at = bookmark

    def actions(self) -> Actions:
        return CHOOSING if self._may_leave else {}

    def update(self) -> Next:
        node = self._node
        table = node.table
        if self.front.ticker.now < self._leave_at:
            self.front.wake(self._leave_at)
            return None
        if table.contest and not node.meeting:  # which needs the room
            seated = node.board in table.owners
            self._can_spare = seated and memory.load(SEATING).can_spare(
                table, table.contest.game, table.missing
            )
        could_leave, self._may_leave = self._may_leave, True
        return None if could_leave else CHANGED

    def rows(self) -> list[Row]:
        table = self._node.table
        names = ["wait"]
        if table.people() and not table.setup.real_cards():
            names.append("seat_bots")
        if self._can_spare:
            names.append("without")
        rows = [(name, self.words[name], "") for name in names]
        return rows + [("leave", self.words["end" if shared(self._shell) else "leave"], "")]

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if name == "leave":
            return end_match(self._shell, at_ms)
        if name == "without":
            self._node.submit(at_ms, 0, RESEAT, DROP_MISSING)
        elif name == "seat_bots":
            self._node.submit(at_ms, 0, SEAT_BOTS)
        return None

    def glow(self, pixels: Lights) -> None:
        pixels.set(0, lights.ORANGE)
        super().glow(pixels)

    def _reason(self) -> tuple[str, str, str]:
        words = self.words
        node = self._node
        if node.meeting:
            return (words["linking"], "", "")
        if node.ring.stream:
            missing = [seat for seat in range(8) if node.table.missing >> seat & 1]
            who = full_name(words, node.table.players[missing[0]][1], missing[0])
            who += " +%d" % (len(missing) - 1) if len(missing) > 1 else ""
            return (words["missing"], who, words["strangers"] if node.strangers() else "")
        if flat := flat_battery(self._shell, words):
            return (words["no_signal"], flat, "")
        boards = node.linked_boards
        if max(node.ring.gap) >= len(boards):
            return (words["no_signal"], words["check_cable"], "")
        names = [full_name(words, boards[board][1], board) for board in node.ring.gap]
        return (words["no_signal"], words["from"] % names[0], words["to"] % names[1])

    def draw(self) -> None:
        reason = self._reason()
        self.boxes["heading"].text(reason[0], ORANGE | BAR)
        for box, text in zip(self.boxes.all("reason"), reason[1:]):
            box.text(text, CREAM)
        if self._may_leave:
            self.draw_rows()
        else:
            self.boxes["plug"].picture(self._plug, "p", scale=0)
            self.boxes["paused"].text(self.words["paused"])
