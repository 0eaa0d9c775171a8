"""Runs KiCad and ngspice."""

import shutil
import subprocess
from pathlib import Path


class CadError(Exception):
    """The message is for the person at the keyboard."""


def run(program: str, *args: str | Path) -> str:
    if not shutil.which(program):
        raise CadError(f"{program} is not on the path. Install KiCad 9 and ngspice: see hardware/design.md.")
    done = subprocess.run([program, *args], capture_output=True, text=True, check=False)
    if done.returncode:
        raise CadError(f"{program} {' '.join(map(str, args))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
