"""Simulates headphones in a link jack, and the guard that lets go of the line for them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hardware.cad import board, chain, link, spice

LOADS_OHMS = (16, 32, 80, 300, 600)

_BIT_S = 1 / 115_200  # the slowest speed, at which every link starts
# The plug goes in while the line rests high, which makes the loudest click. The data follows.
_PLUG_S, _DATA_S = 0.1e-3, 1.5e-3
_DATA = bytes([0x00, 0xFF, 0x55, 0x0F] * 3)
_EAR_S = 0.125  # a sound level meter's fast setting averages over this long


@dataclass(frozen=True)
class Heard:
    """In the louder ear. A steady current makes no sound, so it is left out."""

    click_mw: float
    data_mw: float


def heard(boards: Sequence[board.Board], jack: chain.Jack, ohms: float, celsius: float = 25) -> Heard:
    bits = link.frames(_DATA)
    lines = list(
        link.circuit(boards, link.ORDINARY, [link.edges(bits, _DATA_S, _BIT_S)] * len(boards), [jack])
    )
    tip, ring, sleeve = (spice.node(chain.contact(boards, jack, name)) for name in chain.CONDUCTORS)
    lines.append(f"Vplug plug 0 PWL(0 0 {_PLUG_S} 0 {_PLUG_S + 1e-6} 1)")
    for ear, contact in (("left", tip), ("right", ring)):
        lines.append(f"B{ear} {contact} {ear} i = v(plug) * v({contact},{ear}) / {ohms}")
        lines.append(f"V{ear} {ear} {sleeve} 0")
    end = _DATA_S + len(bits) * _BIT_S
    times, *ears = spice.transient(lines, _BIT_S / 20, end, ["i(Vleft)", "i(Vright)"], celsius)
    even = np.linspace(0, end, 20_000)
    amperes = np.array([np.interp(even, times, ear) for ear in ears])
    click, data = amperes[:, even < _DATA_S], amperes[:, even >= _DATA_S]
    return Heard(
        1000 * ohms * (click**2).mean(axis=1).max() * _DATA_S / _EAR_S, 1000 * ohms * data.var(axis=1).max()
    )


def lets_go_of_a_cable(boards: Sequence[board.Board], baud: int, celsius: float) -> bool:
    """Whether any guard mistakes zero bytes, which keep the line low the longest, for headphones."""
    bits = link.frames(bytes(12))
    lines = link.circuit(boards, link.POOR, [link.edges(bits, 0, 1 / baud)] * len(boards))
    guards = [_guard(place, each) for place, each in enumerate(boards)]
    _, *volts = spice.transient(lines, 0.05 / baud, len(bits) / baud, guards, celsius)
    return bool(np.max(volts) > link.SURELY_LOW_V)


def recovery_s(each: board.Board) -> float:
    """From the end of a short at the tip until the guard drives the line again, or infinity."""
    short_s = 1e-3
    tip = spice.node(chain.contact([each], (0, "OUT"), "T"))
    lines = [
        *link.circuit([each], link.POOR, [[]]),
        f"Vshort short 0 PWL(0 1 {short_s} 1 {short_s + 1e-6} 0)",
    ]
    lines.append(f"Bshort {tip} 0 i = v(short) * v({tip})")
    times, guard = spice.transient(lines, 1e-6, 5 * short_s, [_guard(0, each)])
    driving = times[guard < link.SURELY_LOW_V]
    return driving[0] - short_s if driving.size else np.inf


def table() -> str:
    """The figures in hardware/cables.md: the worst of both jacks, on both boards."""
    rows = ["| Headphones | The click as they go in | The data after that |", "|---|---|---|"]
    for ohms in LOADS_OHMS:
        results = [
            heard([board.read(each)], (0, jack), ohms) for each in board.PROJECTS for jack in ("IN", "OUT")
        ]
        click, data = max(each.click_mw for each in results), max(each.data_mw for each in results)
        rows.append(f"| {ohms} Ω | {click:.2f} mW | {data:.3f} mW |")
    return "\n".join(rows)


def _guard(place: int, each: board.Board) -> str:
    """High while the driver has let go."""
    return link.probe(place, each.named("74LVC1G125").nets["1"])
