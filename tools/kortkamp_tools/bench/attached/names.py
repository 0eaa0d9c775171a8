"""A probe is written with the source's names, and `build` has shortened many of those on a board."""

import ast
import functools

from kortkamp_tools.build import libraries
from kortkamp_tools.build.inner_names import ENGINE, ENGINE_AND_SCREENS, inner_names
from kortkamp_tools.build.shrink import Shrinking
from kortkamp_tools.build.sources import firmware_sources, is_short_of_heap, modules_in


@functools.cache
def short_names(board: str) -> dict[str, str]:
    """What each of the firmware's inner names is called on this kind of board."""
    modules = modules_in(firmware_sources(board))
    trees = {name: ast.parse(source) for name, source in modules.items()}
    parts = ENGINE_AND_SCREENS if is_short_of_heap(board) else ENGINE
    inner = inner_names(trees, parts, map(ast.parse, libraries.library_sources().values()))
    # A name has one alias everywhere, and a module with nothing but that name changes no choice of alias.
    shrunk = Shrinking(modules | {f"asked.{name}": name.encode() for name in inner}, inner).result()
    return {name: shrunk[f"asked.{name}"].decode() for name in inner}


def statements(source: str, board: str) -> list[str]:
    """The source's statements, with the board's names for the firmware's members and imports."""
    short = short_names(board)
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = short.get(node.attr, node.attr)
        elif isinstance(node, ast.ImportFrom) and str(node.module).startswith("kortkamp"):
            for alias in node.names:
                if alias.name in short:
                    alias.name, alias.asname = short[alias.name], alias.asname or alias.name
    return [ast.unparse(statement) for statement in tree.body]
