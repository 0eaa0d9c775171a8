"""What tells the simulated boards apart, and what their work costs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    name: str
    screen: tuple[int, int]
    keys: int
    pixels: int
    knob: bool
    tx_fifo: int  # a write returns once no more bytes than this are left to send
    overwrites: bool  # a full receive buffer loses its oldest bytes, not its newest
    refresh_pixel_ms: float
    misses_reads: bool = False  # readinto gives None if a millisecond ends during the call


MODELS = {
    model.name: model
    for model in (
        Model("macropad", (128, 64), 13, 12, True, 32, False, 0.0063),
        # No SAMD51 emulator exists, so the PyBadge is given the Pico's speed.
        Model("pybadge", (160, 128), 8, 5, False, 1, True, 0.0063, misses_reads=True),
        Model("pico", (160, 128), 8, 8, False, 32, False, 0.0063),
    )
}


class Cost:
    """Milliseconds of processor time, timed on emulated MacroPads. `bench` shows how well they add up."""

    IDLE_STEP = 0.1
    BEFORE_LINK = 0.15
    AFTER_LINK = 0.35
    KEY = 0.5
    FINE_CLOCK = 0.06
    FRAME_IN = 0.4
    FRAME_OUT = 0.45
    FRAME_BYTE = 0.012
    EVENT = 0.8
    GLOW = 1.1
    PIXEL_OUT = 0.04
    LISTING = 2.2
    BLIT = 0.12
    BLIT_PIXEL = 0.002
    PEEK = 0.01
    FILL = 0.05
    FILL_PIXEL = 0.0005
    REFRESH = 0.4
    NVM_WRITE = 50.0
