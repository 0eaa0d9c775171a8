"""`kortkamp bench`: each figure beside its target."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial

from kortkamp_tools.bench.attached import session
from kortkamp_tools.bench.attached.report import report
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.rows import ROWS, measure
from kortkamp_tools.commands.flash import add_board_arguments
from kortkamp_tools.commands.match_options import one_of
from kortkamp_tools.common.errors import WrongCall
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.survey import look

_VERDICTS = {True: "met", False: "MISSED", None: "-"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--only", action="append", metavar="NAME", help=f"repeatable: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of the presses, for tuning")
    parser.add_argument("--attached", action="store_true", help="measure the boards on USB, for a report")
    add_board_arguments(parser)


def _processor_s() -> float:
    """With that of the processes that this one has waited for."""
    return sum(os.times()[:4])


def _timed(name: str, scale: float) -> tuple[list[Figure], float]:
    began = _processor_s()
    return measure(name, scale), _processor_s() - began


def run(args: argparse.Namespace, laptop: Laptop | None = None) -> int:
    if args.attached and (args.json or args.only or args.quick):
        raise WrongCall("--attached takes only --drive and --port")
    if not args.attached and (args.drive or args.port):
        raise WrongCall("--drive and --port go with --attached")
    return _run_attached(args, laptop or Laptop()) if args.attached else _run_rows(args)


def _run_attached(args: argparse.Namespace, laptop: Laptop) -> int:
    with laptop.turn():
        boards, left_out = session.measure(laptop, look(laptop, args.drive, args.port))
    print(f"\nThe report is all that follows.\n\n{report(boards, left_out)}")
    return int(bool(left_out) or any(figure.met is False for board in boards for figure in board.figures))


def _run_rows(args: argparse.Namespace) -> int:
    names = [list(ROWS)[one_of("benchmark", name, list(ROWS))] for name in args.only or ROWS]
    figures = []
    costs = []
    with ProcessPoolExecutor() as pool:
        for found, cost_s in pool.map(partial(_timed, scale=0.1 if args.quick else 1), names):
            figures += found
            costs.append(cost_s)
            for figure in [] if args.json else found:
                print(f"{_VERDICTS[figure.met]:<7}{figure.name} ({figure.where})")
                print(f"{'':<7}{figure.measured}  |  target: {figure.target}", flush=True)
    if args.json:
        print(json.dumps([asdict(figure) for figure in figures], indent=2))
    each = ", ".join(f"{name} {cost_s:.0f}" for name, cost_s in zip(names, costs, strict=True))
    print(f"Processor time: {sum(costs):.0f} s ({each})", file=sys.stderr)
    return int(any(figure.met is False for figure in figures))
