"""`kortkamp faults`: the seeded fault simulation."""

import argparse
import io
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from typing import Any

from kortkamp_tools.commands.match_options import MAX_SEED, number
from kortkamp_tools.faults.phones.trial import PartyTrial
from kortkamp_tools.faults.trial import Trial


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seeds", default="50", metavar="N", help="run seeds 0 to N - 1 (default 50)")
    parser.add_argument("--seed", metavar="N", help="replay one seed, listing its faults")
    parser.add_argument("--party", action="store_true", help="play parties with phones, not rings of boards")


def _outcome(seed: int) -> tuple[str, int, int]:
    """What went wrong, if anything; how many races were judged; and how many saves were cut."""
    try:
        trial = Trial(seed)
        trial.run()
    except Exception as error:
        return f"{type(error).__name__}: {error}", 0, 0
    return "", trial.races, trial.ledger.cuts


def _party_outcome(seed: int) -> tuple[str, int]:
    """What went wrong, if anything, and how many rounds were played."""
    trial = PartyTrial(seed)
    try:
        with redirect_stderr(io.StringIO()):  # what the party tells its host
            trial.run()
    except Exception as error:
        return f"{type(error).__name__}: {error}", 0
    return "", trial.umpire.rounds()


def _try_all(outcome: Callable[[int], tuple[Any, ...]], seeds: range, flag: str) -> list[int]:
    """Tells of each failure. Returns how many seeds passed, and the sum of each of the outcomes' counts."""
    rows = []
    with ProcessPoolExecutor() as pool:
        for seed, (failure, *counts) in zip(seeds, pool.map(outcome, seeds, chunksize=4), strict=True):
            rows.append((not failure, *counts))
            if failure:
                print(f"{failure}\n  replay with: kortkamp faults {flag}--seed {seed}", flush=True)
    return [sum(column) for column in zip(*rows, strict=True)]


def run(args: argparse.Namespace) -> int:
    if args.seed is not None:
        trial = (PartyTrial if args.party else Trial)(number("--seed", args.seed, 0, MAX_SEED), print)
        print(trial.about)
        trial.run()  # a failure is a bug, so its traceback is wanted
        print("the boards agree and the match ended")
        return 0
    seeds = range(number("--seeds", args.seeds, 1, MAX_SEED))
    if args.party:
        passed, rounds = _try_all(_party_outcome, seeds, "--party ")
        print(f"{rounds} rounds were in the record and the tally as they were played")
        print(f"{passed} of {len(seeds)} parties kept all that was played, and left nobody out")
    else:
        passed, races, cuts = _try_all(_outcome, seeds, "")
        print(f"{races} close presses were applied in the order in which they were made")
        print(f"{cuts} saves were cut short, and cost nothing else once a laptop's copy had mended any erase")
        print(f"{passed} of {len(seeds)} seeds healed, agreed and ended")
    return int(passed < len(seeds))
