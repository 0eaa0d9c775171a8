"""A disk with room for only so many bytes in a file. The system itself refuses the rest, in mid-write."""

from contextlib import contextmanager

import pytest

CAUSE = "File too large"


@contextmanager
def room_for(size):
    """It holds for all files of the process, so capture the output with `capsys`."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
