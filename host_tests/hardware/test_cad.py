"""KiCad's own checks, the Gerbers, and the link in nglink."""

import re
import shutil

import pytest

from hardware.cad import board, factory, kicad, link
from host_tests.hardware.altered import changed
from kortkamp.link import fast_ring
from kortkamp_tools.sim.world import World

pytestmark = pytest.mark.cad


def firmware_baud_rates():
    sources = (board.HARDWARE.parent / "firmware").rglob("*.py")
    lines = [line.partition("#")[0] for file in sources for line in file.read_text("utf-8").splitlines()]
    numbers = [re.findall(r"\b\d[\d_]{4,}\b", line) for line in lines if "baud" in line.lower()]
    # Anything faster is a display's SPI.
    return {int(number) for found in numbers for number in found if int(number) <= 3_000_000}


@pytest.mark.parametrize("project", board.PROJECTS)
def test_erc_and_drc_with_schematic_parity_are_clean(project):
    assert kicad.violations(board.project_file(project, "pro")) == []


def test_the_checks_see_a_loose_pin_a_changed_value_and_the_factorys_limits(tmp_path):
    for folder in ("adapter", "kicad-library"):
        shutil.copytree(board.HARDWARE / folder, tmp_path / folder)
    project = tmp_path / "adapter" / "adapter.kicad_pro"
    for suffix, pattern, new in (
        (".kicad_sch", r'(?s)\(no_connect\s.*?\(uuid "[^"]+"\)\s*\)', ""),
        (".kicad_sch", '"Value" "120"', '"Value" "12"'),
        (".kicad_pcb", r"(\(segment\s[^w]+\(width) [\d.]+", r"\1 0.1"),
        (".kicad_pcb", r"\(drill 1\)", "(drill 0.4)"),
    ):
        file = project.with_suffix(suffix)
        file.write_text(re.sub(pattern, new, file.read_text("utf-8"), count=1), "utf-8")
    found = "\n".join(kicad.violations(project))
    for complaint in ("Pin not connected", "doesn't match symbol value", "Track width", "JLCPCB: smallest"):
        assert complaint in found


@pytest.mark.parametrize("project", board.PROJECTS)
def test_the_committed_gerbers_are_what_the_layout_gives(project):
    committed = factory.read_zip(board.HARDWARE / project / "factory" / "gerbers.zip")
    plots = kicad.plots(board.project_file(project, "pcb"))
    stale = [name for name in plots | committed if plots.get(name) != committed.get(name)]
    assert stale == [], "run `python -m hardware.cad export`"


def test_a_wider_track_shows_in_the_gerbers(tmp_path):
    layout = board.project_file("adapter", "pcb")
    wider = re.sub(r"(\(segment\s[^w]+\(width) [\d.]+", r"\1 0.3", layout.read_text("utf-8"), count=1)
    (tmp_path / layout.name).write_text(wider, "utf-8")
    before, after = kicad.plots(layout), kicad.plots(tmp_path / layout.name)
    assert [name.partition(".")[0][-2:] for name in before if before[name] != after[name]] == ["Cu"]


def test_eight_boards_link_on_poor_cables_at_the_firmwares_first_speed():
    assert link.simulate(link.mixed_row(8), min(firmware_baud_rates()), link.POOR).passes


@pytest.mark.parametrize("size", [fast_ring._MOST_BOARDS_AT_TOP, 8])
def test_a_ring_steps_up_no_further_than_poor_cables_carry(size):
    world = World(["pico"] * size)
    assert world.run_until(world.linked, 1000)
    assert link.simulate(link.mixed_row(size), world.boards[0].uart.baudrate, link.POOR).passes


def test_the_guide_has_the_simulated_figures_for_every_speed_of_the_firmware():
    assert firmware_baud_rates() <= set(link.BAUD_RATES)
    assert link.table() in (board.HARDWARE / "cables.md").read_text("utf-8")


def test_the_simulation_follows_the_boards_resistor():
    assert not link.simulate([changed("R2", "1k")] * 8, 115_200, link.POOR).passes
