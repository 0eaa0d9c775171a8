"""Finds the names that only the firmware's inner parts know, and that can be shortened like private ones."""

import array
import ast
import builtins
import collections
import io
import re
from collections.abc import Iterable, Iterator

# A game's files use nothing that only these know, so they can still be put on a board as source.
_LOOSE = "app|boot|config|halt|keyboard|nvm_contents|saved|ticker"
_UI = "band|blocks|canvas|effects|files|fitting|front|layout|painter|renderer|rows|sheet|sound|view"
ENGINE = rf"(edits|boards|link|match|shell)\..+|{_LOOSE}|ui\.({_UI})"
# For a board that is shorter still of heap.
ENGINE_AND_SCREENS = ENGINE + r"|ui\.(?!keys$).+|games\.\w+\.(?!(about|rules|bot|options)$).+"
_BUILT_IN = (builtins, str, bytes, bytearray, memoryview, int, list, dict, set, slice, range, OSError)
_PYTHONS_OWN = {
    name
    for owner in (*_BUILT_IN, array.array, collections.deque, io.TextIOWrapper, io.BufferedReader, property)
    for name in dir(owner)
} | {"self", "send", "throw"}
# Our classes have members of these names, and so have CircuitPython's displays, bitmaps, ports and chip.
_CIRCUITPYTHONS_OWN = {"width", "height", "brightness", "fill", "refresh", "in_waiting", "baudrate", "uid"}


def inner_names(trees: dict[str, ast.Module], parts: str, outside: Iterable[ast.Module]) -> set[str]:
    """`parts` matches the inner modules. `outside` is other code that meets the firmware's objects."""
    inner = {
        module: tree
        for module, tree in trees.items()
        if re.fullmatch(parts, module.removeprefix("kortkamp."))
    }
    known = _PYTHONS_OWN | _CIRCUITPYTHONS_OWN | {part for module in trees for part in module.split(".")}
    for tree in (*(trees[module] for module in trees.keys() - inner.keys()), *outside):
        known.update(_defined(tree), _reached(tree))
    for tree in inner.values():
        known.update(_borrowed(tree))
    known.update(_of_the_hardware(trees))
    return {name for tree in inner.values() for name in _defined(tree) if name[0] != "_"} - known


def _of_the_hardware(trees: dict[str, ast.Module]) -> set[str]:
    """What a board's own file reaches that its package does not define. A maker's can use any driver."""
    package = [tree for module, tree in trees.items() if module.startswith("kortkamp.boards.")]
    reached = {name for tree in package if "BOARD" in _defined(tree) for name in _reached(tree)}
    return reached.difference(*map(_defined, package))


def _defined(tree: ast.Module) -> Iterator[str]:
    """Globals, and the members of classes and their instances."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.Attribute(ast.Name("self"), name, ast.Store())
            ):
                yield name
        if isinstance(node, ast.Module | ast.ClassDef):
            for statement in node.body:
                if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                    parts = ast.walk(statement)
                    yield from (n.id for n in parts if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)


def _reached(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name) | ast.alias(name):
                yield name


def _borrowed(tree: ast.Module) -> Iterator[str]:
    """What it takes from modules that are not ours."""
    nodes = list(ast.walk(tree))
    foreign = {
        alias.asname or alias.name: alias.name
        for node in nodes
        if isinstance(node, ast.Import)
        or (isinstance(node, ast.ImportFrom) and not str(node.module).startswith("kortkamp"))
        for alias in node.names
    }
    yield from (*foreign, *foreign.values())
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in foreign:
                yield name
