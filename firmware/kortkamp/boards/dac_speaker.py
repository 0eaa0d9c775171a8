"""Square-wave tones on a DAC pin: DMA loops over one period, so Python has nothing to feed."""

from __future__ import annotations

from array import array

import audiocore
import audioio

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    from digitalio import DigitalInOut
    from microcontroller import Pin

_SAMPLES = const(8)
_REST = const(0x8000)


class DacSpeaker:
    def __init__(self, pin: Pin, amplifier: DigitalInOut | None = None) -> None:
        self._output = audioio.AudioOut(pin)
        self._amplifier = amplifier
        # Unsigned samples are played where they lie, so one buffer serves every tone.
        self._period = array("H", [_REST] * _SAMPLES)
        self._sample = audiocore.RawSample(self._period)

    def tone(self, hertz: int, volume: int) -> None:
        self._output.stop()
        if hertz:
            swing = 1024 << volume
            for at in range(_SAMPLES):
                self._period[at] = _REST + swing if at < _SAMPLES // 2 else _REST - swing
            self._sample.sample_rate = hertz * _SAMPLES
            self._output.play(self._sample, loop=True)
        if self._amplifier:
            self._amplifier.value = hertz > 0
