"""`kortkamp party` as a process of its own, on loopback and with no serial port opened."""

import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

QUIETLY = ("--host", "127.0.0.1", "--no-browser", "--no-usb")
WITH_A_SEED = """
import functools, sys
from kortkamp_tools import cli
from kortkamp_tools.commands import party
party.Room = functools.partial(party.Room, seed=%d)
sys.exit(cli.main())
"""


@contextmanager
def party(*arguments, port=0, seed=None):
    """A `seed` fixes the deals."""
    program = ("-m", "kortkamp_tools") if seed is None else ("-c", WITH_A_SEED % seed)
    call = [sys.executable, "-P", *program, "party", *QUIETLY, "--http-port", str(port), *arguments]
    process = subprocess.Popen(
        call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ
    )
    running = SimpleNamespace(process=process)
    try:
        running.join = process.stdout.readline().removeprefix("Join: ").strip()
        running.table = process.stdout.readline().removeprefix("Table: ").strip()
        assert running.join.startswith("http://127.0.0.1:"), process.stderr.read()
        yield running
    finally:
        process.terminate()
        running.errors = process.communicate(timeout=20)[1]
