"""The way through every screen, for boards on a scale."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from kortkamp.match import table
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools import build
from kortkamp_tools.bench.heap_scale import Board, Scale
from kortkamp_tools.build import fold
from kortkamp_tools.build.sources import firmware_sources, module_name
from kortkamp_tools.common import game_files
from kortkamp_tools.common.errors import Failure

if TYPE_CHECKING:  # `bench --attached` takes this way too, with no emulator installed
    from kortkamp_tools.bench.heap_emulated import EmulatedScale
    from kortkamp_tools.emulator import rig

HELD_BACK_KB = 8
# The largest game comes last.
GAMES = {
    about.name: about.game_id
    for about in sorted(catalog.ABOUT, key=lambda about: (about.seats[2], len(about.options)))
}

_OF_THE_APP = re.compile(r"kortkamp/(app|(games|link|match|rules|shell|ui)/(.+/)?[^_/][^/]*)\.py")
_PAGES = "shell.pages."
_REAL_CARDS_PAGES = ("people", "ending")
_LEAP_MS = 1800
_PAGE_MS = 4100  # an ending in several pages turns one in this time
_MOST_RUSHES = 50
_RANDOM_KEYS = 60
_MOST_SPARE_NAMES = 500
_STEP_BYTES = 7000


def learn_every_name(scale: Scale, board: str) -> None:
    """Names are never freed, so a screen weighs most on a board that has loaded all the others."""
    trees = {
        module_name(path): ast.parse(source)
        for path, source in firmware_sources(board).items()
        if _OF_THE_APP.fullmatch(path)
        if not path.endswith("events.py")  # only constants, which no board loads
    }
    for module in sorted(trees.keys() - fold.residents(trees)):
        scale.do(f"learn('{module}')")
    scale.do("del learn")


def spare_names(scale: EmulatedScale) -> int:
    """How many more the first board can take before CircuitPython's table of them grows. It uses them up."""
    board = scale.boards[:1]
    free = scale.ask("weigh()", board)[0]
    for count in range(0, _MOST_SPARE_NAMES, 5):
        scale.do(f"[hasattr(gc, 'n%d' % n) for n in range({count}, {count + 5})]", boards=board)
        before, free = free, scale.ask("weigh()", board)[0]
        if before - free > _STEP_BYTES:
            return count
    raise Failure(f"the {board[0].kind} is past the step in the table of names")


def screens(battery: bool = False) -> set[str]:
    """The modules that a whole tour must meet, on a board with a battery or without."""
    patterns = ("shell/pages/[!_]*.py", "games/*/play.py", "games/*/lessons.py", "games/*/result.py")
    return {"shell.intro", "shell.lobby", "shell.holds", "shell.link_lost", "shell.watching"} | {
        ".".join(path.relative_to(build.FIRMWARE).with_suffix("").parts)
        for pattern in patterns
        for path in build.FIRMWARE.glob(pattern)
        if path.parent.name != "common" and (battery or path.stem != "battery")
    }


def _act(scale: Scale, action: object, then_ms: int, leap_ms: int = 0, boards: Sequence[Board] = ()) -> None:
    scale.do(f"node.submit(front.ticker.now, 0, {action})", then_ms, leap_ms, boards)


def _go_on(scale: Scale, boards: Sequence[Board] = ()) -> None:
    scale.do(f"front.ticker.now += 500; tap({keys.GO})", boards=boards)


def _close_pages(scale: Scale, boards: Sequence[Board] = ()) -> None:
    """One at a time, as a player does."""
    while any(scale.ask("len(navigator.pages)", boards)):
        scale.do("navigator.close()", 100, boards=boards)


def _visit(scale: Scale, pages: Sequence[str]) -> None:
    for page in pages:
        scale.do(f"navigator.open('{page}')")
        _close_pages(scale)


def introduction(scale: Scale, boards: Sequence[Board]) -> None:
    while new := [
        board for board, step in zip(boards, scale.ask("shell.intro", boards), strict=True) if step
    ]:
        _go_on(scale, new)
    scale.do("front.saved.set('climbing', 0)", boards=boards)
    for name in ("rival", "score"):  # as many as a board keeps
        scale.do(f"[front.saved.set('{name}%d' % n, n + 1) for n in range(8)]", boards=boards)


def menus(scale: Scale, kind: int) -> None:
    _set_up(scale, kind)
    pages = {name.removeprefix(_PAGES) for name in screens() if name.startswith(_PAGES)}
    scale.do("setup.undecided = 1")  # or the table's question would close at once
    _visit(scale, sorted(pages - {"title", "notice", *_REAL_CARDS_PAGES}))
    scale.do("navigator.open('notice', 'damaged')")
    _close_pages(scale)


def _battery_warning(scale: Scale) -> None:
    """The page closes by itself, since the boards are on USB. So its weight is asked for at once."""
    scale.do("shell.power and (navigator.open('battery', 'flat'), front.screen.draw(), weigh())")
    _close_pages(scale)


