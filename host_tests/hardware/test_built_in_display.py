"""A PyBadge on CircuitPython 10.1.0 to 10.1.3, which never frees the clock pin of a released display."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from host_tests.hardware.bench import Bench
from host_tests.hardware.test_board_files import panel_commands


class ChipReset(BaseException):
    pass


class LeakyBench(Bench):
    """`commands` is what reached the built-in display after its reset, as `panel_commands` gives it."""

    def __init__(self, version, released=False, run_reason="startup"):
        self.commands, self._now_ms = None, 0
        bus = SimpleNamespace(reset=lambda: setattr(self, "commands", {}), send=self._send)
        left = {"rotation": 90, "brightness": 0.0, "auto_refresh": True}
        self.built_in = object() if released else SimpleNamespace(bus=bus, refresh=None, **left)
        self._run_reason = run_reason
        with patch.object(sys.implementation, "version", version), patch.object(time, "sleep", self._sleep):
            super().__init__("pybadge", "pybadge")

    def _modules(self, board_id):
        modules = super()._modules(board_id)
        modules["board"].DISPLAY = self.built_in
        modules["microcontroller"].reset = self._reset
        modules["supervisor"].RunReason = SimpleNamespace(STARTUP="startup")
        modules["supervisor"].runtime = SimpleNamespace(run_reason=self._run_reason)
        return modules

    def _spi(self, clock, MOSI):
        raise ValueError(f"{clock.name} in use")

    def _send(self, command, data):
        self.commands[command] = (self._now_ms, data)

    def _sleep(self, seconds):
        self._now_ms += round(1000 * seconds)

    def _reset(self):
        raise ChipReset


@pytest.mark.parametrize("version", [(10, 1, 0, ""), (10, 1, 3, "")])
def test_the_built_in_display_is_kept_and_set_up_as_a_new_one_would_be(version):
    bench = LeakyBench(version)
    display = bench.parts.display
    assert display is bench.built_in and not bench._displays_released
    assert (display.rotation, display.brightness, display.auto_refresh) == (0, 1, False)
    assert bench.commands == panel_commands(Bench("pybadge", "pybadge").parts.display.init_sequence)


@pytest.mark.parametrize("version", [(10, 0, 3, ""), (10, 1, 4, "")])
def test_other_versions_make_a_new_display(version):
    with pytest.raises(ValueError, match="TFT_SCK in use"):
        LeakyBench(version)


def test_a_display_that_the_last_program_released_comes_back_by_one_reset():
    with pytest.raises(ChipReset):
        LeakyBench((10, 1, 3, ""), released=True, run_reason="reload")
    with pytest.raises(RuntimeError, match="10.1.4 or newer"):
        LeakyBench((10, 1, 3, ""), released=True)
