"""Watches the battery, and picks the moment to warn or to switch off. Only a board with one loads this."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.match.table import BETWEEN_ROUNDS, FOR_BATTERY, MENU, OVER, PAUSE, PAUSED

if TYPE_CHECKING:
    from kortkamp.boards.parts import Parts
    from kortkamp.shell.shell import Shell

# The levels. Between LOW and ON_USB lie one, two and three bars.
FLAT = const(0)
LOW = const(1)
ON_USB = const(5)

_LOOK_MS = const(1000)
_RECOVERY_MV = const(150)  # cells recover when their load eases, which must not raise the level
_USB_MV = const(5000)


class Power:
    def __init__(self, parts: Parts, shell: Shell) -> None:
        described = parts.board.power
        assert described and parts.battery
        self._shell = shell
        self._battery = parts.battery
        self._runtime = parts.runtime
        self._full_scale_mv = 3300 * described.divider
        self._steps = described.millivolts
        self.switch_off = parts.switch_off
        self.millivolts = self._read()  # an average, since the pixels make it dip
        self.level = self.heeded = ON_USB  # `heeded` is the level whose warning the owner has put away
        self._due = 0
        if described.backlight:  # which came with the battery, and is not among the panel's pins
            shell.front.view.backlight = 5
            shell.preferences.apply()

    def _read(self) -> int:
        millivolts = 0 if self._runtime.usb_connected else self._battery.value * self._full_scale_mv >> 16
        # Nothing runs on half of a flat battery, so then there is none.
        return millivolts if 2 * millivolts > self._steps[FLAT] else _USB_MV

    def check(self, now: int) -> int:
        """Returns the local time by which to call again."""
        if now >= self._due:
            self._due = now + _LOOK_MS
            self._measure()
            if not self._shell.node.meeting:  # which leaves no room for a page
                self._act(now)
        return self._due

    def _measure(self) -> None:
        front = self._shell.front
        self.millivolts += self._read() - self.millivolts >> 2
        level = 0
        for step in self._steps:
            level += self.millivolts >= step + _RECOVERY_MV * (level >= self.level)
        if level != self.level:
            self.level = level
            self.heeded = max(self.heeded, level)
            front.saved.write(level == FLAT)
            front.saved.flat = level == FLAT
            front.wake(0)

    def _act(self, now: int) -> None:
        shell = self._shell
        table = shell.node.table
        navigator = shell.navigator
        if self.level == FLAT < self.heeded:
            if table.live() and not (table.paused and table.flat):
                shell.node.submit(now, 0, PAUSE, FOR_BATTERY)
            navigator.open("battery", "flat")
        elif shell.front.dark and self.may_rest():
            navigator.open("battery", "idle")
        elif self.level == LOW < self.heeded and not navigator.pages:
            at_rest = table.phase() & (MENU | BETWEEN_ROUNDS | OVER | PAUSED)
            if at_rest and now - shell.front.active_at >= _LOOK_MS:
                navigator.open("battery", "low")

    def may_rest(self) -> bool:
        """Whether it can switch off at no cost to anyone: a match and unsaved scores would be lost."""
        shell = self._shell
        in_use = shell.node.table.live() or shell.node.strangers() or shell.front.saved.changed
        return bool(self.switch_off) and self.level < ON_USB and not in_use
