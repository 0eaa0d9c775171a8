"""A player picks the face that the others see."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.seat import FACES, PEOPLE
from kortkamp.rules.game import NONE
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import FELT, GOLD, GREEN

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Offer, Value

_COLUMNS = const(4)
_MOVES = {"previous": -1, "next": 1, "up": -_COLUMNS, "down": _COLUMNS}


class Face(Screen):
    LAYOUTS = ("shell/pages/face",)
    WORDS = ("common", "shell/name")
    ACTIONS = {
        "previous": (keys.LEFT,),
        "next": (keys.RIGHT,),
        "up": (keys.UP,),
        "down": (keys.DOWN,),
        "back": (keys.BACK,),
        "done": (keys.GO, keys.OK),
    }

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self.shell = shell
        self._sheet = Sheet(FACES, front.view.size, only=PEOPLE)
        # So that those who only press green do not all look alike.
        self.cursor = ((front.saved.get("face") or shell.node.me[0]) - 1) % len(PEOPLE)

    def leave(self, steps: int) -> Next:
        """Onwards, or back."""
        return CLOSE

    def offers(self) -> list[Offer]:
        return [("done", at, NONE, box, 0) for at, box in enumerate(self.boxes.all("faces"))]

    def turn(self, steps: int) -> Next:
        return self.do("next" if steps > 0 else "previous", None, 0)

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self.front.effect(effects.CLICK)
        if action in _MOVES:
            self.cursor = (self.cursor + _MOVES[action]) % len(PEOPLE)
            return None
        if action == "back":
            return self.leave(-1)
        self.front.saved.set("face", 1 + (self.cursor if value is None else value))
        self.shell.preferences.apply()
        return self.leave(1)

    def draw(self) -> None:
        boxes = self.boxes
        boxes["ask"].text(self.words["ask_face"], GOLD)
        for at, mark in enumerate(boxes.all("marks")):
            mark.fill(GOLD if at == self.cursor else FELT)
        for box, face in zip(boxes.all("faces"), PEOPLE):
            box.picture(self._sheet, face, scale=0)
        boxes["face"].picture(self._sheet, PEOPLE[self.cursor], scale=0)
        self.prompt(boxes["hint"], ("done",), GREEN)


PAGE = Face
