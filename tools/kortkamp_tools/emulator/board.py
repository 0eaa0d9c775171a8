"""An emulated handheld: the chip, and what is soldered to its pins."""

import random
from collections.abc import Callable, Mapping
from pathlib import Path

from kortkamp_tools.emulator.battery import Battery
from kortkamp_tools.emulator.chip import Chip
from kortkamp_tools.emulator.drive import Drive, MountedDrive
from kortkamp_tools.emulator.images import find_image
from kortkamp_tools.emulator.parts import Console, Lights, Pixels, Silence, Speaker
from kortkamp_tools.emulator.processor import Uart
from kortkamp_tools.emulator.samd51.chip import Samd51
from kortkamp_tools.emulator.samd51.parts import BitBangedPixels, DacSpeaker, ShiftRegister
from kortkamp_tools.emulator.wiring import WIRING, Wiring

__all__ = ["WIRING", "Board", "Wiring"]

_KNOB_EDGE_MS = 1.0
# In the flash: just before the drive, and the last 8 KB.
_RP2040_NVM = 0xFF000
_SAMD51_NVM = 0x7E000


class Board:
    """A board holding `files`. It comes to life in a `Rig`, whose time every `_ms` here is in.

    `head_start_ms` sets the chip's clock forward during its first boot: with 60,000, `ticks_ms` wraps
    after five seconds. `uid` is made from the rig's seed and the place in the ring unless given.
    `nvm` is what `microcontroller.nvm` begins with. Without it the board is brand new.
    `volts` gives it a battery, and makes a `pico` revision B. Without `usb` it has no laptop, and no console.
    """

    chip: Chip | Samd51
    uart: Uart
    drive: Drive
    battery: Battery
    _set_key: Callable[[int, bool], None]

    def __init__(
        self,
        kind: str,
        files: Mapping[str, bytes | str],
        *,
        power_on_ms: float = 0,
        head_start_ms: float = 0,
        clock_ppm: float = 0,
        uid: bytes = b"",
        image: Path | None = None,
        nvm: bytes = b"",
        volts: float | None = None,
        usb: bool = True,
    ) -> None:
        self.kind = kind
        self.uid = uid
        self._image = image or find_image(kind)
        self._wiring = WIRING[kind]
        self._uid_size = (Samd51 if self._wiring.chip == "SAMD51" else Chip).UID_SIZE
        if len(uid) not in (0, self._uid_size):
            raise ValueError(f"the {self._wiring.chip}'s uid has {self._uid_size} bytes")
        self._files = files
        self._nvm = nvm
        self._volts = volts
        self._usb = usb
        self._power_on_ms = power_on_ms
        self._clock = (clock_ppm, head_start_ms)
        self._knob_free_ms = 0.0

    def assemble(self, seed: str) -> None:
        """Called by the rig."""
        wiring = self._wiring
        self.uid = self.uid or random.Random(f"{seed} board").randbytes(self._uid_size)
        self.pixels = Lights(0)
        self.speaker: Speaker | DacSpeaker | Silence = Silence()
        if wiring.chip == "SAMD51":
            self._solder_samd51(Samd51(self._image, self.uid, f"{seed} chip", *self._clock))
        else:
            self._solder_rp2040(Chip(self._image, self.uid, f"{seed} chip", *self._clock))
        self.drive.write(self._files)
        self.screen = wiring.screen(self.chip, *wiring.screen_bus, wiring.screen_reset, wiring.backlight)
        if wiring.power and (self._volts is not None or wiring.power.backlight is None):
            self.battery = Battery(self.chip, wiring.power, self._volts or 0, self._usb)
            if wiring.power.backlight is not None:
                self._set_key(wiring.power.backlight, True)
                self.screen.light_when_low(wiring.power.backlight)
        self.console = Console(self.chip, self._usb)
        self.chip.at(self._power_on_ms, self.chip.power_on)

    def _solder_rp2040(self, chip: Chip) -> None:
        wiring = self._wiring
        self.chip = chip
        self.uart = chip.mcu.uart[wiring.uart]
        self.drive = Drive(chip.mcu.flash)
        chip.mcu.flash[_RP2040_NVM : _RP2040_NVM + len(self._nvm)] = self._nvm
        self._set_key = chip.ground_pin
        if wiring.pixels:
            self.pixels = Pixels(chip, *wiring.pixels)
        if wiring.speaker:
            self.speaker = Speaker(chip, *wiring.speaker)

    def _solder_samd51(self, chip: Samd51) -> None:
        wiring = self._wiring
        assert wiring.shift_register
        self.chip = chip
        self.uart = chip.sercoms[wiring.uart]
        self.drive = Drive(chip.drive_flash, start=0)
        chip.flash[_SAMD51_NVM : _SAMD51_NVM + len(self._nvm)] = self._nvm
        self._set_key = ShiftRegister(chip, *wiring.shift_register).set_contact
        if wiring.pixels:
            self.pixels = BitBangedPixels(chip, *wiring.pixels)
        if wiring.speaker:
            self.speaker = DacSpeaker(chip, wiring.speaker[1])

    @property
    def nvm(self) -> bytes:
        """What `microcontroller.nvm` holds now."""
        if isinstance(self.chip, Samd51):
            return bytes(self.chip.flash[_SAMD51_NVM : _SAMD51_NVM + 8192])
        return bytes(self.chip.mcu.flash[_RP2040_NVM : _RP2040_NVM + 4096])

    def press(self, key: int, at_ms: float | None = None, bounce_ms: float = 0) -> float:
        """Close the key's contact, now or later. Returns the time of the first touch."""
        return self._move_contact(key, True, at_ms, bounce_ms)

    def release(self, key: int, at_ms: float | None = None, bounce_ms: float = 0) -> float:
        return self._move_contact(key, False, at_ms, bounce_ms)

    def tap(self, key: int, at_ms: float | None = None, hold_ms: float = 30, bounce_ms: float = 0) -> float:
        pressed_ms = self.press(key, at_ms, bounce_ms)
        self.release(key, pressed_ms + hold_ms, bounce_ms)
        return pressed_ms

    def turn(self, clicks: int, at_ms: float | None = None) -> float:
        """Turn the knob, clockwise if positive. Returns the time at which it will be at rest."""
        if self._wiring.knob is None:
            raise ValueError(f"a {self.kind} has no knob")
        first, second = self._wiring.knob if clicks < 0 else self._wiring.knob[::-1]
        time_ms = max(self._when(at_ms), self._knob_free_ms)
        for pin, closed in ((first, True), (second, True), (first, False), (second, False)) * abs(clicks):
            self.chip.at(time_ms, self._set_key, pin, closed)
            time_ms += _KNOB_EDGE_MS
        self._knob_free_ms = time_ms
        return time_ms

    def mount(self) -> MountedDrive:
        """The drive over USB, once the console is connected. Unlike `drive`, it sets off auto-reload."""
        if not isinstance(self.chip, Samd51) or not self.console.connected:
            raise ValueError("only a running SAMD51's drive can be mounted")
        return MountedDrive(self.drive, self.chip.usb.write_sectors)

    def reset(self, at_ms: float | None = None) -> None:
        """The reset button. As on a real board, a press in the first second asks for safe mode."""
        self.chip.at(self._when(at_ms), self.chip.reset)

    def power_off(self, at_ms: float | None = None) -> None:
        self.chip.at(self._when(at_ms), self.chip.power_off)

    def power_on(self, at_ms: float | None = None) -> None:
        self.chip.at(self._when(at_ms), self.chip.power_on)

    def _when(self, at_ms: float | None) -> float:
        now_ms = self.chip.now_ms
        # The chip stops after a whole instruction, so it is a hair ahead of the rig.
        if at_ms is not None and at_ms < now_ms - 0.001:
            raise ValueError(f"{at_ms} ms is in the past; the time is {now_ms:.3f} ms")
        return now_ms if at_ms is None else at_ms

    def _move_contact(self, key: int, closed: bool, at_ms: float | None, bounce_ms: float) -> float:
        if not 0 <= key < len(self._wiring.keys):
            raise ValueError(f"a {self.kind} has keys 0 to {len(self._wiring.keys) - 1}, not {key}")
        start_ms = self._when(at_ms)
        times = [start_ms]
        if bounce_ms:  # three rebounds at random times, the last of which ends on the dot
            chance = random.Random(f"{self.uid.hex()} {start_ms}")
            times += sorted(start_ms + chance.uniform(0, bounce_ms) for _ in range(5))
            times.append(start_ms + bounce_ms)
        for edge, time_ms in enumerate(times):
            self.chip.at(time_ms, self._set_key, self._wiring.keys[key], closed == (edge % 2 == 0))
        return start_ms
