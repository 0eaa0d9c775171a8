"""`kortkamp bench`: each figure beside its target."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial

from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.rows import ROWS, measure
from kortkamp_tools.commands.match_options import one_of

_VERDICTS = {True: "met", False: "MISSED", None: "-"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--only", action="append", metavar="NAME", help=f"repeatable: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of the presses, for tuning")


def _processor_s() -> float:
    """With that of the processes that this one has waited for."""
    return sum(os.times()[:4])


def _timed(name: str, scale: float) -> tuple[list[Figure], float]:
    began = _processor_s()
    return measure(name, scale), _processor_s() - began


def run(args: argparse.Namespace) -> int:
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
