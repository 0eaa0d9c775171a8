"""Simulates a row of linked boards, with the link's parts as their KiCad files have them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hardware.cad import board, chain, spice
from hardware.cad.spice import node

BAUD_RATES = (115_200, 256_000, 460_800, 1_000_000)

# The worst thresholds of Nexperia's 74LVC2G17 up to 85 °C, interpolated to a 3.3 V supply.
SURELY_HIGH_V = 2.38
SURELY_LOW_V = 0.68
_EDGE_S = 3e-9
# The adapter loses some of its host's 3.3 V in a Schottky diode.
_SUPPLY_V = {"+3V3": 3.3, "VCC": 2.95}

# A UART reads the middle of a bit. The rest of that half is for two clocks that disagree.
LONGEST_SETTLING_BITS = 0.4
# Lone bits after long runs settle worst, and long runs show what the neighbours couple in.
_BITS = (1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1)

_CABLE_METRES = 2
_SECTIONS = 3
_OHMS_PER_METRE = 0.25
_HENRIES_PER_METRE = 0.25e-6

Edges = list[tuple[float, int]]  # when a line that rests high changes, and to what


@dataclass(frozen=True)
class CableKind:
    """Stock cables come with no data, so these are assumptions. In pF a metre."""

    name: str
    to_sleeve: float
    tip_to_ring: float


ORDINARY = CableKind("ordinary", 100, 50)
POOR = CableKind("poor", 250, 100)


@dataclass(frozen=True)
class Result:
    """The worst that any receiver saw."""

    settling_bits: float  # from an edge until the level is sure, and stays so
    lowest_high_v: float  # from LONGEST_SETTLING_BITS into a bit until the next edge
    highest_low_v: float

    @property
    def passes(self) -> bool:
        return self.settling_bits <= LONGEST_SETTLING_BITS


def mixed_row(count: int) -> list[board.Board]:
    """An adapter comes last, so that the weaker supply drives the long way back."""
    return [board.read("handheld" if (count - place) % 2 == 0 else "adapter") for place in range(count)]


def simulate(boards: Sequence[board.Board], baud: int, cable: CableKind) -> Result:
    """Every board sends at once, each a part of a bit later than the one before."""
    bit_s = 1 / baud
    starts = [place * 0.37 * bit_s for place in range(len(boards))]
    inputs = [probe(place, each.named("74LVC2G17").nets["3"]) for place, each in enumerate(boards)]
    lines = circuit(boards, cable, [edges(_BITS, start, bit_s) for start in starts])
    times, *levels = spice.transient(lines, bit_s / 200, starts[-1] + len(_BITS) * bit_s, inputs)
    heard = [_judge((times - starts[place - 1]) / bit_s, volts) for place, volts in enumerate(levels)]
    return Result(
        max(result.settling_bits for result in heard),
        min(result.lowest_high_v for result in heard),
        max(result.highest_low_v for result in heard),
    )


def table() -> str:
    """The figures in hardware/cables.md."""
    rows = [
        "| Baud | Cable | Lowest high | Highest low | Settles in | Eight boards | Most boards |",
        "|---|---|---|---|---|---|---|",
    ]
    for baud in BAUD_RATES:
        for cable in (ORDINARY, POOR):
            eight = simulate(mixed_row(8), baud, cable)
            shorter = (count for count in range(7, 0, -1) if simulate(mixed_row(count), baud, cable).passes)
            settles = f"{eight.settling_bits:.2f} bit" if eight.settling_bits < 1 else "over 1 bit"
            rows.append(
                f"| {baud} | {cable.name} | {eight.lowest_high_v:.1f} V | {eight.highest_low_v:.1f} V "
                f"| {settles} | {'pass' if eight.passes else '**fail**'} "
                f"| {8 if eight.passes else next(shorter, 0)} |"
            )
    return "\n".join(rows)


def _judge(bits: NDArray[np.float64], volts: NDArray[np.float64]) -> Result:
    """`bits` is the sender's time, in bits."""
    edges = np.array([index for index in range(1, len(_BITS)) if _BITS[index] != _BITS[index - 1]])
    last_edge = np.searchsorted(edges, bits, side="right") - 1
    since_edge = np.where(last_edge < 0, np.inf, bits - edges[last_edge])
    high = last_edge % 2 == 1
    unsure = np.where(high, volts < SURELY_HIGH_V, volts > SURELY_LOW_V)
    read = since_edge >= LONGEST_SETTLING_BITS
    return Result(since_edge[unsure].max(initial=0), volts[read & high].min(), volts[read & ~high].max())


