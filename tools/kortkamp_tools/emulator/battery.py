"""An emulated board's battery, the divider that it is read through, and the latch that cuts it off."""

from kortkamp_tools.emulator.chip import Chip
from kortkamp_tools.emulator.samd51.chip import Samd51
from kortkamp_tools.emulator.wiring import PowerWiring

_REFERENCE_VOLTS = 3.3
_MOST_CELL_VOLTS = 3.6  # more than this is a charger's
_DYING_MS = 5


class Battery:
    def __init__(self, chip: Chip | Samd51, wiring: PowerWiring, volts: float, usb: bool) -> None:
        self._chip = chip
        self._wiring = wiring
        self._usb = usb
        self.volts = volts
        if wiring.switch_off is not None:
            chip.watch_pin(wiring.switch_off, self._on_switch)

    @property
    def volts(self) -> float:
        return self._volts

    @volts.setter
    def volts(self, volts: float) -> None:
        self._volts = volts
        share = volts / self._wiring.divider / _REFERENCE_VOLTS
        self._chip.set_analog(self._wiring.battery, min(4095, round(4095 * share)))

    def _on_switch(self, level: bool | None) -> None:
        if level and not self._usb and self._volts <= _MOST_CELL_VOLTS:
            self._chip.at(self._chip.now_ms + _DYING_MS, self._chip.power_off)
