"""What kicad-cli does for a project: its checks, and the files for a factory."""

import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from hardware.cad import board
from hardware.cad.programs import run

_GERBER_LAYERS = "F.Cu,B.Cu,F.Paste,F.SilkS,B.SilkS,F.Mask,B.Mask,Edge.Cuts"


def _cli(command: str, source: Path, output: Path, *options: str) -> None:
    run("kicad-cli", *command.split(), *options, "--output", output, source)


def _exported(command: str, source: Path, *options: str) -> str:
    with TemporaryDirectory() as folder:
        output = Path(folder, "export")
        _cli(command, source, output, *options)
        return output.read_text(encoding="utf-8")


def violations(project_file: Path) -> list[str]:
    """Everything that ERC, and DRC with schematic parity, report: warnings and exclusions too."""
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        _cli("sch erc --format json --severity-all", project_file.with_suffix(".kicad_sch"), report)
        found = [item for sheet in json.loads(report.read_bytes())["sheets"] for item in sheet["violations"]]
        layout = project_file.with_suffix(".kicad_pcb")
        _cli("pcb drc --format json --severity-all --schematic-parity", layout, report)
        drc = json.loads(report.read_bytes())
    found += drc["violations"] + drc["unconnected_items"] + drc["schematic_parity"]
    return [
        f"{item['description']}: {'; '.join(where['description'] for where in item['items'])}"
        for item in found
    ]


def with_schematic_nets(project: str) -> board.Board:
    """The board, with each pad's net taken from the schematic."""
    netlist = _exported("sch export netlist --format kicadxml", board.project_file(project, "sch"))
    root = ElementTree.fromstring(netlist)
    layout = board.read(project)
    parts = {reference: replace(part, nets={}) for reference, part in layout.parts.items()}
    for net in root.iter("net"):
        for node in net:
            parts[node.attrib["ref"]].nets[node.attrib["pin"]] = net.attrib["name"]
    return replace(layout, parts=parts)


def parts_list(project: str) -> str:
    """As CSV, with the column names that JLCPCB reads."""
    return _exported(
        "sch export bom --group-by MPN --ref-range-delimiter=",
        board.project_file(project, "sch"),
        "--fields=Reference,${QUANTITY},Value,Manufacturer,MPN,LCSC,Footprint",
        "--labels=Designator,Quantity,Comment,Manufacturer,MPN,LCSC Part #,Footprint",
    )


def placement(project: str) -> str:
    """The surface-mounted parts on the front, as CSV for JLCPCB. The rest are soldered by hand."""
    positions = _exported(
        "pcb export pos --format csv --units mm --side front --smd-only --use-drill-file-origin",
        board.project_file(project, "pcb"),
    )
    rows = csv.DictReader(positions.splitlines())
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(("Designator", "Mid X", "Mid Y", "Rotation", "Layer"))
    table.writerows((row["Ref"], row["PosX"], row["PosY"], row["Rot"], row["Side"]) for row in rows)
    return text.getvalue()


def export_for_factory(project: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    layout = board.project_file(project, "pcb")
    with TemporaryDirectory() as plots:
        options = f"--layers {_GERBER_LAYERS} --subtract-soldermask --use-drill-file-origin"
        _cli(f"pcb export gerbers {options}", layout, Path(plots))
        _cli("pcb export drill --drill-origin plot --excellon-separate-th", layout, Path(plots))
        shutil.make_archive(str(folder / "gerbers"), "zip", plots)
    (folder / "bom.csv").write_text(parts_list(project), encoding="utf-8")
    (folder / "placement.csv").write_text(placement(project), encoding="utf-8")
    _cli("sch export pdf --no-background-color", board.project_file(project, "sch"), folder / "schematic.pdf")


def render(project: str, side: str, output: Path) -> None:
    """The bare board from the "top" or the "bottom", on nothing."""
    options = (
        f"--side {side} --width 1500 --height 1300 --background transparent --preset follow_plot_settings"
    )
    _cli(f"pcb render {options}", board.project_file(project, "pcb"), output)
