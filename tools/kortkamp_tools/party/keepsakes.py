"""Each guest's settings and records, from one party on this laptop to the next: a file for each name."""

from hashlib import sha256
from pathlib import Path

from kortkamp.saved import LARGEST, LONGEST_KEY, MOST_KEYS
from kortkamp_tools.party import private_file
from kortkamp_tools.party.guest import Guest
from kortkamp_tools.party.names import name_key


class Keepsakes:
    """No trouble with a file stops the party, and no file is written over unless it was read."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, they last as long as this object."""
        self.trouble = ""
        self._folder = folder
        self._kept: dict[str, dict[str, int]] = {}  # by a guest's key
        self._unread: set[str] = set()

    def _path(self, key: str) -> Path:
        assert self._folder
        return self._folder / f"guest-{sha256(key.encode()).hexdigest()[:16]}.json"

    def recall(self, name: str) -> dict[str, int]:
        key = name_key(name)
        if self._folder and key not in self._kept:
            path = self._path(key)
            try:
                self._kept[key] = self._read(path)
            except (OSError, private_file.Newer) as error:
                self._unread.add(key)
                cause = error.strerror if isinstance(error, OSError) else "a newer Kortkamp wrote it"
                self.trouble = f"cannot use {path}: {cause}. That guest's records are not kept tonight"
        return self._kept.get(key, {})

    def _read(self, path: Path) -> dict[str, int]:
        try:
            values = private_file.read(path).get("saved")
            if not (
                isinstance(values, dict) and len(values) <= MOST_KEYS and all(map(_fits, values.items()))
            ):
                raise ValueError
        except FileNotFoundError:
            return {}
        except ValueError:
            self.trouble = f"{path} is damaged; it is kept as {private_file.set_aside(path).name}"
            return {}
        return values

    def keep(self, guest: Guest) -> None:
        """One who has only looked in gets no file."""
        values = guest.board.front.saved.values | {"id": 0}  # which is this party's
        before, self._kept[guest.key] = self._kept.get(guest.key), values
        if before and values != before and self._folder and guest.key not in self._unread:
            path = self._path(guest.key)
            try:
                private_file.write(path, {"name": guest.name, "saved": values})
            except OSError as error:
                self.trouble = f"cannot write {path}: {error.strerror}"


def _fits(entry: tuple[str, object]) -> bool:
    name, value = entry
    named = name.isascii() and name.isprintable() and 0 < len(name) <= LONGEST_KEY
    return named and type(value) is int and abs(value) <= LARGEST
