"""Tests marked `cad` need KiCad 9 and ngspice. They run only with KORTKAMP_CAD=1, which .ci/run sets."""

import os
from functools import cache

import pytest

from hardware.cad import board, kicad


def pytest_runtest_setup(item):
    if item.get_closest_marker("cad") and not os.environ.get("KORTKAMP_CAD"):
        pytest.skip("install KiCad 9 and ngspice, and set KORTKAMP_CAD=1")


@pytest.fixture(scope="session", params=["layout", pytest.param("schematic", marks=pytest.mark.cad)])
def circuit(request):
    """Reads a project. The layout's nets need no KiCad, and its DRC holds them to the schematic's."""
    return board.read if request.param == "layout" else cache(kicad.from_schematic)
