"""Folds the modules that are always loaded into two.

Every module has its own table of names and of globals, and a path that is kept for good. Each folded module
leaves a file that forwards its names, which costs nothing until a program imports it.
"""

import ast
import builtins
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kortkamp_tools.build.lines import unparse
from kortkamp_tools.build.shrink import aliases
from kortkamp_tools.common.errors import Failure

Global = tuple[str, str]  # a module, and a name in it; or with no name, the module itself

Origin = tuple[str, int, str]  # a compiled module, the lines before a part of it, and that part's module

# Two, so that a program that only wants the link or the rules does not load the screens.
ENGINE, FRONT = "kortkamp._engine", "kortkamp._front"
_IN_ENGINE = re.compile(r"kortkamp\.(rules|link|match|saved|ticker)\b")
# In the order of loading: the catalogue loads each game's description, which needs the first.
_ROOTS = ("kortkamp.rules.about", "kortkamp.app")
_NEEDED_EARLIER = ("kortkamp", "kortkamp.memory")
_ONE_BYTE_NAMES = 127
_SCOPES = (
    ast.FunctionDef,
    ast.Lambda,
    ast.ClassDef,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
)


def fold(sources: dict[str, bytes]) -> tuple[dict[str, bytes], list[Origin]]:
    """`sources` is the whole package, shrunk, by dotted module name. Also where each module now begins."""
    trees = {name: _Bare().visit(ast.parse(source)) for name, source in sources.items()}
    folding = _Folding(trees)
    bodies = {name: folding.forwarder(name) for name in folding.homes}
    origins = []
    for home in (ENGINE, FRONT):
        before = 2  # the lines of the names and the imports
        for module in folding.members(home):
            ast.increment_lineno(trees[module], before)
            origins.append((home, before, module))
            before += sources[module].count(b"\n") + 1
        bodies[home] = _commonest_first(folding.body(home))
    for name in trees.keys() - folding.homes.keys():
        bodies[name] = folding.redirected(trees[name]).body
    return {name: unparse(body) for name, body in bodies.items()}, origins


def folded(sources: dict[str, bytes]) -> list[str]:
    """The modules of which `fold` leaves only a forwarding file."""
    return residents({name: ast.parse(source) for name, source in sources.items()})


def residents(trees: dict[str, ast.Module]) -> list[str]:
    """The modules that are always loaded."""
    return imported(trees, _ROOTS)


def imported(trees: dict[str, ast.Module], roots: Iterable[str]) -> list[str]:
    """The modules that importing `roots` loads, each after those that it needs."""
    found: list[str] = []
    begun = set()

    def load(name: str) -> None:
        if name in trees and name not in begun:
            begun.add(name)
            for node in trees[name].body:
                if isinstance(node, ast.ImportFrom):
                    for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                        load(str(module))
            found.append(name)

    for root in roots:
        load(root)
    return found


class _Bare(ast.NodeTransformer):
    """Leaves out what the compiler would, so that it takes up no names."""

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.test, ast.Constant):
            return node
        return node.body if node.test.value else node.orelse or ast.Pass()

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value), node) if node.value else ast.Pass()

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)


