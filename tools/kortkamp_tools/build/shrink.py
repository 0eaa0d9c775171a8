"""Rewrites the firmware's source so that it takes less of a board's heap once compiled.

A board keeps every distinct name in RAM for good. So constants are written in as values, the
imports that only laptops need are dropped, and private names and parameters become short ones
that all modules share. Every statement stays on its line, so tracebacks still point at the source.
"""

import ast
import itertools
import keyword
import re
import string
from collections.abc import Iterator, Set

Constants = dict[str, dict[str, int | str]]  # by module, then by name
_NEVER_ON_A_BOARD = {"TYPE_CHECKING", "FROM_SOURCE"}
_LAPTOP_ONLY = {"annotations", "const", *_NEVER_ON_A_BOARD}


class Shrinking:
    def __init__(self, sources: dict[str, bytes], inner: Set[str] = frozenset()) -> None:
        """`sources` is the whole package, by dotted module name: each module's rewrite depends on the others.

        The names in `inner` count as private.
        """
        self._sources = sources
        self._trees = {name: ast.parse(source) for name, source in sources.items()}
        self._nodes = nodes = {name: list(ast.walk(tree)) for name, tree in self._trees.items()}
        everything = list(itertools.chain(*nodes.values()))
        self._keywords = {node.arg for node in everything if isinstance(node, ast.keyword) and node.arg}
        fixed = self._keywords | _fixed_names(everything)
        self._relatives = _relatives(nodes)
        used = {name: _private_names(nodes[name], inner) - fixed for name in nodes}
        self._short = _shorten(used, self._relatives)

    def result(self) -> dict[str, bytes]:
        constants = {name: _constants(tree) for name, tree in self._trees.items()}
        return {
            name: _Rewrite(self._sources[name], name, constants, self._short[name], self._keywords).result(
                tree
            )
            for name, tree in self._trees.items()
        }

    def shared_members(self, module: str) -> dict[str, str]:
        """The short names of the private members that its classes share with those of other modules."""

        def members(name: str) -> set[str]:
            found = (node for node in self._nodes[name] if isinstance(node, ast.Attribute | ast.FunctionDef))
            return {_name_of(node) for node in found}

        shared = members(module) & set().union(*map(members, self._relatives[module] - {module}))
        return {name: short for name, short in sorted(self._short[module].items()) if name in shared}


def _constant_value(node: ast.AST) -> tuple[str, int | str] | None:
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
            return name, eval(compile(ast.Expression(value), "const", "eval"), {"__builtins__": {}})
    return None


def _constants(tree: ast.Module) -> dict[str, int | str]:
    found = {}
    for node in tree.body:
        try:
            if constant := _constant_value(node):
                found[constant[0]] = constant[1]
        except NameError:
            pass  # made from other constants, which the compiler folds by itself
    return found


def public_constants(source: bytes) -> bytes:
    """Lines that define them again, for a program on the board to import."""
    found = _constants(ast.parse(source)).items()
    return "".join(f"\n{name} = {value!r}" for name, value in found if not name.startswith("_")).encode()


def _name_of(node: ast.AST) -> str:
    match node:
        case (
            ast.Name(name)
            | ast.Attribute(_, name)
            | ast.FunctionDef(name)
            | ast.ClassDef(name)
            | ast.arg(name)
        ):
            return name
    return ""


def _private_names(nodes: list[ast.AST], inner: Set[str]) -> set[str]:
    names = {_name_of(node) for node in nodes}
    names |= {
        name for node in nodes if isinstance(node, ast.alias) for name in (node.name, node.asname or "")
    }
    return {name for name in names if name in inner or name[:1] == "_" and name[1:2].isalpha()}


def _fixed_names(nodes: list[ast.AST]) -> set[str]:
    """Those that a string may reach, and those that stand where the rewrite does not look."""
    remarks = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    fixed: set[str] = set()
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if id(node) not in remarks:
                fixed.update(re.findall(r"\w+", text))
            case ast.Global(names) | ast.Nonlocal(names):
                fixed.update(names)
            case ast.ExceptHandler(_, str(name)):
                fixed.add(name)
            case ast.JoinedStr():
                fixed.update(map(_name_of, ast.walk(node)))
    return fixed


def _relatives(nodes: dict[str, list[ast.AST]]) -> dict[str, set[str]]:
    """Per module, those whose private names may meet its own on one object, through inheritance."""
    parents: dict[str, set[str]] = {}
    for name, own in nodes.items():
        bases = [base for node in own if isinstance(node, ast.ClassDef) for base in node.bases]
        named = {_name_of(part) for base in bases for part in ast.walk(base)}
        parents[name] = nodes.keys() & {
            module
            for node in own
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if (alias.asname or alias.name) in named
            for module in (str(node.module), f"{node.module}.{alias.name}")
        }

    def ancestors(name: str) -> set[str]:
        return {name}.union(*(ancestors(parent) for parent in parents[name] - {name}))

    lines = [ancestors(name) for name in nodes]
    return {name: set().union(*(line for line in lines if name in line)) for name in nodes}


