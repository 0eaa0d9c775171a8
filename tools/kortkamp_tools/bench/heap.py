"""The live heap on emulated boards. Only the board can weigh it, so a probe rides along."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kortkamp.match import table
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools import build, games
from kortkamp_tools.bench.emulated import READY_LINE
from kortkamp_tools.emulator.images import EMULATED
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.errors import Failure

KINDS = tuple(EMULATED)
_PAGES = ("howto", "seats", "records", "settings", "selftest")


class Weight(NamedTuple):
    """In bytes, after collecting, and with the probe on board."""

    most_live: int
    least_free: int


def _probed(kind: str) -> Board:
    files = build.drive_files(kind)
    files["code.py"] = Path(__file__).with_name("heap_probe.txt").read_bytes() + files["code.py"]
    files["settings.toml"] = 'KORTKAMP_NAME = "Åshildur"\nKORTKAMP_LANG = "nb"\n'.encode()
    return Board(kind, files)


def _type(rig: Rig, line: str, then_ms: float, boards: int | None = None) -> None:
    for board in rig.boards[:boards]:
        board.console.write(line.encode() + b"\r")
    rig.run_ms(then_ms)
    for board in rig.boards:
        if "Traceback" in board.console.text:
            raise Failure(f"the {board.kind} stopped: {board.console.text[-500:]}")


def _act(rig: Rig, action: object, then_ms: float) -> None:
    _type(rig, f"node.submit(front.ticker.now, 0, {action})", then_ms)


def _ask(rig: Rig, expression: str) -> list[int]:
    asked_at = rig.now_ms
    _type(rig, f"print('answer', int({expression}), 'end' + '.')", 0)
    rig.run_until_printed("end.", after_ms=asked_at)
    return [int(re.findall(r"answer (\d+)", board.console.text)[-1]) for board in rig.boards]


def _visit(rig: Rig, pages: Sequence[str]) -> None:
    for page in pages:
        _type(rig, f"shell.open('{page}')", 600)
        _type(rig, "front.close()", 100)


def _take_lessons(rig: Rig) -> None:
    for game in catalog.ABOUT:
        if game.lessons:
            _type(rig, f"shell.navigator.open('games.{catalog.module_name(game.game_id)}.lessons')", 1000)
            for _ in range(2):
                _type(rig, f"front.key(list(front.meanings).index({keys.GO}), True, front.ticker.now)", 500)
            _type(rig, "front.close(); front.close(); front.held = 0", 100)


def _take_weights(rig: Rig) -> list[Weight]:
    weights = [Weight(*pair) for pair in zip(_ask(rig, "peak"), _ask(rig, "least"), strict=True)]
    _type(rig, "globals().update(peak=0, least=999999)", 50)
    return weights


def _tour(rig: Rig, kind: int) -> None:
    """The game at its largest: play, a pause with its pages, a new session, and results."""
    game = games.load(kind)
    setup = f"table.setup.choose({kind}); table.setup.rules.update({game.HEAVIEST})"
    _type(rig, f"{setup}; table.setup.seats = {catalog.SEATS[kind][2]}; table.setup.level = 2", 100)
    _act(rig, f"{table.READY}, 1", 3500)
    _act(rig, table.PAUSE, 500)
    _visit(rig, ("howto", "settings"))
    _act(rig, table.RESUME, 3600)
    _type(rig, "node.ring.restart()", 4500 if game.ENDINGS else 7000, boards=1)
    seated = f"len(table.boards) == {len(rig.boards)} and table.live() and table.contest.kind == {kind}"
    if not all(_ask(rig, seated)):
        raise Failure(f"{catalog.GAMES[kind]} did not survive the heap's tour")
    for verb in game.ENDINGS:
        _act(rig, f"{table.READY}, 1", 500)
        _act(rig, f"{verb}, 0", 1400)
    _act(rig, table.LEAVE, 700)


def weigh(kinds: Sequence[str] = KINDS) -> dict[str, list[Weight]]:
    """Per game, on these boards in one ring. Names are never freed, so the largest game comes last."""
    rig = Rig([_probed(kind) for kind in kinds])
    rig.run_until_printed(READY_LINE, timeout_ms=20_000)
    rig.run_ms(2300)  # until then the game takes what is typed, in case a laptop knocks
    _visit(rig, _PAGES)
    _take_lessons(rig)
    found = {"the menu's pages": _take_weights(rig)}
    for about in sorted(catalog.ABOUT, key=lambda about: (about.seats[2], len(about.options))):
        _tour(rig, about.game_id)
        found[about.name] = _take_weights(rig)
    return found


def levels(kind: str, rounds: int) -> list[int]:
    """After each of many short rounds of Stress against a bot, with the waiting skipped."""
    rig = Rig([_probed(kind)])
    rig.run_until_printed(READY_LINE, timeout_ms=20_000)
    _type(rig, "table.setup.rules['time-limit'] = 4; table.setup.level = 2; globals()['hurry'] = 1", 0)
    console = rig.boards[0].console
    rig.run_until(lambda: console.text.count("\nlevel ") > rounds + 1, 5000 * (rounds + 1), poll_ms=200)
    return [int(level) for level in re.findall(r"\nlevel (\d+)", console.text)[1 : rounds + 1]]
