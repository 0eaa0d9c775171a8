"""The CIRCUITPY drive as a laptop sees it: a FAT volume in the chip's flash."""

import contextlib
import posixpath
import threading
from collections.abc import Callable, Iterator, Mapping

from fatfs import PartitionExtended, create_extended_partition
from fatfs.diskio import RamDisk
from fatfs.wrapper import FatFSException

from kortkamp_tools.common.errors import Failure

_START = 0x100000  # on an RP2040
_SIZE = 0x100000  # on every board, since the emulated RP2040's flash reports 2 MB
_SECTOR_SIZE = 512
_library_lock = threading.Lock()  # FatFs keeps its volumes in globals


class Drive:
    """A running board caches parts of the drive, so it is sure to see changes only after a reset."""

    def __init__(self, flash: memoryview, start: int = _START) -> None:
        self._volume = flash[start : start + _SIZE]
        self._volume[:] = _empty_volume()

    def files(self) -> dict[str, bytes]:
        found = {}
        with self._mounted() as fat:
            for folder, _, names in fat.walk("/"):
                for name in names:
                    path = posixpath.join(folder, name)
                    found[path[1:]] = bytes(fat.read_file(path))
        return found

    def write(self, files: Mapping[str, bytes | str]) -> None:
        with self._mounted() as fat:
            for name, content in files.items():
                data = content.encode() if isinstance(content, str) else content
                fat.makedirs(posixpath.dirname(f"/{name}"))
                fat.write_file(f"/{name}", data)
                if fat.stat(f"/{name}")["size"] != len(data):
                    raise Failure(f"the emulated drive is too full for {name}")

    def remove(self, *names: str) -> None:
        with self._mounted() as fat:
            for name in names:
                fat.remove(f"/{name}")

    @contextlib.contextmanager
    def _mounted(self) -> Iterator[PartitionExtended]:
        """Changes reach the flash only if all went well."""
        copy = bytearray(self._volume)
        with _library_lock:
            fat = create_extended_partition(RamDisk(copy))
            fat.mount()
            try:
                yield fat
            except FatFSException as error:
                raise Failure(f"the emulated drive refused: {error}") from error
            finally:
                fat.unmount()
        self._store(copy)

    def _store(self, volume: bytearray) -> None:
        self._volume[:] = volume


class MountedDrive(Drive):
    """A laptop's own copy of a drive. The sectors that it changes go to `send`, and so to CircuitPython."""

    def __init__(self, drive: Drive, send: Callable[[dict[int, bytes]], None]) -> None:
        self._volume = memoryview(bytearray(drive._volume))
        self._send = send

    def _store(self, volume: bytearray) -> None:
        # From the end, so that a file's contents arrive before its name.
        starts = range(_SIZE - _SECTOR_SIZE, -1, -_SECTOR_SIZE)
        sectors = ((at, bytes(volume[at : at + _SECTOR_SIZE])) for at in starts)
        self._send(
            {at // _SECTOR_SIZE: new for at, new in sectors if self._volume[at : at + _SECTOR_SIZE] != new}
        )
        super()._store(volume)


def _empty_volume() -> bytearray:
    volume = bytearray(_SIZE)
    with _library_lock:
        fat = create_extended_partition(RamDisk(volume))
        fat.mkfs()
        fat.mount()
        fat.unmount()
    return volume
