"""What predicts a PyBadge's heap, for CI, which has no image. docs/performance.md has the limits' origin."""

import pytest

from kortkamp.rules import catalog
from kortkamp_tools.build.compiler import compile_mpy
from kortkamp_tools.build.weights import Weights, names_in

# With this many, the board has 1,260 of its own after the whole tour. One more costs 7.7 KB.
MOST_NAMES = 0
# The heaviest bundle that the trial has room for.
MOST_BYTECODE = 0


@pytest.fixture(scope="module")
def weights():
    return Weights("pybadge")


def bundles(modules):
    """Each set of modules that are loaded together."""
    names = [catalog.module_name(kind) for kind in range(len(catalog.GAMES))]
    for game in (f"kortkamp.games.{name}" for name in names):
        match = [f"{game}.rules", f"{game}.bot", "kortkamp.shell.seat"]
        yield [*match, f"{game}.play"]
        yield [*match, f"{game}.result", "kortkamp.ui.prompts", "kortkamp.games.common.sign_times"][
            : 6 if "gris" in game else 5
        ]
        yield [*match, "kortkamp.shell.watching", "kortkamp.ui.prompts"]
        yield [*match, "kortkamp.shell.link_lost", "kortkamp.match.meeting", f"{game}.checks"][
            : 6 if f"{game}.checks" in modules else 5
        ]
        if f"{game}.lessons" in modules:
            yield [f"{game}.lessons", "kortkamp.ui.prose", "kortkamp.ui.prompts"]
        for page in (module for module in modules if module.startswith("kortkamp.shell.pages.")):
            yield [*match, page, "kortkamp.ui.rows", "kortkamp.ui.prompts"]


def test_the_names_stay_below_the_step_in_circuitpythons_table(weights):
    assert MOST_NAMES - 200 < weights.names() <= MOST_NAMES


def test_every_bundle_fits(weights):
    heaviest = max(bundles(weights.modules()), key=lambda bundle: weights.bytecode(*bundle))
    assert 0.9 * MOST_BYTECODE < weights.bytecode(*heaviest) <= MOST_BYTECODE, heaviest


def test_names_are_read_from_the_bytecode():
    bytecode = compile_mpy("file", b"def spoon(seat): return seat.letters.append('a string, and no name')")
    assert names_in(bytecode) == {b"file", b"spoon", b"seat", b"letters"}
