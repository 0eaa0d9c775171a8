"""Which of the firmware's files go on a board."""

from pathlib import Path

import kortkamp
from kortkamp.ui import typed
from kortkamp_tools.common.boards import BOARDS

FIRMWARE = Path(kortkamp.__file__).parent
_INSTALLED = "kortkamp/boards/installed.py"


def firmware_sources(board: str) -> dict[str, bytes]:
    """By their posix paths within `lib`."""
    left_out = {FIRMWARE / "boards" / f"{other}.py" for other in BOARDS if other != board}
    left_out |= {
        *FIRMWARE.glob("**/art/*.txt"),
        *FIRMWARE.glob("laptop/**/*"),
        *FIRMWARE.glob("games/*/touch.py"),
        FIRMWARE / "ui/panel.py",
        FIRMWARE / "ui/typed.py",
    }
    files = {
        path.relative_to(FIRMWARE.parent).as_posix(): _content(path)
        for path in files_under(FIRMWARE)
        if path not in left_out
    }
    if _INSTALLED in files:
        served = {target.board_id: board for target in BOARDS[board].targets}
        files[_INSTALLED] = f"BOARDS = {served}\n".encode()
    return files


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
    return typed.tidied(path) if typed.is_words(path) or path.suffix == ".layout" else path.read_bytes()


def _is_litter(path: Path) -> bool:
    """What Python, editors and file managers leave in a checkout."""
    hidden = any(part.startswith((".", "#")) or part == "__pycache__" for part in path.parts)
    return hidden or path.name.lower().endswith(("~", ".mpy", ".orig", ".bak", "thumbs.db", "desktop.ini"))