def _outside_and_inside(scope: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """The parts of a scope that are worked out around it, and the rest."""
    parts = list(ast.iter_child_nodes(scope))
    outside: list[ast.AST] = [*getattr(scope, "decorator_list", ()), *getattr(scope, "bases", ())]
    if isinstance(scope, ast.FunctionDef | ast.Lambda):
        outside += filter(None, [*scope.args.defaults, *scope.args.kw_defaults])
        parts.remove(scope.args)
        parts += [node for node in ast.iter_child_nodes(scope.args) if isinstance(node, ast.arg)]
    elif loops := getattr(scope, "generators", None):
        outside.append(loops[0].iter)
        parts.remove(loops[0])
        parts += [loops[0].target, *loops[0].ifs]
    return outside, [part for part in parts if part not in outside]


def _own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """All within these, but not the insides of other scopes."""
    for node in nodes:
        yield node
        is_scope = isinstance(node, _SCOPES)
        yield from _own_nodes(_outside_and_inside(node)[0] if is_scope else ast.iter_child_nodes(node))


def _bound(nodes: list[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        match node:
            case (
                ast.Name(name, ast.Store() | ast.Del())
                | ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.arg(name)
                | ast.ExceptHandler(_, str(name))
            ):
                names.add(name)
            case ast.alias(name, asname):
                names.add(asname or name)
    return names.difference(*(node.names for node in nodes if isinstance(node, ast.Global)))


def _mentions(
    scope: ast.AST, around: frozenset[str] = frozenset()
) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    """Every node, with the names that hide a global where it stands."""
    nodes = list(_own_nodes(_outside_and_inside(scope)[1]))
    hidden = around if isinstance(scope, ast.Module) else around | _bound(nodes)
    for node in nodes:
        yield node, hidden
        if isinstance(node, _SCOPES):
            yield from _mentions(node, around if isinstance(scope, ast.ClassDef) else hidden)


class _Folding:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self._trees = trees
        self.homes = {
            name: ENGINE if _IN_ENGINE.match(name) else FRONT
            for name in residents(trees)
            if name not in _NEEDED_EARLIER and not any(other.startswith(name + ".") for other in trees)
        }
        self._globals: dict[str, dict[str, Global]] = {}
        for module in self.homes:
            self._globals[module] = self._find_globals(module)
        self._names = {home: self._choose_names(home) for home in (ENGINE, FRONT)}

    def members(self, home: str) -> list[str]:
        return [module for module in self.homes if self.homes[module] == home]

    def _find_globals(self, module: str) -> dict[str, Global]:
        """Where each comes from."""
        tree = self._trees[module]
        found = {name: (module, name) for name in sorted(_bound(list(_own_nodes(tree.body))))}
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    found[alias.asname or alias.name] = self._origin(str(node.module), alias.name)
        return found

    def _origin(self, module: str, name: str) -> Global:
        if f"{module}.{name}" in self.homes:
            return f"{module}.{name}", ""
        return self._globals[module][name] if module in self._globals else (module, name)

    def _references(self, module: str) -> Iterator[tuple[ast.AST, Global, frozenset[str]]]:
        """Every node that stands for a global: a name, a definition, or a member of a folded module."""
        known = self._globals[module]
        owner = None
        for node, hidden in _mentions(self._trees[module]):
            match node:
                case ast.Attribute(ast.Name(name), member) if name in known and name not in hidden:
                    if not known[name][1]:
                        owner = node.value
                        yield node, self._origin(known[name][0], member), hidden
                case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                    if name in known and name not in hidden and node is not owner:
                        if not known[name][1]:
                            raise Failure(f"{module} uses the module {name} as a value; name its members")
                        yield node, known[name], hidden

    def _choose_names(self, home: str) -> dict[Global, str]:
        """A global keeps its name, unless another has it or a local would hide it."""
        barred: dict[Global, set[str]] = defaultdict(set)
        for module in self.members(home):
            for origin in self._globals[module].values():
                if origin[0] == module:
                    barred.setdefault(origin, set())
            for _, origin, hidden in self._references(module):
                barred[origin] |= hidden
        names: dict[Global, str] = {}
        taken = set(dir(builtins))
        for origin in sorted(barred, key=lambda origin: origin[1].startswith("_")):
            unfit = taken | barred[origin]
            names[origin] = next(name for name in _candidates(origin[1]) if name not in unfit)
            taken.add(names[origin])
        return names

    def _import(self, origin: Global, name: str) -> ast.stmt:
        module, member = origin
        if module in self.homes:
            module = self.homes[module]
            module, member = (module, self._names[module][origin]) if member else module.split(".")
        return ast.ImportFrom(module, [ast.alias(member, None if name == member else name)], 0)

    def body(self, home: str) -> list[ast.stmt]:
        names = self._names[home]
        members = self.members(home)
        body = [self._import(origin, name) for origin, name in names.items() if origin[0] not in members]
        for module in members:
            tree = self._trees[module]
            changes = {id(node): names[origin] for node, origin, _ in self._references(module)}
            renamed = {
                name: names[origin] for name, origin in self._globals[module].items() if origin in names
            }
            tree.body = [node for node in tree.body if not isinstance(node, ast.ImportFrom)]
            _Rename(module, changes, renamed).visit(tree)
            body += tree.body
        return body

    def forwarder(self, module: str) -> list[ast.stmt]:
        own = self._globals[module].items()
        return [self._import(origin, name) for name, origin in own if origin[1]]

    def redirected(self, tree: ast.Module) -> ast.Module:
        """A module that is not folded takes what it needs from where that now lies."""
        modules = {}
        body: list[ast.stmt] = []
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    name = alias.asname or alias.name
                    origin = self._origin(str(node.module), alias.name)
                    body.append(self._import(origin, name))
                    if not origin[1]:
                        modules[name] = origin[0]
            else:
                body.append(node)
        for part, hidden in _mentions(tree):
            match part:
                case ast.Attribute(ast.Name(name), member) if name in modules and name not in hidden:
                    part.attr = self._names[self.homes[modules[name]]][self._origin(modules[name], member)]
        return ast.Module(body, [])


def _candidates(name: str) -> Iterator[str]:
    yield name
    yield from aliases("_")


class _Rename(ast.NodeTransformer):
    def __init__(self, module: str, changes: dict[int, str], renamed: dict[str, str]) -> None:
        self._path = module.removeprefix("kortkamp").replace(".", "/") + ".mpy"
        self._changes = changes
        self._renamed = renamed

    def visit(self, node: ast.AST) -> ast.AST:
        name = self._changes.get(id(node))
        match node:
            case ast.Name("__file__"):
                return ast.parse(f"__file__[:__file__.rfind('/')] + {self._path!r}", mode="eval").body
            case ast.Name(ctx=context) | ast.Attribute(ctx=context) if name:
                return ast.Name(name, context)
            case ast.FunctionDef() | ast.ClassDef() if name:
                node.name = name
            case ast.Global():
                node.names = [self._renamed[old] for old in node.names]
            case ast.Import() if node.col_offset == 0:
                node.names = [ast.alias(a.name, self._renamed[a.asname or a.name]) for a in node.names]
        return self.generic_visit(node)


def _commonest_first(body: list[ast.stmt]) -> list[ast.stmt]:
    """Bytecode refers to a module's first names in one byte and to the rest in two."""
    uses: Counter[str] = Counter()
    for function in (node for node in _own_and_classes(body) if isinstance(node, ast.FunctionDef)):
        for node, hidden in _mentions(function):
            match node:
                case ast.Attribute(_, name) | ast.arg(name):
                    uses[name] += 1
                case ast.Name(name) if name not in hidden:
                    uses[name] += 1
    chain = ".".join(name for name, _ in uses.most_common(_ONE_BYTE_NAMES))
    return ast.parse(f"if not __name__: __name__.{chain}").body + body


def _own_and_classes(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield from node.body if isinstance(node, ast.ClassDef) else [node]
