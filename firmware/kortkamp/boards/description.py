"""The terms in which a board file describes its board. Plain data, so that a laptop can read it too.

A pin is a name in CircuitPython's `board` module. `kortkamp_tools.common.boards` checks a description.
"""

from __future__ import annotations

# The two sets of key roles. A role's place here is its number in `ui.keys`.
PAD_ROLES = ("b", "a", "start", "select", "right", "down", "up", "left")
GRID_ROLES = (
    "top-left",
    "top-middle",
    "top-right",
    "upper-left",
    "upper-middle",
    "upper-right",
    "lower-left",
    "lower-middle",
    "lower-right",
    "bottom-left",
    "bottom-middle",
    "bottom-right",
    "knob",
)


class Target:
    """One CircuitPython download that the board runs on."""

    def __init__(
        self,
        board_id: str,
        title: str,
        chip: str,
        usb_id: tuple[int, int],
        bootloader_id: str,
        to_bootloader: str,
        flash_mb: int = 2,
    ) -> None:
        self.board_id = board_id
        self.title = title
        self.chip = chip  # "RP2040", "RP2350" or "SAMD51"
        self.usb_id = usb_id  # while it runs CircuitPython
        self.bootloader_id = bootloader_id  # a word in its bootloader's INFO_UF2.TXT; | parts several
        self.to_bootloader = to_bootloader  # what the owner does to get there
        self.flash_mb = flash_mb  # of an RP2040, for the size of the drive in a one-file image


class Panel:
    """The screen. `pins` has its "clock", "data", "select", "command", "reset" and any "backlight"."""

    def __init__(
        self, width: int, height: int, bits: int, controller: str = "", pins: dict[str, str] | None = None
    ) -> None:
        self.width = width
        self.height = height
        self.bits = bits  # per dot: 1, or 16 for colour
        self.controller = controller
        self.pins = pins or {}


class Key:
    def __init__(
        self,
        role: str,
        pin: str = "",
        pixel: int | None = None,
        printed: str = "",
        place: tuple[int, int] | None = None,
    ) -> None:
        self.role = role
        self.pin = pin  # of a switch to ground; none behind a shift register
        self.pixel = pixel  # the NeoPixel under it
        self.printed = printed  # what prompts call it, if not START or SELECT
        self.place = place  # its centre in dots from the screen's top left, if not the usual one


class Pixels:
    def __init__(self, pin: str, count: int, cap_ma: int) -> None:
        self.pin = pin
        self.count = count
        self.cap_ma = cap_ma  # the most that they may draw together


class Speaker:
    def __init__(self, pin: str, enable: str = "", dac: bool = False) -> None:
        self.pin = pin
        self.enable = enable  # high switches its amplifier on
        self.dac = dac  # or else PWM


class Power:
    """A battery that the board can read. docs/adding-a-board.md says what the game does about it."""

    def __init__(
        self, pin: str, divider: int, millivolts: tuple[int, ...], switch_off: str = "", backlight: str = ""
    ) -> None:
        self.pin = pin  # an analog one
        self.divider = divider  # the battery's voltage over the pin's
        # Below each of these five it is flat, is low, and has one, two and three bars. Above is USB.
        self.millivolts = millivolts
        self.switch_off = switch_off  # high cuts the battery off
        # Low lights the screen. A resistor holds it low, so where it floats none of these parts is fitted.
        self.backlight = backlight


class Board:
    def __init__(
        self,
        name: str,
        targets: tuple[Target, ...],
        panel: Panel,
        keys: tuple[Key, ...],
        link: tuple[str, str],
        knob: tuple[str, str] | None = None,
        pixels: Pixels | None = None,
        speaker: Speaker | None = None,
        shift_register: tuple[str, str, str] | None = None,
        joystick: bool = False,
        header_link: tuple[str, str] | None = None,
        fast_link: bool = False,
        touch: bool = False,
        power: Power | None = None,
    ) -> None:
        self.name = name  # as given to --board, and the name of its file
        self.targets = targets
        self.panel = panel
        self.keys = keys  # in the order in which they are scanned
        self.link = link  # TX and RX
        self.header_link = header_link  # the pins in their place with KORTKAMP_LINK = "header"
        self.fast_link = fast_link  # whether it may go up to 460800 baud: see Speeds in docs/link.md
        self.knob = knob
        self.pixels = pixels
        self.speaker = speaker
        self.power = power
        self.shift_register = shift_register  # clock, data and latch of one that reads high when pressed
        self.joystick = joystick  # the four arrows are one stick, so two people cannot share them
        self.touch = touch  # a phone: its keys, if it has any, are a keyboard's
        self.grid = any([key.role in GRID_ROLES for key in keys])
        self.roles: tuple[str, ...] = GRID_ROLES if self.grid else PAD_ROLES

    def link_pins(self, config: dict[str, str]) -> tuple[str, str]:
        return self.header_link if self.header_link and config.get("link") == "header" else self.link

    def key(self, role: str) -> Key:
        return [key for key in self.keys if key.role == role][0]

    def pixels_under_keys(self) -> list[int]:
        """By key role. Empty unless the whole grid is lit; the pixels then count as a strip."""
        under = [self.key(role).pixel for role in GRID_ROLES[:-1]] if self.grid else []
        return [pixel for pixel in under if pixel is not None and None not in under]
