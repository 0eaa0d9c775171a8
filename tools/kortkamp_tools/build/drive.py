"""Puts a board's drive together: rewrite the firmware's source, compile it, and add the rest."""

import ast
import functools
from pathlib import Path

from kortkamp_tools.build import libraries
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.shrink import shrink
from kortkamp_tools.build.small import loose_strings, short_modules
from kortkamp_tools.build.small.fold import fold, folded
from kortkamp_tools.build.small.inner_names import inner_names
from kortkamp_tools.build.small.labels_apart import labels_apart
from kortkamp_tools.build.small.trim import trim
from kortkamp_tools.build.sources import code_py, firmware_sources, module_name, modules_in
from kortkamp_tools.common import boards
from kortkamp_tools.common.errors import WrongCall

# These chips get every saving, at the cost of their tracebacks: see Memory in docs/architecture.md.
_SHORT_OF_HEAP = ("SAMD51",)


def drive_files(board: str, ahead: bytes = b"") -> dict[str, bytes]:
    """Every file that `board` needs, by its posix path on the drive. `code.py` comes last.

    `ahead` is a program to put at the top of `code.py`. The screens' names that it uses are not shortened.
    """
    if board not in boards.BOARDS:
        raise WrongCall(f"unknown board {board!r}; choose from {', '.join(boards.BOARDS)}")
    boards.check(board)
    return library_files(board, ahead) | {"code.py": ahead + code_py()}


def library_files(board: str, program: bytes = b"") -> dict[str, bytes]:
    """The drive's `lib` folder alone, for running another program on the firmware's modules."""
    small = _short_of_heap(board)
    passing = loose_strings.outside_rounds(modules_in(firmware_sources(board))) if small else set()
    files = {libraries.NOTICE: libraries.notice()}
    theirs = labels_apart(libraries.library_sources()) if small else libraries.library_sources()
    for name, content in sorted((theirs | firmware_files(board, program)).items()):
        if not name.endswith(".py"):
            files[f"lib/{name}"] = content
        elif not _is_bare_package(name, content):
            loose = short_modules.real_name(module_name(name), content) in passing
            source = loose_strings.pad(content) if loose else content
            bytecode = compile_mpy(_traceback_name(name), source, not small)
            files[f"lib/{name.removesuffix('.py')}.mpy"] = loose_strings.unpad(bytecode)
    return files


def firmware_files(board: str, program: bytes = b"") -> dict[str, bytes]:
    """Our package as it goes to the compiler, with its source shrunk."""
    files = firmware_sources(board)
    small = _short_of_heap(board)
    if small:
        files = {name: trim(name, content, boards.BOARDS[board]) for name, content in files.items()}
    sources = tuple(item for item in files.items() if item[0].endswith(".py"))
    return files | _rewritten(sources, small, program if small else b"")


@functools.lru_cache(maxsize=4)
def _rewritten(sources: tuple[tuple[str, bytes], ...], small: bool, program: bytes) -> dict[str, bytes]:
    paths = {module_name(path): path for path, _ in sources}
    modules = modules_in(dict(sources))
    if small:
        trees = {name: ast.parse(source) for name, source in modules.items()}
        inner = inner_names(trees, map(ast.parse, (program, *libraries.library_sources().values())))
        shrunk = shrink(modules, public_constants=False, inner=inner)
        shrunk = short_modules.shorten(fold(shrunk), folded(shrunk))
    else:
        shrunk = shrink(modules)
    return {paths.get(module) or module.replace(".", "/") + ".py": text for module, text in shrunk.items()}


def _short_of_heap(board: str) -> bool:
    return any(target.chip in _SHORT_OF_HEAP for target in boards.BOARDS[board].targets)


def _is_bare_package(path: str, source: bytes) -> bool:
    """Whether it is only a docstring. A folder alone is a package too, and takes less heap."""
    return path.endswith("/__init__.py") and all(isinstance(one, ast.Expr) for one in ast.parse(source).body)


def _traceback_name(path: str) -> str:
    """A board keeps a module's dotted name anyway, so tracebacks use that rather than another long one."""
    short = path.removeprefix("kortkamp/")
    if short.startswith("_/"):
        return Path(short).stem
    return path.removesuffix(".py").replace("/", ".") if "/" in short else short
