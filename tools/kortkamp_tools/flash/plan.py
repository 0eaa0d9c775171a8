"""Deciding what a flash or a restore must change on a drive. Nothing here writes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from kortkamp import VERSION
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import backup
from kortkamp_tools.flash.board_folder import MARK
from kortkamp_tools.flash.drive import READ_ONLY, Drive
from kortkamp_tools.flash.manifest import MANIFEST, Manifest, digest
from kortkamp_tools.flash.settings import SETTINGS, with_entries

MARKER = "kortkamp.updating"
CODE = "code.py"
PACKAGE = "lib/kortkamp"


@dataclass
class Plan:
    """The changes, in the order in which they are made."""

    mark: bytes | None = None  # for a drive that does not yet name its folder on the laptop
    save: dict[str, bytes] = field(default_factory=dict)  # backed up, for a restore to put back
    keep: dict[str, bytes] = field(default_factory=dict)  # backed up, and only kept
    manifest_during: bytes | None = None
    remove: list[str] = field(default_factory=list)
    clear: list[str] = field(default_factory=list)  # folders that go if they end up empty
    write: dict[str, bytes] = field(default_factory=dict)
    remove_last: list[str] = field(default_factory=list)
    expected: dict[str, bytes] = field(default_factory=dict)  # what the board must then hold
    restores: bool = False
    interrupted: bool = False
    # What a restore leaves: files that bear the game's name, and libraries that may be the owner's.
    unknown: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)

    @property
    def remove_first(self) -> list[str]:
        """A restore begins with the game's own files, to make room."""
        return [path for path in self.remove if self.restores and path not in self.keep]

    @property
    def changes_drive(self) -> bool:
        changes = (self.mark, self.manifest_during, self.remove, self.clear, self.write)
        return any(changes) or self.restores or self.interrupted


def plan_install(
    drive: Drive,
    files: dict[str, bytes],
    name: str | None = None,
    lang: str | None = None,
    board: str = "",
    replaced: Iterable[str] = (),
) -> Plan:
    """`replaced` are the paths that the laptop knows an earlier flash to have backed up."""
    installed = Manifest.read(drive)
    # The backup also tells which paths are ours, should the list be damaged.
    taken_over = {*installed.files, *backup.Backup(drive).paths(), *replaced}
    plan = Plan(expected=dict(files), interrupted=_was_interrupted(drive))
    # code.py goes first: from then on, whatever starts looks for the marker.
    for path in sorted(files, key=lambda path: path != CODE):
        if drive.read(path) != files[path]:
            plan.write[path] = files[path]

    stale = [path for path in installed.files if path not in files and installed.owns(path, drive.read(path))]
    shadows, folders = _in_the_way(drive, files)
    plan.remove = sorted({*stale, *shadows})
    plan.clear = folders + _own_folders(stale)
    for path in [*plan.write, *plan.remove]:
        data = drive.read(path)
        if data is not None and not installed.owns(path, data):
            is_ours = path in taken_over and path in files and _is_altered_copy(path, data, files[path])
            (plan.keep if is_ours else plan.save)[path] = data

    # A library that was already right before we came may be the owner's, and stays off the list.
    listed = [path for path in files if path in plan.write or path in installed.files or is_game(path)]
    after = Manifest(VERSION, {path: [digest(files[path])] for path in listed}, board)
    during = Manifest(VERSION, dict(installed.files), board)
    for path, digests in after.files.items():
        during.files[path] = sorted({*installed.files.get(path, ()), *digests})
    if during.files != installed.files:
        plan.manifest_during = during.encode()
    if entries := {key: value for key, value in (("name", name), ("lang", lang)) if value is not None}:
        _plan_settings(drive, plan, entries)
    if after.encode() != (plan.manifest_during or drive.read(MANIFEST)):
        plan.write[MANIFEST] = after.encode()
    return plan


def plan_restore(
    drive: Drive, files: dict[str, bytes] | None = None, originals: dict[str, bytes] | None = None
) -> Plan:
    """`files` are this release's, by which the game is known even if its list is lost.

    `originals` are what to put back, if that is not just the drive's own backup.
    """
    installed = Manifest.read(drive)
    alike = [path for path, data in (files or {}).items() if drive.read(path) == data]
    for path in filter(is_game, alike):
        installed.files.setdefault(path, []).append(digest(drive.read(path) or b""))
    if originals is None:
        originals = backup.Backup(drive).restorable()
    plan = Plan(expected=originals, restores=True, interrupted=_was_interrupted(drive))
    if not (installed.files or originals or plan.interrupted or drive.files_under(PACKAGE)):
        raise Failure("there is nothing to restore: this drive has no backup and no flashed files")
    # code.py goes last: until then it is ours, and looks for the marker.
    for path in sorted(originals, key=lambda path: path in (CODE, "code.txt")):
        if drive.read(path) != originals[path]:
            plan.write[path] = originals[path]

    ours = [path for path in installed.files if installed.owns(path, drive.read(path))]
    blockers = [file for path in plan.write for file in drive.files_under(path) + _files_above(drive, path)]
    plan.remove = sorted({path for path in ours if path not in originals and path != CODE} | set(blockers))
    plan.clear = _own_folders(list(installed.files)) + [p for p in plan.write if drive.is_folder(p)]
    if CODE in ours and CODE not in originals and CODE not in blockers:
        plan.remove_last.append(CODE)
    for path in [*plan.write, *blockers]:
        data = drive.read(path)
        if data is not None and path not in ours:
            plan.keep[path] = data
    plan.remove_last += [path for path in (MANIFEST, MARK) if drive.read(path) is not None]
    dealt_with = {*originals, *plan.remove, *plan.remove_last}
    starter = [CODE] if b"kortkamp" in (drive.read(CODE) or b"") else []
    plan.unknown = [path for path in starter + drive.files_under(PACKAGE) if path not in dealt_with]
    plan.shared = [path for path in alike if path not in dealt_with]
    return plan


