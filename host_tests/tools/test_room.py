"""What predicts a board's heap, for CI, which has no image. docs/performance.md has the limits' origin."""

import pytest

from kortkamp.rules import catalog
from kortkamp.shell import navigator
from kortkamp_tools.build import FIRMWARE
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.weights import Weights, names_in

# With a few more, the board has 1,260 of its own after the whole tour, and the next costs 7.7 KB.
# A Pico also keeps room for the 95 that a game's rules bring when they are dropped on its drive.
MOST_NAMES = {"pybadge": 1390, "pico": 1300}
# The heaviest bundle that the trial has room for.
MOST_BYTECODE = {"pybadge": 59_000, "pico": 66_000}


@pytest.fixture(scope="module", params=MOST_NAMES)
def board(request):
    return request.param


@pytest.fixture(scope="module")
def weights(board):
    return Weights(board)


def bundles(modules):
    """Each set of modules that are loaded together, on a board with a battery."""
    pages = [module for module in modules if module.startswith("kortkamp.shell.pages.")]
    for kind in range(len(catalog.GAMES)):
        game = f"kortkamp.games.{catalog.module_name(kind)}"
        match = [f"{game}.rules", f"{game}.bot", "kortkamp.shell.seat", "kortkamp.shell.power"]
        last_page = ["kortkamp.games.common.sign_times"] * ("gris" in game)
        checks = [f"{game}.checks"] * (f"{game}.checks" in modules)
        rival = [f"{game}.rival"] * (f"{game}.rival" in modules)
        yield [*match, f"{game}.play", *rival]
        yield [*match, f"{game}.result", "kortkamp.ui.fitting", *last_page]
        yield [*match, "kortkamp.shell.watching", "kortkamp.ui.fitting"]
        yield [*match, "kortkamp.shell.link_lost", "kortkamp.match.meeting", *checks]
        yield [*match, "kortkamp.match.meeting", "kortkamp.match.restore", *checks]
        yield from ([*match, page, "kortkamp.ui.rows", "kortkamp.ui.fitting"] for page in pages)
        if f"{game}.lessons" in modules:
            yield [f"{game}.lessons", "kortkamp.ui.fitting", "kortkamp.shell.power"]


def test_the_names_stay_below_the_step_in_circuitpythons_table(board, weights):
    assert 1000 < weights.names() <= MOST_NAMES[board]


def test_every_bundle_fits(board, weights):
    heaviest = max(bundles(weights.modules()), key=lambda bundle: weights.bytecode(*bundle))
    assert weights.bytecode() + 10_000 < weights.bytecode(*heaviest) <= MOST_BYTECODE[board], heaviest


def test_names_are_read_from_the_bytecode():
    bytecode = compile_mpy("file", b"def spoon(seat): return seat.letters.append('a string, and no name')")
    assert names_in(bytecode) == {b"file", b"spoon", b"seat", b"letters"}


def test_no_page_is_named_like_a_module_that_stays_in_memory():
    """`memory.forget` spares modules by the last part of their names."""
    shell = FIRMWARE / "shell"
    assert set(navigator._RESIDENT) <= {path.stem for path in shell.glob("*.py")}
    assert not set(navigator._RESIDENT) & {path.stem for path in shell.glob("pages/*.py")}
