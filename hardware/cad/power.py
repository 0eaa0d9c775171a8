"""Simulates the handheld's cells, switch and switch-off latch, with a stand-in for the Pico."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from hardware.cad import spice
from hardware.cad.board import Board

PICO_LEAST_V = 1.8
_VSYS, _VBUS, _OFF_PIN = "39", "40", "29"  # the Pico's pads
_PLAYING_OHMS = 12  # about half a watt

# In seconds. The switch closes with five bounces. After the firmware's turn, the owner slides it off and on.
_SWITCH = (*(0.1 + 0.001 * bounce for bounce in range(11)), 0.6, 0.8)
_FIRMWARE = (0.25, 0.5)
_LOOKS = (0.09, 0.24, 0.59, 0.9)


@dataclass(frozen=True)
class State:
    vsys_v: float
    microamps: float  # out of the cells

    @property
    def runs(self) -> bool:
        return self.vsys_v > PICO_LEAST_V


@dataclass(frozen=True)
class Day:
    slid_off: State
    slid_on: State
    switched_off: State  # by the firmware, with the switch still on
    slid_off_and_on: State


def simulate(handheld: Board, cells_v: float, sluggish: Collection[str] = (), on_usb: bool = False) -> Day:
    """The transistors in `sluggish` have the highest threshold of their kind, and the rest the lowest."""
    vsys = spice.node((0, handheld.parts["A1"].nets[_VSYS]))
    lines = [*_parts(handheld, sluggish), *_surroundings(handheld, cells_v, on_usb)]
    times, volts, amperes = spice.transient(lines, 1e-4, _LOOKS[-1], [f"v({vsys})", "i(Vcells)"])
    return Day(*(State(np.interp(at, times, volts), -1e6 * np.interp(at, times, amperes)) for at in _LOOKS))


def _parts(handheld: Board, sluggish: Collection[str]) -> Iterator[str]:
    """Everything that the cells can reach short of the Pico, so a part that is added there counts too."""
    pico = handheld.parts["A1"].nets
    start = [handheld.parts["BT1"].nets["1"]]
    parts = spice.reached(handheld, start, but_not_through={"GND", *pico.values()})
    parts += [
        part
        for pad in (_VBUS, _OFF_PIN)
        for part in handheld.on_net(pico[pad])
        if part in handheld.using("R_")
    ]
    parts += [part for part in handheld.using("C_") if pico[_VSYS] in part.nets.values()]
    for part in {part.reference: part for part in parts}.values():
        if part.reference not in ("BT1", handheld.named("POWER").reference):
            yield from spice.element(part, highest_threshold=part.reference in sluggish)


def _surroundings(handheld: Board, cells_v: float, on_usb: bool) -> Iterator[str]:
    pico, cells, switch = (
        {pad: spice.node((0, net)) for pad, net in part.nets.items()}
        for part in (handheld.parts["A1"], handheld.parts["BT1"], handheld.named("POWER"))
    )
    yield f"Vearth {spice.node((0, 'GND'))} 0 0"
    yield f"Vcells {cells['1']} {cells['2']} {cells_v}"
    yield f"Vslide slide 0 {_toggled(_SWITCH)}"
    yield f"Bslide {switch['1']} {switch['2']} i = v({switch['1']},{switch['2']}) * (v(slide) + 1e-10)"
    if on_usb:
        yield f"Vusb {pico[_VBUS]} 0 5"
        yield f"Busb 0 {pico[_VSYS]} i = 10 * (4.7 - v({pico[_VSYS]}))"
    yield f"Rplaying {pico[_VSYS]} 0 {_PLAYING_OHMS}"
    # The pin sinks with the Pico's 3.3 V, within a millisecond of the cut. The latch must be set by then.
    fed = f"(1 + tanh(50 * (v({pico[_VSYS]}) - {PICO_LEAST_V})))"
    yield f"Bregulator 0 rail i = max(0, 3.3 - v(rail)) * {fed}"
    yield from ("Crail rail 0 10u", "Rrail rail 0 33")
    yield f"Vfirmware firmware 0 {_toggled(_FIRMWARE)}"
    yield f"Bpin 0 {pico[_OFF_PIN]} i = v(firmware) * v(rail,{pico[_OFF_PIN]}) / 100"


def _toggled(times: tuple[float, ...]) -> str:
    steps = (f"{at} {index % 2} {at + 1e-6} {1 - index % 2}" for index, at in enumerate(times))
    return f"PWL(0 0 {' '.join(steps)})"
