"""Moves the base class of Adafruit's labels from their package to the one module that uses it.

Screens need only the package's wrapping, and only the error screen needs a label. The class would bring
about 70 names, which a board keeps for good.
"""

import ast
from collections.abc import Iterable

_PACKAGE, _LABEL = "adafruit_display_text/__init__.py", "adafruit_display_text/label.py"


def labels_apart(libraries: dict[str, bytes]) -> dict[str, bytes]:
    package, label = ast.parse(libraries[_PACKAGE]), ast.parse(libraries[_LABEL])
    functions = [node for node in package.body if isinstance(node, ast.FunctionDef)]
    rest = [node for node in package.body if node not in functions]
    own = [node for node in label.body if getattr(node, "module", "") != "adafruit_display_text"]
    return libraries | {_PACKAGE: _source(functions), _LABEL: _source(rest + own)}


def _source(statements: Iterable[ast.stmt]) -> bytes:
    return "\n".join(map(ast.unparse, statements)).encode()
