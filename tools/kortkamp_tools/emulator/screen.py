"""Display controllers, decoded from the bytes on their SPI bus."""

import bisect
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from kortkamp.boards.description import Panel
from kortkamp_tools.emulator.processor import Processor

Box = tuple[int, int, int, int]  # left, top, right, bottom, as in Pillow: the last two are outside


class _Change(NamedTuple):
    at_ms: float
    y: int
    flipped: int  # the row before xor the row after, as a little-endian number


class Screen:
    """A panel's memory and its history. A change is dated at the end of the transfer that carried it."""

    width: int
    height: int
    _pixel_bytes: int

    def __init__(
        self,
        chip: Processor,
        spi_number: int,
        select_pin: int,
        command_pin: int,
        reset_pin: int | None = None,
        backlight_pin: int | None = None,
    ) -> None:
        self.on = False
        self.asleep = False
        self.inverted = False  # as the eye sees it
        self.complaints: list[str] = []  # waits that the datasheet asks for, and that were not kept
        self._chip = chip
        self._backlight_pin = backlight_pin
        self._lit_when_low = False
        self._rows = [bytearray(self.width * self._pixel_bytes) for _ in range(self.height)]
        self._changes: list[_Change] = []
        self._received = bytearray()  # decoded only when a pin moves
        self._selected = self._is_data = False
        self._reset()
        chip.collect_spi(spi_number, self._received)
        chip.watch_pin(select_pin, self._on_select)
        chip.watch_pin(command_pin, self._on_command_pin)
        if reset_pin is not None:
            chip.watch_pin(reset_pin, lambda level: self._reset() if level is False else None)
        chip.on_reset.append(lambda: None if chip.powered else self._reset())

    @property
    def brightness(self) -> float:
        """From 0 to 1: the backlight's duty, or an OLED's contrast. `image` leaves it out."""
        if self._backlight_pin is None:
            return 1.0
        duty = self._chip.duty(self._backlight_pin)
        return 1 - duty if self._lit_when_low else duty

    def light_when_low(self, backlight_pin: int) -> None:
        self._backlight_pin = backlight_pin
        self._lit_when_low = True

    @property
    def lit(self) -> bool:
        return self.on and not self.asleep and self.brightness > 0

    def image(self, at_ms: float | None = None) -> Image.Image:
        """The RGB picture now, or the memory as it was at an earlier time."""
        if not self.lit and at_ms is None:
            return Image.new("RGB", (self.width, self.height))
        rows = [int.from_bytes(row, "little") for row in self._rows]
        for change in [] if at_ms is None else self._after(at_ms):
            rows[change.y] ^= change.flipped
        picture = self._picture(b"".join(row.to_bytes(len(self._rows[0]), "little") for row in rows))
        return ImageOps.invert(picture) if self.inverted else picture

    def change_times(self, box: Box | None = None, after_ms: float = 0) -> list[float]:
        """When pixels inside `box` changed, earliest first. Sending the same pixels again is no change."""
        left, top, right, bottom = box or (0, 0, self.width, self.height)
        bits = 8 * self._pixel_bytes
        mask = (1 << right * bits) - (1 << left * bits)
        return sorted(
            {at for at, y, flipped in self._after(after_ms) if top <= y < bottom and flipped & mask}
        )

    @property
    def last_change_ms(self) -> float:
        return self._changes[-1].at_ms if self._changes else 0

    def _after(self, time_ms: float) -> list[_Change]:
        return self._changes[bisect.bisect_right(self._changes, time_ms, key=lambda change: change.at_ms) :]

    def _on_select(self, level: bool | None) -> None:
        self._decode()
        self._selected = level is False

    def _on_command_pin(self, level: bool | None) -> None:
        self._decode()
        self._is_data = level is True

    def _decode(self) -> None:
        received = bytes(self._received)
        self._received.clear()
        if not self._selected or not received:
            return
        if self._is_data:
            self._data(received)
        else:
            for byte in received:
                self._command(byte)

    def _paint(self, x: int, y: int, pixels: bytes) -> None:
        if not 0 <= y < self.height:
            return
        row, start = self._rows[y], x * self._pixel_bytes
        pixels = pixels[max(0, -start) : max(0, len(row) - start)]
        start = max(0, start)
        before = row[start : start + len(pixels)]
        if before != pixels:
            row[start : start + len(pixels)] = pixels
            flipped = int.from_bytes(before, "little") ^ int.from_bytes(pixels, "little")
            self._changes.append(_Change(self._chip.now_ms, y, flipped << 8 * start))

    def _reset(self) -> None:
        """The registers as they are after power-on. The memory is kept."""
        self.on = self.inverted = False

    def _command(self, byte: int) -> None:
        raise NotImplementedError

    def _data(self, data: bytes) -> None:
        raise NotImplementedError

    def _picture(self, memory: bytes) -> Image.Image:
        raise NotImplementedError


