"""The list, kept on the board, of the files that flashing put there. See docs/formats.md."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.reading import parse_json
from kortkamp_tools.flash.drive import Drive

MANIFEST = "kortkamp.json"
FORMAT = 1


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_versioned(drive: Drive, path: str, newest_format: int) -> dict[str, Any]:
    """A JSON object with a `format` that we know. Missing or damaged, it reads as empty."""
    try:
        content = parse_json(drive.read(path) or b"")
    except ValueError:
        return {}
    if not isinstance(content, dict) or not isinstance(content.get("format"), int):
        return {}
    if content["format"] > newest_format:
        raise Failure(f"{path} was written by a newer Kortkamp; update kortkamp on this laptop")
    return content


@dataclass
class Manifest:
    version: str = ""
    # During an update a path has two digests, the old and the new: either content is ours.
    files: dict[str, list[str]] = field(default_factory=dict)
    board: str = ""  # as given to --board

    @classmethod
    def read(cls, drive: Drive) -> "Manifest":
        content = read_versioned(drive, MANIFEST, FORMAT)
        files = content.get("files")
        if not isinstance(files, dict):
            return cls()
        listed = {
            path: [one for one in digests if isinstance(one, str)]
            for path, digests in files.items()
            if stays_on_drive(path) and isinstance(digests, list)
        }
        return cls(str(content.get("version", "")), listed, str(content.get("board", "")))

    def encode(self) -> bytes:
        content = {"format": FORMAT, "version": self.version, "files": self.files}
        content |= {"board": self.board} if self.board else {}
        return json.dumps(content, indent=0, sort_keys=True).encode() + b"\n"

    def owns(self, path: str, data: bytes | None) -> bool:
        return data is not None and digest(data) in self.files.get(path, ())


def stays_on_drive(path: str) -> bool:
    return all(part.strip(". ") for part in path.split("/")) and not set(path) & set("\\:\0")
