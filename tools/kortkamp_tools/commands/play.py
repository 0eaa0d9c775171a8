"""`kortkamp play`: linked virtual boards in a window, or one that is linked to a real board."""

import argparse
import math
import secrets
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace

from kortkamp.rules import catalog
from kortkamp.shell.language import choose_language
from kortkamp_tools.commands import match_options
from kortkamp_tools.commands.match_options import MatchOptions
from kortkamp_tools.common.data_folder import data_folder
from kortkamp_tools.common.errors import WrongCall
from kortkamp_tools.record.file import RecordFile
from kortkamp_tools.sim.recorder import Recorder
from kortkamp_tools.sim.world import World
from kortkamp_tools.window import sdl
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.port import Port
from kortkamp_tools.window.progress import Progress

# Time to see the last result, and for a board at the other end of the port to learn it.
_LINGER_MS = 1500
_DEFAULTS = {"game": catalog.GAMES[0], "level": "easy", "lang": "en", "board": "macropad"}
_FREE_PLAY_BOARD = "pico-lcd"  # the largest colour screen
# Any of these asks for a match at once.
_MATCH_FLAGS = ("game", "rule", "seats", "boards", "level", "port", "autoplay", "rounds")


def configure(parser: argparse.ArgumentParser) -> None:
    match_options.add_arguments(parser, level=_DEFAULTS["level"])
    parser.set_defaults(**dict.fromkeys(_DEFAULTS))  # to tell which were given
    parser.add_argument(
        "--port", metavar="DEVICE", help="link to a real board through a 3.3 V serial adapter"
    )
    parser.add_argument("--autoplay", action="store_true", help="a bot plays every board in the window")
    parser.add_argument("--rounds", metavar="N", help="close the window after this many rounds")


def world_for_port(options: MatchOptions) -> World:
    """The seed deals the cards, but the chip is drawn afresh: the other end may have the same seed."""
    world = World(options.boards[:1], secrets.randbits(64), options.setup, language=options.language)
    table = world.boards[0].table
    table.seed = options.seed
    table.edits = 1  # when boards meet, the menu that was changed most counts
    return world


def _use_usual_key_names(world: World) -> None:
    """From the next power-on. A board's own "Y: play" would read as the keyboard's Y."""
    for board in world.boards:
        board.model = replace(board.model, board=deepcopy(board.model.board))
        for key in board.model.board.keys:
            key.printed = ""


def _remember(world: World, progress: Progress, free_play: bool, language: str | None) -> None:
    """Start the boards again, with what they have saved."""
    for index, board in enumerate(world.boards):
        data = progress.load(index)
        if data or (free_play and not index):
            board.nvm.preset(data)
        before = board.table
        board.power_on(world.now)
        table = board.table
        table.seed, table.setup, table.edits = before.seed, before.setup, before.edits
        shell = board.app.shell
        if not free_play:
            # The introduction waits for a run without flags.
            shell.intro = 0
            if not (data or index):
                board.front.saved.set("intro", 1)
            board.table.setup.rung = -1  # --level, or its default, holds wherever the ladder stands
        elif not index:
            board.front.saved.set("climbing", 1)
        if language:
            choose_language(board.front.saved, language)
            shell.preferences.apply()


def _play(desk: Desk, recorder: Recorder, rounds: float) -> None:
    close_at = math.inf
    saved_rounds = 0

    def done() -> bool:
        nonlocal close_at, saved_rounds
        if recorder.file and recorder.rounds != saved_rounds:
            saved_rounds = recorder.rounds
            recorder.file.save_or_tell()
            desk.unrecorded = bool(recorder.file.trouble)
        if desk.more_rounds and recorder.rounds >= rounds:
            desk.more_rounds = False
            close_at = desk.world.now + _LINGER_MS
        return desk.world.now >= close_at

    desk.run(done)


def run(args: argparse.Namespace) -> int:
    remembers = args.seed is None and not args.autoplay
    free_play = (
        remembers
        and "," not in (args.board or "")
        and all(getattr(args, flag) in (None, [], False) for flag in _MATCH_FLAGS)
    )
    bare = free_play and args.board is None
    if bare:
        args.board = _FREE_PLAY_BOARD
    language_given = args.lang is not None
    vars(args).update({flag: value for flag, value in _DEFAULTS.items() if getattr(args, flag) is None})
    options = match_options.read(args, one_screen=True)
    rounds = math.inf if args.rounds is None else match_options.number("--rounds", args.rounds, 1, 100_000)
    if args.port is not None and len(options.boards) > 1 and (args.boards or "," in args.board):
        raise WrongCall("--port links one virtual board; leave out --boards, and name one --board")
    world = options.world() if args.port is None else world_for_port(options)
    if bare:
        _use_usual_key_names(world)
    file = RecordFile(options.record) if options.record else None
    recorder = Recorder(world.boards[0], file, world.boards[1:])
    with ExitStack() as stack:
        port = None
        if args.port is not None:
            port = Port(args.port, world)
            stack.callback(port.close)
        stack.enter_context(sdl.display("`kortkamp simulate` plays without one"))
        progress = None
        if remembers:
            progress = Progress(data_folder(), world.boards, stack)
            _remember(world, progress, free_play, options.language if language_given else None)
        if free_play:
            world.boards[1].power_off()
        if file:
            stack.callback(file.close)
        desk = Desk(world, options.setup.level, options.language, port, progress, typing=bare)
        for stand_in in desk.stand_ins:
            stand_in.playing = args.autoplay
        _play(desk, recorder, rounds)
    return int(bool(file and file.trouble))
