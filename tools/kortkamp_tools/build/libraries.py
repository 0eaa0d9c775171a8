"""Adafruit's libraries that go on a board, and their licences."""

import importlib.metadata
import importlib.util
from pathlib import Path

from kortkamp_tools.common.errors import Failure

NOTICE = "lib/kortkamp-licences.txt"
# Distribution: its top-level module, and the files of it that the firmware imports.
_LIBRARIES = {
    "adafruit-circuitpython-display-text": ("adafruit_display_text", ("__init__.py", "label.py")),
    "adafruit-circuitpython-neopixel": ("neopixel", ("neopixel.py",)),
}


def _library_paths(distribution: str) -> dict[str, Path]:
    module, names = _LIBRARIES[distribution]
    spec = importlib.util.find_spec(module)  # importing it would raise on a laptop
    if spec is None or spec.origin is None:
        raise Failure(f"{distribution} is not installed; install kortkamp again")
    prefix = f"{module}/" if spec.submodule_search_locations else ""
    return {prefix + name: Path(spec.origin).with_name(name) for name in names}


def library_sources() -> dict[str, bytes]:
    return {
        name: path.read_bytes() for library in _LIBRARIES for name, path in _library_paths(library).items()
    }


def notice() -> bytes:
    """Compiling drops the copyright comments, and the MIT licence asks that they travel along."""
    lines = ["Kortkamp ships these libraries in compiled form."]
    for library in _LIBRARIES:
        installed = importlib.metadata.distribution(library)
        lines += ["", f"== {library} {installed.version} ==", ""]
        for name, path in _library_paths(library).items():
            for line in path.read_text(encoding="utf-8").splitlines():
                if line.startswith("# SPDX-FileCopyrightText:"):
                    lines.append(f"{name}: Copyright {line.partition(':')[2].strip()}")
        licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
        if licence is None:
            raise Failure(f"{library} is installed without its licence; install kortkamp again")
        lines += ["", *licence.splitlines()]
    return "\n".join([*lines, ""]).encode()
