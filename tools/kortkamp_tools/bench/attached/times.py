"""How long the game takes to start, to step and to paint."""

import re
from collections.abc import Iterator
from functools import partial

from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.figures import MS, measured
from kortkamp_tools.bench.attached.game import Game
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote
from kortkamp_tools.flash.tracebacks import in_source

LONGEST_STALL_MS = 300  # then the next board declares the cable out
_START_MS = 2000
_IDLE_STEPS = 500
_PLAY_MS = 2000


def start_game(board: Attached) -> str:
    """From the board's own code.py. Returns the line in which the game says that it is ready."""
    board.console.hold()
    try:
        return remote.start_game(board.console, board.timeout_s, partial(in_source, board.model.build))
    except Failure as failure:  # what the board said may be anything, so it stays out of the report
        print(f"  {failure}", flush=True)
        raise Failure("the game did not start") from failure


def start_up(board: Attached) -> Iterator[Figure]:
    (took_ms,) = re.findall(r"startup_ms=(\d+)", start_game(board))
    board.console.hold()
    yield measured("Start of code.py until it is ready", int(took_ms), MS, _START_MS)


def steps_and_paint(board: Attached) -> Iterator[Figure]:
    game = Game(board, more_probes=probes("times"))
    game.pass_introduction()

    def took_ms(call: str) -> float:
        return game.ask(call)[0] / 1000

    yield measured("A step with nothing to do", took_ms(f"idle_step({_IDLE_STEPS})"), MS)
    heap_tour.start_round(game, heap_tour.GAMES["stress"])
    yield measured("Painting all of Stress's table", took_ms("whole_paint()"), MS)
    yield measured("Collecting garbage there", took_ms("timed(gc.collect)"), MS)
    longest_ms = took_ms(f"longest_step({_PLAY_MS})")
    yield measured(f"Longest step in {_PLAY_MS // 1000} s of bots' play", longest_ms, MS, LONGEST_STALL_MS)
