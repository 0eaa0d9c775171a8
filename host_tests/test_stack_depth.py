"""CircuitPython 9 has 1,536 bytes of Python stack, and stops the game if a call needs more."""

import sys
import traceback

import pytest

from host_tests.thorough import sample
from host_tests.ui.inspector import Inspector
from host_tests.ui.tour import Tour
from kortkamp.edits import as_typed
from kortkamp.ui.sheet import Sheet
from kortkamp_tools.build import FIRMWARE
from kortkamp_tools.faults.trial import Trial

# By the estimate below, counted from App.step. The rest is for code.py, boot.py and the estimate's error.
BUDGET_BYTES = 1100


def deepest(work):
    """Only calls are traced, which is far cheaper than profiling."""
    worst = [0, ""]
    folder = str(FIRMWARE)
    depths = {}

    def watch(frame, _event, _):
        code = frame.f_code
        depth = depths.get(id(frame.f_back), 0)
        if code.co_filename.startswith(folder) and code.co_filename != as_typed.__file__:  # only for edits
            depth += 20 + 4 * (code.co_nlocals + len(code.co_freevars) + code.co_stacksize) + 7 & ~7
            if depth > worst[0]:
                worst[:] = (
                    depth,
                    " ".join(c.name for c in traceback.extract_stack(frame) if folder in c.filename),
                )
        depths[id(frame)] = depth

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        work()
    finally:
        sys.settrace(before)
    return worst


@pytest.mark.thorough
def test_no_screen_calls_too_deep(monkeypatch):
    monkeypatch.setattr(Sheet, "stamp", lambda *_: None)  # most of painting, which the faults trace
    depth, calls = deepest(Tour(Inspector("macropad", keep_pictures=False), "en").walk)
    assert 800 < depth <= BUDGET_BYTES, calls


@pytest.mark.parametrize("seed", sample(range(3), [2]))
def test_no_fault_calls_too_deep(seed):
    depth, calls = deepest(Trial(seed).run)
    assert 600 < depth <= BUDGET_BYTES, calls
