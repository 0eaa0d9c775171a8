"""The game on an attached board, with the heap's probe, and kept apart from the cable and the saved data."""

from kortkamp_tools.bench import heap_tour
from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.names import statements
from kortkamp_tools.bench.heap_scale import HEAVIEST_SETTINGS, Scale, probe
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.tracebacks import in_source

_TRACEBACK_S = 2


class Game(Scale[Attached]):
    def __init__(self, board: Attached, held_back: int = 0, more_probes: str = "") -> None:
        """Returns with the game at its first screen."""
        super().__init__([board])
        self.on = [board]
        self._text = "\n"
        source = probes("apart").replace("SETTINGS", repr(HEAVIEST_SETTINGS)) + more_probes
        *preparing, starting = probe(held_back).strip().split("\n")
        board.load(source + "\n".join(preparing))
        board.console.start(starting)
        self._wait_for("kortkamp ready", {board: 0}, 0)

    def pass_introduction(self) -> None:
        heap_tour.introduction(self, self.boards)

    def _order(self, board: Attached, then_ms: int, code: str) -> None:
        board.console.type_line(f"{then_ms} {'; '.join(statements(code, board.model.build))}")

    def _printed(self, board: Attached) -> str:
        return self._text

    def _wait_for(self, text: str, counts: dict[Attached, int], timeout_ms: float) -> None:
        ((board, count),) = counts.items()
        for line in board.console.printed_lines(board.timeout_s + timeout_ms / 1000):
            self._text += line + "\n"
            if line.startswith(("Traceback", "MemoryError")):
                lines = [line, *board.console.printed_lines(_TRACEBACK_S)]
                raise Failure(f"the game stopped: {_cause(in_source(board.model.build, lines))}")
            if self._text.count(text) > count:
                return
        raise Failure("the game stopped answering")


def _cause(traceback: list[str]) -> str:
    """The error, and the innermost frame."""
    frames = [line.strip() for line in traceback if line.startswith(" ")]
    errors = [line for line in traceback if not line.startswith((" ", "Traceback"))]
    return ", ".join(errors[:1] + frames[-1:])