class Sh1106(Screen):
    """The MacroPad's OLED. Each byte is a column of eight pixels."""

    width, height, _pixel_bytes = 128, 64, 1
    _UNSEEN_COLUMNS = 2
    _WITH_ARGUMENT = frozenset((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB))
    _ROW_OF_PAGE = tuple(bytes(255 * (byte >> bit & 1) for byte in range(256)) for bit in range(8))
    _CONTRAST, _OFFSET = 0x81, 0xD3

    @property
    def brightness(self) -> float:
        return self._arguments[self._CONTRAST] / 255

    @property
    def lit(self) -> bool:
        return self.on  # the least contrast still glows

    def _reset(self) -> None:
        super()._reset()
        self.asleep = self._mirrored = self._upside_down = True
        self._all_lit = False
        self._column = self._page = self._first_line = self._awaiting = 0
        self._arguments = {self._CONTRAST: 0x80, self._OFFSET: 0}

    def _command(self, byte: int) -> None:
        if self._awaiting:
            self._arguments[self._awaiting], self._awaiting = byte, 0
        elif byte in self._WITH_ARGUMENT:
            self._awaiting = byte
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif byte & 0xC0 == 0x40:
            self._first_line = byte & 0x3F
        elif byte & 0xF0 == 0xB0:
            self._page = byte & 0x0F
        elif byte & 0xF0 == 0xC0:
            self._upside_down = not byte & 0x08
        elif byte in (0xA0, 0xA1):
            self._mirrored = byte == 0xA0
        elif byte in (0xA4, 0xA5):
            self._all_lit = byte == 0xA5
        elif byte in (0xA6, 0xA7):
            self.inverted = byte == 0xA7
        elif byte in (0xAE, 0xAF):  # off is also its sleep
            self.on, self.asleep = byte == 0xAF, byte == 0xAE

    def _data(self, data: bytes) -> None:
        for bit, table in enumerate(self._ROW_OF_PAGE):
            self._paint(self._column - self._UNSEEN_COLUMNS, 8 * self._page + bit, data.translate(table))
        self._column += len(data)

    def _picture(self, memory: bytes) -> Image.Image:
        memory = b"\xff" * len(memory) if self._all_lit else memory
        picture = Image.frombytes("L", (self.width, self.height), memory).convert("RGB")
        picture = ImageChops.offset(picture, 0, -self._first_line - self._arguments[self._OFFSET])
        picture = ImageOps.mirror(picture) if self._mirrored else picture
        return ImageOps.flip(picture) if self._upside_down else picture


