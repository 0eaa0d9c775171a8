"""Walks linked boards through the menu and its pages, and times each key to the last dot of its answer."""

from collections import defaultdict
from random import Random

from kortkamp.ui import keys
from kortkamp_tools.bench import figure
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.bench.stage import Stage, key_for
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.models import MODELS

CURSOR, PAGE = "Moving the cursor, to the last dot", "Opening or leaving a page, to the last dot"
_LIMITS_MS = {CURSOR: 50, PAGE: 200}
_STILL_MS = 50
_GIVE_UP_MS = 2000
_DEAF_MS = 650  # for a new screen to take a second press of the key that opened it
_UP, _DOWN = (keys.UP, CURSOR), (keys.DOWN, CURSOR)
_OPEN, _LEAVE = (keys.OK, PAGE), (keys.BACK, PAGE)
_INTO_LIST, _OUT_OF_LIST = (keys.OK, ""), (keys.BACK, "")
# Each key's meaning, and the row that it counts in. It begins and ends at Play, and its lists scroll.
_WALK = (
    *(_DOWN, _INTO_LIST, _DOWN, _DOWN, _OPEN, _LEAVE, _OUT_OF_LIST),  # the rules
    *(_DOWN, _OPEN, _DOWN, _LEAVE),  # options
    *(_DOWN, _INTO_LIST, _OPEN, _DOWN, _UP, _UP, _LEAVE),  # settings
    *(_DOWN, _OPEN, _LEAVE, _DOWN, _OPEN, _LEAVE, _OUT_OF_LIST, _DOWN),  # records and seats
)


def press_on_all(stage: Stage, meaning: int, rng: Random) -> list[float]:
    """Per board, the time from the key's contact until the screen is still."""
    pressed = {board: stage.now + rng.uniform(0, 3) for board in range(len(stage.kinds))}
    for board, at in pressed.items():
        stage.tap(board, key_for(stage.kinds[board], meaning), at)
    while stage.now < pressed[0] + _GIVE_UP_MS:
        stage.run(10)
        dots = [
            stage.painted(board, (0, 0, *MODELS[kind].screen), pressed[board])
            for board, kind in enumerate(stage.kinds)
        ]
        if all(times and times[-1] < stage.now - _STILL_MS for times in dots):
            return [times[-1] - pressed[board] for board, times in enumerate(dots)]
    raise Failure(f"a key in the menu had no answer that ended within {_GIVE_UP_MS} ms")


def walk(stage: Stage, where: str, scale: float) -> list[Figure]:
    rng = Random(1)
    found: dict[str, list[float]] = defaultdict(list)
    stage.wait(3000)
    while len(found[PAGE]) < figure.count(60, scale):
        for meaning, row in _WALK:
            stage.run(10)  # for what fell due during a nap
            found[row] += press_on_all(stage, meaning, rng)
            stage.wait(rng.uniform(0, 200) + _DEAF_MS * (row != CURSOR))
    return [figure.delay(row, where, found[row], limit_ms) for row, limit_ms in _LIMITS_MS.items()]
