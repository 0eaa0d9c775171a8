"""Compiles one module for a board."""

import functools
import subprocess
import tempfile
from pathlib import Path

from kortkamp_tools.common.errors import Failure


@functools.lru_cache(maxsize=512)
def compile_mpy(name: str, source: bytes, lines: bool = True) -> bytes:
    """Bytecode that CircuitPython 9 and 10 load. `name` is what its tracebacks will show."""
    try:
        import mpy_cross
    except (ImportError, SystemExit):  # it exits if its wheel has no program for this system
        raise Failure(
            "mpy-cross, which compiles the game, is missing; see Set-up in docs/flashing.md"
        ) from None

    # Through files, since Windows would translate newlines in a pipe.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        options = ["-O0" if lines else "-O3", "-s", name, "-o", "out.mpy", "in.py"]
        compiler = mpy_cross.run(*options, cwd=folder, stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            raise Failure(f"cannot compile {name}: {' '.join(complaint.split())}")
        bytecode = Path(folder, "out.mpy").read_bytes()
    if bytecode[:2] != b"M\x06":
        raise Failure("this mpy-cross does not write bytecode format 6; install kortkamp again")
    return b"C" + bytecode[1:]  # CircuitPython's format is MicroPython's with another first byte
