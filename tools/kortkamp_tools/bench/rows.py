"""The benchmarks. Each takes a scale, 1 for the full count of presses, and returns its figures."""

import importlib.util
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kortkamp_tools.bench import fairness, figure, phones, speed
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.hop import message_delays
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import EMULATED, NoImage, find_image


def message(scale: float) -> list[Figure]:
    delays = message_delays(figure.count(10_000, scale), 0.01, 1)
    return [
        figure.delay("Six-byte message, 1% of bytes damaged", "one simulated hop", delays, 10, share=0.99)
    ]


def startup(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.emulated import EmulatedStage

    rig = EmulatedStage(["macropad"]).rig
    (board,) = rig.boards
    began_ms = board.console.time_of("code.py") or 0
    # The title comes first, so the menu is the last thing that the screen changes to.
    shown, took_ms = b"", 0.0
    while rig.now_ms < began_ms + 2500:
        rig.run_ms(20)
        if (picture := board.screen.image().tobytes()) != shown:
            shown, took_ms = picture, rig.now_ms - began_ms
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
    from kortkamp_tools.bench.heap import heap

    return heap(scale)


def level(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.heap import level

    return level(scale)


class Row(NamedTuple):
    measure: Callable[[float], list[Figure]]
    images: tuple[str, ...] = ()
    about: str = ""  # shown when it cannot run
    target: str = ""


_PAD = ("macropad",)
ROWS = {
    "macropads": Row(speed.macropads, _PAD, "Lights, drawing and races", "see docs/performance.md"),
    "pico-lcds": Row(speed.pico_lcds, ("pico-lcd",), speed.DRAWN, "p95 <= 25 ms"),
    "picos": Row(speed.picos, ("pico",), speed.DRAWN, "p95 <= 16.7 ms"),
    **{
        f"{kind}-pages": Row(partial(speed.pages, kind), (kind,), "The cursor; a page", "p95 <= 50; 200 ms")
        for kind in ("macropad", "pico", "pico-lcd")
    },
    "bounce": Row(fairness.bounce, _PAD, "Presses and races with bounce", "always"),
    "relay": Row(fairness.relay, _PAD, f"{fairness.EARLIER}, through the relay", "always"),
    "calibration": Row(speed.calibration),
    "drift": Row(fairness.drift),
    "ring": Row(speed.ring),
    "duel-share": Row(fairness.duel_share),
    "ring-share": Row(fairness.ring_share),
    "message": Row(message),
    "phones": Row(phones.fairness),
    "phones-good-wifi": Row(phones.good_wifi),
    "phones-serving": Row(phones.serving),
    "phones-memory": Row(phones.memory),
    "startup": Row(startup, _PAD, "Start of code.py to the menu", "<= 2 s"),
    "heap": Row(heap, EMULATED, "The whole tour and random keys", "with 8 KB held back"),
    "level": Row(level, ("pybadge",), "Live heap over many rounds", "level"),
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
    try:
        return row.measure(scale)
    except Failure as failure:  # the other rows have taken too long to be lost with it
        return [Figure(row.about or name, f"row {name}", row.target, f"failed: {failure}", met=False)]
