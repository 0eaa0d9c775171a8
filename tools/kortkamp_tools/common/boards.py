"""The boards that the firmware's board files describe, and whether the game can run on one."""

import ast
import importlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import kortkamp.boards
from kortkamp.boards.description import Board
from kortkamp_tools.common.errors import Failure

SMALLEST_SCREEN = (128, 64)
# Any larger, and the picture would not fit the heap, or painting a part of it would stall the link.
LARGEST_SCREEN = (320, 240)
MOST_PIXELS = 32
CHIPS = ("RP2040", "RP2350", "SAMD51")
_LEAST_MA_PER_PIXEL = 2


def _top_level_names(path: Path) -> set[str]:
    names = set()
    for node in ast.parse(path.read_bytes(), path).body:
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                names.add(name)
    return names


def _find() -> dict[str, Board]:
    """Only a board file is imported: the other modules there need a board's own."""
    found: dict[str, Board] = {}
    for path in sorted(Path(kortkamp.boards.__file__).parent.glob("[!._]*.py")):
        names = _top_level_names(path)
        if "BOARD" in names:
            found[path.stem] = importlib.import_module(f"kortkamp.boards.{path.stem}").BOARD
        elif "make" in names:
            raise Failure(f"{path} has no BOARD to describe it; see docs/adding-a-board.md")
    return dict(sorted(found.items(), key=lambda item: _size(item[1])))


def _size(board: Board) -> tuple[int, int]:
    return board.panel.width * board.panel.height, board.pixels.count if board.pixels else 0


# By the name of its file, smallest first.
BOARDS = _find()


def _key_problems(board: Board) -> Iterator[str]:
    roles = Counter(key.role for key in board.keys)
    kind = "a grid" if board.grid else "a d-pad"
    if strange := [role for role in roles if role not in board.roles]:
        yield f"{kind} has no key {', '.join(strange)}; its roles are {', '.join(board.roles)}"
    if missing := [role for role in board.roles if role not in roles]:
        yield f"no key has the role {', '.join(missing)}, which {kind} needs"
    if twice := [role for role, count in roles.items() if count > 1]:
        yield f"two keys have the role {', '.join(twice)}"
    if board.grid and not board.knob:
        yield "a grid needs a knob, which the games turn"
    if not board.shift_register and not all(key.pin for key in board.keys):
        yield "every key needs a pin, unless the board has a shift register"
    if any(len(key.printed) > len(key.role) for key in board.keys):
        yield "a key's printed name must be no longer than its role, or prompts would not fit"


def _pixel_problems(board: Board) -> Iterator[str]:
    count = board.pixels.count if board.pixels else 0
    under = [key.pixel for key in board.keys if key.pixel is not None]
    if len(set(under)) < len(under) or not all(0 <= pixel < count for pixel in under):
        yield f"the pixels under its keys must be different ones among its {count}"
    if board.pixels and not 1 <= count <= MOST_PIXELS:
        yield f"it has {count} pixels; the game drives 1 to {MOST_PIXELS}, or none"
    elif board.pixels and board.pixels.cap_ma < _LEAST_MA_PER_PIXEL * count:
        yield f"{count} pixels need a cap of {_LEAST_MA_PER_PIXEL * count} mA or more to be seen"


def _pins(board: Board) -> list[str]:
    pins = [*board.link, *(board.knob or ()), *(board.shift_register or ()), *board.panel.pins.values()]
    pins += [key.pin for key in board.keys]
    pins += [board.pixels.pin] if board.pixels else []
    pins += [board.speaker.pin, board.speaker.enable] if board.speaker else []
    pins += [board.power.pin, board.power.switch_off, board.power.backlight] if board.power else []
    return [pin for pin in pins if pin]


def problems(board: Board) -> list[str]:
    """Why the game cannot run on this board; nothing if it can."""
    found = []
    panel = board.panel
    (narrowest, lowest), (widest, highest) = SMALLEST_SCREEN, LARGEST_SCREEN
    if not (narrowest <= panel.width <= widest and lowest <= panel.height <= highest):
        found.append(
            f"its screen is {panel.width}x{panel.height}, and the game draws on "
            f"{narrowest}x{lowest} up to {widest}x{highest}"
        )
    if panel.bits not in (1, 16):
        found.append(f"its screen has {panel.bits} bits a dot, and the game draws with 1 or 16")
    if strange := {target.chip for target in board.targets} - set(CHIPS):
        found.append(f"its chip is {', '.join(sorted(strange))}, and the game knows {', '.join(CHIPS)}")
    if shared := [pin for pin, jobs in Counter(_pins(board)).items() if jobs > 1]:
        found.append(f"pin {', '.join(shared)} has two jobs")
    if board.power and (len(set(steps := board.power.millivolts)) != 5 or list(steps) != sorted(steps)):
        found.append("its battery needs five levels in millivolts, each above the one before")
    return [*found, *_key_problems(board), *_pixel_problems(board)]


def check(name: str) -> None:
    """Raises Failure, with every reason, if the board of this name cannot run the game."""
    board = BOARDS[name]
    found = problems(board)
    if board.name != name:
        found.append(f"its description names it {board.name}")
    if found:
        raise Failure(f"the game cannot run on boards/{name}.py: {'; '.join(found)}")
