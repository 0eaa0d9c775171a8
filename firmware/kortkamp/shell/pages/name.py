"""A name, entered a letter at a time."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.rules.game import NONE
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import BAR, CREAM, GOLD, GREEN, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Offer, Value

_LONGEST = const(8)
_COLUMNS = const(10)
_MOVES = {"previous": -1, "next": 1, "up": -_COLUMNS, "down": _COLUMNS}


class Naming(Screen):
    """The old name stands until a letter is added."""

    LAYOUTS = ("shell/pages/name",)
    WORDS = ("common", "shell/name")

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.shell = shell
        if not shell.intro:
            shell.typed = ""

    def leave(self, steps: int) -> Next:
        """Onwards, or back."""
        return CLOSE

    def _onward(self) -> str:
        return "done" if self.shell.typed or self.shell.preferences.name else "skip"

    def actions(self) -> Actions:
        return {
            "previous": (keys.LEFT,),
            "next": (keys.RIGHT,),
            "up": (keys.UP,),
            "down": (keys.DOWN,),
            "letter": (keys.OK,),
            "erase" if self.shell.typed else "back": (keys.BACK,),
            self._onward(): (keys.GO,),
        }

    def offers(self) -> list[Offer]:
        return [("letter", at, NONE, box, 0) for at, box in enumerate(self.boxes.all("letters"))]

    def turn(self, steps: int) -> Next:
        return self.do("next" if steps > 0 else "previous", None, 0)

    def _letters(self) -> str:
        return self.words["capitals" if self.shell.typed[-1:] in "-" else "small_letters"]

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        shell = self.shell
        full = action == "letter" and len(shell.typed) == _LONGEST
        self.front.effect(effects.MISS if full else effects.CLICK)
        if action in _MOVES:
            self.cursor = (self.cursor + _MOVES[action]) % len(self._letters())
        elif action == "letter":
            self.cursor = self.cursor if value is None else value
            shell.typed = (shell.typed + self._letters()[self.cursor])[:_LONGEST]
        elif action == "erase":
            shell.typed = shell.typed[:-1]
        elif action == "back":
            return self.leave(-1)
        else:
            if shell.typed:
                self._keep(shell.typed)
            return self.leave(1)
        return None

    def _keep(self, name: str) -> None:
        """Three Latin-1 letters to a saved number."""
        saved = self.front.saved
        preferences = self.shell.preferences
        preferences.name = name
        saved.set("name_over", preferences.name_mark)
        for part in range(3):
            letters = name[3 * part : 3 * part + 3]
            saved.set("name%d" % part, sum([ord(letter) << 8 * at for at, letter in enumerate(letters)]))

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        typed = self.shell.typed
        for at, (box, letter) in enumerate(zip(boxes.all("letters"), self._letters())):
            box.text(letter, GOLD | BAR if at == self.cursor else WHITE)
        shown = (typed + "_")[:_LONGEST] if typed else self.shell.preferences.name or "_"
        boxes["ask"].text(words["ask"], GOLD)
        boxes["name"].text(shown, WHITE | BAR)
        boxes["large_name"].headline(shown, WHITE if typed else SKY)
        boxes["rule"].fill(GOLD)
        if typed:
            self.prompt(boxes["keys"], ("letter", "erase"), CREAM)
        else:
            boxes["keys"].text(words["add"], CREAM)
        self.prompt(boxes["hint"], (self._onward(),), GREEN)


PAGE = Naming
