"""One attached board, held in the REPL."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kortkamp import config
from kortkamp_tools.bench.attached.names import statements
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote, survey
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.checkup import PROBLEM, check_files
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.models import Model, model_of
from kortkamp_tools.flash.session import connect, usable
from kortkamp_tools.flash.settings import SETTINGS

_PROBES = Path(__file__).with_name("probes")


@dataclass(eq=False)
class Attached:
    label: str  # all that the report knows it by
    console: Console
    model: Model
    circuitpython: str
    settings: dict[str, str]
    folder: BoardFolder
    timeout_s: float  # for the game to start, or to do what it is told
    figures: list[Figure] = field(default_factory=list)
    lost: bool = False  # it no longer answers

    def load(self, source: str) -> None:
        """A statement at a time, since the REPL's buffer stays as large as the largest."""
        for statement in statements(source, self.model.build):
            self.console.run(f"{statement}\nprint(0)")

    def call(self, expression: str) -> Any:  # noqa: ANN401
        return self.console.run(f"print({expression})")

    def begin(self, expression: str) -> None:
        """A call that goes on for as long as the probe's `waiting()` is true."""
        self.console.start(f"print({expression})")

    def end(self) -> Any:  # noqa: ANN401
        self.console.type_line("")
        return self.console.finish()


def probes(*names: str) -> str:
    return "\n".join((_PROBES / f"{name}.txt").read_text(encoding="utf-8") for name in names)


def admit(laptop: Laptop, found: survey.Board, label: str, held: contextlib.ExitStack) -> Attached:
    """Raises Failure unless it has just the files that this laptop builds, whose names the probes rely on."""
    if found.identity and found.identity.board_id:
        model_of(found.identity.board_id, found.kind)  # before stopping a board that is not ours
    with contextlib.ExitStack() as own:
        console = own.enter_context(connect(laptop, found))
        if console is None:
            raise Failure("measuring needs its serial port; press reset on the board, or give --port too")
        identity = remote.identify(console)
        drive, model = usable(found, identity)
        for grade, text in check_files(drive, model, console):
            if grade == PROBLEM:
                raise Failure(text)
        settings = config.parse_config(drive.read(SETTINGS) or b"")[0]
        folder = BoardFolder.find(laptop, identity.uid, drive)
        held.push(own.pop_all())
    model = model.wired(settings)
    return Attached(label, console, model, identity.version, settings, folder, laptop.start_timeout_s)
