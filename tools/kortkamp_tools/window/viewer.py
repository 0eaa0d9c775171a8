"""A replay in the window, with pause, speed and restart."""

from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.replay.show import SPEEDS, Show
from kortkamp_tools.window import keyboard
from kortkamp_tools.window.audio import Audio
from kortkamp_tools.window.frame import Button, Frame
from kortkamp_tools.window.sdl import pygame

_FRAMES_PER_S = 60
_LONGEST_STEP_MS = 100


def _clock(time_ms: float) -> str:
    minutes, seconds = divmod(int(time_ms) // 1000, 60)
    return f"{minutes}:{seconds:02}"


class Viewer:
    def __init__(
        self, show: Show, title: str, language: str, speed: float, cut_at: int | None = None
    ) -> None:
        """`cut_at` is the line at which the record breaks off."""
        self.show = show
        self.frame = Frame(f"Kortkamp: {title}", show.boards)
        self.speed = speed
        self.paused = False
        self.open = True
        self._words = laptop_words(language, "window")
        self._audio = Audio()
        self._names = keyboard.printed_names()
        self._cut = "" if cut_at is None else self._words["cut"] % cut_at + "   "

    def run(self, end_ms: float | None) -> None:
        """With no `end_ms`, the last picture stays until the window is closed."""
        clock = pygame.time.Clock()
        while self.open and (end_ms is None or self.show.now < min(end_ms, self.show.length_ms)):
            self.step(min(clock.tick(_FRAMES_PER_S), _LONGEST_STEP_MS), pygame.event.get())

    def step(self, elapsed_ms: float, events: list[pygame.event.Event]) -> None:
        for event in events:
            self.frame.hear(event)
            if event.type == pygame.QUIT:
                self.open = False
            elif event.type == pygame.KEYDOWN:
                self._type(keyboard.meant(event, self._names))
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._type(self.frame.button_at(event.pos))
        show = self.show
        if not self.paused:
            show.run(elapsed_ms * self.speed)
        self._audio.follow([] if self.paused or show.now >= show.length_ms else show.boards)
        words = self._words
        buttons = (
            Button(pygame.KSCAN_SPACE, "Space", words["resume" if self.paused else "pause"]),
            Button(pygame.KSCAN_DOWN, "Down", words["slower"]),
            Button(pygame.KSCAN_UP, "Up", words["faster"]),
            Button(pygame.KSCAN_R, self._names[pygame.KSCAN_R], words["restart"]),
        )
        note = f"{self._cut}{self.speed:g}×   {_clock(show.now)} / {_clock(show.length_ms)}"
        self.frame.show(show.boards, {}, buttons, note)

    def _type(self, scancode: int | None) -> None:
        if scancode == pygame.KSCAN_SPACE:
            self.paused = not self.paused
        elif scancode in (pygame.KSCAN_UP, pygame.KSCAN_DOWN):
            at = SPEEDS.index(self.speed) + (1 if scancode == pygame.KSCAN_UP else -1)
            self.speed = SPEEDS[max(0, min(at, len(SPEEDS) - 1))]
        elif scancode == pygame.KSCAN_R:
            self.show.restart()
            self.paused = False
