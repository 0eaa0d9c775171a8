"""What a game's .py file must know of the build, to run among the compiled files on a drive.

The firmware's edits/sources.py reads these notes. A line is one of:

    FILE _private_name SHORT_NAME
    FILE NAME=const(VALUE)    a value that has been written into other files
"""

import ast
from collections.abc import Iterator

from kortkamp_tools.build.shrink import Shrinking

NOTES = "kortkamp/edits/notes.txt"


def notes(sources: dict[str, bytes], shrinking: Shrinking) -> bytes:
    """`sources` is the whole package, by dotted module name."""
    trees = {module: ast.parse(source) for module, source in sources.items()}
    borrowed = {name for tree in trees.values() for name in _borrowed(tree)}
    lines: list[tuple[str, ...]] = []
    for module in filter(lambda module: module.startswith("kortkamp.games."), trees):
        lines += [(_file(module), *names) for names in shrinking.shared_members(module).items()]
        for node in trees[module].body:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))) if (
                    f"{module}.{name}" in borrowed
                ):
                    as_typed = ast.get_source_segment(sources[module].decode(), node) or ""
                    lines.append((_file(module), "".join(as_typed.split())))
    return "".join(" ".join(line) + "\n" for line in lines).encode()


def _file(module: str) -> str:
    return module.removeprefix("kortkamp.").replace(".", "/") + ".py"


def _borrowed(tree: ast.Module) -> Iterator[str]:
    """The whole dotted name of all that it imports, and of the members of those that it names."""
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in tree.body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    yield from imported.values()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(owner), member) if owner in imported:
                yield f"{imported[owner]}.{member}"