class _Sitronix(Screen):
    """A colour controller whose glass lies in landscape. Scrolling and partial modes are left out."""

    _pixel_bytes = 2
    _SOFTWARE_RESET, _SLEEP_IN, _SLEEP_OUT = 0x01, 0x10, 0x11
    _COLUMNS, _ROWS, _WRITE, _MADCTL, _PIXEL_FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
    _FLIP_ROWS, _FLIP_COLUMNS, _SWAP_AXES, _BGR = 0x80, 0x40, 0x20, 0x08
    _RGB565, _RGB666 = 5, 6
    _RESET_TO_WAKE_MS, _SETTLE_MS = 120, 5

    _memory_size: tuple[int, int]  # columns and rows, which are portrait
    _upright: int  # the MADCTL with which addresses are the glass's own x and y
    _glass_inverts = False

    def _reset(self) -> None:
        super()._reset()
        self.asleep, self.inverted = True, self._glass_inverts
        self._left = self._top = self._opcode = self._layout = self._written = 0
        self._right, self._bottom = self._memory_size[0] - 1, self._memory_size[1] - 1
        self._format = self._RGB666
        self._pending = b""
        self._reset_ms = self._unsettled_ms = self._chip.now_ms

    def _command(self, byte: int) -> None:
        now_ms = self._chip.now_ms
        if byte > self._SOFTWARE_RESET and now_ms < self._unsettled_ms + self._SETTLE_MS:
            self.complaints.append(f"command {byte:#04x} came within 5 ms of a reset or of waking")
        self._opcode, self._pending, self._written = byte, b"", 0
        if byte == self._SOFTWARE_RESET:
            self._reset()
        elif byte in (self._SLEEP_IN, self._SLEEP_OUT):
            self.asleep, self._unsettled_ms = byte == self._SLEEP_IN, now_ms
            if not self.asleep and now_ms < self._reset_ms + self._RESET_TO_WAKE_MS:
                self.complaints.append("it was woken within 120 ms of a reset")
        elif byte in (0x20, 0x21):
            self.inverted = (byte == 0x21) != self._glass_inverts
        elif byte in (0x28, 0x29):
            self.on = byte == 0x29

    def _data(self, data: bytes) -> None:
        self._pending = data = self._pending + data
        if self._opcode == self._WRITE:
            whole = len(data) - len(data) % (2 if self._format == self._RGB565 else 3)
            self._pending = data[whole:]
            self._fill(data[:whole] if self._format == self._RGB565 else _to_rgb565(data[:whole]))
        elif self._opcode == self._MADCTL:
            self._layout = data[0]
        elif self._opcode == self._PIXEL_FORMAT:
            self._format = data[0] & 7
        elif self._opcode == self._COLUMNS and len(data) == 4:
            self._left, self._right = int.from_bytes(data[:2]), int.from_bytes(data[2:])
        elif self._opcode == self._ROWS and len(data) == 4:
            self._top, self._bottom = int.from_bytes(data[:2]), int.from_bytes(data[2:])

    def _fill(self, data: bytes) -> None:
        """The window, row by row."""
        columns, rows = max(1, self._right - self._left + 1), max(1, self._bottom - self._top + 1)
        upright = not (self._layout ^ self._upright) & (
            self._FLIP_ROWS | self._FLIP_COLUMNS | self._SWAP_AXES
        )
        at = 0
        while at < len(data):
            y, x = divmod(self._written, columns)
            count = min(columns - x, (len(data) - at) // 2) if upright else 1
            self._paint(*self._on_glass(self._left + x, self._top + y % rows), data[at : at + 2 * count])
            self._written += count
            at += 2 * count

    def _on_glass(self, x: int, y: int) -> tuple[int, int]:
        """The flips are of the memory's own columns and rows, so they come after the swap."""
        column, row = (y, x) if self._layout & self._SWAP_AXES else (x, y)
        flips = self._layout ^ self._upright
        return (
            self._memory_size[1] - 1 - row if flips & self._FLIP_ROWS else row,
            self._memory_size[0] - 1 - column if flips & self._FLIP_COLUMNS else column,
        )

    def _picture(self, memory: bytes) -> Image.Image:
        swapped = bytearray(memory)
        swapped[0::2], swapped[1::2] = memory[1::2], memory[0::2]
        order = "RGB;16" if self._layout & self._BGR else "BGR;16"  # Pillow names the low bits first
        return Image.frombytes("RGB", (self.width, self.height), bytes(swapped), "raw", order)


class St7735r(_Sitronix):
    """The PyBadge's panel, and the Pico's: one with no offset, red first, and its rows flipped."""

    width, height = 160, 128
    _memory_size = (128, 160)
    _upright = _Sitronix._SWAP_AXES | _Sitronix._FLIP_ROWS


class St7789(_Sitronix):
    """The Pico-LCD-1.3's IPS panel, with its joystick on the left. 80 rows of memory have no glass."""

    width, height = 240, 240
    _memory_size = (240, 320)
    _upright = _Sitronix._SWAP_AXES | _Sitronix._FLIP_COLUMNS
    _glass_inverts = True


def model_of(panel: Panel) -> type[Screen] | None:
    model = {"SH1106": Sh1106, "ST7735R": St7735r, "ST7789": St7789}.get(panel.controller)
    return model if model and (model.width, model.height) == (panel.width, panel.height) else None


def _to_rgb565(data: bytes) -> bytes:
    pixels = zip(data[0::3], data[1::3], data[2::3], strict=True)
    return b"".join((red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_bytes(2) for red, green, blue in pixels)
