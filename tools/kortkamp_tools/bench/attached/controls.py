"""Leads the owner through a board's screen, keys, lights and sound."""

from collections.abc import Iterator

from kortkamp.boards.description import Board
from kortkamp.ui import effects, style
from kortkamp_tools.bench.attached import keys
from kortkamp_tools.bench.attached.board import Attached, probes
from kortkamp_tools.bench.attached.figures import remark
from kortkamp_tools.bench.figure import Figure
from kortkamp_tools.common.boards import BOARDS
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.owner import Owner

NAME = "Screen, keys, lights and sound"
_NOBODY = "not checked: there was no terminal to answer on"
_YES_OR_NO = ("y", "yes", "n", "no")
_MOST_EVENTS = 400
_BANDS = (("RED", style.RED), ("GREEN", style.GREEN), ("BLUE", style.BLUE))
_MARGIN = 4
_HUES = (0x200000, 0x002000, 0x000020)  # faint, to stay within every board's cap on current
_WHITE = 0x202020
_NOTES = (523, 659, 784)

Step = tuple[object, int]  # what the probe's `repeat` shows, and for how many ms


def controls(board: Attached, laptop: Laptop) -> Iterator[Figure]:
    owner, described = Owner(laptop), BOARDS[board.model.build]
    board.load(probes("waiting", "controls"))
    line_height = board.call(f"make({described.name!r})")
    board.call(f"paint{_test_card(described, board.label, line_height)}")

    bands = ", with each band in the colour that it names" * (described.panel.bits > 1)
    question = f'Does its screen say "{board.label}", upright, in a whole and even frame{bands}?'
    screen = _verdict("Screen", owner.choose(f"{question} [y/n]", _YES_OR_NO))
    if screen.met is None:
        yield remark(NAME, _NOBODY)
        return
    yield screen
    yield from _keys(board, described, laptop)
    shows = []
    if described.pixels:
        way = "row by row from the top left" if described.pixels_under_keys() else "from left to right"
        question = f"Are all lights red, green and blue in turn, and does a white one then run {way}?"
        shows.append(("Lights", "light", _light_show(described), question))
    if described.speaker:
        shows.append(("Sound", "sound", _tune(), "Do you hear three clean rising tones, then three clicks?"))
    for name, show, steps, question in shows:
        board.begin(f"repeat({show}, {steps})")
        answer = owner.choose(f"{question} [y/n]", _YES_OR_NO)
        board.end()
        yield _verdict(name, answer)


def _verdict(name: str, answer: str | None) -> Figure:
    if answer is None:
        return remark(name, _NOBODY)
    is_right = answer.startswith("y")
    return remark(name, f"{'right' if is_right else 'wrong'}, says the owner", is_right)


def _keys(board: Attached, described: Board, laptop: Laptop) -> list[Figure]:
    """A slip of the finger looks like a fault, so the owner may try again."""
    while True:
        board.begin(f"note_keys({_MOST_EVENTS})")
        answer = laptop.ask(f"  {keys.request(described)} Then press Enter here. ")
        events, turned = board.end()
        if answer is None:
            return [remark("Keys", _NOBODY)]
        found = [keys.judge_keys(described, events)] + [keys.judge_knob(turned)] * bool(described.knob)
        faults = " ".join(f"{figure.name}: {figure.measured}." for figure in found if not figure.met)
        if not faults or Owner(laptop).choose(f"{faults} Try again? [y/n]", _YES_OR_NO) not in ("y", "yes"):
            return found


def _test_card(described: Board, label: str, line_height: int) -> tuple[list[tuple], list[tuple]]:
    """The boxes and the texts. The frame lies on the outermost dots, so a wrong offset cuts or doubles it."""
    width, height = described.panel.width, described.panel.height
    edges = [(0, y, width, 1) for y in (0, height - 1)] + [(x, 1, 1, height - 2) for x in (0, width - 1)]
    bands = _BANDS if described.panel.bits > 1 else ()
    lines = [(label, style.WHITE)] + [(name, ink | style.BAR) for name, ink in bands]
    texts = [
        (_MARGIN, _MARGIN + row * (line_height + _MARGIN), width - 2 * _MARGIN, text, ink | style.CENTRE)
        for row, (text, ink) in enumerate(lines)
    ]
    return [(*edge, style.WHITE) for edge in edges], texts


def _light_show(described: Board) -> list[Step]:
    assert described.pixels
    pixels = range(described.pixels.count)
    steps: list[Step] = [([hue for _ in pixels], 600) for hue in _HUES]
    steps += [
        ([_WHITE * (at == lit) for at in pixels], 200) for lit in described.pixels_under_keys() or pixels
    ]
    return [*steps, ([0 for _ in pixels], 400)]


def _tune() -> list[Step]:
    """The click is the game's shortest sound, which an amplifier that wakes slowly would swallow."""
    click_hertz, click_ms = effects._TUNES[effects.CLICK][:2]
    steps: list[Step] = [(hertz, 300) for hertz in _NOTES]
    steps += [(0, 400), (click_hertz, click_ms)] * 3
    return [*steps, (0, 800)]
