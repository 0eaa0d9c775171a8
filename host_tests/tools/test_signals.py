"""A signal to tools/run.py alone ends what it started, as Ctrl-C does."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from host_tests.referee.record import check_record
from host_tests.tools.party.command import QUIETLY
from host_tests.tools.test_run import SCRIPT
from kortkamp_tools.common import stopping
from kortkamp_tools.common.data_folder import FOLDER_VARIABLE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
SIGNALS = ["SIGTERM", "SIGHUP", "SIGINT"]
# The script itself, with this Python for its venv.
LAUNCH = f"""import pathlib, sys
text = pathlib.Path({str(SCRIPT)!r}).read_text()
ready = "PYTHON = sys.executable; prepare = lambda *args: None\\nif __name__ =="
exec(text.replace("if __name__ ==", ready), {{"__name__": "__main__", "__file__": {str(SCRIPT)!r}}})
"""


@contextmanager
def started(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    call = [sys.executable, "-c", LAUNCH, *map(str, arguments)]
    with subprocess.Popen(call, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def stop(process, name):
    """The pipes close only when no child is left to hold them."""
    process.send_signal(getattr(signal, name))
    errors = process.communicate(timeout=30)[1]
    return process.returncode, errors


@pytest.mark.parametrize("name", SIGNALS)
def test_the_party_ends(name, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    record = tmp_path / "evening.jsonl"
    with started("party", *QUIETLY, "--http-port", "0", "--record", record) as process:
        assert process.stdout.readline().startswith("Join: ")
        assert stop(process, name) == (0, f"kortkamp: no match began, so {record} was not written\n")


def test_simulate_leaves_a_whole_record(tmp_path):
    record = tmp_path / "match.jsonl"
    with started("simulate", "--game", "gris-table", "--rounds", "9999", "--record", record) as process:
        assert process.stdout.readline().startswith("round 1")
        assert stop(process, "SIGTERM") == (1, "kortkamp: interrupted\n")
    assert check_record(record.read_text())


def test_no_worker_outlives_its_command():
    with started("faults", "--seeds", "9999") as process:
        while not psutil.Process(process.pid).children():
            assert process.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        assert stop(process, "SIGTERM") == (1, "kortkamp: interrupted\n")


def test_a_tool_that_run_py_waits_for_is_interrupted_and_may_tidy_up(tmp_path):
    (tmp_path / "test_slow.py").write_text(
        "import time\ndef test_slow():\n"
        "    try:\n        print('begun'); time.sleep(60)\n"
        f"    finally:\n        open({str(tmp_path / 'tidied')!r}, 'w')\n"
    )
    with started("test", "-n", "0", "-s", tmp_path / "test_slow.py") as process:
        assert any("begun" in line for line in process.stdout)
        assert stop(process, "SIGTERM") == (1, "run.py: interrupted\n")
    assert (tmp_path / "tidied").exists()


def test_a_repeated_signal_waits_for_the_saving_but_a_late_one_interrupts(monkeypatch):
    heard = []
    with stopping.on_stop(heard.append):
        for number in (signal.SIGTERM, signal.SIGTERM, signal.SIGINT):
            signal.raise_signal(number)
        assert heard == [signal.SIGTERM]
        monkeypatch.setattr(stopping, "_PATIENCE_S", -1)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)


def test_under_nohup_a_closed_terminal_ends_nothing():
    heard = []
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with stopping.on_stop(heard.append):
        signal.raise_signal(signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)
    assert not heard
