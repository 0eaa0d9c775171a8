"""Puts the saved settings into effect, and lets an idle board rest."""

from __future__ import annotations

from kortkamp import LANGUAGES, TYPE_CHECKING, const, memory
from kortkamp.games.common.seat import FACE_BITS, UNSEEN

if TYPE_CHECKING:
    from kortkamp.ui.front import Front

_DIM_AFTER_MS = const(60000)
# An OLED's dots wear out where they stay lit. The lights stay on, so the board does not look switched off.
_DARK_AFTER_MS = const(600000)


class Preferences:
    def __init__(self, front: Front, given_name: str = "") -> None:
        """`given_name` is the one in settings.toml."""
        self._front = front
        self.name, self.name_mark = memory.load("kortkamp.shell.own_name").read(front.saved, given_name)
        self._default_language = front.language
        self._dimmed = False
        self.apply()

    def apply(self) -> None:
        front = self._front
        saved = front.saved
        front.helper = bool(saved.get("helper"))
        front.left_handed = bool(saved.get("left_handed"))
        unseen = front.touch or front.view.band_height or not front.has_lights
        self.look = saved.get("face") & FACE_BITS | (UNSEEN if unseen else 0)
        number = saved.get("language") or saved.get("later_language")
        front.speak(LANGUAGES[number - 1] if 0 < number <= len(LANGUAGES) else self._default_language)
        front.sound.volume = 0 if saved.get("mute") else saved.get("volume")
        front.lights.set_brightness(saved.get("brightness"), self._dimmed)
        if front.view.backlight:
            front.view.backlight = max(1, min(5, saved.get("backlight", 5)))
            front.view.dim(self._dimmed)

    def rest(self, now: int) -> None:
        """Dim and then go dark when idle."""
        front = self._front
        if self._dimmed != self._idle_for(_DIM_AFTER_MS, now):
            self._dimmed = not self._dimmed
            front.view.dim(self._dimmed)
            self.apply()
        front.dark = self._dimmed and self._idle_for(_DARK_AFTER_MS, now)

    def _idle_for(self, span_ms: int, now: int) -> bool:
        """If not yet, the screen is woken then."""
        at = self._front.active_at + span_ms
        if now < at:
            self._front.wake(at)
        return now >= at
