"""Makes the files of a CIRCUITPY drive from the installed firmware and libraries."""

from kortkamp_tools.build.drive import drive_files, library_files, short_names, source_map
from kortkamp_tools.build.sources import FIRMWARE

__all__ = ["FIRMWARE", "drive_files", "library_files", "short_names", "source_map"]
