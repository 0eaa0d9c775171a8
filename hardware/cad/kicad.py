"""What kicad-cli does for a project: its checks, its plots and its drawings."""

import json
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from hardware.cad import board
from hardware.cad.programs import run

_GERBER_LAYERS = "F.Cu,B.Cu,F.Paste,F.SilkS,B.SilkS,F.Mask,B.Mask,Edge.Cuts"
_STAMP = re.compile(r"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.MULTILINE)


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


def from_schematic(project: str) -> board.Board:
    """The board, with each part's nets and part numbers taken from the schematic."""
    netlist = _exported("sch export netlist --format kicadxml", board.project_file(project, "sch"))
    root = ElementTree.fromstring(netlist)
    layout = board.read(project)
    parts = {reference: replace(part, nets={}, fields={}) for reference, part in layout.parts.items()}
    for symbol in root.iter("comp"):
        for field in symbol.iter("field"):
            parts[symbol.attrib["ref"]].fields[field.attrib["name"]] = field.text or ""
    for net in root.iter("net"):
        for node in net:
            parts[node.attrib["ref"]].nets[node.attrib["pin"]] = net.attrib["name"]
    return replace(layout, parts=parts)


def plots(layout: Path) -> dict[str, str]:
    """The Gerber and drill files by name, without their dates and KiCad's version."""
    with TemporaryDirectory() as folder:
        options = f"--layers {_GERBER_LAYERS} --subtract-soldermask --use-drill-file-origin --no-netlist"
        _cli(f"pcb export gerbers {options}", layout, Path(folder))
        _cli("pcb export drill --drill-origin plot --excellon-separate-th", layout, Path(folder))
        files = sorted(file for file in Path(folder).iterdir() if file.suffix != ".gbrjob")
        return {file.name: _STAMP.sub("", file.read_text(encoding="utf-8")) for file in files}


def schematic(project: str, output: Path) -> None:
    _cli("sch export pdf --no-background-color", board.project_file(project, "sch"), output)


def render(project: str, side: str, output: Path) -> None:
    """The bare board from the "top" or the "bottom", on nothing."""
    options = (
        f"--side {side} --width 2400 --height 1500 --background transparent --preset follow_plot_settings"
    )
    _cli(f"pcb render {options}", board.project_file(project, "pcb"), output)
