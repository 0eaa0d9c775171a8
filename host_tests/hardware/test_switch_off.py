"""In ngspice, the handheld starts from its switch alone, stays off when told to, and spares its cells."""

from itertools import combinations

import pytest

from hardware.cad import board, power
from host_tests.hardware.altered import changed
from kortkamp_tools.common.boards import BOARDS

pytestmark = pytest.mark.cad

# A year of this is under a tenth of two AA cells.
MOST_MICROAMPS_OFF = 20
LATCH = ("Q2", "Q4", "Q5", "Q6")
EVERY_MIX = [mix for count in range(len(LATCH) + 1) for mix in combinations(LATCH, count)]


@pytest.mark.parametrize("cells_v", [2.0, 3.6], ids=["flat", "new lithium"])
def test_it_goes_on_and_off_and_draws_microamps_with_any_mix_of_transistors(cells_v):
    for sluggish in EVERY_MIX:
        day = power.simulate(board.read("handheld"), cells_v, sluggish)
        assert day.slid_on.runs and day.slid_off_and_on.runs, sluggish
        for off in (day.slid_off, day.switched_off):
            assert off.vsys_v < 0.1 and off.microamps < MOST_MICROAMPS_OFF, sluggish


def test_the_firmware_finds_the_cells_empty_before_the_pico_stops_and_never_takes_them_for_usb():
    empty, *_, usb = (millivolts / 1000 for millivolts in BOARDS["pico"].power.millivolts)
    handheld = board.read("handheld")
    assert power.PICO_LEAST_V < empty < power.simulate(handheld, 2.2, LATCH).slid_on.vsys_v
    on_cells, on_usb = (power.simulate(handheld, 3.6, on_usb=each).slid_on.vsys_v for each in (False, True))
    assert on_cells < usb < on_usb


def test_usb_neither_charges_the_cells_nor_drains_them():
    day = power.simulate(board.read("handheld"), 2.4, on_usb=True)
    assert all(state.runs and -1 < state.microamps < 50 for state in vars(day).values())


@pytest.mark.parametrize("on_usb", [False, True])
def test_cells_that_are_in_backwards_do_no_harm(on_usb):
    day = power.simulate(board.read("handheld"), -3.2, on_usb=on_usb)
    assert all(state.vsys_v > -0.1 and abs(state.microamps) < 50 for state in vars(day).values())


def test_a_smaller_pull_up_shows_in_the_current():
    assert power.simulate(changed("R14", "100k"), 3.0).switched_off.microamps > MOST_MICROAMPS_OFF


def test_a_latch_that_forgets_is_caught():
    assert power.simulate(changed("R15", "10M"), 3.0).switched_off.runs
