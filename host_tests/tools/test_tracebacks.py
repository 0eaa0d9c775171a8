import ast
import io
import sys

import pytest

from kortkamp_tools import build
from kortkamp_tools.build.drive import firmware_files
from kortkamp_tools.cli import main

RULES = "firmware/kortkamp/games/stress/rules.py"


def built(board, module):
    """The name that a board's traceback has for a module that comes and goes, and its tree."""
    for path, text in firmware_files(board).items():
        if text.startswith(f"__name__ = {module!r}".encode()):
            return path.removeprefix("kortkamp/_/").removesuffix(".py"), ast.parse(text)
    raise LookupError(module)


def methods(tree):
    return [
        (node.name, one)
        for node in tree.body
        if isinstance(node, ast.ClassDef)
        for one in node.body
        if isinstance(one, ast.FunctionDef)
    ]


@pytest.mark.parametrize("board", ["pico", "pybadge"])
def test_every_method_of_the_rules_is_found_again(board):
    file, tree = built(board, "kortkamp.games.stress.rules")
    originals = methods(ast.parse((build.FIRMWARE / "games/stress/rules.py").read_bytes()))
    frames, wanted = [], []
    for (_, short), (owner, whole) in zip(methods(tree), originals, strict=True):
        has_lines = board == "pico"
        frames.append(f'  File "{file}", line {short.body[-1].lineno if has_lines else 1}, in {short.name}')
        line = f", line {whole.body[-1].lineno}" * has_lines
        wanted.append(f'  File "{RULES}"{line}, in {owner}.{whole.name}')
    assert any(frame.split()[-1] not in want for frame, want in zip(frames, wanted, strict=True))
    assert build.source_map(board).in_source(frames) == wanted


def test_a_pasted_traceback_keeps_what_is_not_ours_and_loses_terminal_codes(monkeypatch, capsys):
    file, _ = built("pybadge", "kortkamp.games.stress.rules")
    pasted = 'Traceback:\r\n  File "code.py", line 9, in <module>\r\n'
    pasted += f'  File "{file}", line 1, in deal\r\nKeyError:\a x'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pasted.encode("utf-16"))))
    assert main(["traceback"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Traceback:",
        '  File "code.py", line 9, in <module>',
        f'  File "{RULES}", in Stress.deal',
        "KeyError: x",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("KeyError: x", "copy the whole traceback"), ('File "a", line 1\n' * 201, "200 frames")],
)
def test_what_is_no_traceback_is_refused(tmp_path, capsys, text, message):
    (tmp_path / "pasted.txt").write_text(text)
    assert main(["traceback", str(tmp_path / "pasted.txt")]) == 1
    assert message in capsys.readouterr().err


def test_a_pico_lcd_has_lines_in_its_games_and_functions_in_the_rest():
    file, tree = built("pico-lcd", "kortkamp.games.stress.rules")
    (line,) = [one.body[-1].lineno for _, one in methods(tree) if one.name == "deal"]
    frames = ['  File "_engine.py", line 1, in waited_for', f'  File "{file}", line {line}, in deal']
    assert build.source_map("pico-lcd").in_source(frames) == [
        '  File "firmware/kortkamp/match/table.py", in Table.waited_for',
        f'  File "{RULES}", line {line}, in Stress.deal',
    ]
