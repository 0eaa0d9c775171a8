"""The battery's warnings, and the last words before a board switches itself off."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.shell.pages.notice import Notice
from kortkamp.shell.power import FLAT, LOW
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE
from kortkamp.ui.style import GOLD

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Value

_FLAT_S = const(20)  # long enough to plug in USB
_IDLE_S = const(10)
_DYING_MS = const(100)  # the power is gone long before this


class _Page(Notice):
    WORDS = ("common", "shell/battery")

    def __init__(self, front: Front, shell: Shell, cause: str) -> None:
        assert shell.power
        self._power = shell.power
        # One that cannot switch itself off has a battery to charge, and the others have cells to change.
        super().__init__(front, shell, cause + ("" if shell.power.switch_off else ".charge"))
        front.keep_awake()
        if cause != "idle":
            front.effect(effects.ROUND_LOST)


class _Warning(_Page):
    """Stays until a key puts it away, or the battery's level changes."""

    ACTIONS: Actions = {"close": (keys.OK,)}
    DEAF_MS = 1500  # it comes unasked, and must be read

    def __init__(self, front: Front, shell: Shell, cause: str) -> None:
        super().__init__(front, shell, cause)
        self._level = LOW if cause == "low" else FLAT

    def press(self, key: int, at_ms: int) -> Next:
        return self.do("close", None, at_ms)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self._power.heeded = self._level
        return CLOSE

    def update(self) -> Next:
        return None if self._power.level == self._level else CLOSE


class _Farewell(_Page):
    """Counts down, and switches off if its cause still holds."""

    def __init__(self, front: Front, shell: Shell, cause: str) -> None:
        super().__init__(front, shell, cause)
        self._idle = cause == "idle"
        self._since_ms = front.ticker.now
        self._seconds = 0

    def update(self) -> Next:
        front = self.front
        power = self._power
        assert power.switch_off
        if power.switch_off.value:
            if not self.frame(self._since_ms, _DYING_MS, 1):
                return None
            power.switch_off.value = False  # USB came just then
            return CLOSE
        # Any key, and anything that happens at the table, moves `active_at`.
        if not (
            front.active_at == self._since_ms and power.may_rest() if self._idle else power.level == FLAT
        ):
            return CLOSE
        wait_s = _IDLE_S if self._idle else _FLAT_S
        self._seconds = wait_s - self.frame(self._since_ms, 1000, wait_s)
        if not self._seconds:
            power.switch_off.value = True
            self._since_ms = front.ticker.now
            front.wake(self._since_ms + _DYING_MS)
        return None

    def draw(self) -> None:
        super().draw()
        self.boxes["hint"].text(self.words["off_in"] % self._seconds, GOLD)


def _page(front: Front, shell: Shell, cause: str) -> _Page:
    assert shell.power
    return (_Farewell if shell.power.switch_off and cause != "low" else _Warning)(front, shell, cause)


PAGE = _page