def probe(place: int, net: str) -> str:
    """Against that board's own ground, which the cables' inductance moves."""
    return f"v({node((place, net))},{node((place, 'GND'))})"


def frames(data: bytes) -> list[int]:
    """The bits that a UART sends, after one of rest."""
    return [1] + [bit for byte in data for bit in (0, *(byte >> place & 1 for place in range(8)), 1)]


def edges(bits: Sequence[int], start: float, bit_s: float) -> Edges:
    return [
        (start + index * bit_s, bits[index])
        for index in range(1, len(bits))
        if bits[index] != bits[index - 1]
    ]


def circuit(
    boards: Sequence[board.Board],
    cable: CableKind,
    sent: Sequence[Edges],
    other_plugs: Sequence[chain.Jack] = (),
) -> Iterator[str]:
    """The boards in a row, each sending its edges."""
    cables = chain.in_a_row(len(boards))
    yield f"Vearth {node((0, 'GND'))} 0 0"
    for place, each in enumerate(boards):
        yield from _board(place, each, sent[place])
    for index, (tip, switch) in enumerate(chain.closed_switches(boards, cables, other_plugs)):
        yield f"Rswitch{index} {node(tip)} {node(switch)} 0.05"
    for index, (near, far) in enumerate(cables):
        ends = {name: node(chain.contact(boards, near, name)) for name in chain.CONDUCTORS}
        for section in range(_SECTIONS):
            yield from _section(f"{index}_{section}", ends, cable)
            ends = {name: f"{name}{index}_{section}" for name in ends}
        for name, end in ends.items():
            yield f"Rplug{name}{index} {end} {node(chain.contact(boards, far, name))} 0.05"


def _section(tag: str, ends: dict[str, str], cable: CableKind) -> Iterator[str]:
    metres = _CABLE_METRES / _SECTIONS
    for name, end in ends.items():
        yield f"R{name}{tag} {end} {name}{tag}_middle {_OHMS_PER_METRE * metres}"
        yield f"L{name}{tag} {name}{tag}_middle {name}{tag} {_HENRIES_PER_METRE * metres}"
    for first, second in combinations(ends, 2):
        per_metre = cable.to_sleeve if "S" in (first, second) else cable.tip_to_ring
        yield f"C{first}{second}{tag} {first}{tag} {second}{tag} {per_metre * metres}p"


def _board(place: int, each: board.Board, sent: Edges) -> Iterator[str]:
    driver, receiver = each.named("74LVC1G125").nets, each.named("74LVC2G17").nets
    volts = _SUPPLY_V[driver["5"]]
    data, ground, supply = (node((place, driver[pad])) for pad in "235")
    steps = " ".join(f"{at} {(1 - bit) * volts} {at + _EDGE_S} {bit * volts}" for at, bit in sent)
    yield f"Vsupply{place} {supply} {ground} {volts}"
    yield f"Vdata{place} {data} {ground} PWL(0 {volts} {steps})"
    jacks = [net for jack in each.using("Jack") for net in jack.nets.values()]
    for part in spice.reached(each, jacks, but_not_through={"GND", driver["5"], driver["2"], receiver["4"]}):
        yield from spice.element(part, place)
