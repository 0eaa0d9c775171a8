"""Turns a board's parts into ngspice's elements, and runs it.

The semiconductors are generic models with the parts' main figures, not their makers' own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from hardware.cad import chain
from hardware.cad.board import Board, Part
from hardware.cad.programs import CadError, run

# The least and the most gate voltage at which each kind passes 250 µA.
THRESHOLDS_V = {"AO3400A": (0.65, 1.45), "AO3401A": (-0.5, -1.3)}
_BELOW_VTO_V = 0.28  # how far below its `vto` the model passes that
_OUTPUT_OHMS = 29  # a 74LVC gate's worst up to 85 °C
_PROTECTION_FARADS = 45e-12
_FUSE_OHMS = 0.4
_MODELS = (
    ".model schottky d(is=1e-7 n=1.3 rs=2 cjo=10p eg=0.69 xti=2)",
    ".model small_pnp pnp(is=1e-14 bf=100 rb=20 cje=8p cjc=5p)",
    ".model schmitt sw(vt=1.5 vh=0.3 ron=100 roff=1e12)",
)


def node(net: chain.Net) -> str:
    return f"b{net[0]}_" + re.sub(r"\W", "_", net[1])


def reached(board: Board, nets: Iterable[str], but_not_through: set[str]) -> list[Part]:
    """Every part that is joined to these nets, directly or through other parts."""
    found = set(nets) - but_not_through
    while True:
        parts = [part for part in board.parts.values() if found & set(part.nets.values())]
        further = {net for part in parts for net in part.nets.values()} - but_not_through - found
        if not further:
            return parts
        found |= further


def element(part: Part, place: int = 0, highest_threshold: bool = False) -> Iterator[str]:
    name = f"{part.reference}_{place}"
    pad = {number: node((place, net)) for number, net in part.nets.items()}
    if part.footprint.startswith(("R_", "C_")):
        yield f"{name} {pad['1']} {pad['2']} {part.value.replace('M', 'Meg')}"
    elif part.footprint.startswith("Fuse"):
        yield f"R{name} {pad['1']} {pad['2']} {_FUSE_OHMS}"
    elif part.value.startswith("PESD"):
        yield f"C{name} {pad['1']} {pad['2']} {_PROTECTION_FARADS}"
    elif part.value == "BAT54C":
        yield from (f"{name}_{anode} {pad[anode]} {pad['3']} schottky" for anode in "12")
    elif part.value == "MMBT3906":
        yield f"{name} {pad['3']} {pad['1']} {pad['2']} small_pnp"
    elif part.value in THRESHOLDS_V:
        volts = THRESHOLDS_V[part.value][highest_threshold]
        kind = f"nchan vto={volts + _BELOW_VTO_V}" if volts > 0 else f"pchan vto={volts - _BELOW_VTO_V}"
        yield f"M{name} {pad['3']} {pad['1']} {pad['2']} fet{name}"
        yield f".model fet{name} vdmos({kind} kp=15 rd=0.03 cgs=600p cgdmin=50p cgdmax=400p cjo=80p)"
    elif part.value == "74LVC1G125":
        disable, data, ground, output, supply = (pad[number] for number in "12345")
        enabled = f"(1 - v({disable},{ground}) / v({supply},{ground}))"
        yield f"B{name} {ground} {output} i = {enabled} * v({data},{output}) / {_OUTPUT_OHMS}"
    elif part.value == "74LVC2G17":
        # Only its first gate: the second is the receiver, whose input the link's simulation judges.
        yield f"S{name} {pad['5']} {name}_high {pad['1']} {pad['2']} schmitt"
        yield f"R{name} {name}_high {pad['2']} 10k"
        yield f"C{name} {name}_high {pad['2']} 1p"
        high = f"min(2 * v({name}_high,{pad['2']}), v({pad['5']},{pad['2']}))"
        yield f"B{name} {pad['6']} {pad['2']} v = {high}"
    elif not part.footprint.startswith(("Jack", "TestPad")):
        raise CadError(f"{part.reference} ({part.value}) has no model in hardware/cad/spice.py.")


def transient(
    lines: Iterable[str], step_s: float, end_s: float, probes: Sequence[str], celsius: float = 25
) -> NDArray[np.float64]:
    """The times, and then a row for each probe."""
    with TemporaryDirectory() as folder:
        deck, output = Path(folder, "deck.cir"), Path(folder, "output.txt")
        head = ["Kortkamp", *_MODELS, f".options method=gear temp={celsius}"]
        control = [".control", "set wr_singlescale", "set num_threads=1", f"tran {step_s} {end_s}"]
        control += [f"wrdata '{output}' {' '.join(probes)}", "quit", ".endc", ".end", ""]
        deck.write_text("\n".join([*head, *lines, *control]), encoding="utf-8")
        log = run("ngspice", "-b", deck)
        rows = np.loadtxt(output, unpack=True, ndmin=2) if output.exists() else None
    if rows is None or rows[0, -1] < end_s * 0.999:
        raise CadError(f"ngspice gave up before the end:\n{log}")
    return rows
