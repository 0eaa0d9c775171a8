"""Puts a board's drive together: rewrite the firmware's source, compile it, and add the rest."""

import ast
import functools
from pathlib import Path

from kortkamp_tools.build import checks, for_edits, libraries, loose_strings, short_modules
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.fold import Origin, fold, folded
from kortkamp_tools.build.frames import SourceMap
from kortkamp_tools.build.inner_names import ENGINE, ENGINE_AND_SCREENS, inner_names
from kortkamp_tools.build.shrink import Shrinking, public_constants
from kortkamp_tools.build.sources import (
    code_py,
    firmware_sources,
    has_lines,
    is_short_of_heap,
    module_name,
    modules_in,
)
from kortkamp_tools.build.trim import sealed, trim
from kortkamp_tools.common import boards
from kortkamp_tools.common.errors import WrongCall

_ORIGINS = "kortkamp/origins.txt"


def drive_files(board: str, ahead: bytes = b"") -> dict[str, bytes]:
    """Every file that `board` needs, by its posix path on the drive. `code.py` comes last.

    `ahead` is a program to put at the top of `code.py`. The names that it uses are not shortened.
    """
    if board not in boards.BOARDS:
        raise WrongCall(f"unknown board {board!r}; choose from {', '.join(boards.BOARDS)}")
    boards.check(board)
    checks.check()
    return library_files(board, ahead) | {"code.py": ahead + code_py()}


def library_files(board: str, program: bytes = b"") -> dict[str, bytes]:
    """The drive's `lib` folder alone, for running another program on the firmware's modules."""
    small = is_short_of_heap(board)
    passing = loose_strings.loosened(modules_in(firmware_sources(board)), small)
    files = {libraries.NOTICE: libraries.notice()}
    for name, content in sorted((libraries.library_sources() | firmware_files(board, program)).items()):
        if not name.endswith(".py"):
            files[f"lib/{name}"] = content
        elif not _is_bare_package(name, content):
            loose = short_modules.real_name(module_name(name), content) in passing
            source = loose_strings.pad(content) if loose else content
            bytecode = compile_mpy(_traceback_name(name), source, has_lines(board, module_name(name)))
            files[f"lib/{name.removesuffix('.py')}.mpy"] = loose_strings.unpad(bytecode)
    return files


def firmware_files(board: str, program: bytes = b"") -> dict[str, bytes]:
    """Our package as it goes to the compiler, with its source shrunk."""
    files = {
        name: trim(name, content, boards.BOARDS[board]) for name, content in firmware_sources(board).items()
    }
    small = is_short_of_heap(board)
    rewritten, origins = _rewritten(_python_in(files), small, program)
    # With no line numbers, the board cannot tell the parts of a folded module apart.
    usable = [origin for origin in origins if has_lines(board, origin[0]) or not origin[1]]
    if _ORIGINS in files:
        files[_ORIGINS] += "".join(
            f"{_traceback_name(_path_of(file))} {first} {module}\n" for file, first, module in usable
        ).encode()
    if not small:
        files = {name: sealed(name, content) for name, content in files.items()}
    return files | rewritten


def source_map(board: str) -> SourceMap:
    sources = firmware_sources(board)
    small = is_short_of_heap(board)
    rewritten, origins = _rewritten(_python_in(sources), small, b"")
    built = {_traceback_name(path): (module_name(path), text) for path, text in _python_in(rewritten)}
    return SourceMap(sources, built, origins, functools.partial(has_lines, board))


@functools.cache
def short_names(board: str) -> dict[str, str]:
    """What each of the firmware's inner names is called on this kind of board."""
    modules = modules_in(firmware_sources(board))
    inner = _inner_names(modules, is_short_of_heap(board), b"")
    # A name has one alias everywhere, and a module with nothing but that name changes no choice of alias.
    shrunk = Shrinking(modules | {f"asked.{name}": name.encode() for name in inner}, inner).result()
    return {name: shrunk[f"asked.{name}"].decode() for name in inner}


def _inner_names(modules: dict[str, bytes], small: bool, program: bytes) -> set[str]:
    trees = {name: ast.parse(source) for name, source in modules.items()}
    outside = map(ast.parse, (program, code_py(), *libraries.library_sources().values()))
    return inner_names(trees, ENGINE_AND_SCREENS if small else ENGINE, outside)


def _python_in(files: dict[str, bytes]) -> tuple[tuple[str, bytes], ...]:
    return tuple(item for item in files.items() if item[0].endswith(".py"))


@functools.lru_cache(maxsize=4)
def _rewritten(
    sources: tuple[tuple[str, bytes], ...], small: bool, program: bytes
) -> tuple[dict[str, bytes], list[Origin]]:
    paths = {module_name(path): path for path, _ in sources}
    modules = modules_in(dict(sources))
    shrinking = Shrinking(modules, _inner_names(modules, small, program))
    shrunk = shrinking.result()
    in_two, origins = fold(shrunk)
    result = short_modules.shorten(in_two, folded(shrunk))
    # Nearly all of these files only forward now, so their constants take no heap until they are imported.
    for name, source in modules.items():
        result[name] += public_constants(source)
    moved = [
        (name, 0, short_modules.real_name(name, text))
        for name, text in result.items()
        if name.startswith(short_modules.FOLDER + ".")
    ]
    files = {paths.get(name) or _path_of(name): text for name, text in result.items()}
    if not small:
        files[for_edits.NOTES] = for_edits.notes(modules, shrinking)
    return files, moved + origins


def _path_of(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _is_bare_package(path: str, source: bytes) -> bool:
    """Whether it was only a docstring. A folder alone is a package too, and takes less heap."""
    return path.endswith("/__init__.py") and all(isinstance(one, ast.Pass) for one in ast.parse(source).body)


def _traceback_name(path: str) -> str:
    """A board keeps a module's dotted name anyway, so tracebacks use that rather than another long one."""
    short = path.removeprefix("kortkamp/")
    if short.startswith("_/"):
        return Path(short).stem
    return path.removesuffix(".py").replace("/", ".") if "/" in short else short
