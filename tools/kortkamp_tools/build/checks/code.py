"""What the source says of its classes. Nothing is imported, so it needs no display and is never stale."""

import ast
import functools
import runpy
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kortkamp_tools.build.checks.mistakes import Mistake


@dataclass(frozen=True)
class Definition:
    file: Path
    node: ast.stmt

    @property
    def name(self) -> str:
        return str(getattr(self.node, "name", ""))


@dataclass(frozen=True)
class Lookup:
    name: str
    place: str
    always: bool  # or only under an `if`


class Code:
    def __init__(self, firmware: Path) -> None:
        self.firmware = firmware

    def find(self, file: Path, name: str) -> Definition | None:
        """Follows imports from the firmware, and lines such as `PLAY = Play`."""
        for node in parsed(file).body if file.is_file() else ():
            match node:
                case ast.Assign([ast.Name(target)], ast.Name(other)) if target == name != other:
                    return self.find(file, other)
                case ast.ImportFrom(str(module), names) if module.startswith("kortkamp."):
                    for alias in names:
                        if (alias.asname or alias.name) == name:
                            parts = module.split(".")[1:]
                            return self.find(self.firmware.joinpath(*parts).with_suffix(".py"), alias.name)
            if _name_of(node) == name:
                return Definition(file, node)
        return None

    def ancestry(self, heir: Definition) -> list[Definition]:
        """The class, and then its bases."""
        names = [base.id for base in getattr(heir.node, "bases", ()) if isinstance(base, ast.Name)]
        bases = [base for name in names if (base := self.find(heir.file, name)) and base != heir]
        return [heir, *(ancestor for base in bases for ancestor in self.ancestry(base))]

    def members(self, heir: Definition) -> dict[str, Definition]:
        """Its own and those that it inherits."""
        return {
            _name_of(node): Definition(ancestor.file, node)
            for ancestor in reversed(self.ancestry(heir))
            for node in getattr(ancestor.node, "body", ())
        }

    def strings(self, heir: Definition, member: str) -> list[str]:
        """Those in a member such as LAYOUTS."""
        found = self.members(heir).get(member)
        parts = ast.walk(found.node) if found else ()
        return [part.value for part in parts if isinstance(part, ast.Constant) and type(part.value) is str]

    def lookups(self, heir: Definition, table: str, files: str) -> Iterator[Lookup]:
        """What its methods ask of `boxes` or `words`, whose files are in the member `files`.

        A base that has other files is left out, as its heir may call only some of its methods.
        """
        own = set(self.strings(heir, files))
        bases = [base for base in self.ancestry(heir) if set(self.strings(base, files)) <= own]
        counted = {node for base in bases for node in getattr(base.node, "body", ())}
        for member in self.members(heir).values():
            for name, line, always in _lookups(member.node, table) if member.node in counted else ():
                yield Lookup(name, f"{member.file.name}, line {line}", always)


def parsed(file: Path) -> ast.Module:
    try:
        return _parse(file.read_bytes())
    except (SyntaxError, ValueError) as error:
        raise Mistake(file, getattr(error, "lineno", 0), getattr(error, "msg", str(error))) from None


def values_in(file: Path) -> dict[str, Any]:
    """Runs a file that only describes."""
    parsed(file)
    try:
        return runpy.run_path(str(file))
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        raise Mistake(file, frames[-1].lineno or 0, f"{type(error).__name__}: {error}") from None


@functools.lru_cache(maxsize=512)
def _parse(source: bytes) -> ast.Module:
    return ast.parse(source)


@functools.lru_cache(maxsize=2048)
def _lookups(member: ast.stmt, table: str) -> list[tuple[str, int, bool]]:
    choices = [node for node in ast.walk(member) if isinstance(node, ast.If | ast.IfExp)]
    sometimes = {part for choice in choices for part in ast.walk(choice)}
    found = []
    for node in ast.walk(member):
        match node:
            case ast.Subscript(owner, ast.Constant(str(key))) | ast.Call(
                ast.Attribute(owner, "all"), [ast.Constant(str(key))]
            ):
                if ast.unparse(owner) in (table, f"self.{table}"):
                    found.append((key, node.lineno, node not in sometimes))
    return found


def _name_of(node: ast.stmt) -> str:
    match node:
        case (
            ast.ClassDef(name)
            | ast.FunctionDef(name)
            | ast.Assign([ast.Name(name)])
            | ast.AnnAssign(ast.Name(name))
        ):
            return name
    return ""
