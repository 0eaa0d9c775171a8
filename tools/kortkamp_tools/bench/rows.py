"""The benchmarks. Each takes a scale, 1 for the full count of presses, and returns its figures."""

import importlib.util
from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

from kortkamp_tools.bench import figure, phones
from kortkamp_tools.bench.duel import Duel, Timings
from kortkamp_tools.bench.figure import Figure, Race
from kortkamp_tools.bench.hop import message_delays
from kortkamp_tools.bench.party import SEATS, Party
from kortkamp_tools.bench.stage import SimulatedStage, Stage
from kortkamp_tools.emulator.images import EMULATED, NoImage, find_image
from kortkamp_tools.sim.world import World

LEAST_FREE = 20 * 1024
_MIXED = ("macropad", "pybadge", "pico") * 2 + ("macropad", "pybadge")
_LIGHT = "Press to the won-or-lost light"
_DRAWN = "Press to the card drawn on both screens"
_EARLIER = "The earlier press wins"
_HEAP = "Free heap at the worst moment"
_POWER_ONS = 10


def _count(full: int, scale: float) -> int:
    return max(2, round(full * scale / 2) * 2)


def _play(stage: Stage, presses: int, races: int = 0, gap_ms: float = 0, bounce_ms: float = 0) -> Timings:
    duel = Duel(stage, 1, [gap_ms] if gap_ms else [], bounce_ms)
    duel.start()
    return duel.play_until(presses, races)


def _emulated(kind: str) -> Stage:
    from kortkamp_tools.bench.emulated import EmulatedStage

    return EmulatedStage([kind] * 2)


def macropads(scale: float) -> list[Figure]:
    where = "two emulated MacroPads"
    timings = _play(_emulated("macropad"), _count(200, scale), _count(100, scale), gap_ms=3)
    return [
        figure.delay(_LIGHT, where, timings.light_ms, 15),
        figure.delay(_DRAWN, where, timings.drawn_ms, 33, 60),
        figure.races(f"{_EARLIER}, 3 ms apart", where, timings.races),
    ]


def bounce(scale: float) -> list[Figure]:
    timings = _play(_emulated("macropad"), 0, _count(100, scale), gap_ms=5, bounce_ms=2)
    return [
        figure.races(f"{_EARLIER}, 5 ms apart with 2 ms of bounce", "two emulated MacroPads", timings.races)
    ]


