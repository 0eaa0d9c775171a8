"""How to play the chosen game, a page at a time, and last the menu's own keys."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const, memory
from kortkamp.shell.help import picture_of, read_help
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import BAR, GOLD, GREY, RIGHT, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Next, Value

_MOST_PAGES = const(20)
_LISTED = (
    keys.PAD_LEFT,
    keys.PAD_RIGHT,
    keys.PAD_UP,
    keys.PAD_DOWN,
    keys.PAD_A,
    keys.PAD_B,
    keys.PAD_SELECT,
    keys.PAD_START,
)


class HowTo(Screen):
    """A page that is too long for the screen goes on at the next press."""

    LAYOUTS = ("shell/pages/howto",)
    WORDS = ("common", "shell/howto")
    ACTIONS = {
        "previous": (keys.LEFT, keys.UP),
        "next": (keys.RIGHT, keys.DOWN, keys.OK),
        "back": (keys.BACK,),
        "go_on": (keys.GO,),
    }

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        pages = read_help(self, shell.node.table.setup, "howto")
        # Each page with the title that it gets if it shows keys.
        self.pages: list[tuple[str, str]] = []
        for number in range(1, _MOST_PAGES + 1):
            if "|" in (page := pages.get(str(number))):
                self.pages.append((page, self.words["keys"]))
        self.pages.append((self.words["menu"], self.words["menu_keys"]))
        self._sheet = picture_of(shell.node.table.setup.kind, "m")[0]
        self._turn_to(0)

    def _turn_to(self, at: int) -> None:
        self.at = at
        page, keys_title = self.pages[at]
        title, text = page.split("|", 1)
        self._shows_keys = title == "keys"
        self._title = keys_title if self._shows_keys else title
        # The buttons, if any, and the text of each line.
        if not self._shows_keys:
            self._lines = [("", line) for line in self.boxes["body"].wrap(text)]
            self._places = self.boxes["body"].rows()
        elif self.front.grid:
            self._lines = [("", label) for label in text.split("|")]
            self._places = self.boxes.all("keypad")
        else:
            self._lines = self._buttons(text.split("|"))
            self._places = self.boxes["jobs"].rows()

    def _buttons(self, labels: list[str]) -> list[tuple[str, str]]:
        """An entry per job, so arrows that do the same share one."""
        names = memory.load("kortkamp.ui.key_names").key_names(self.front)
        lines = []
        for key in _LISTED:
            same = [other for other in _LISTED if labels[other] == labels[key]]
            if labels[key] and same[0] == key:
                for at, line in enumerate(self.boxes["jobs"].wrap(labels[key])):
                    lines.append(("" if at else " ".join([names[other] for other in same]), line))
        return lines

    def do(self, action: str, value: Value, at_ms: int) -> Next:
        self.front.effect(effects.CLICK)
        more = self._lines[len(self._places) :]
        if action == "previous":
            self._turn_to(max(0, self.at - 1))
        elif action == "back" or (self.at == len(self.pages) - 1 and not more):
            return CLOSE
        elif more:
            self._lines = more
        else:
            self._turn_to(self.at + 1)
        return None

    def draw(self) -> None:
        boxes = self.boxes
        onward = "▼" if len(self._lines) > len(self._places) else "▶"
        boxes["title"].text(self._title, GOLD | BAR)
        boxes["number"].text("%d/%d%s" % (self.at + 1, len(self.pages), onward), GOLD | BAR | RIGHT)
        self.prompt(boxes["hint"], ("back", "go_on"), GREY)
        keypad = self._shows_keys and self.front.grid
        for place, (_, text) in zip(self._places, self._lines):
            place.text(text or "-" * keypad, SKY | BAR if keypad and text else WHITE)
        picture = boxes["picture"]
        last = self._places[min(len(self._lines), len(self._places)) - 1]
        if picture.width and last.y + last.height < picture.y:
            picture.picture(self._sheet, "m", scale=0)
        for place, (buttons, _) in zip(boxes["buttons"].rows(), self._lines):
            if buttons:
                place.text(buttons, SKY | BAR)


PAGE = HowTo
