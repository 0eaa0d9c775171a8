"""Finding what is attached, and pairing each serial port with its drive by UID."""

import contextlib
import re
from dataclasses import dataclass, field
from pathlib import Path

from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.common.reading import decode
from kortkamp_tools.flash.console import SAFE_MODE, NoRepl
from kortkamp_tools.flash.drive import Drive
from kortkamp_tools.flash.laptop import Laptop, Port
from kortkamp_tools.flash.manifest import Manifest
from kortkamp_tools.flash.models import (
    MODELS,
    SUPPORTED,
    TO_BOOTLOADER,
    VENDOR_IDS,
    Model,
    choose,
    models_of,
    version_numbers,
)
from kortkamp_tools.flash.plan import MARKER, PACKAGE
from kortkamp_tools.flash.remote import Identity, identify

NO_BOARD = (
    "no board found. A charge-only USB cable is the usual cause, so try another; a PyBadge must be "
    f"switched on. If that fails, open the board's bootloader ({TO_BOOTLOADER}) and mount its drive"
)
_ADAFRUIT = 0x239A
_ADAFRUIT_PROGRAM = 0x8000  # its bootloaders have a serial port too, with this bit clear in the product id
_SAFE_SAMD51_BOOTLOADER = (3, 9)


@dataclass
class Board:
    """A board that runs CircuitPython. It has a drive, a port or both."""

    drive: Drive | None
    port: Port | None
    identity: Identity | None  # from boot_out.txt
    kind: str = ""  # the description that it was flashed as, or is to be

    @property
    def uid(self) -> str:
        return self.port.uid if self.port else self.identity.uid if self.identity else ""

    @property
    def candidates(self) -> list[Model]:
        if self.identity and self.identity.board_id:
            return models_of(self.identity.board_id)
        return [model for model in MODELS if self.port and model.usb_id == self.port.usb_id]

    @property
    def model(self) -> Model | None:
        return choose(self.candidates, self.kind)

    @property
    def label(self) -> str:
        places = [str(self.drive.root)] if self.drive else []
        places += [self.port.device] if self.port else []
        return f"{self.model.title if self.model else 'Board'} ({', '.join(places)})"


@dataclass
class Bootloader:
    drive: Drive
    candidates: list[Model]
    version: str = ""

    @property
    def hazards(self) -> list[str]:
        numbers = version_numbers(self.version)
        if self.candidates[0].chip != "SAMD51" or not numbers or numbers >= _SAFE_SAMD51_BOOTLOADER:
            return []
        return [
            f"its bootloader is {self.version}, and those before 3.9.0 can erase the firmware at power-on; "
            f"copy the updater from https://circuitpython.org/board/{self.candidates[0].board_id}/ "
            "to the bootloader's drive, wait for that drive to come back, and flash again"
        ]

    @property
    def label(self) -> str:
        return f"Bootloader ({self.drive.root})"


@dataclass
class Survey:
    boards: list[Board] = field(default_factory=list)
    bootloaders: list[Bootloader] = field(default_factory=list)
    other_firmware: list[Port] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)  # where, and why

    def __bool__(self) -> bool:
        return bool(self.boards or self.bootloaders or self.other_firmware or self.refused)


def parse_boot_out(data: bytes) -> Identity | None:
    text, _ = decode(data, "replace")
    version = re.search(r"^Adafruit CircuitPython ([\w.+-]+)", text, re.MULTILINE)
    board_id = re.search(r"^Board ID: *([\w.-]+)", text, re.MULTILINE)
    uid = re.search(r"^UID: *([0-9A-Fa-f]+)", text, re.MULTILINE)
    if not version:
        return None
    return Identity(uid[1].upper() if uid else "", board_id[1] if board_id else "", version[1])


def scan(laptop: Laptop) -> Survey:
    """Every attached board. No port is opened."""
    survey = Survey()
    for drive in laptop.drives():
        with contextlib.suppress(OSError, Failure):  # someone else's drive, or one that is going away
            _add_drive(survey, drive)
    ports: dict[str, Port] = {}
    for port in laptop.ports():
        ports.setdefault(port.uid or port.device, port)
    for port in ports.values():
        if _pair(survey, port):
            continue
        if any(model.usb_id == port.usb_id for model in MODELS):
            survey.boards.append(Board(None, port, None))
        elif port.usb_id and port.usb_id[0] in VENDOR_IDS and not _is_bootloader(*port.usb_id):
            survey.other_firmware.append(port)
    return survey


