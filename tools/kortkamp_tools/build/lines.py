"""Turns a rewritten tree back into source with each statement on its old line, for tracebacks."""

import ast
from collections.abc import Iterable, Iterator


def _statements(body: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    return (node for top in body for node in ast.walk(top) if isinstance(node, ast.stmt))


def unparse(body: list[ast.stmt]) -> bytes:
    """`body` has no docstrings. A new statement shares a line with its neighbour, if it must."""
    text = "\n".join(map(ast.unparse, body))
    written = {
        new.lineno: (getattr(old, "lineno", 0), not hasattr(new, "body"))
        for old, new in zip(_statements(body), _statements(ast.parse(text).body), strict=True)
    }
    lines: list[str] = []
    open_at = None  # the indentation of the last line, if it can take another statement
    for number, line in enumerate(text.split("\n"), 1):
        old_line, simple = written.get(number, (0, False))
        indentation = len(line) - len(line.lstrip())
        if simple and indentation == open_at and old_line <= len(lines):
            lines[-1] += "; " + line.lstrip()
        elif line:
            lines += [""] * (old_line - len(lines) - 1) + [line]
            open_at = indentation if simple else None
    return "\n".join(lines).encode()
