"""Makes a module of a .py file, a few methods at a time.

To compile a whole file of rules takes 35 KB or more, which a board in a match does not have. So a long
class is cut between its methods, and each part becomes a subclass of the one before, by the same name.
"""

from __future__ import annotations

import re
import sys

from kortkamp import TYPE_CHECKING, const, memory

if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

    ShortNames = list[tuple[bytes, bytes]]  # of the private methods that it shares with compiled files

_LEAST_LINES = const(20)


def run(name: str, path: str, short_names: ShortNames) -> Any:  # noqa: ANN401
    module = memory.load("kortkamp.edits.blank")
    memory.forget("kortkamp.edits.blank")
    module.namespace["__name__"] = name
    before = list(sys.modules)
    for code in compiled(path, short_names):
        exec(code, module.namespace)
    # Outside the games, a whole name is that of a file that only forwards, and has now done so.
    for key in list(sys.modules):
        package, _, last = key.rpartition(".")
        if key not in before and package in ("kortkamp.ui", "kortkamp.rules"):
            del sys.modules[key]
            if hasattr(sys.modules[package], last):
                delattr(sys.modules[package], last)
    sys.modules[name] = module
    return module


def compiled(path: str, short_names: ShortNames) -> Iterator[CodeType]:
    for part in parts(path):
        # The compiler would keep a private constant for its own part alone.
        part = part.replace(b"= const(", b"= (")
        for long, short in short_names:
            if long in part:
                part = re.sub(b"([. ])" + long + b"(\\W)", b"\\1" + short + b"\\2", part)
        memory.collect()  # or the code would lie scattered among the last part's garbage
        yield compile(part, path, "exec")
        if memory.meanwhile:
            memory.meanwhile()
        memory.collect()


def parts(path: str) -> Iterator[bytes]:
    """Each begins with empty lines, so that a traceback has the file's line numbers."""
    lines: list[bytes] = []
    within = b""  # the class that is open
    with open(path, "rb") as file:
        for number, line in enumerate(file):
            if not number:
                line = line.replace(b"\xef\xbb\xbf", b"")
            indent = 4 if within and line.startswith(b"    ") else 0
            begins = line.startswith(b"def ", indent) or line.startswith(b"@", indent)
            if (begins or line.startswith(b"class ")) and len(lines) > _LEAST_LINES and not lines[-1].strip():
                yield b"".join(lines)
                lines = [
                    b"\n" * (number - 1),
                    b"class " + within + b"(" + within + b"):\n" if indent else b"\n",
                ]
            if line[:1] not in b" \t\r\n#":
                found = re.match(b"class (\\w+)", line)
                within = found.group(1) if found else b""
            lines.append(line)
    yield b"".join(lines)
