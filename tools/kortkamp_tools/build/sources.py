"""Which of the firmware's files go on a board."""

from pathlib import Path

import kortkamp
from kortkamp.edits import as_typed
from kortkamp.rules.checksum import rules_checksum
from kortkamp.ui.renderer import size_for
from kortkamp.ui.style import SIZES
from kortkamp_tools.build.fold import ENGINE, FRONT
from kortkamp_tools.common.boards import BOARDS

FIRMWARE = Path(kortkamp.__file__).parent
_PACKAGE = "kortkamp/__init__.py"
_RING = "kortkamp/link/ring.py"
_INSTALLED = "kortkamp/boards/installed.py"


def firmware_sources(board: str) -> dict[str, bytes]:
    """By their posix paths within `lib`."""
    left_out = {FIRMWARE / "boards" / f"{other}.py" for other in BOARDS if other != board}
    left_out |= {
        *FIRMWARE.glob("**/art/*.txt"),
        *FIRMWARE.glob("laptop/**/*"),
        *FIRMWARE.glob("games/*/touch.py"),
        FIRMWARE / "rules/checksum.py",
        FIRMWARE / "ui/panel.py",
        *(FIRMWARE.glob("edits/*") if is_short_of_heap(board) else ()),
    }
    files = {
        path.relative_to(FIRMWARE.parent).as_posix(): _content(path)
        for path in files_under(FIRMWARE)
        if path not in left_out
    }
    if _INSTALLED in files:
        served = {target.board_id: board for target in BOARDS[board].targets}
        files[_INSTALLED] = f"BOARDS = {served}\n".encode()
    if _RING in files:
        files[_RING] = files[_RING].replace(
            b"from kortkamp.rules.checksum import RULES_CHECKSUM",
            b"RULES_CHECKSUM = const(%d)" % rules_checksum(),
        )
    if is_short_of_heap(board):
        files[_PACKAGE] = files[_PACKAGE].replace(b"ROOMY = const(1)", b"ROOMY = const(0)")
    return files


def is_short_of_heap(board: str) -> bool:
    """Such a board gets shorter names in its screens too, no line numbers, and no edits on its drive."""
    return any(target.chip == "SAMD51" for target in BOARDS[board].targets)


def has_lines(board: str, module: str) -> bool:
    """Whether this built module keeps its line numbers.

    The largest screens' art and blocks take the 3 KB that they cost in the two that are always loaded.
    """
    panel = BOARDS[board].panel
    large = size_for(panel.width, panel.height) == len(SIZES) - 1
    return not (is_short_of_heap(board) or large and module in (ENGINE, FRONT))


def is_words(file: Path) -> bool:
    return file.suffix == ".txt" and file.parent.parent.name == "text"


def files_under(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if not _is_litter(path.relative_to(folder)) and path.is_file()]


def modules_in(files: dict[str, bytes]) -> dict[str, bytes]:
    """The Python files among these, by dotted name."""
    return {module_name(path): content for path, content in files.items() if path.endswith(".py")}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def code_py() -> bytes:
    # A wheel keeps it inside this package, where it cannot shadow Python's own `code`.
    in_wheel = Path(__file__).with_name("root") / "code.py"
    path = in_wheel if in_wheel.is_file() else FIRMWARE.parent / "code.py"
    return path.read_bytes().replace(b"\r\n", b"\n")  # the same bytes from a Windows checkout


def _content(path: Path) -> bytes:
    if is_words(path) or path.suffix == ".layout":
        return "\n".join(as_typed.tidied(path.as_posix())).encode()
    return path.read_bytes()


def _is_litter(path: Path) -> bool:
    """What Python, editors and file managers leave in a checkout."""
    hidden = any(part.startswith((".", "#")) or part == "__pycache__" for part in path.parts)
    return hidden or path.name.lower().endswith(("~", ".mpy", ".orig", ".bak", "thumbs.db", "desktop.ini"))
