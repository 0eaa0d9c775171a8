"""The CircuitPython downloads of every board that is built around a Pico."""

from kortkamp.boards.description import Target

_BOOTSEL = "hold BOOTSEL while plugging it in"
PICOS = (
    Target("raspberry_pi_pico", "Pico", "RP2040", (0x239A, 0x80F4), "RPI-RP2", _BOOTSEL),
    Target("raspberry_pi_pico2", "Pico 2", "RP2350", (0x2E8A, 0x000B), "RP2350", _BOOTSEL),
)