def aliases(prefix: str) -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            if not keyword.iskeyword(alias := prefix + "".join(letters)):
                yield alias


def _shorten(used: dict[str, set[str]], relatives: dict[str, set[str]]) -> dict[str, dict[str, str]]:
    """A name gets the same alias everywhere; names share one only where they can never meet."""
    taken: dict[str, set[str]] = {module: set() for module in used}
    chosen = {}
    for name in sorted(set().union(*used.values())):
        modules = [module for module in used if name in used[module]]
        near = set().union(*(taken[other] for module in modules for other in relatives[module]))
        chosen[name] = next(alias for alias in aliases("_") if alias not in near)
        for module in modules:
            taken[module].add(chosen[name])
    return {module: {name: chosen[name] for name in names} for module, names in used.items()}


class _Rewrite(ast.NodeVisitor):
    def __init__(
        self,
        source: bytes,
        module: str,
        constants: Constants,
        short: dict[str, str],
        keywords: set[str],
    ) -> None:
        self._source = source
        self._line_starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        self._constants = constants
        self._keywords = keywords
        self._edits: list[tuple[int, int, str]] = []
        self._modules: dict[str, dict[str, int | str]] = {}  # imported whole, with their constants
        self._own = constants[module]
        self._short = short
        self._names = short | {name: f"({value!r})" for name, value in self._own.items()}

    def result(self, tree: ast.Module) -> bytes:
        self._tree = tree
        self.visit(tree)
        text = self._source
        for start, end, new in sorted(self._edits, reverse=True):
            text = text[:start] + new.encode() + b"\n" * text.count(b"\n", start, end) + text[end:]
        return text

    def _span(self, node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        starts = self._line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    def _replace(self, node: ast.expr | ast.stmt, text: str) -> None:
        self._edits.append((*self._span(node), text))

    def _rename_after(self, node: ast.stmt | ast.arg, lead: str, name: str) -> None:
        if name in self._names:
            start = self._span(node)[0] + len(lead)
            self._edits.append((start, start + len(name), self._names[name]))

    def _only_for_constants(self, name: str) -> bool:
        nodes = list(ast.walk(self._tree))
        folded = sum(
            isinstance(node, ast.Attribute)
            and _name_of(node.value) == name
            and node.attr in self._modules[name]
            for node in nodes
            if isinstance(getattr(node, "value", None), ast.Name)
        )
        return folded == sum(isinstance(node, ast.Name) and node.id == name for node in nodes)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        kept = []
        constants = self._constants.get(node.module or "", {})
        for alias in node.names:
            name = alias.asname or alias.name
            if alias.name in constants:
                self._names[name] = f"({constants[alias.name]!r})"
                continue
            if (module := f"{node.module}.{alias.name}") in self._constants:
                self._modules[name] = self._constants[module]
                if self._only_for_constants(name):
                    continue
            if name not in _LAPTOP_ONLY:
                local = self._short.get(name, name)
                kept.append(self._short.get(alias.name, alias.name) + f" as {local}" * bool(alias.asname))
        self._replace(node, f"from {node.module} import {', '.join(kept)}" if kept else "pass")

    def visit_If(self, node: ast.If) -> None:
        if _name_of(node.test) in _NEVER_ON_A_BOARD:
            self._replace(node.test, "False")
            for statement in node.orelse:
                self.visit(statement)
        else:
            self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        if node.col_offset == 0 and _name_of(node.targets[0]) in self._own:
            self._replace(node, "pass")
        elif (
            _name_of(node.targets[0]) == "FROM_SOURCE"
        ):  # which a file that is dropped on the drive may import
            self._replace(node.value, "False")
        else:
            self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> None:
        if node.id in self._names:
            self._replace(node, self._names[node.id])

    def visit_Attribute(self, node: ast.Attribute) -> None:
        constants = self._modules.get(node.value.id, {}) if isinstance(node.value, ast.Name) else {}
        if node.attr in constants:
            self._replace(node, f"({constants[node.attr]!r})")
            return
        self.visit(node.value)
        if node.attr in self._short:
            end = self._span(node)[1]
            self._edits.append((end - len(node.attr), end, self._short[node.attr]))

    def visit_arg(self, node: ast.arg) -> None:
        self._rename_after(node, "", node.arg)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._rename_after(node, "class ", node.name)
        self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        self._rename_after(node, "def ", node.name)
        for outside in filter(None, [*node.decorator_list, *node.args.defaults, *node.args.kw_defaults]):
            self.visit(outside)
        inside = [inner for statement in node.body for inner in ast.walk(statement)]
        mentioned = {_name_of(inner) for inner in inside if not isinstance(inner, ast.Attribute)}
        parameters = [arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)]
        outer = self._names
        self._names = {name: new for name, new in outer.items() if name not in parameters}
        free = (alias for alias in aliases("") if alias not in {*mentioned, *parameters, *outer.values()})
        for name in [arg.arg for arg in node.args.args]:
            if len(name) > 1 and name != "self" and name not in self._keywords:
                self._names[name] = next(free)
        for part in node.args.args + node.body:
            self.visit(part)
        self._names = outer
