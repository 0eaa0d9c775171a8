"""Checks and exports the circuit boards and the case. See hardware/design.md."""

import argparse
import sys
from pathlib import Path

from hardware.cad import board, kicad, spice
from hardware.cad.programs import CadError
from hardware.case import fit, printed


def check() -> None:
    """run KiCad's ERC and DRC on every board"""
    for project in board.PROJECTS:
        _refuse(project, kicad.violations(board.project_file(project, "pro")))


def case() -> None:
    """rewrite the STL files and check their fit; needs no KiCad"""
    printed.write(board.read("handheld"))
    _refuse("case", fit.misfits(board.read("handheld"), printed.assembled()))


def export() -> None:
    """do both, write the files for a factory to hardware/out/, and rewrite the pictures"""
    try:
        from hardware.cad import pictures
    except ModuleNotFoundError as error:
        raise CadError(f'{error.name} is missing. Install it with: pip install ".[cad]"') from None
    check()
    case()
    for project in board.PROJECTS:
        folder, out = board.HARDWARE / project, board.HARDWARE / "out" / project
        kicad.export_for_factory(project, out)
        for name in ("bom.csv", "schematic.pdf"):
            (folder / name).write_bytes((out / name).read_bytes())
        pictures.bare_board(project, folder)
        print(f"{project}: exported to {Path('hardware', 'out', project)}", flush=True)
    pictures.case(board.read("handheld"), board.HARDWARE / "case")


def link() -> None:
    """simulate eight linked boards in ngspice, and print the table"""
    print(spice.table())


def _refuse(what: str, problems: list[str]) -> None:
    if problems:
        raise CadError("\n".join(f"{what}: {problem}" for problem in problems))
    print(f"{what}: clean", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.cad", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (check, case, export, link):
        commands.add_parser(command.__name__, help=command.__doc__).set_defaults(command=command)
    try:
        parser.parse_args().command()
    except CadError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
