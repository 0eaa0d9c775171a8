"""Imported first by a test module that cannot be loaded without the emulator."""

import pytest

for library in ("rp2040py", "unicorn"):
    pytest.importorskip(
        library,
        reason="download the boards' UF2 files from circuitpython.org into a folder, "
        "set KORTKAMP_UF2_DIR to it, and run `python3 tools/run.py test --emulator`; see docs/development.md",
    )