def relay(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.usb import RelayedStage

    where = "two emulated MacroPads through the relay"
    timings = _play(RelayedStage(["macropad"] * 2), 0, _count(40, scale), gap_ms=3)
    won, races = sum(race.winner == race.earlier for race in timings.races), len(timings.races)
    values: dict[str, float] = {"won": won, "races": races}
    return [
        Figure(f"{_EARLIER}, 3 ms apart", where, "always", f"{won} of {races}", won == races, values),
        figure.delay(_LIGHT, where, timings.light_ms, None),
    ]


def picos(scale: float) -> list[Figure]:
    return [
        figure.delay(_DRAWN, "two emulated Picos", _play(_emulated("pico"), _count(200, scale)).drawn_ms, 60)
    ]


def calibration(scale: float) -> list[Figure]:
    pads = _play(SimulatedStage(World(["macropad"] * 2, 1)), _count(200, scale), _count(100, scale), gap_ms=3)
    colour = _play(SimulatedStage(World(["pico"] * 2, 1)), _count(200, scale))
    return [
        figure.delay(_LIGHT, "two simulated MacroPads", pads.light_ms, None),
        figure.delay(_DRAWN, "two simulated MacroPads", pads.drawn_ms, None),
        figure.delay(_DRAWN, "two simulated Picos", colour.drawn_ms, None),
    ]


def drift(scale: float) -> list[Figure]:
    party = Party(_MIXED, 1, ppm=200)
    pairs = list(permutations(range(SEATS), 2))
    outcomes: list[Race] = []
    while party.world.now < 3_600_000 * scale:
        outcomes.append(party.race(*pairs[len(outcomes) % len(pairs)], gap_ms=5))
        party.world.run(1000)
    where = f"simulated ring of eight, mixed boards, clocks 200 ppm out for {60 * scale:g} min"
    return [figure.races(f"{_EARLIER}, 5 ms apart, any two seats", where, outcomes)]


def ring(scale: float) -> list[Figure]:
    where = "simulated ring of eight MacroPads"
    duel = Duel(SimulatedStage(World(["macropad"] * SEATS, 1)), 1, seats=4)
    duel.start()
    stress = duel.play_until(_count(200, scale))
    party = Party(["macropad"] * SEATS, 1)
    verdict_ms, drawn_ms = zip(
        *(party.time_a_pass(at % SEATS) for at in range(_count(200, scale))), strict=True
    )
    return [
        figure.delay("Stress for four: press to verdict", where, stress.light_ms, 50),
        figure.delay("Stress for four: press to drawn everywhere", where, stress.drawn_ms, 100),
        figure.delay("Gris for eight: press to verdict", where, verdict_ms, 50),
        figure.delay("Gris for eight: last pick to new hands drawn everywhere", where, drawn_ms, 100),
    ]


def _gaps(scale: float) -> list[list[float]]:
    """Evenly spread, so that only the boards decide the share. Each is used both ways round."""
    count = _count(1000, scale)
    return [
        [20 * (at + 0.5) / count for at in range(first, count, _POWER_ONS)] for first in range(_POWER_ONS)
    ]


def duel_share(scale: float) -> list[Figure]:
    outcomes = []
    for seed, gaps in enumerate(_gaps(scale)):
        duel = Duel(SimulatedStage(World(["macropad"] * 2, seed)), seed, gaps)
        duel.start()
        outcomes += duel.play_until(0, 2 * len(gaps)).races
    return [figure.share("two simulated MacroPads, seat 0", outcomes, 0)]


def ring_share(scale: float) -> list[Figure]:
    outcomes: dict[tuple[int, int], list[Race]] = {(0, 1): [], (2, 6): [], (7, 4): []}
    for seed, gaps in enumerate(_gaps(scale)):
        party = Party(_MIXED, seed, ppm=200)
        for gap_ms in gaps:
            for (one, other), races in outcomes.items():
                races += (party.race(one, other, gap_ms), party.race(other, one, gap_ms))
    return [
        figure.share(f"simulated ring of eight, mixed boards, seat {one} against {other}", races, one)
        for (one, other), races in outcomes.items()
    ]


def message(scale: float) -> list[Figure]:
    delays = message_delays(_count(10_000, scale), 0.01, 1)
    return [
        figure.delay("Six-byte message, 1% of bytes damaged", "one simulated hop", delays, 10, share=0.99)
    ]


def startup(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.emulated import READY_LINE, EmulatedStage

    console = EmulatedStage(["macropad"]).rig.boards[0].console
    took_ms = (console.time_of(READY_LINE) or 0) - (console.time_of("code.py") or 0)
    name = "Start of code.py to the menu"
    return [
        Figure(
            name,
            "emulated MacroPad",
            "<= 2 s",
            f"{took_ms / 1000:.2f} s",
            took_ms <= 2000,
            {"ms": round(took_ms)},
        )
    ]


def heap(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.heap import KINDS, weigh

    figures = []
    # Two at a time, so that every board has a seat in every game.
    for kinds in (KINDS[at : at + 2] for at in range(0, len(KINDS), 2)):
        found = weigh(kinds)
        for at, kind in enumerate(kinds):
            free: dict[str, float] = {name: weights[at].least_free for name, weights in found.items()}
            live = max(weights[at].most_live for weights in found.values())
            measured = ", ".join(f"{name} {size / 1024:.1f}" for name, size in free.items())
            measured += f" KB; at most {live / 1024:.1f} KB live"
            figures.append(
                Figure(
                    _HEAP, f"emulated {kind}", ">= 20 KB", measured, min(free.values()) >= LEAST_FREE, free
                )
            )
    return figures


def level(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.heap import levels

    figures = []
    half = _count(100, scale) // 2
    for kind in _BOTH:
        sizes = levels(kind, 2 * half)
        early, late = max(sizes[:half]), max(sizes[half:])
        measured = f"at most {early} bytes in the first {half} rounds, {late} in the next"
        values: dict[str, float] = {"early_bytes": early, "late_bytes": late}
        figures.append(
            Figure(
                "Live heap over many rounds",
                f"emulated {kind}",
                "level (within 256 bytes)",
                measured,
                late <= early + 256,
                values,
            )
        )
    return figures


class Row(NamedTuple):
    measure: Callable[[float], list[Figure]]
    images: tuple[str, ...] = ()
    about: str = ""  # shown when it cannot run
    target: str = ""


_PAD, _BOTH = ("macropad",), ("macropad", "pico")
ROWS = {
    "macropads": Row(
        macropads,
        _PAD,
        "Light; card drawn; earlier press",
        "p95 <= 15 ms; p95 <= 33 ms, worst <= 60 ms; always",
    ),
    "bounce": Row(bounce, _PAD, f"{_EARLIER}, with bounce", "always"),
    "relay": Row(relay, _PAD, f"{_EARLIER}, through the relay", "always"),
    "picos": Row(picos, ("pico",), _DRAWN, "p95 <= 60 ms"),
    "calibration": Row(calibration),
    "drift": Row(drift),
    "ring": Row(ring),
    "duel-share": Row(duel_share),
    "ring-share": Row(ring_share),
    "message": Row(message),
    "phones": Row(phones.fairness),
    "phones-serving": Row(phones.serving),
    "phones-memory": Row(phones.memory),
    "startup": Row(startup, _PAD, "Start of code.py to the menu", "<= 2 s"),
    "heap": Row(heap, EMULATED, _HEAP, ">= 20 KB"),
    "level": Row(level, _BOTH, "Live heap over many rounds", "level"),
}


def measure(name: str, scale: float) -> list[Figure]:
    row = ROWS[name]
    try:
        for kind in row.images:
            find_image(kind)
        if row.images and not importlib.util.find_spec("rp2040py"):
            raise NoImage("the emulator is not installed; `pip install '.[emulator]'` in a clone adds it")
    except NoImage as missing:
        return [
            Figure(row.about, f"emulated {' and '.join(row.images)}", row.target, f"not measured: {missing}")
        ]
    return row.measure(scale)
