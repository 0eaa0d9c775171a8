"""Checks every picture that a board's screens ask for, and notes which screens and words were seen."""

import importlib
import pkgutil
import re
from copy import copy
from itertools import combinations

from kortkamp import games, shell, ui
from kortkamp.games.common.seat import Seat
from kortkamp.rules.game import Game
from kortkamp.ticker import SERVING
from kortkamp.ui import style
from kortkamp.ui.renderer import CARD, HEADLINE, TEXT
from kortkamp.ui.screen import Screen
from kortkamp_tools.build import FIRMWARE
from kortkamp_tools.common.words import load_words

# By size of screen: what the ranks and suits need.
SMALLEST_CARDS = ((17, 29), (21, 38), (31, 61))


def screen_classes():
    for package in (ui, shell, games):
        for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
            importlib.import_module(module.name)
    found, waiting = set(), [Screen]
    while waiting:
        heirs = [heir for heir in waiting.pop().__subclasses__() if heir.__module__.startswith("kortkamp.")]
        found.update(heirs)
        waiting += heirs
    return found


def all_words(language):
    """By (topic, key)."""
    paths = sorted(path.relative_to(FIRMWARE) for path in FIRMWARE.glob(f"**/text/{language}/*.txt"))
    topics = [f"{path.parents[2].as_posix()}/{path.stem}".removeprefix("ui/") for path in paths]
    return {(topic, key): text for topic in topics for key, text in load_words(language, topic).items()}


def faults(view, things):
    for kind, x, y, width, height, value, look in things:
        if x < 0 or y < 0 or x + width > view.width or y + height > view.height:
            yield f"off the screen: {value!r} at {x},{y}"
        if kind == CARD and (width < SMALLEST_CARDS[view.size][0] or height < SMALLEST_CARDS[view.size][1]):
            yield f"too small a card: {width}x{height}"
        if kind in (TEXT, HEADLINE):
            for letter in set(value) - set(view.font.names):
                yield f"no glyph for {letter!r} in {value!r}"
            needed = view.font.measure(value)
            needed = (
                height // view.line_height * needed
                if kind == HEADLINE
                else needed + bool(value and look & style.BAR)
            )
            if needed > width:
                yield f"clipped: {value!r} needs {needed} of {width}"
    for a, b in combinations([thing for thing in things if thing[3] > 0], 2):
        if a[1] < b[1] + b[3] and b[1] < a[1] + a[3] and a[2] < b[2] + b[4] and b[2] < a[2] + a[4]:
            yield f"overlap: {a[5]!r} at {a[1]},{a[2]} and {b[5]!r} at {b[1]},{b[2]}"


def state_of(part, within=""):
    """A copy of a screen's attributes, and of those of the widgets that it holds."""
    found = {}
    for name, value in vars(part).items():
        is_widget = type(value).__module__.startswith("kortkamp.games.") and not isinstance(
            value, Game | Seat
        )
        if is_widget and not within:
            found |= state_of(value, name + ".")
        else:
            found[within + name] = copy(value) if isinstance(value, list | dict | set) else value
    return found


class Inspector:
    def __init__(self, kind, keep_pictures=False, checks_drawing=False):
        self.kind = kind  # boards of other kinds are only company
        self.faults = set()
        self.classes = set()
        self.pictures = []  # each shows some text that is new to its screen
        self._photographed = set()
        self._listed = {}  # per board, the screen whose picture is being painted
        self._keep_pictures = keep_pictures
        self._checks_drawing = checks_drawing  # that it changes no state, which is slow
        self._texts = set()
        self._renamed = []
        self._checked = set()

    def watch(self, board):
        if board.model.name != self.kind:
            return
        self._renamed = [(key.role.upper(), key.printed) for key in board.model.board.keys if key.printed]
        view = board.front.view
        finish = view.finish
        before = {}

        def note_state(piece):
            if piece == SERVING and not view.unlisted:
                before.update(screen=board.front.screen, state=state_of(board.front.screen))

        def finish_and_check():
            finish()
            screen = board.front.screen
            if before.get("screen") is screen and not board.app.shell.navigator.offstage:
                after = state_of(screen)
                changed = [name for name in after if after[name] != before["state"].get(name)]
                self.faults.update(f"{type(screen).__name__}: draw() changes {name}" for name in changed)
            self._check(board)

        view.finish = finish_and_check
        if self._checks_drawing:
            board.work_listeners.append(note_state)
        if self._keep_pictures:
            board.after_step.append(lambda: self._photograph(board))

    def _screens(self, board):
        """Real-card Gris draws its menu from inside its play screen."""
        screen = board.front.screen
        return [screen] + [part for part in vars(screen).values() if type(part).__name__ == "Decisions"]

    def _check(self, board):
        view = board.front.view
        things = tuple(thing for thing in view.wanted if thing)
        screens = self._screens(board)
        self.classes.update(ancestor for screen in screens for ancestor in type(screen).__mro__)
        self._listed[board] = type(screens[-1])
        if things not in self._checked:
            self._checked.add(things)
            where = type(screens[-1])
            self.faults.update(f"{where.__module__}.{where.__name__}: {f}" for f in faults(view, things))
            text = " ".join(thing[5] for thing in things if thing[0] in (TEXT, HEADLINE))
            self._texts.add(" ".join(text.split()))

    def _photograph(self, board):
        view = board.front.view
        if board in self._listed and not view.stale:
            screen = self._listed.pop(board)
            texts = {(screen, re.sub(r"\S*[\d■□✓♠♥♦♣]\S*", "", text)) for text in board.texts()}
            texts.add((screen, board.game and board.game.seats))
            if texts - self._photographed:
                self._photographed |= texts
                self.pictures.append(board.image())

    def showed(self, text):
        """Whether each line of a word, with anything in its blanks, was on a screen."""
        shown = "\n".join(self._texts)
        for usual, printed in self._renamed:
            text = text.replace(usual, printed)
        for part in re.sub(r"^(keys|[ul.]{8,})\|", "", text).split("|"):
            pieces = re.split(r"%(?:\(\w+\))?\d*[sd]", " ".join(part.split()))
            if not re.search(r"(?<![^\W\d])" + ".+?".join(map(re.escape, pieces)) + r"(?![^\W\d])", shown):
                return False
        return True
