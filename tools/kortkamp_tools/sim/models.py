"""What tells the simulated boards apart, and what their work costs."""

from dataclasses import dataclass, field

from kortkamp.boards.description import Board
from kortkamp_tools.common import boards
from kortkamp_tools.sim.flash_memory import RP_FLASH, SAMD51_FLASH, Flash

# Timed on an emulated RP2040, and given to every chip.
_REFRESH_PIXEL_MS = 0.0063
_RP2040_SPEED = 200 / 125
# A guess, on the slow side: the SAMD51's emulator gives no times, and its 120 MHz do more than an RP2040's.
_SAMD51_SPEED = 1.0


@dataclass(frozen=True)
class Model:
    name: str
    screen: tuple[int, int]
    keys: int
    pixels: int
    knob: bool
    tx_fifo: int  # a write returns once no more bytes than this are left to send
    overwrites: bool  # a full receive buffer loses its oldest bytes, not its newest
    refresh_pixel_ms: float
    board: Board = field(compare=False)
    misses_reads: bool = False  # readinto gives None if a millisecond ends during the call
    speed: float = 1.0  # of its processor, against an RP2040 at 125 MHz
    flash: Flash = RP_FLASH


def model_of(board: Board) -> Model:
    samd51 = any(target.chip == "SAMD51" for target in board.targets)
    return Model(
        board.name,
        (board.panel.width, board.panel.height),
        len(board.keys),
        board.pixels.count if board.pixels else 0,
        board.knob is not None,
        tx_fifo=1 if samd51 else 32,
        overwrites=samd51,
        refresh_pixel_ms=_REFRESH_PIXEL_MS,
        board=board,
        misses_reads=samd51,
        speed=_SAMD51_SPEED if samd51 else _RP2040_SPEED,
        flash=SAMD51_FLASH if samd51 else RP_FLASH,
    )


MODELS = {name: model_of(board) for name, board in boards.BOARDS.items() if not boards.problems(board)}


class Cost:
    """Milliseconds of processor time, on an emulated MacroPad at 125 MHz. `bench` shows how they add up."""

    IDLE_STEP = 0.1
    BEFORE_LINK = 0.2
    LINK = 0.25
    SHELL = 0.2
    AFTER_LINK = 0.11
    KEY = 0.4
    SUBMIT = 0.4
    FINE_CLOCK = 0.06
    FRAME_IN = 0.55
    FRAME_OUT = 0.45
    FRAME_BYTE = 0.012
    EVENT = 0.95
    GLOW = 0.9
    PIXEL_OUT = 0.04
    FIRST_LISTING = 0.5
    LISTING = 0.22  # for each thing in the list
    NEXT_THING = 0.15
    COLLECTION = 24.0
    PEEK = 0.01
    FILL = 0.065
    FILL_PIXEL = 0.0005
    REFRESH = 0.4
    BLOCK = 0.5
    PAGE = 0.27
    NVM_WRITE = 0.2  # beside the time that the flash takes
