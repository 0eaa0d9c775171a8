"""The self-test: a list with the cable's verdict, and a screen each for keys, lights and display."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.shell.power import ON_USB
from kortkamp.ui import effects, keys, lights, style
from kortkamp.ui.key_names import key_names
from kortkamp.ui.menu import CHOOSING, Menu
from kortkamp.ui.screen import CLOSE, Screen
from kortkamp.ui.style import BAR, CENTRE, GOLD, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.lights import Lights
    from kortkamp.ui.renderer import Row
    from kortkamp.ui.screen import Next

_GIVE_UP_MS = const(6000)
_STEP_MS = const(700)
_SCALE = (523, 160, 659, 160, 784, 160, 1047, 160, 2093, 300)
_HUES = (("red", lights.RED), ("green", lights.GREEN), ("blue", lights.BLUE & 0xFF))
_WORDS = ("common", "shell/selftest")


class SelfTest(Menu):
    WORDS = _WORDS
    ACTIONS = dict(CHOOSING, back=(keys.BACK, keys.GO))

    def __init__(self, front: Front, shell: Shell) -> None:
        super().__init__(front)
        self._ring = shell.node.ring
        self._power = shell.power
        self.keys_verdict = ""

    def _cable(self) -> str:
        ring = self._ring
        if ring.stream:
            return self.words["linked"] % ring.stream.size
        return self.words["looped" if ring.looped else "one_way" if ring.hears() else "silent"]

    def rows(self) -> list[Row]:
        front = self.front
        words = self.words
        rows = [("keys", words["keys_and_knob" if front.has_knob else "keys"], self.keys_verdict)]
        rows += [("lights", words["lights"], "")] * front.has_lights
        rows += [("screen", words["screen"], "")]
        rows += [
            ("speaker", words["speaker"], "" if front.sound.volume else words["muted"])
        ] * front.has_speaker
        if power := self._power:
            volts = words["volts"] % divmod((power.millivolts + 50) // 100, 10)
            rows.append(("battery", words["battery"], words["on_usb"] if power.level == ON_USB else volts))
        return rows + [("cable", words["cable"], self._cable())]

    def choose(self, name: str, action: str, at_ms: int) -> Next:
        if name == "speaker":
            self.front.sound.play(_SCALE)
        elif name not in ("battery", "cable"):
            return {"keys": KeyTest, "lights": LightTest, "screen": ScreenTest}[name](self)
        return None

    def update(self) -> None:
        # A cable that is looped, or carries one way only, changes nothing that would wake this screen.
        self.front.wake(self.front.ticker.now + 500)

    def draw(self) -> None:
        self.draw_titled(self.words["title"])


class _Test(Screen):
    """Any key ends it."""

    LAYOUTS = ("shell/pages/selftest",)
    WORDS = _WORDS

    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu.front)
        self.menu = menu
        self.since_ms = self.front.ticker.now

    def press(self, key: int, at_ms: int) -> Next:
        return CLOSE

    def step(self, step_ms: int) -> int:
        """How many steps have passed. The screen is woken for the next."""
        steps = (self.front.ticker.now - self.since_ms) // step_ms
        self.front.wake(self.since_ms + (steps + 1) * step_ms)
        return steps


class KeyTest(_Test):
    """No key is free to end it, so it ends when all have answered, or when no new one does."""

    racing = True  # the key that began it is to be tested too

    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu)
        self._labels = key_names(self.front) + ["◀", "▶"] * self.front.has_knob
        self.left = set(range(len(self._labels)))

    def press(self, key: int, at_ms: int) -> None:
        self.front.effect(effects.CLICK)
        if key in self.left:
            self.left.remove(key)
            self.since_ms = self.front.ticker.now

    def turn(self, steps: int) -> None:
        self.press(len(self._labels) - (1 if steps > 0 else 2), 0)

    def _seconds_left(self) -> int:
        return (_GIVE_UP_MS // 1000 if self.left else 1) - self.step(1000)

    def update(self) -> Next:
        if self._seconds_left() > 0:
            return None
        self.menu.keys_verdict = self.words["unheard"] % len(self.left) if self.left else self.words["pass"]
        return CLOSE

    def glow(self, pixels: Lights) -> None:
        for key in range(keys.KNOB):
            pixels.key(key, lights.WHITE if key in self.left else lights.GREEN, lights.SOFT)

    def draw(self) -> None:
        words = self.words
        self.boxes["title"].text(words["press_and_turn" if self.front.has_knob else "press_all"], GOLD)
        for key, (box, label) in enumerate(zip(self.boxes.all("keys"), self._labels)):
            box.text(label, CENTRE | (WHITE if key in self.left else GOLD | BAR))
        self.boxes["hint"].text(
            words["ends_in"] % max(1, self._seconds_left()) if self.left else words["pass"]
        )


class LightTest(_Test):
    """All in red, green and blue, then each alone in white, round and round."""

    def _stage(self) -> int:
        return self.step(_STEP_MS) % (3 + self.front.lights.count) - 3

    def glow(self, pixels: Lights) -> None:
        stage = self._stage()
        if stage < 0:
            pixels.fill(_HUES[stage][1])
        else:
            pixels.set(stage, lights.WHITE)

    def draw(self) -> None:
        words = self.words
        stage = self._stage()
        text = words[_HUES[stage][0]] if stage < 0 else words["only"] % (stage + 1, self.front.lights.count)
        self.boxes["title"].text(words["lights"], GOLD)
        self.boxes["middle"].text(text)
        self.boxes["hint"].text(words["any_key"])


class ScreenTest(_Test):
    """Every dot lit and dark in turn. In bands, since the link waits while one is painted."""

    def draw(self) -> None:
        inks = (WHITE, style.RED, GOLD, style.BLACK) if self.front.view.colour else (WHITE, style.FELT)
        step = self.step(2 * _STEP_MS)
        if not step:
            self.boxes["body"].paragraph(self.words["bands"])
            return
        for band, box in enumerate(self.boxes.all("bands")):
            box.fill(inks[(band + step) % len(inks)])


PAGE = SelfTest
