"""Where the emulator finds CircuitPython."""

import os
from pathlib import Path

from kortkamp.boards.description import Board, Target
from kortkamp_tools.common.boards import BOARDS, problems
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.screen import model_of

VARIABLE = "KORTKAMP_UF2_DIR"


def _emulated_target(board: Board) -> Target | None:
    """The models scan an RP2040's keys on its pins, and a SAMD51's through a shift register."""
    chip = "SAMD51" if board.shift_register else "RP2040"
    targets = [target for target in board.targets if target.chip == chip]
    return targets[0] if targets and model_of(board.panel) and not problems(board) else None


TARGETS = {name: target for name, board in BOARDS.items() if (target := _emulated_target(board))}
EMULATED = tuple(TARGETS)


class NoImage(Failure):
    """There is no CircuitPython image for this board."""


def find_image(kind: str) -> Path:
    if kind not in EMULATED:
        raise Failure(f"cannot emulate a {kind}; choose from {', '.join(EMULATED)}")
    board_id = TARGETS[kind].board_id
    folder = os.environ.get(VARIABLE)
    if folder and (path := Path(folder, f"{board_id}.uf2")).is_file():
        return path
    where = f"in {folder}" if folder else f"in a folder, and set {VARIABLE} to that folder"
    raise NoImage(
        f"no CircuitPython image: download the UF2 from https://circuitpython.org/board/{board_id}/, "
        f"save it as {board_id}.uf2 {where}"
    )
