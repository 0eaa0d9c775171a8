"""Turns the frames of a board's traceback back into the source's files, lines and functions."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kortkamp_tools.build.fold import Origin
from kortkamp_tools.build.sources import module_name

FRAME = re.compile(r'File "([^"]+)", line ([0-9]{1,6})(?:, in (\S+))?')

Scope = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class _Place:
    path: str
    line: int  # 0 where the build has none
    scopes: tuple[Scope, ...]  # around it in the source, outermost first

    def __str__(self) -> str:
        function = ".".join(scope.name for scope in self.scopes) or ("<module>" if self.line else "")
        parts = (
            f'File "firmware/{self.path}"',
            self.line and f"line {self.line}",
            function and f"in {function}",
        )
        return ", ".join(part for part in parts if part)


class SourceMap:
    def __init__(
        self,
        sources: dict[str, bytes],
        built: dict[str, tuple[str, bytes]],
        origins: list[Origin],
        has_lines: Callable[[str], bool],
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
        choices = [self._places(frame[1], int(frame[2]), frame[3]) if frame else [] for frame in frames]
        return [
            line.replace(frame[0], " or ".join(dict.fromkeys(map(str, places)))) if frame and places else line
            for line, frame, places in zip(lines, frames, _likeliest(choices), strict=True)
        ]

    def _places(self, file: str, line: int, function: str | None) -> list[_Place]:
        # The error screen has put a module's own name in, wherever it could.
        if file in self._sources and self._has_lines(file):
            return self._place(file, line, True)
        moved = {module: name.rpartition(".")[2] for name, before, module in self._origins if not before}
        if not (built := self._built.get(moved.get(file, file))):
            return []
        module, text = built
        if self._has_lines(module):
            return self._place(*self._origin(module, line), True)
        named = [scopes[-1] for scopes in _scopes(ast.parse(text)) if scopes[-1].name == function]
        origins = [self._origin(module, node.lineno) for node in named] or [(self._origin(module, 1)[0], 0)]
        return [place for origin in origins for place in self._place(*origin, False)]

    def _origin(self, built: str, line: int) -> tuple[str, int]:
        parts = [
            (before, module) for name, before, module in self._origins if name == built and before < line
        ]
        before, module = max(parts, default=(0, built))
        return module, line - before

    def _place(self, module: str, line: int, exact: bool) -> list[_Place]:
        if module not in self._sources:
            return []
        path, text = self._sources[module]
        around = [
            one for one in _scopes(ast.parse(text)) if one[-1].lineno <= line <= (one[-1].end_lineno or 0)
        ]
        return [_Place(path, line * exact, max(around, key=len, default=()))]


def _scopes(tree: ast.AST, around: tuple[Scope, ...] = ()) -> Iterator[tuple[Scope, ...]]:
    """Each class and function, after those that it lies in."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield (*around, node)
            yield from _scopes(node, (*around, node))
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from _scopes(node, around)


def _likeliest(choices: list[list[_Place]]) -> list[list[_Place]]:
    """Many functions share a short name. This keeps those on the chains where most name the next."""
    down = _best_chains(choices, _calls)
    up = _best_chains(choices[::-1], lambda inner, outer: _calls(outer, inner))[::-1]
    totals = [
        {place: one[place] + other[place] for place in one} for one, other in zip(down, up, strict=True)
    ]
    return [[place for place in total if total[place] == max(total.values())] for total in totals]


def _best_chains(
    choices: list[list[_Place]], link: Callable[[_Place, _Place], int]
) -> list[dict[_Place, int]]:
    """For each place, the score of the best chain that ends there."""
    scores: list[dict[_Place, int]] = [{}]
    for places in choices:
        last = scores[-1]
        scores.append(
            {place: max((last[one] + link(one, place) for one in last), default=0) for place in places}
        )
    return scores[1:]


def _calls(outer: _Place, inner: _Place) -> int:
    """0 if the one's source does not name the other, and 2 if it surely does."""
    if not (outer.scopes and inner.scopes):
        return 0
    named = _names_in(outer.scopes[-1])
    name = inner.scopes[-1].name
    if name == "__init__":
        bases = {base for node in getattr(outer.scopes[0], "bases", ()) for base in _names_in(node)}
        return 2 * (inner.scopes[0].name in named | (bases if name in named else set()))
    return (name in named) * (1 if name.startswith("_") and outer.path != inner.path else 2)


def _names_in(tree: ast.AST) -> set[str]:
    return {getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(tree)}