def open_lesson(scale: Scale, kind: int, boards: Sequence[Board] = ()) -> None:
    if catalog.ABOUT[kind].lessons:
        scale.do(f"navigator.open('{catalog.lessons(kind)}')", boards=boards)
        _go_on(scale, boards)


def lessons(scale: Scale, kind: int) -> None:
    open_lesson(scale, kind)
    _close_pages(scale)


def _set_up(scale: Scale, kind: int) -> None:
    """The game at its largest."""
    scale.do(
        f"setup = node.table.setup; setup.choose({kind}); setup.seats = {catalog.SEATS[kind][2]}; "
        f"setup.rules.update({game_files.load(kind).HEAVIEST}); setup.level = 2"
    )


def _rush(scale: Scale, kind: int, ready: int, until: str) -> None:
    verb = next(iter(game_files.load(kind).ENDINGS), None)
    for _ in range(_MOST_RUSHES):
        if all(scale.ask(f"rush({verb}, {ready}) or {until}")):
            return
    raise Failure(f"{catalog.GAMES[kind]} did not end in the heap's tour")


def start_round(scale: Scale, kind: int) -> None:
    _set_up(scale, kind)
    _act(scale, f"{table.READY}, 1", 2 * _LEAP_MS, _LEAP_MS)


def match_alone(scale: Scale, kind: int, pause: bool) -> None:
    """Play, perhaps a pause with its pages, a round's result and the match's ending."""
    start_round(scale, kind)
    real_cards = catalog.ABOUT[kind].real_cards
    if pause or real_cards:
        _act(scale, table.PAUSE, 100)  # the pause's own screen would close a page that came before it
        _visit(scale, ("howto", "settings") * pause + _REAL_CARDS_PAGES * real_cards)
        _act(scale, table.RESUME, 2 * _LEAP_MS, _LEAP_MS)
    endings = game_files.load(kind).ENDINGS
    if not endings:  # some games wait for everyone
        scale.do("node.table.contest.seat_bot(0)")
    _rush(scale, kind, 0, "not node.table.contest.game.playing")
    scale.do("pass", 3 * _LEAP_MS, _LEAP_MS)
    _battery_warning(scale)
    _rush(scale, kind, table.READY, "not node.table.live()")
    scale.do("show_afresh()", _PAGE_MS * (3 if endings else 1), _PAGE_MS)
    _act(scale, table.LEAVE, 3 * _PAGE_MS, _PAGE_MS)  # as if by another board, so the result stays a while


def random_keys(scale: Scale, kind: int) -> None:
    """From the menu, and then from a round. They cut the heap up in ways that a tour does not."""
    rng = Random(kind)
    for in_a_round in (False, True):
        (start_round if in_a_round else _set_up)(scale, kind)
        for _ in range(_RANDOM_KEYS):
            gap_ms = rng.choice((50, 700))
            scale.do(f"press({rng.randrange(1000)} % len(front.meanings))", gap_ms, gap_ms)
        _close_pages(scale)
        _act(scale, table.LEAVE, 3 * _PAGE_MS, _PAGE_MS)


def link(scale: EmulatedScale) -> None:
    scale.plug(True)
    _until_linked(scale)


def _until_linked(scale: Scale) -> None:
    for _ in range(40):
        scale.do("pass", 100)
        if all(scale.ask(f"node.table.linked and len(node.table.boards) == {len(scale.on)}")):
            return
    raise Failure("the boards of the heap's tour did not link")


def _meet_again(scale: Scale) -> None:
    scale.do("node.ring.restart()", boards=scale.on[-1:])
    _until_linked(scale)


def linked(scale: EmulatedScale, kind: int, learners: Sequence[rig.Board]) -> None:
    """A meeting in the middle of a lesson, one in the middle of a round, and a pulled cable."""
    open_lesson(scale, kind, learners)
    _meet_again(scale)
    _close_pages(scale)
    _set_up(scale, kind)
    _act(scale, f"{table.READY}, 1", 1000)
    _meet_again(scale)
    if not all(scale.ask(f"node.table.live() and node.table.contest.kind == {kind}")):
        raise Failure(f"{catalog.GAMES[kind]} did not survive a meeting")
    scale.plug(False)
    scale.do("pass", 500)
    _act(scale, table.LEAVE, 100)


def watch(scale: EmulatedScale, kind: int, player: rig.Board) -> None:
    """From a lesson, the others come upon the match that `player` has with bots, and see its goal."""
    scale.plug(False)
    scale.do("pass", 400)
    scale.do("pass", 2 * _LEAP_MS, _LEAP_MS)
    _set_up(scale, kind)
    _act(scale, f"{table.READY}, 1", 0, boards=[player])
    open_lesson(scale, kind, [board for board in scale.on if board is not player])
    link(scale)
    if scale.ask("node.board in node.table.owners") != [board is player for board in scale.on]:
        raise Failure(f"nobody came to watch {catalog.GAMES[kind]}")
    scale.do(f"navigator.pages and tap({keys.BACK})", 100)
    _meet_again(scale)
    _act(scale, table.LEAVE, 100, boards=[player])
