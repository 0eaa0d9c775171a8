"""The memory rule, on the heaviest part of the tour in `bench/heap_tour.py`.

The rule holds back 8 KB of an emulated board's heap, to allow for what a real one loses. A board on a laptop
may have lost some already: a PyBadge has 1 KB less from the REPL, and 4 KB less after a write to its drive.
So only the rest is held back here, which leaves the game the same heap as in the rule.
"""

from collections.abc import Iterator

from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.emulated import emulated
from kortkamp_tools.bench.attached.figures import KB, amount, measured, remark
from kortkamp_tools.bench.attached.game import Game
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.heap_tour import GAMES, HELD_BACK_KB

_LARGEST = list(GAMES)[-1]
NAME = "Memory trial"
WHAT_RAN = (
    "The memory trial is the heaviest part of the tour: every module loaded once, the introduction, and of "
    f"{_LARGEST} at its largest a lesson, play, a pause, a result and the ending. "
    "It leaves out the menu's pages, the other games, random keys and linked play. "
    f"Of the rule's {HELD_BACK_KB} KB, it holds back what the board's heap does not already lack, "
    "compared with an emulated board at power-on."
)


def trial(board: Attached) -> Iterator[Figure]:
    held_back = 1024 * HELD_BACK_KB
    (heap,) = Game(board, held_back, probes("capacity")).ask("capacity()")
    figure = measured("Heap", heap / 1024, KB)
    if counterpart := emulated(board.model):
        least = counterpart.heap_at_power_on - held_back
        figure.target, figure.met = f"at least {amount(least / 1024, KB)}", heap >= least
        held_back = max(0, min(held_back, heap - least))
    yield figure

    board.console.hold()
    game = Game(board, held_back)
    heap_tour.learn_every_name(game, board.model.build)
    game.pass_introduction()
    heap_tour.lessons(game, GAMES[_LARGEST])
    heap_tour.match_alone(game, GAMES[_LARGEST], pause=True)
    yield remark(NAME, f"passed, {amount(held_back / 1024, KB)} held back", True, "passes")
    # The least, since a stale pointer now and then keeps some KB of an earlier screen.
    live = min(reading.live for reading in game.readings(board) if reading.screen.endswith(".play"))
    yield measured(f"Heap in use in a round of {_LARGEST}", (live - held_back) / 1024, KB)
