"""In ngspice, headphones in any link jack stay quiet, and the guard never takes a cable for them."""

import pytest

from hardware.cad import board, headphones, link
from host_tests.hardware.altered import changed

pytestmark = pytest.mark.cad

COLD_AND_HOT = (0, 50)


def milliwatts(*arguments):
    heard = headphones.heard(*arguments)
    return heard.click_mw + heard.data_mw


@pytest.mark.parametrize("project", board.PROJECTS)
@pytest.mark.parametrize("jack", ["IN", "OUT"])
def test_any_headphones_in_either_jack_get_under_a_tenth_of_a_milliwatt(project, jack):
    for ohms in headphones.LOADS_OHMS:
        for celsius in COLD_AND_HOT:
            assert milliwatts([board.read(project)], (0, jack), ohms, celsius) < 0.1


@pytest.mark.parametrize("jack", [(0, "IN"), (7, "OUT")])
def test_so_do_headphones_at_either_end_of_eight_boards(jack):
    assert milliwatts(link.mixed_row(8), jack, 32) < 0.1


@pytest.mark.parametrize("jack", ["IN", "OUT"])
def test_without_the_guard_they_would_be_loud(jack):
    assert headphones.heard([changed("R7", "1")], (0, jack), 32).data_mw > 2


@pytest.mark.parametrize(("boards", "baud"), [(8, 115_200), (8, 256_000), (4, 460_800)])
@pytest.mark.parametrize("celsius", COLD_AND_HOT)
def test_zero_bytes_on_poor_cables_do_not_trip_the_guard(boards, baud, celsius):
    assert not headphones.lets_go_of_a_cable(link.mixed_row(boards), baud, celsius)


@pytest.mark.parametrize(("farads", "trips"), [("11n", False), ("3n", True)])
def test_the_guard_would_still_hold_with_half_its_capacitor_but_not_with_a_seventh(farads, trips):
    assert headphones.lets_go_of_a_cable([changed("C3", farads)] * 2, 115_200, max(COLD_AND_HOT)) == trips


@pytest.mark.parametrize("project", board.PROJECTS)
def test_the_guard_takes_the_line_back_when_the_load_is_gone(project):
    assert 0 < headphones.recovery_s(board.read(project)) < 0.001


def test_the_guide_has_the_simulated_figures():
    assert headphones.table() in (board.HARDWARE / "cables.md").read_text("utf-8")
