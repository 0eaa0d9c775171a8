"""Emulator tests are slow and need an image, so they run only when asked for.

Mark them `emulator`, or `emulator("macropad", "pico")` to name the images that they need.
"""

import importlib.util
import signal

import pytest

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load
from kortkamp_tools.emulator.images import NoImage, find_image


def pytest_addoption(parser):
    parser.addoption("--emulator", action="store_true", help="also run the tests on emulated boards")
    parser.addoption("--thorough", action="store_true", help="also run more seeds, boards and matches")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_runtest_setup(item):
    markers = list(item.iter_markers("emulator"))
    if not markers:
        return
    try:
        for kind in [kind for marker in markers for kind in marker.args] or ["macropad"]:
            find_image(kind)
    except NoImage as missing:
        pytest.skip(f"{missing}; then run `python3 tools/run.py test --emulator`")
    if not item.config.getoption("--emulator") or not importlib.util.find_spec("rp2040py"):
        pytest.skip("run `python3 tools/run.py test --emulator` to include the emulated boards")


@pytest.fixture(autouse=True, scope="session")
def hang_ups_are_heard():
    """Under `nohup` they are ignored, and a test that sends one would wait for ever."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)  # unlike ignoring, this is not handed down to a child
