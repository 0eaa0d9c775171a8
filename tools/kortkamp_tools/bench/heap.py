"""The heap's rows. `python -m kortkamp_tools.bench.heap --help` weighs single screens."""

import argparse
import time
from collections.abc import Iterator, Sequence

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load
from kortkamp.match import table
from kortkamp.rules import catalog
from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.heap_scale import Reading, Scale
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import EMULATED

LEAST_FREE = 20 * 1024
HEAP = "Free heap at the worst moment"
LEVEL = "Live heap over many rounds"
_TIGHTEST = "pybadge"
_MENUS = "menus"
# The largest game comes last.
_GAMES = {
    about.name: about.game_id
    for about in sorted(catalog.ABOUT, key=lambda about: (about.seats[2], len(about.options)))
}

Stop = tuple[str, str, list[Reading]]  # the board, the menus or a game, and what it weighed there


def tour(kinds: Sequence[str], weighed: int, alone: Sequence[str], linked: Sequence[str]) -> Iterator[Stop]:
    """The first `weighed` boards go through these parts each by itself, and then all through those linked."""
    scale = Scale(kinds)
    boards = scale.boards[:weighed]

    def stops(part: str) -> list[Stop]:
        return [(board.kind, part, scale.readings(board)) for board in boards]

    scale.switch_on(boards)
    if linked:
        heap_tour.learn_every_name(scale)
    heap_tour.introduction(scale, boards)
    unlinked = stops(_MENUS)
    largest = list(_GAMES.values())[-1]
    for part in alone:
        if part == _MENUS:
            heap_tour.menus(scale, largest)
        else:
            heap_tour.lessons(scale, _GAMES[part])
            heap_tour.match_alone(scale, _GAMES[part], part in linked or not linked)
        unlinked += stops(part)
    if not linked:
        yield from unlinked
        return
    if partners := scale.boards[weighed:]:
        scale.switch_on(partners)
        heap_tour.introduction(scale, partners)
    before = scale.ask("weigh()", boards)
    heap_tour.link(scale)
    after = scale.ask("weigh()", boards)
    links = {board.kind: max(0, was - now) for board, was, now in zip(boards, before, after, strict=True)}
    for kind, part, readings in unlinked:
        yield (
            kind,
            part,
            [Reading(name, live + links[kind], free - links[kind]) for name, live, free in readings],
        )
    yield from stops(_MENUS)
    for part in linked:
        heap_tour.linked(scale, _GAMES[part], boards)
        for player in scale.boards[weighed == 1 :]:
            heap_tour.watch(scale, _GAMES[part], player)
        yield from stops(part)


def _least(kind: str, parts: Sequence[str]) -> tuple[Figure, set[str]]:
    """Also the screens that were met. The board is linked in the last part."""
    found = [
        (part, r) for _, part, readings in tour([kind, _TIGHTEST], 1, parts, parts[-1:]) for r in readings
    ]
    free: dict[str, float] = {part: min(r.free for at, r in found if at == part) for part in parts}
    worst = min((reading for _, reading in found), key=lambda reading: reading.free)
    measured = ", ".join(f"{part} {size / 1024:.1f}" for part, size in free.items())
    measured += f" KB; at most {worst.live / 1024:.1f} KB live, in {worst.screen}"
    figure = Figure(HEAP, f"emulated {kind}", ">= 20 KB", measured, worst.free >= LEAST_FREE, free)
    return figure, {reading.screen for _, reading in found}


def heap(scale: float) -> list[Figure]:
    """The board with least heap goes through everything. At full scale the others play the largest game."""
    parts = [_MENUS, *_GAMES]
    figure, met = _least(_TIGHTEST, parts)
    if unmet := heap_tour.screens() - met:
        raise Failure(f"the heap's tour never came to {', '.join(sorted(unmet))}")
    return [figure] + [_least(kind, parts[-1:])[0] for kind in EMULATED if scale >= 1 and kind != _TIGHTEST]


def levels(kind: str, rounds: int) -> list[int]:
    """After each of many short rounds of Stress against a bot, with the waiting skipped."""
    scale = Scale([kind])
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
    parts = [_MENUS, *_GAMES]
    parser = argparse.ArgumentParser(description="The least free heap in each screen of an emulated board.")
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--boards", nargs="+", choices=EMULATED, default=[_TIGHTEST])
    parser.add_argument("--linked", action="store_true", help="also linked, and with every name loaded")
    wish = parser.parse_args()
    linked = [part for part in wish.parts if part != _MENUS] * wish.linked
    partners = [_TIGHTEST] * (wish.linked and len(wish.boards) == 1)
    for kind, part, readings in tour([*wish.boards, *partners], len(wish.boards), wish.parts, linked):
        for screen in dict.fromkeys(reading.screen for reading in readings):
            print(kind, part, screen, min(r.free for r in readings if r.screen == screen), flush=True)
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
