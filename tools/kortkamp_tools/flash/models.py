"""What flashing needs to know about each board, derived from the boards' descriptions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kortkamp.boards.description import Board, Target
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.common.errors import Failure

OLDEST_CIRCUITPYTHON = (9, 2)
PINNED_CIRCUITPYTHON = "10.2.1"
_NEWEST_MAJOR = 10
_UF2_FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59, "SAMD51": 0x55114460}


@dataclass(frozen=True)
class Model:
    """A described board, on one of its CircuitPython downloads."""

    option: str  # as given to --board
    title: str
    board_id: str
    usb_id: tuple[int, int]  # while it runs CircuitPython
    chip: str
    uf2_family: int
    bootloader_id: str  # a word in its bootloader's INFO_UF2.TXT, or several joined by |
    to_bootloader: str
    tx: str
    rx: str
    build: str  # the name of its board file
    flash_mb: int

    @property
    def has_unique_uid(self) -> bool:
        """A SAMD51's is its serial number. An RP board's is its flash chip's, and cheap ones are alike."""
        return self.chip == "SAMD51"

    def wired(self, settings: dict[str, str]) -> "Model":
        """With the link on the pins that these entries of settings.toml choose."""
        tx, rx = BOARDS[self.build].link_pins(settings)
        return replace(self, tx=tx, rx=rx)

    def answers_to(self, word: str | None) -> bool:
        return word in (self.option, self.build)


def _own_name(target: Target) -> str:
    return target.title.lower().replace(" ", "")


def _is_plain(board: Board) -> bool:
    """Whether it bears its CircuitPython board's name, as `pico` does. The others are built on one."""
    return any(_own_name(target) == board.name for target in board.targets)


def _models(boards: Iterable[Board]) -> tuple[Model, ...]:
    """Of those that share a board id, the first is what a board counts as until it is told otherwise."""
    return tuple(
        Model(
            _own_name(target) if _is_plain(board) else board.name,
            target.title if _is_plain(board) else f"{target.title} as {board.name}",
            target.board_id,
            target.usb_id,
            target.chip,
            _UF2_FAMILIES.get(target.chip, 0),  # `build` refuses another chip
            target.bootloader_id,
            target.to_bootloader,
            *board.link,
            board.name,
            target.flash_mb,
        )
        for board in sorted(boards, key=lambda board: (not _is_plain(board), len(board.targets), board.name))
        for target in board.targets
    )


def _ways_to_bootloader() -> str:
    titles: dict[str, str] = {}
    for model in MODELS:
        titles.setdefault(model.to_bootloader, model.title)
    return "; ".join(f"{title}: {how}" for how, title in titles.items())


MODELS = _models(BOARDS.values())
OPTIONS = list(dict.fromkeys(model.option for model in MODELS))
VENDOR_IDS = tuple(dict.fromkeys(model.usb_id[0] for model in MODELS))
SUPPORTED = ", ".join(dict.fromkeys(model.title for model in MODELS))
TO_BOOTLOADER = _ways_to_bootloader()


def models_of(board_id: str) -> list[Model]:
    """All that this board could be."""
    return [model for model in MODELS if model.board_id == board_id]


def choose(models: list[Model], kind: str) -> Model | None:
    """The one of this kind, or else the first."""
    stated = [model for model in models if model.build == kind]
    return next(iter(stated or models), None)


def model_of(board_id: str, kind: str = "") -> Model:
    if model := choose(models_of(board_id), kind):
        return model
    raise Failure(f"{board_id} is not a supported board; use one of: {SUPPORTED}")


def version_numbers(version: str) -> tuple[int, int] | None:
    numbers = re.match(r"(\d{1,9})\.(\d{1,9})", version)
    return (int(numbers[1]), int(numbers[2])) if numbers else None


def is_too_old(version: str) -> bool:
    numbers = version_numbers(version)
    return numbers is not None and numbers < OLDEST_CIRCUITPYTHON


def version_notes(version: str, model: Model) -> list[str]:
    numbers = version_numbers(version)
    if numbers is None or numbers[0] <= _NEWEST_MAJOR:
        return []
    return [
        f"CircuitPython {version} is newer than this Kortkamp was made for, and may not load its files. "
        f"If the game does not start, update kortkamp, or open the bootloader ({model.to_bootloader}) "
        f"and flash to get {PINNED_CIRCUITPYTHON}"
    ]


def unseen_bootloader(model: Model) -> list[str]:
    """A note for a board that runs CircuitPython, which cannot read the bootloader's version."""
    if model.chip != "SAMD51":
        return []
    return [
        "bootloader: not checked, and one before 3.9.0 can erase the firmware; "
        f"open it once ({model.to_bootloader}) and run `kortkamp doctor`"
    ]


def too_old(version: str) -> str:
    oldest = ".".join(map(str, OLDEST_CIRCUITPYTHON))
    return f"CircuitPython {version} is too old (the game needs {oldest} or newer)"
