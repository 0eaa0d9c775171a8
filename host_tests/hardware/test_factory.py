"""The committed files can be uploaded as they are, and put every part on its pads the right way round."""

import cmath
import csv
import math
import re
from dataclasses import replace

import pytest

from hardware.cad import board, factory
from hardware.cad.programs import CadError

# Where pin 1 is in JLCPCB's own footprint, with y up. See "The factory's footprints" in hardware/design.md.
FACTORY_PIN_1 = {
    "C7484": 1.3 - 0.95j,
    "C10429": -0.95 - 1.3j,
    "C23654": -0.95 - 1.158j,
    "C20917": 1 - 0.95j,
    "C7420354": 1 - 0.95j,
    "C37704": 1.24 - 0.95j,
    "C5378721": -1.8 + 0j,
    "C318884": 3.3 + 1.85j,  # its pin 2, which is joined to pin 1
    "C20182907": -6.8 - 3.7j,
}

each_project = pytest.mark.parametrize("project", board.PROJECTS)


def rows(file):
    return list(csv.DictReader((board.HARDWARE / file).read_text("utf-8").splitlines()))


def designators(file):
    return [name for row in rows(file) for name in row["Designator"].split(",")]


def gerbers(project):
    plots = factory.read_zip(board.HARDWARE / project / "factory" / "gerbers.zip")
    return {name.partition("-")[2]: text for name, text in plots.items()}


def flashes(gerber):
    return [
        complex(int(x), int(y)) / 1e6 for x, y in re.findall(r"^X(-?\d+)Y(-?\d+)D03", gerber, re.MULTILINE)
    ]


@each_project
def test_the_committed_lists_are_what_the_source_gives(circuit, project):
    for name, text in factory.lists(circuit(project)).items():
        assert (board.HARDWARE / project / name).read_text("utf-8") == text, (
            "run `python -m hardware.cad export`"
        )


@each_project
def test_the_zip_has_every_layer_and_both_drill_files(project):
    layers = {f"{side}_{layer}" for side in "FB" for layer in ("Cu", "Mask", "Silkscreen")}
    assert {name.partition(".")[0] for name in gerbers(project)} == layers | {
        "F_Paste",
        "Edge_Cuts",
        "PTH",
        "NPTH",
    }


@each_project
def test_the_factory_gets_a_number_and_a_place_for_its_parts_and_for_no_others(project):
    parts = {name: part for name, part in board.read(project).parts.items() if not re.match("H|TP", name)}
    by_machine, by_hand = designators(f"{project}/factory/bom.csv"), designators(f"{project}/by-hand.csv")
    assert sorted(by_machine + by_hand) == sorted(parts)
    assert sorted(by_machine) == sorted(designators(f"{project}/factory/placement.csv"))
    assert all(parts[name].leads or parts[name].on_back for name in by_hand)
    assert not any(parts[name].leads or parts[name].on_back for name in by_machine)
    numbers = [row["LCSC Part #"] for row in rows(f"{project}/factory/bom.csv")]
    assert all(re.fullmatch(r"C\d+", number) for number in numbers) and len(set(numbers)) == len(numbers)
    assert all(row["Manufacturer"] and row["MPN"] for row in rows(f"{project}/by-hand.csv"))


@each_project
def test_the_factorys_pin_1_lands_on_ours_and_on_paste_in_the_gerbers(project):
    each, paste = board.read(project), flashes(gerbers(project)["F_Paste.gtp"])
    corner = complex(*map(min, zip(*each.edge, strict=True)))
    checked = 0
    for row in rows(f"{project}/factory/placement.csv"):
        part = each.parts[row["Designator"]]
        if pin := FACTORY_PIN_1.get(part.fields["LCSC"]):
            turned = pin * cmath.rect(1, math.radians(float(row["Rotation"])))
            landed = complex(float(row["Mid X"]), float(row["Mid Y"])) + turned
            ours = complex(*part.pads.get("1", part.pads.get("S"))) - corner
            assert abs(landed - ours) < 0.5, part.reference
            assert min(abs(landed - pad) for pad in paste) < 0.35, part.reference
            checked += 1
    assert checked >= 7


def test_the_table_claims_to_know_only_the_pads_that_are_checked_here():
    known = {row["LCSC"] for row in rows("cad/factory-footprints.csv") if row["Known from"] == "its pads"}
    assert known == set(FACTORY_PIN_1)


@pytest.mark.parametrize(("number", "complaint"), [("", "U1 has no LCSC field"), ("C1", r"Add C1 \(U1\) to")])
def test_a_part_with_no_number_or_no_known_angle_is_refused(number, complaint):
    adapter = board.read("adapter")
    chip = replace(adapter.parts["U1"], fields=adapter.parts["U1"].fields | {"LCSC": number})
    with pytest.raises(CadError, match=complaint):
        factory.lists(replace(adapter, parts=adapter.parts | {"U1": chip}))
