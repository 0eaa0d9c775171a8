"""`kortkamp new-game`, in a copy of the project."""

import pytest

from host_tests.extended import Extended

ON_EVERY_BOARD = """
import kortkamp_tools.sim
from host_tests.ui.inspector import Inspector
from host_tests.ui.user import switch_on
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player

for kind in ("macropad", "pybadge", "pico", "pico-lcd"):
    inspector = Inspector(kind)
    (user,) = switch_on(kind, watch=inspector.watch)
    user.press(keys.LEFT)
    for page in ("goal", "options", "howto"):
        user.choose(page)
        user.press(keys.BACK)
    user.press(keys.GO)
    player = Player(user.world, user.board, 4, 1)
    assert user.world.run_until(lambda: user.board.game and user.board.game.finished, 300_000, 100)
    player.willing = False
    user.wait(3000)
    print(type(user.board.game).__module__, max(user.board.game.wins), inspector.faults)
"""


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    project = Extended(tmp_path_factory.mktemp("clone"))
    assert "needs a clone" in project.kortkamp("new-game", "big-card", status=1)
    (project.folder / "host_tests").mkdir()
    assert "--game big-card" in project.kortkamp("new-game", "Big card")
    return project


def test_it_passes_its_own_test(clone):
    assert "4 passed" in clone.python(
        "-m", "pytest", "-q", "-p", "no:debugging", "host_tests/games/test_big_card.py"
    )


def test_it_is_played_against_its_bot_on_every_board_with_nothing_clipped(clone):
    assert clone.python("-c", ON_EVERY_BOARD).splitlines() == ["kortkamp.games.big_card.rules 3 set()"] * 4


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("big_card", 1, "is there already"),
        ("common", 1, "is there already"),
        ("pass", 2, "Python's own words"),
        ("sjøslag", 2, "a-z, 0-9 and -"),
        ("../up", 2, "a-z, 0-9 and -"),
    ],
)
def test_a_name_that_will_not_do_writes_nothing(clone, name, status, message):
    def sources():
        return {path: path.read_bytes() for path in clone.folder.rglob("*.py")}

    before = sources()
    assert message in clone.kortkamp("new-game", name, status=status)
    assert sources() == before
