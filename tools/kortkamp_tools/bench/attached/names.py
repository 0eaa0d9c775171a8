"""A probe is written with the source's names, and `build` has shortened many of those on a board."""

import ast

from kortkamp_tools.build import short_names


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
