"""Carrying out a plan in an order that survives a cable pull between any two writes."""

from collections.abc import Callable

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.backup import Backup
from kortkamp_tools.flash.board_folder import MARK
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.manifest import MANIFEST
from kortkamp_tools.flash.plan import MARKER, Plan

_MARKER_TEXT = b"An update of Kortkamp did not finish. Run `kortkamp flash` again.\n"


def carry_out(drive: Drive, plan: Plan, verify: Callable[[], None], progress: Callable[[str], None]) -> None:
    """Make the changes. The marker stays until `verify` has returned."""
    if not plan.changes_drive:
        verify()
        return
    if not drive.is_file(MARKER):
        # Only its presence counts: half of it will do, and an empty one fits on a full drive.
        drive.write_in_place(MARKER, b"" if plan.restores else _MARKER_TEXT)
    drive.tie_loose_ends()
    if plan.mark:
        drive.write(MARK, plan.mark)
    backup = Backup(drive)
    _remove(drive, plan.remove_first, progress)
    for copies, store in ((plan.save, backup.save), (plan.keep, backup.keep)):
        for path, data in copies.items():
            progress(f"back up {path}")
            store(path, data)
    if plan.manifest_during is not None:
        drive.write(MANIFEST, plan.manifest_during)
    _remove(drive, _remove_next(plan), progress)
    for folder in plan.clear:
        drive.remove_empty_folders(folder)
    for path, data in plan.write.items():
        progress(f"write {path}")
        if plan.restores:
            backup.put_back(path, data)
        else:
            drive.write(path, data)
    _remove(drive, plan.remove_last, progress)
    for path, data in plan.expected.items():
        if drive.read(path) != data:
            raise Failure(f"{path} did not read back as written; replug the board and flash again")
    verify()
    if plan.restores:
        backup.drop_restorable()
    drive.remove(MARKER)


def steps(plan: Plan) -> list[str]:
    """What `carry_out` reports, in its order."""
    return [
        *(f"remove {path}" for path in plan.remove_first),
        *(f"back up {path}" for path in [*plan.save, *plan.keep]),
        *(f"remove {path}" for path in _remove_next(plan)),
        *(f"write {path}" for path in plan.write),
        *(f"remove {path}" for path in plan.remove_last),
    ]


def _remove_next(plan: Plan) -> list[str]:
    return sorted({*plan.remove} - {*plan.remove_first})


def _remove(drive: Drive, paths: list[str], progress: Callable[[str], None]) -> None:
    for path in paths:
        progress(f"remove {path}")
        drive.remove(path)
