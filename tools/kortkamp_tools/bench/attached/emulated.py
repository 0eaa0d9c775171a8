"""What the same probes gave on the emulator. host_tests/tools/attached/test_emulated.py holds them to it."""

import json
from pathlib import Path
from typing import NamedTuple

from kortkamp_tools.flash.models import Model

FILE = Path(__file__).with_name("emulated.json")


class Emulated(NamedTuple):
    circuitpython: str
    heap_at_power_on: int  # in bytes. The memory rule holds its share back from this.
    figures: dict[str, dict[str, float]]  # a value and its unit, by the figure's name


def key(model: Model) -> str:
    """A `pico` may be a Pico or a Pico 2, so the chip counts too."""
    return f"{model.build} on {model.chip}"


def emulated(model: Model) -> Emulated | None:
    found = json.loads(FILE.read_text(encoding="utf-8")).get(key(model))
    return Emulated(**found) if found else None
