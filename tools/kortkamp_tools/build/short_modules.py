"""Gives short names to the modules that come and go.

A board keeps the dotted name and the path of every module that it has ever loaded. So these modules lie
in one folder on the search path, each knows its real name, and a file at the real path forwards to it.
"""

import ast
import re
from collections.abc import Collection

from kortkamp import memory
from kortkamp_tools.build.lines import unparse

FOLDER = "kortkamp._"
_COMES_AND_GOES = re.compile(r"kortkamp\.(games|match|rules|shell|ui)\.")
_ON_THE_PATH = b"\nimport sys\nsys.path.insert(0, __file__[: __file__.rfind('/')] + '/_')\n"
_REAL_NAME = re.compile(rb"__name__ = '([^']+)'")


def shorten(sources: dict[str, bytes], staying: Collection[str]) -> dict[str, bytes]:
    """`sources` is the whole package, by dotted module name."""
    moving = [
        name
        for name, source in sorted(sources.items())
        if _COMES_AND_GOES.match(name) and name not in staying and b"__file__" not in source
        if not any(other.startswith(name + ".") for other in sources)
    ]
    table = b"".join(map(memory.checksum, moving))
    short = {name: memory.short_name(name, table) for name in moving}
    assert len(set(short.values())) == len(moving), "two modules have the same checksum"
    bodies = {name: _Redirect(short).visit(ast.parse(source)).body for name, source in sources.items()}
    for name in moving:
        bodies[f"{FOLDER}.{short[name]}"] = ast.parse(f"__name__ = {name!r}").body + bodies[name]
        bodies[name] = ast.parse(f"from {short[name]} import *").body
    result = {name: unparse(body) for name, body in bodies.items()}
    result["kortkamp"] += _ON_THE_PATH
    result["kortkamp.memory"] += f"\nSHORTENED = {table!r}\n".encode()
    return result


def real_name(module: str, source: bytes) -> str:
    found = _REAL_NAME.match(source)
    return found[1].decode() if found else module


class _Redirect(ast.NodeTransformer):
    def __init__(self, short: dict[str, str]) -> None:
        self._short = short

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = self._short.get(str(node.module), node.module)
        return [
            ast.Import([ast.alias(module, alias.asname or alias.name)])
            if (module := self._short.get(f"{node.module}.{alias.name}"))
            else ast.ImportFrom(source, [alias], 0)
            for alias in node.names
        ]
