"""Turns the frames of a board's traceback back into the source's files, lines and functions."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from kortkamp_tools.build.fold import Origin
from kortkamp_tools.build.sources import module_name

FRAME = re.compile(r'File "([^"]+)", line ([0-9]{1,6})(?:, in (\S+))?')
_TOP = "<module>"


@dataclass(frozen=True)
class _Place:
    module: str
    line: int
    mentions: frozenset[str] = frozenset()  # the names in the built function, where there are no lines


class SourceMap:
    def __init__(
        self,
        sources: dict[str, bytes],
        built: dict[str, tuple[str, bytes]],
        origins: list[Origin],
        has_lines: bool,
    ) -> None:
        """`sources` is by path. `built` has each built module's name and text, by its name in a frame."""
        self._sources = {
            module_name(path): (path, text) for path, text in sources.items() if path.endswith(".py")
        }
        self._built = built
        self._origins = origins
        self._has_lines = has_lines

    def in_source(self, lines: list[str]) -> list[str]:
        """Lines that are not frames of the game stay as they are."""
        frames = [FRAME.search(line) for line in lines]
        result = []
        for line, frame, inner in itertools.zip_longest(lines, frames, frames[1:]):
            places = self._places(frame[1], int(frame[2]), frame[3] or "") if frame else []
            # Many functions share a short name, but the right one names the function that it called.
            callers = [place for place in places if inner and inner[3] in place.mentions]
            told = dict.fromkeys(map(self._tell, callers or places))
            result.append(line.replace(frame[0], " or ".join(told)) if frame and told else line)
        return result

    def _places(self, file: str, line: int, function: str) -> list[_Place]:
        if self._has_lines and file in self._sources:  # the board has looked the file up itself
            return [_Place(file, line)]
        # A board with no lines looks up only the files that hold one module.
        moved = {module: name for name, before, module in self._origins if not before}
        built = self._built.get(moved[file].rpartition(".")[2] if file in moved else file)
        if not built:
            return []
        module, text = built
        if self._has_lines:
            places = [_Place(*self._origin(module, line))]
        else:
            places = [
                _Place(*self._origin(module, node.lineno), _names_in(node))
                for _, node in _functions(ast.parse(text))
                if node.name == function
            ] or [_Place(self._origin(module, 1)[0], 0)]
        return [place for place in places if place.module in self._sources]

    def _origin(self, built: str, line: int) -> tuple[str, int]:
        parts = [
            (before, module) for name, before, module in self._origins if name == built and before < line
        ]
        before, module = max(parts, default=(0, built))
        return module, line - before

    def _tell(self, place: _Place) -> str:
        path, text = self._sources[place.module]
        around = [
            name
            for name, node in _functions(ast.parse(text))
            if node.lineno <= place.line <= (node.end_lineno or 0)
        ]
        if self._has_lines:
            return f'File "firmware/{path}", line {place.line}, in {(around or [_TOP])[-1]}'
        return f'File "firmware/{path}"' + (f", in {around[-1]}" if around else "")


def _functions(scope: ast.AST, within: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    """Each with its dotted name, and before those inside it."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef):
            yield within + node.name, node
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from _functions(node, f"{within}{node.name}.")
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from _functions(node, within)


def _names_in(function: ast.FunctionDef) -> frozenset[str]:
    return frozenset(getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(function))
