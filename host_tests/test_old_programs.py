"""Programs written against release 1.0.0 find all that they import."""

import importlib
import subprocess
import sys
from operator import attrgetter
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

from kortkamp.moved import MOVED
from kortkamp.rules import catalog
from kortkamp_tools import build

# A line per module: its name, and its public names in release 1.0.0. Never take one out.
RELEASED = [line.split() for line in Path(__file__).with_name("released_names.txt").read_text().splitlines()]
ON_BOARDS_ONLY = (
    "audiocore audioio bitops board busio digitalio keypad microcontroller neopixel pwmio supervisor"
)


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line[0])
def test_every_public_name_is_where_it_was(line):
    name, *members = line
    if name.startswith("kortkamp_tools.emulator."):
        pytest.importorskip("rp2040py")
    if name.startswith("kortkamp.boards."):
        with patch.dict(sys.modules, {fake: MagicMock() for fake in ON_BOARDS_ONLY.split()}):
            module = importlib.import_module(name)
    else:
        module = importlib.import_module(name)
    for member in members:
        attrgetter(member)(module)


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_gives_the_very_same_objects(old):
    module = importlib.import_module(old)
    for heir in map(importlib.import_module, MOVED[old]):
        own = [
            name for name, value in vars(heir).items() if getattr(value, "__module__", "") == heir.__name__
        ]
        classes = [name for name in own if isinstance(getattr(heir, name), type)]
        assert all(hasattr(module, name) for name in own) and (module is heir or len(MOVED[old]) > 1)
        assert all(getattr(module, name) is getattr(heir, name) for name in classes if name != "REPLAY")


@pytest.mark.parametrize("old", ["kortkamp_tools.record.stress", "kortkamp.bots.gris"])
def test_an_old_path_can_be_a_programs_first_import(old):
    assert subprocess.run([sys.executable, "-c", f"import {old}"]).returncode == 0


def test_the_catalogue_takes_the_old_package_names():
    assert catalog.load("bots", 2).BOT.__name__ == "GrisBot"
    assert catalog.load("ui.results", 0).RESULT is catalog.load("result", 0).RESULT


def test_a_board_gets_a_file_for_every_old_path_of_the_firmware():
    files = build.drive_files("pico")
    wanted = [old for old, heirs in MOVED.items() if heirs and old.startswith("kortkamp.")]
    assert wanted and all(f"lib/{old.replace('.', '/')}.mpy" in files for old in wanted)
