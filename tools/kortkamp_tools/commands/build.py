"""`kortkamp build`: write the files of a CIRCUITPY drive into a folder, or into one UF2 file."""

import argparse
import hashlib
import json
from pathlib import Path

from kortkamp_tools import build
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.common.reading import MB, parse_json, read_limited
from kortkamp_tools.flash import one_file, uf2
from kortkamp_tools.flash.drive import LARGEST_FILE, is_link
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.models import MODELS, version_notes

# Each path that `build` wrote here, with the digests that it may hold. Only those are ours to replace.
LEDGER = ".kortkamp-build.json"
_PARTIAL = ".kortkamp-build.partial"
# Every word for a board, and its board file.
_BOARDS = {name: name for name in BOARDS} | {model.option: model.build for model in MODELS}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--board", type=str.lower, choices=list(_BOARDS), default="macropad", help="default: macropad")
    add("--uf2", type=Path, metavar="STOCK.uf2", help="the CircuitPython for NAME.uf2, instead of a download")
    add(
        "folder", metavar="DIR|NAME.uf2", type=Path, help="a folder, or one file that holds CircuitPython too"
    )


def run(args: argparse.Namespace, laptop: Laptop | None = None) -> int:
    if args.folder.suffix.lower() == ".uf2" and not args.folder.is_dir():
        _write_image(laptop or Laptop(), args.board, args.uf2, args.folder)
        return 0
    if args.uf2:
        raise WrongCall(f"--uf2 is for making one file; name a file that ends in .uf2, not {args.folder}")
    files = build.drive_files(_BOARDS[args.board])
    write_folder(args.folder, files)
    size_kb = round(sum(map(len, files.values())) / 1024)
    print(f"Built {len(files)} files ({size_kb} KB) for the {args.board} in {args.folder}")
    return 0


def _write_image(laptop: Laptop, board: str, stock_file: Path | None, file: Path) -> None:
    model = one_file.model_for(board)
    if file.exists() and not (file.is_file() and one_file.is_ours(uf2.read_image(file))):
        raise Failure(f"{file} is in the way, and is not as `build` wrote it; move it or name another file")
    stock = (
        uf2.given_image(stock_file, model, print) if stock_file else uf2.pinned_image(laptop, model, print)
    )
    for note in version_notes(uf2.check_image(stock, model) or "", model):
        print(f"note: {note}")
    image = one_file.combine(stock, model, build.drive_files(model.build))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(image)
    print(f"Built {file} ({len(image) >> 10} KB): CircuitPython and the game for the {model.title}")
    print(f"To install it, {model.to_bootloader}, and drag the file onto the drive that appears.")
    print("It replaces everything on the board's CIRCUITPY drive, with no backup. Saved scores stay.")


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Make `folder` hold `files`, and nothing else from an earlier build. Other files stay."""
    if folder.exists() and not folder.is_dir():
        raise Failure(f"{folder} is a file; name a folder")
    ledger = _read_ledger(folder)
    wanted = {name: [_digest(data)] for name, data in files.items()}
    known = {name: sorted({*ledger.get(name, []), *wanted.get(name, [])}) for name in ledger | wanted}
    for name in files:
        obstacle = _obstacle(folder, name, known[name])
        if obstacle:
            raise Failure(
                f"{obstacle} is in the way, and is not as `build` wrote it; move it or name another folder"
            )

    # Both versions count as ours until the end, so that an interrupted build can be repeated.
    _write(folder, LEDGER, json.dumps(known, indent=1).encode())
    for name in ledger.keys() - files.keys():
        if _holds(folder / name, ledger[name]):
            _remove(folder, name)
    for name, data in files.items():
        _write(folder, name, data)
    _write(folder, LEDGER, json.dumps(wanted, indent=1).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _holds(path: Path, digests: list[str]) -> bool:
    if not path.is_file() or path.is_symlink() or path.stat().st_size > LARGEST_FILE:
        return False
    return _digest(path.read_bytes()) in digests


def _obstacle(folder: Path, name: str, digests: list[str]) -> Path | None:
    path = folder / name
    if (path.exists() or path.is_symlink()) and not _holds(path, digests):
        return path
    source = path.with_suffix(".py")
    if path.suffix == ".mpy" and source.exists():
        return source  # a board would import it instead of ours
    parents = (folder / parent for parent in Path(name).parents[:-1])
    return next((parent for parent in parents if parent.is_file() or is_link(parent)), None)


def _read_ledger(folder: Path) -> dict[str, list[str]]:
    path = folder / LEDGER
    if not path.exists():
        return {}
    try:
        content = parse_json(read_limited(path, MB, "a list of built files"))
        ledger = {name: list(map(str, digests)) for name, digests in content.items()}
    except (ValueError, TypeError, AttributeError):
        raise Failure(f"{path} is damaged; delete it or name another folder") from None
    inside = folder.resolve()
    return {name: digests for name, digests in ledger.items() if inside in (folder / name).resolve().parents}


def _write(folder: Path, name: str, data: bytes) -> None:
    path = folder / name
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    (folder / _PARTIAL).unlink(missing_ok=True)  # a link would lead the write elsewhere
    (folder / _PARTIAL).write_bytes(data)
    (folder / _PARTIAL).replace(path)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if any((folder / parent).iterdir()):
            break
        (folder / parent).rmdir()
