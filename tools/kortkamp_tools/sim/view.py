"""A simulated board's renderer. It paints as a board does, takes that time, and knows where all lies."""

from kortkamp.rules.game import NONE
from kortkamp.ui.box import Box
from kortkamp.ui.files import Words
from kortkamp.ui.fitting import spell
from kortkamp.ui.style import CENTRE, RIGHT
from kortkamp.ui.view import View
from kortkamp_tools.declaration import Area, Noting, Spot
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost


class SimulatedView(Noting, View):
    def rows(self, box: Box, rows: list[tuple[str, str, str]], cursor: int, ink: int, stepping: bool) -> None:
        Noting.rows(self, box, rows, cursor, ink, stepping)
        View.rows(self, box, rows, cursor, ink, stepping)
        lines = box.rows()
        shown = rows[self.first_row :][: len(lines)]
        spots = self.drawing.spots
        # The marks that say that there are more rows lie at the end of the first line and of the last.
        if self.first_row:
            spots.append(Spot("up", shown[0][0], NONE, Area.of(lines[0].split_right("▲▲")[1])))
        if self.first_row + len(shown) < len(rows):
            spots.append(Spot("down", shown[-1][0], NONE, Area.of(lines[-1].split_right("▼▼")[1])))
        for line, (name, _, value) in zip(lines, shown, strict=False):
            if value and stepping:
                spots.append(Spot("less", name, NONE, Area.of(line.columns(2)[0])))
            spots.append(Spot("choose", name, NONE, Area.of(line)))

    def prompt(self, box: Box, prompt: list[tuple[str, int]], words: Words, ink: int, lead: str) -> None:
        Noting.prompt(self, box, prompt, words, ink, lead)
        View.prompt(self, box, prompt, words, ink, lead)
        pieces = spell(box, prompt, words, lead)
        spare = box.room("".join(pieces))
        left = box.x
        right = left + (spare // 2 if box.align == CENTRE else spare if box.align == RIGHT else 0)
        for at, (piece, (action, _)) in enumerate(zip(pieces, prompt, strict=True), 1):
            right = box.x + box.width if at == len(pieces) else right + self.font.measure(piece)
            self.drawing.spots.append(Spot(action, None, NONE, Area(left, box.y, right - left, box.height)))
            left = right

    def rush(self) -> None:
        Cpu.running.work(Cost.FIRST_LISTING)
        super().rush()

    def finish(self) -> None:
        super().finish()
        Cpu.running.work(Cost.LISTING * (len(self.wanted) - self.wanted.count(None)))

    def paint_next(self) -> bool:
        Cpu.running.work(Cost.NEXT_THING)
        return super().paint_next()