def survey_given(laptop: Laptop, folders: list[Path], devices: list[str]) -> Survey:
    """Only the drives and ports that the user named."""
    survey = Survey()
    for folder in {folder.resolve(): folder for folder in folders}.values():
        try:
            if not folder.is_dir():
                survey.refused.append((str(folder), "no such folder; give the CIRCUITPY drive's path"))
            elif not _add_drive(survey, laptop.drive(folder)):
                cure = "give the top folder of CIRCUITPY, and press reset if the file was deleted"
                why = f"not a CircuitPython drive: it has no boot_out.txt from CircuitPython; {cure}"
                survey.refused.append((str(folder), why))
        except OSError as error:
            survey.refused.append((str(folder), f"cannot be read ({error.strerror}); replug the board"))
        except Failure as failure:
            survey.refused.append((str(folder), str(failure)))
    for device in dict.fromkeys(devices):
        try:
            with contextlib.closing(laptop.console(device)) as console:
                console.hold()
                uid = identify(console).uid
            if not _pair(survey, Port(device, uid=uid)):
                raise Failure(f"no --drive has this board's UID, {uid}; check the path, or press reset")
        except NoRepl as failure:
            survey.refused.append((device, f"{failure}; {SAFE_MODE}, or leave out --port"))
        except Failure as failure:
            survey.refused.append((device, str(failure)))
    if any(where in devices for where, _ in survey.refused):
        # One of these drives belongs to that port, and the user asked for its board to be held.
        for board in [board for board in survey.boards if board.port is None]:
            survey.boards.remove(board)
            survey.refused.append((board.label, "left alone, since a --port was refused"))
    return survey


def look(laptop: Laptop, folders: list[Path], devices: list[str]) -> Survey:
    """What to work on: the named drives, or else all that is attached."""
    if folders:
        return survey_given(laptop, folders, devices)
    if devices:
        raise WrongCall("--port needs that board's --drive too")

    def is_settled() -> bool:
        survey = scan(laptop)
        return bool(survey) and all(board.drive and board.port for board in survey.boards)

    laptop.wait_for(is_settled, 5)  # a drive mounts some seconds after its port appears
    return scan(laptop)


def _add_drive(survey: Survey, drive: Drive) -> bool:
    identity = parse_boot_out(drive.read("boot_out.txt") or b"")
    if identity:
        survey.boards.append(Board(drive, None, identity, _installed_kind(drive, identity)))
        return True
    info = drive.read("INFO_UF2.TXT")
    if info is None:
        return False
    text = info.decode(errors="replace")
    found = re.search(r"^Board-ID: *([\w .-]+)", text, re.MULTILINE)
    version = re.search(r"UF2 Bootloader v?([\w.-]+)", text)
    name = found[1] if found else "this"
    candidates = [
        model
        for model in MODELS
        if any(word in name.lower() for word in model.bootloader_id.lower().split("|"))
    ]
    if candidates:
        survey.bootloaders.append(Bootloader(drive, candidates, version[1] if version else ""))
    else:
        survey.refused.append((str(drive.root), f"{name} is not a supported board; use one of: {SUPPORTED}"))
    return True


def _installed_kind(drive: Drive, identity: Identity) -> str:
    """The board file on the drive tells, however it got there. In mid-update, only the list does."""
    with contextlib.suppress(Failure):  # the board's own turn reports that
        kinds = [model.build for model in models_of(identity.board_id)]
        present = [kind for kind in kinds if drive.is_file(f"{PACKAGE}/boards/{kind}.mpy")]
        if len(present) == 1 and not drive.is_file(MARKER):
            return present[0]
        return Manifest.read(drive).board or "".join(present[:1])
    return ""


def _is_bootloader(vendor: int, product: int) -> bool:
    return vendor == _ADAFRUIT and not product & _ADAFRUIT_PROGRAM


def _pair(survey: Survey, port: Port) -> bool:
    matches = [board for board in survey.boards if port.uid and board.uid == port.uid]
    if len(matches) == 1:
        matches[0].port = port
    else:
        for board in matches:
            survey.boards.remove(board)
            why = "another drive has the same UID, so one is a copy; press reset on each board"
            survey.refused.append((board.label, why))
    return bool(matches)
