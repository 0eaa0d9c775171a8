"""Lets a module's short strings leave the heap with it.

The compiler treats a string of up to ten bytes as a name, which a board keeps for good. So such strings
go to the compiler padded, and lose the padding in the bytecode. While their module is loaded they are
larger and slower than names, so the rules and the engine are left alone. A board that has names to spare
and is short of heap leaves the screens of play alone too.
"""

import ast
import re

from kortkamp_tools.build.fold import imported
from kortkamp_tools.build.lines import unparse

_LONGEST_NAME = 10
_PADDING = "\x01kortkamp:\x01"
# In an .mpy file: the tag of a string, its length, its bytes and a zero.
_PADDED = re.compile(b"\x05(.)" + _PADDING.encode(), re.DOTALL)
_RULES_AND_ENGINE = r"kortkamp\.(app|boot|games\.\w+\.(about|rules|bot))"
_PLAY = r"|kortkamp\.games\.\w+\.play"


def loosened(sources: dict[str, bytes], short_of_heap: bool) -> set[str]:
    """Of these modules, by dotted name, those whose strings are to leave with them."""
    left_alone = re.compile(_RULES_AND_ENGINE + _PLAY * short_of_heap)
    trees = {name: ast.parse(source) for name, source in sources.items()}
    return trees.keys() - imported(trees, filter(left_alone.fullmatch, trees))


class _Pad(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        # Single letters become names anyway, as soon as a text is painted.
        if isinstance(node.value, str) and len(node.value) > 1 and len(node.value.encode()) <= _LONGEST_NAME:
            return ast.Constant(_PADDING + node.value)
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.JoinedStr:
        return node


def pad(source: bytes) -> bytes:
    """`source` has no docstrings."""
    return unparse(_Pad().visit(ast.parse(source)).body)


def unpad(bytecode: bytes) -> bytes:
    return _PADDED.sub(lambda found: bytes([5, found[1][0] - len(_PADDING)]), bytecode)
