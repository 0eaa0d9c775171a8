"""`kortkamp doctor`: say what was found, what is wrong and how to mend it."""

import argparse

from kortkamp_tools.commands.flash import add_board_arguments
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.checkup import PROBLEM, Section, check_boards, check_laptop
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.survey import NO_BOARD, look


def configure(parser: argparse.ArgumentParser) -> None:
    add_board_arguments(parser)


def run(args: argparse.Namespace, laptop: Laptop | None = None) -> int:
    laptop = laptop or Laptop()
    with laptop.turn():
        survey = look(laptop, args.drive, args.port)
        problems = _show(check_laptop(laptop))
        sections = check_boards(laptop, survey, bool(args.drive))
    for section in sections or [Section("Boards", [(PROBLEM, NO_BOARD)])]:
        problems += _show(section)
    if problems:
        raise Failure("found 1 problem" if problems == 1 else f"found {problems} problems")
    print("No problems found.")
    return 0


def _show(section: Section) -> int:
    """Print the section, and return how many problems it has."""
    print(section.title)
    for grade, text in section.findings:
        print(f"  {grade:8}{text}")
    print(flush=True)
    return sum(grade == PROBLEM for grade, _ in section.findings)
