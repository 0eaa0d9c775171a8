"""Starts pygame without its chatter. Import pygame from here."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.common.stopping import on_stop

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402

UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


@contextmanager
def hushed() -> Iterator[None]:
    """ALSA and Wayland complain straight to the error stream while SDL tries them."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


@contextmanager
def _closed_by_signals() -> Iterator[None]:
    """The window closes between two steps, so no board and no file is left in the middle of a save."""
    heard = []

    def close(number: int) -> None:
        heard.append(number)
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    with on_stop(close):
        yield
    if heard and heard != [signal.SIGTERM]:  # which is how a desktop closes its windows
        raise KeyboardInterrupt


@contextmanager
def display(instead: str) -> Iterator[None]:
    """With no screen, SDL falls back to a driver that shows nothing. That is wanted only if asked for."""
    try:
        with hushed(), suppress(pygame.error):
            pygame.display.init()
        driver = pygame.display.get_driver() if pygame.display.get_init() else None
        if not driver or (driver in UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver):
            raise Failure(f"there is no display to open a window on; {instead}")
        pygame.font.init()
        with _closed_by_signals():
            yield
    finally:
        pygame.quit()
