"""The heap's rows. `python -m kortkamp_tools.bench.heap --help` weighs single screens."""

import argparse
import time
from collections.abc import Iterator, Sequence

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load
from kortkamp.match import table
from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.heap_emulated import EmulatedScale
from kortkamp_tools.bench.heap_scale import Reading
from kortkamp_tools.bench.heap_tour import GAMES, HELD_BACK_KB
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import EMULATED

HEAP = "The whole tour and random keys"
TARGET = f"with {HELD_BACK_KB} KB held back"
LEVEL = "Live heap over many rounds"
_TIGHTEST = "pybadge"
_MENUS = "menus"

Stop = tuple[str, list[Reading]]  # the menus or a game, and what the board weighed there


def tour(kind: str, held_kb: int, parts: Sequence[str]) -> Iterator[Stop]:
    """Alone, and then linked in the last part. Raises Failure if the board runs out of memory."""
    scale = EmulatedScale([kind, _TIGHTEST], 1024 * held_kb)
    board, partner = scale.boards
    games = [GAMES[part] for part in parts if part != _MENUS]
    scale.switch_on([board])
    heap_tour.learn_every_name(scale, kind)
    heap_tour.introduction(scale, [board])
    for part in parts:
        if part == _MENUS:
            heap_tour.menus(scale, list(GAMES.values())[-1])
        else:
            heap_tour.lessons(scale, GAMES[part])
            heap_tour.match_alone(scale, GAMES[part], part == parts[-1])
            heap_tour.random_keys(scale, GAMES[part])
        yield part, scale.readings(board)
    for game in games[-1:]:
        scale.switch_on([partner])
        heap_tour.introduction(scale, [partner])
        heap_tour.link(scale)
        heap_tour.linked(scale, game, [board])
        for player in scale.boards:
            heap_tour.watch(scale, game, player)
        yield "linked", scale.readings(board)


def _trial(kind: str) -> Figure:
    try:
        stops = list(tour(kind, HELD_BACK_KB, [_MENUS, *GAMES]))
    except Failure as failure:
        return Figure(HEAP, f"emulated {kind}", TARGET, f"failed: {failure}", met=False)
    met = {reading.screen for _, readings in stops for reading in readings}
    if unmet := heap_tour.screens(BOARDS[kind].power is not None) - met:
        raise Failure(f"the heap's tour never came to {', '.join(sorted(unmet))}")
    free: dict[str, float] = {part: min(reading.free for reading in readings) for part, readings in stops}
    spare = ", ".join(f"{part} {size / 1024:.1f}" for part, size in free.items())
    return Figure(HEAP, f"emulated {kind}", TARGET, f"passed; KB left over: {spare}", True, free)


def heap(scale: float) -> list[Figure]:
    """The board with least heap, and at full scale the others too."""
    return [_trial(kind) for kind in EMULATED if scale >= 1 or kind == _TIGHTEST]


def spare_names(kind: str) -> int:
    scale = EmulatedScale([kind])
    scale.switch_on(scale.boards)
    heap_tour.learn_every_name(scale, kind)
    heap_tour.introduction(scale, scale.boards)
    return heap_tour.spare_names(scale)


def levels(kind: str, rounds: int) -> list[int]:
    """After each of many short rounds of Stress against a bot, with the waiting skipped."""
    scale = EmulatedScale([kind])
    scale.switch_on(scale.boards)
    heap_tour.introduction(scale, scale.boards)
    scale.do("node.table.setup.rules.update({'time-limit': 4, 'wins': 1}); node.table.setup.level = 2")
    found = []
    for _ in range(rounds + 1):  # the first brings names
        scale.do(f"node.submit(front.ticker.now, 0, {table.READY}, 1)", 12_000, 2000)
        scale.ask("weigh()")
        found.append(scale.readings(scale.boards[0])[-1])
    assert all(reading.screen.endswith(".result") for reading in found), found
    return [reading.live for reading in found[1:]]


def level(scale: float) -> list[Figure]:
    half = 50 if scale >= 1 else max(2, round(20 * scale))
    sizes = levels(_TIGHTEST, 2 * half)
    early, late = max(sizes[:half]), max(sizes[half:])
    measured = f"at most {early} bytes in the first {half} rounds, {late} in the next"
    values: dict[str, float] = {"early_bytes": early, "late_bytes": late}
    target = "level (within 256 bytes)"
    return [Figure(LEVEL, f"emulated {_TIGHTEST}", target, measured, late <= early + 256, values)]


def main() -> None:
    parts = [_MENUS, *GAMES]
    parser = argparse.ArgumentParser(description="The least free heap in each screen of an emulated board.")
    parser.add_argument("parts", nargs="*", default=parts, metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--board", choices=EMULATED, default=_TIGHTEST)
    parser.add_argument("--hold", type=int, default=HELD_BACK_KB, metavar="KB", help="how much to hold back")
    parser.add_argument("--names", action="store_true", help="only count the names that it has to spare")
    wish = parser.parse_args()
    if wish.names:
        print(spare_names(wish.board))
        return
    if unknown := set(wish.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part, readings in tour(wish.board, wish.hold, wish.parts):
        for screen in dict.fromkeys(reading.screen for reading in readings):
            print(part, screen, min(r.free for r in readings if r.screen == screen), flush=True)
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
