"""What predicts a board's heap, from its files alone: names and bytecode."""

import ast
import re

from kortkamp_tools.build import short_modules
from kortkamp_tools.build.drive import firmware_files, library_files
from kortkamp_tools.build.sources import module_name

_HEADER_BYTES = 4
# Only the error screen loads these, and it has a fresh heap.
_ONLY_AFTER_AN_ERROR = ("lib/kortkamp/halt.mpy", "lib/adafruit_display_text/")
_ONLY_WITH_EDITS = ("lib/kortkamp/edits/",)
_FORWARDER = re.compile(rb"from [^\n]*(\n[A-Z_0-9]+ = [^\n]*)*")  # imports, and perhaps constants


def _number(bytecode: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, the highest first. Also where it ends."""
    value = 0
    while True:
        value = value << 7 | bytecode[at] & 127
        at += 1
        if bytecode[at - 1] < 128:
            return value, at


def names_in(bytecode: bytes) -> set[bytes]:
    """An .mpy file begins with their count, a count of objects, and the names.

    An odd number stands for one of the compiler's own, and an even one is twice the length of what follows.
    """
    count, at = _number(bytecode, _HEADER_BYTES)
    at = _number(bytecode, at)[1]
    names = set()
    for _ in range(count):
        number, at = _number(bytecode, at)
        if number % 2 == 0:
            names.add(bytecode[at : at + number // 2])
            at += number // 2 + 1
    return names


class Weights:
    def __init__(self, board: str) -> None:
        sources = {path: text for path, text in firmware_files(board).items() if path.endswith(".py")}
        files = library_files(board)
        forwarders = {_compiled(path) for path, text in sources.items() if _FORWARDER.fullmatch(text)}
        left_out = forwarders | {
            path for path in files if path.startswith(_ONLY_AFTER_AN_ERROR + _ONLY_WITH_EDITS)
        }
        self._loadable = {
            path: data for path, data in files.items() if path.endswith(".mpy") and path not in left_out
        }
        # The modules that come and go, by their short names.
        self._passing = {
            module_name(path).rpartition(".")[2]: (text, len(files[_compiled(path)]))
            for path, text in sources.items()
            if module_name(path).startswith(short_modules.FOLDER + ".")
        }
        self._short = {short_modules.real_name(name, text): name for name, (text, _) in self._passing.items()}

    def names(self) -> int:
        """Those of all that it can load, and one for each file's path. CircuitPython has some already."""
        return len(set().union(*map(names_in, self._loadable.values()))) + len(self._loadable)

    def modules(self) -> list[str]:
        """Those that come and go."""
        return list(self._short)

    def bytecode(self, *modules: str) -> int:
        """The bytes that are always loaded, with these modules and all that they import."""
        waiting = [self._short[module] for module in modules]
        loaded: set[str] = set()
        while waiting:
            if (name := waiting.pop()) in self._passing.keys() - loaded:
                loaded.add(name)
                for node in ast.parse(self._passing[name][0]).body:
                    if isinstance(node, ast.Import | ast.ImportFrom):
                        waiting += [getattr(node, "module", "") or alias.name for alias in node.names]
        always = sum(len(self._loadable[f"lib/kortkamp/{name}.mpy"]) for name in ("_engine", "_front"))
        return always + sum(self._passing[name][1] for name in loaded)


def _compiled(path: str) -> str:
    return f"lib/{path.removesuffix('.py')}.mpy"
