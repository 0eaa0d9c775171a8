"""A new board's first minute: language, name and face, and learn or play. Green alone gets through it."""

from __future__ import annotations

from kortkamp import LANGUAGES, TYPE_CHECKING, const
from kortkamp.match.table import READY, SIT_OUT
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.shell.language import choose_language
from kortkamp.shell.pages.face import Face
from kortkamp.shell.pages.name import Naming
from kortkamp.shell.pages.title import logo
from kortkamp.ui import effects, keys
from kortkamp.ui.files import Words
from kortkamp.ui.screen import CHANGED, Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Offer, Value

_EVERY_GAME = const(0x3FFFFFFF)
_NAME_STEP = const(2)
_FACE_STEP = const(3)  # for one who has given a name
_LAST_STEP = const(4)
_WAYS = ("learn", "play")


def _stand_aside(shell: Shell) -> None:
    """So that a rematch of the others does not wait for this board."""
    node = shell.node
    table = node.table
    if table.people() and not (table.sitting_out >> node.board & 1 or node.pending):
        node.submit(shell.front.ticker.now, 0, READY, SIT_OUT)


def _finish(shell: Shell) -> None:
    shell.intro = 0
    shell.front.saved.set("intro", 0)


def _go_to(shell: Shell, step: int) -> Next:
    shell.intro = step
    if step == _LAST_STEP and shell.node.table.contest:  # a lesson and a match do not fit in memory together
        _finish(shell)
    return CHANGED


class _Choice(Screen):
    LAYOUTS = ("shell/intro",)
    WORDS = ("common", "shell/intro")
    ACTIONS: Actions = {
        "previous": (keys.LEFT, keys.UP),
        "next": (keys.RIGHT, keys.DOWN),
        "go_on": (keys.GO, keys.OK),
    }

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.shell = shell

    def point(self, steps: int) -> None:
        raise NotImplementedError

    def go_on(self) -> Next:
        raise NotImplementedError

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        """To point at the cursor's choice is to take it."""
        self.front.effect(effects.CLICK)
        if action == "go_on" or value == self.cursor:
            return self.go_on()
        if action == "back":
            self.shell.intro = _NAME_STEP
            return CHANGED
        self.point(value - self.cursor if action == "point" else 1 if action == "next" else -1)
        return None

    def update(self) -> None:
        _stand_aside(self.shell)


class Language(_Choice):
    """Left alone, the board goes on following settings.toml."""

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front, shell)
        self._logo = logo(self)
        self._names = [Words(language, ("shell/settings",))["own_name"] for language in LANGUAGES]
        self.cursor = LANGUAGES.index(front.language)
        saved = front.saved
        if saved.blank:
            saved.blank = False
            # A save without these is that of a board that has been played with.
            saved.set("intro", 1)
            saved.set("unseen", _EVERY_GAME)
            saved.set("climbing", 1)

    def point(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % len(LANGUAGES)
        choose_language(self.front.saved, LANGUAGES[self.cursor])
        self.shell.preferences.apply()

    def go_on(self) -> Next:
        self.shell.intro = _NAME_STEP
        return CHANGED

    def offers(self) -> list[Offer]:
        places = enumerate(self.boxes.all("languages"), self.cursor & -2)
        return [("point", at, NONE, box, 0) for at, box in places if at < len(LANGUAGES)]

    def draw(self) -> None:
        boxes = self.boxes
        for at, box in enumerate(boxes.all("letters")):
            box.moved(0, at % 2 * box.height // 12).picture(self._logo, str(at), scale=0)
        boxes["hello"].headline(self.words["hello"], CREAM)
        for at, box in enumerate(boxes.all("languages"), self.cursor & -2):
            name = self._names[at] if at < len(LANGUAGES) else ""
            box.text(name, GOLD | BAR if at == self.cursor else WHITE)
        boxes["pick"].text(self.words["pick"], CREAM)
        self.prompt(boxes["hint"], ("go_on",), GREEN)


class FirstName(Naming):
    def leave(self, steps: int) -> Next:
        named = self.shell.preferences.name
        return _go_to(self.shell, _NAME_STEP + steps if named or steps < 0 else _LAST_STEP)

    def update(self) -> None:
        _stand_aside(self.shell)


class FirstFace(Face):
    def leave(self, steps: int) -> Next:
        return _go_to(self.shell, _FACE_STEP + steps)

    def update(self) -> None:
        _stand_aside(self.shell)


class LearnOrPlay(_Choice):
    ACTIONS = dict(_Choice.ACTIONS, back=(keys.BACK,))
    cursor = 1

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front, shell)
        self._pictures = Sheet("shell/ways")

    def point(self, steps: int) -> None:
        self.cursor = int(steps > 0)

    def go_on(self) -> Next:
        shell = self.shell
        _finish(shell)
        if _WAYS[self.cursor] == "play" or shell.node.table.contest:
            return CHANGED
        kind = shell.node.table.setup.kind
        return catalog.lessons(kind) if catalog.ABOUT[kind].lessons else "howto"

    def offers(self) -> list[Offer]:
        rows = (self.boxes.all("pictures"), self.boxes.all("ways"))
        return [("point", at, NONE, box, 0) for row in rows for at, box in enumerate(row)]

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        name = self.shell.preferences.name
        boxes["greeting"].text(words["greeting"] % name if name else words["welcome"], GOLD)
        for at, way in enumerate(_WAYS):
            boxes.all("pictures")[at].picture(self._pictures, way[0], scale=0)
            boxes.all("ways")[at].text(words[way], GOLD | BAR if at == self.cursor else WHITE)
        boxes["why"].text(words[_WAYS[self.cursor] + ".why"], CREAM)
        boxes["pick"].text(words["pick"], CREAM)
        self.prompt(boxes["hint"], ("go_on",), GREEN)
