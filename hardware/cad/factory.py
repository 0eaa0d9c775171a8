"""The files to order a board with. The lists have the columns that JLCPCB reads, and need no KiCad."""

import cmath
import csv
import io
import math
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hardware.cad.board import Board, Part
from hardware.cad.programs import CadError

_FOOTPRINTS = Path(__file__).with_name("factory-footprints.csv")


def lists(board: Board) -> dict[str, str]:
    """Each list, by its path in the project's folder."""
    bought = sorted((part for part in board.parts.values() if "MPN" in part.fields), key=_in_order)
    by_machine = [part for part in bought if not part.leads and not part.on_back]
    by_hand = [part for part in bought if part not in by_machine]
    for part in by_machine:
        if not part.fields.get("LCSC"):
            raise CadError(f"{part.reference} has no LCSC field, so the factory cannot fit it.")
    return {
        "factory/bom.csv": _parts_list(by_machine, "Manufacturer", "MPN", "LCSC"),
        "factory/placement.csv": _csv(
            ("Designator", "Mid X", "Mid Y", "Rotation", "Layer"),
            (_placed(part, board) for part in by_machine),
        ),
        "by-hand.csv": _parts_list(by_hand, "Manufacturer", "MPN"),
    }


def write_zip(plots: dict[str, str], file: Path) -> None:
    """With no dates in it, so that it changes only when the board does."""
    with ZipFile(file, "w") as archive:
        for name, text in plots.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)


def read_zip(file: Path) -> dict[str, str]:
    with ZipFile(file) as archive:
        return {name: archive.read(name).decode("utf-8") for name in archive.namelist()}


def _parts_list(parts: list[Part], *fields: str) -> str:
    kinds: dict[str, list[Part]] = {}
    for part in parts:
        kinds.setdefault(part.fields["MPN"], []).append(part)
    rows = (
        (
            ",".join(part.reference for part in same),
            len(same),
            same[0].value if len({part.value for part in same}) == 1 else number,
            same[0].footprint,
            *(same[0].fields[field] for field in fields),
        )
        for number, same in kinds.items()
    )
    names = ("LCSC Part #" if field == "LCSC" else field for field in fields)
    return _csv(("Designator", "Quantity", "Comment", "Footprint", *names), rows)


def _placed(part: Part, board: Board) -> tuple[str, ...]:
    """The factory places its own footprint, whose angle and origin differ from KiCad's part by part."""
    turn, shift = 0.0, 0j
    if not part.footprint.startswith(("R_", "C_")):
        row = _factory_footprints().get(part.fields["LCSC"])
        if not row:
            raise CadError(
                f"Add {part.fields['LCSC']} ({part.reference}) to hardware/cad/{_FOOTPRINTS.name}."
            )
        turn, shift = float(row["Turn"]), complex(float(row["Right"]), float(row["Up"]))
    corner = complex(*(min(axis) for axis in zip(*board.edge, strict=True)))  # the Gerbers' origin
    at = complex(*part.at) + shift * cmath.rect(1, math.radians(part.angle)) - corner
    return part.reference, f"{at.real:.3f}", f"{at.imag:.3f}", f"{(part.angle + turn) % 360:g}", "Top"


@cache
def _factory_footprints() -> dict[str, dict[str, str]]:
    return {row["LCSC"]: row for row in csv.DictReader(_FOOTPRINTS.read_text(encoding="utf-8").splitlines())}


def _in_order(part: Part) -> tuple[str, int]:
    letters, number, _ = re.split(r"(\d+)", part.reference)
    return letters, int(number)


def _csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows((header, *rows))
    return text.getvalue()
