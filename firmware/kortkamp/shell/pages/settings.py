"""This board's own settings. Each takes effect at once."""

from __future__ import annotations

from kortkamp import LANGUAGES, TYPE_CHECKING, const, memory
from kortkamp.rules import catalog
from kortkamp.rules.about import number, switch
from kortkamp.shell.values import in_words
from kortkamp.ui import effects, keys
from kortkamp.ui.lights import WHITE
from kortkamp.ui.menu import STEPPING, Menu

if TYPE_CHECKING:
    from kortkamp.rules.about import Option
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next

_HELP = (switch("helper"), switch("left_handed"))
_LIGHTS = (number("brightness", 3, 1, 5),)
_SCREEN = (number("backlight", 5, 1, 5),)
_SOUND = (number("volume", 2, 1, 4), switch("mute"))
# Any faster, and up and down in turn would flash the lights more than three times a second.
_BRIGHTNESS_STEP_MS = const(180)


class Settings(Menu):
    WORDS = ("common", "shell/settings") + tuple(
        catalog.folder(game.game_id) + "/menu" for game in catalog.ABOUT if game.settings
    )
    ACTIONS = dict(STEPPING, back=(keys.BACK, keys.GO))
    _brightened_at = 0

    def __init__(self, front: Front, shell: Shell) -> None:
        self._shell = shell
        # A phone has no keys to mirror and no parts to test, and the party's page keeps its name and colour.
        self._settings = list(
            _HELP[: 2 - front.touch]
            + _LIGHTS * front.has_lights
            + _SCREEN * bool(front.view.backlight)
            + _SOUND * front.has_speaker
        )
        for game in catalog.ABOUT:
            self._settings += [setting for setting in game.settings if setting not in self._settings]
        super().__init__(front)

    def read_words(self) -> None:
        super().read_words()
        self._rows = self._make_rows()

    def rows(self) -> list[Row]:
        return self._rows

    def _value(self, setting: Option) -> int:
        name, default, lowest, highest, _, _ = setting
        return max(lowest, min(highest, self.front.saved.get(name, default)))

    def _make_rows(self) -> list[Row]:
        words = self.words
        rows = [(one[0], words[one[0]], in_words(words, one, self._value(one))) for one in self._settings]
        own = (
            []
            if self.front.touch
            else [("name", words["name"], self._shell.preferences.name), ("face", words["face"], "")]
        )
        own.append(("language", words["language"], words["own_name"]))
        return own + rows + [("selftest", words["selftest"], "")] * (not self.front.touch)

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        front = self.front
        preferences = self._shell.preferences
        step = -1 if action == "less" else 1
        if name in ("name", "face", "selftest"):
            return name if step > 0 else None
        if name in ("brightness", "backlight"):
            if front.ticker.now - self._brightened_at < _BRIGHTNESS_STEP_MS:
                return None
            self._brightened_at = front.ticker.now
        if name == "language":
            language = LANGUAGES[(LANGUAGES.index(front.language) + step) % len(LANGUAGES)]
            memory.load("kortkamp.shell.language").choose_language(front.saved, language)
        else:
            self._step([one for one in self._settings if one[0] == name][0], step, action == "choose")
        preferences.apply()
        self._rows = self._make_rows()
        if name in ("volume", "mute"):
            front.effect(effects.GO)
        return None

    def _step(self, setting: Option, steps: int, go_round: bool) -> None:
        """OK goes round, so that the knob alone reaches every value."""
        name, _, lowest, highest, step, choices = setting
        value = self._value(setting) + steps * step
        if choices:
            value %= len(choices)
        elif value > highest and go_round:
            value = lowest
        self.front.saved.set(name, max(lowest, min(highest, value)))

    def glow(self, pixels: Lights) -> None:
        if not pixels.under_keys and self.row() == "brightness":
            pixels.fill(WHITE)  # a strip is dark in menus, so there would be nothing to judge by
        super().glow(pixels)

    def draw(self) -> None:
        self.draw_titled(self.words["settings"])


PAGE = Settings