def check_drive(drive: Drive, plan: Plan) -> None:
    """Refuse a drive that could not take the whole plan."""
    if not plan.changes_drive:
        return
    if drive.is_read_only():
        raise Failure(READ_ONLY)
    needed, free = _bytes_needed(drive, plan), drive.free_bytes()
    if needed > free:
        raise Failure(
            f"the drive is too full: {-(-needed // 1024)} KB are needed and {free // 1024} KB are free; "
            "move some of your files to the laptop, and empty the trash"
        )


def _bytes_needed(drive: Drive, plan: Plan) -> int:
    cluster = drive.cluster_bytes()

    def size(data: bytes | None) -> int:
        return -(-len(data or b"") // cluster) * cluster

    def freed(paths: list[str]) -> int:
        return sum(size(drive.read(path)) for path in paths)

    copies = [*plan.save.values(), *plan.keep.values(), plan.manifest_during, plan.mark]
    folders = {folder for path in plan.write for folder in _parents(path) if not drive.is_folder(folder)}
    backup_folders = {folder for path in [*plan.save, *plan.keep] for folder in _parents(path)}
    # Long names take about 100 bytes in a folder; the rest is the marker and the backup's own frame.
    for_backup = sum(map(size, copies)) + 100 * len(copies) + cluster * (len(backup_folders) + 6)
    if plan.restores:  # which moves files back, and copies only what it keeps or takes from the laptop
        on_drive = backup.Backup(drive)
        brought = [data for path, data in plan.write.items() if not on_drive.holds(path, data)]
        for_owner = sum(size(data) + 100 for data in brought) + cluster * len(folders)
        return (for_backup if plan.keep else 0) + for_owner - freed(plan.remove_first)
    growth = sum(max(0, size(data) - size(drive.read(path))) for path, data in plan.write.items())
    partial = max(map(size, [b"", *plan.write.values()]))
    for_game = growth + partial + 100 * len(plan.write) + cluster * len(folders)
    return for_backup + max(0, for_game - freed(plan.remove))


def _was_interrupted(drive: Drive) -> bool:
    return drive.has_loose_ends() | drive.is_file(MARKER)


def is_game(path: str) -> bool:
    """Whether one of our files is the game itself, and not a library that other programs use too."""
    return path == CODE or path.startswith(PACKAGE)


def _plan_settings(drive: Drive, plan: Plan, entries: dict[str, str]) -> None:
    old = drive.read(SETTINGS) or b""
    new = plan.expected[SETTINGS] = with_entries(old, entries)
    if new != old:
        plan.write[SETTINGS] = new
        if old:
            plan.keep[SETTINGS] = old


def _in_the_way(drive: Drive, files: dict[str, bytes]) -> tuple[list[str], list[str]]:
    """The files and folders that CircuitPython would load instead of ours, or that block them."""
    rival_files, rival_folders = {"code.txt"}, set(files)
    for path in files:
        rival_files.update(_parents(path))
        if path.startswith("lib/") and path.endswith(".mpy"):
            # The root is searched before lib; a folder beats a .py, which beats an .mpy.
            module = path.removesuffix(".mpy")
            top = module.split("/")[1]
            rival_files |= {f"{module}.py", f"{top}.py", f"{top}.mpy"}
            rival_folders |= {module, top}
    folders = sorted(filter(drive.is_folder, rival_folders))
    inside = [file for folder in folders for file in drive.files_under(folder)]
    return [*filter(drive.is_file, rival_files), *inside], folders


def _is_altered_copy(path: str, data: bytes, wanted: bytes) -> bool:
    """Whether this is our own file, edited or damaged. It must not displace the owner's backup."""
    if path.startswith(PACKAGE) or wanted.startswith(data):
        return True
    return path == CODE and (b"kortkamp" in data or b"\0" in data or b"\xff" in data)


def _parents(path: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(path).parents[:-1]]


def _files_above(drive: Drive, path: str) -> list[str]:
    return [parent for parent in _parents(path) if drive.is_file(parent)]


def _own_folders(paths: list[str]) -> list[str]:
    return sorted({folder for path in paths for folder in _parents(path) if folder != "lib"})
