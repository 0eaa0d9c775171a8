"""A simulated board's battery, and the pin that cuts it off."""

from types import SimpleNamespace

from kortkamp.boards.description import Power


class Battery:
    """Stands in for the analog pin and for `supervisor.runtime`."""

    def __init__(self, power: Power, volts: float | None) -> None:
        """With no `volts`, a laptop feeds the board."""
        self._power = power
        self.volts = volts
        self.switch_off = SimpleNamespace(value=False) if power.switch_off else None

    @property
    def usb_connected(self) -> bool:
        return self.volts is None

    @property
    def value(self) -> int:
        return min(65535, round((self.volts or 0) / self._power.divider / 3.3 * 65535))

    def cut_off(self) -> bool:
        """Whether the board has lost its power. A charger keeps it on, as a laptop does."""
        fed = self.volts is None or 1000 * self.volts > self._power.millivolts[-1]
        return bool(self.switch_off and self.switch_off.value) and not fed
