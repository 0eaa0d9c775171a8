"""Checks and exports the circuit boards and the case. See hardware/design.md."""

import argparse
import sys
from pathlib import Path

from hardware.cad import board, factory, headphones, kicad, link
from hardware.cad.programs import CadError
from hardware.case import fit, printed


def check() -> None:
    """run KiCad's ERC and DRC on every board"""
    for project in board.PROJECTS:
        _refuse(project, kicad.violations(board.project_file(project, "pro")))


def case() -> None:
    """rewrite the STL files and check their fit; needs no KiCad"""
    printed.write()
    _refuse("case", fit.misfits(board.read("handheld"), printed.assembled()))
    _refuse("clip", fit.clip_misfits(board.read("adapter"), printed.fitted_clip()))


def export() -> None:
    """do both, and rewrite the files for a factory, the parts lists and the schematics"""
    check()
    case()
    for project in board.PROJECTS:
        folder = board.HARDWARE / project
        for name, text in factory.lists(board.read(project)).items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
        factory.write_zip(kicad.plots(board.project_file(project, "pcb")), folder / "factory" / "gerbers.zip")
        kicad.schematic(project, folder / "schematic.pdf")
        print(f"{project}: exported to {Path('hardware', project, 'factory')}", flush=True)


def pictures() -> None:
    """rewrite the guides' pictures, which takes some minutes"""
    try:
        from hardware.cad import scenes
    except ModuleNotFoundError as error:
        raise CadError(f'{error.name} is missing. Install it with: pip install ".[cad]"') from None
    scenes.write()


def simulate() -> None:
    """print the tables of the link's levels and the headphones' load, from ngspice"""
    print(link.table(), headphones.table(), sep="\n\n")


def _refuse(what: str, problems: list[str]) -> None:
    if problems:
        raise CadError("\n".join(f"{what}: {problem}" for problem in problems))
    print(f"{what}: clean", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.cad", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (check, case, export, pictures, simulate):
        commands.add_parser(command.__name__, help=command.__doc__).set_defaults(command=command)
    try:
        parser.parse_args().command()
    except CadError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
