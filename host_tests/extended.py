"""A copy of the project with files added, as a contributor would have it, run in a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


class Extended:
    def __init__(self, folder):
        self.folder = folder
        self.firmware = folder / "firmware" / "kortkamp"
        self.tools = folder / "tools" / "kortkamp_tools"
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "firmware" / "kortkamp", self.firmware, ignore=litter)
        shutil.copytree(ROOT / "tools" / "kortkamp_tools", self.tools, ignore=litter)
        (self.tools / "build/root").mkdir()  # as in a wheel: on the path, it would shadow Python's `code`
        shutil.copy(ROOT / "firmware" / "code.py", self.tools / "build/root")

    def python(self, *arguments, status=0):
        path = os.pathsep.join([str(self.firmware.parent), str(self.tools.parent), *sys.path, str(ROOT)])
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"},
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def kortkamp(self, *arguments, status=0):
        return self.python("-m", "kortkamp_tools", *arguments, status=status)
