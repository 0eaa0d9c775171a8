"""The signals that ask a command to end: Ctrl-C, `kill` and a closed terminal."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# A closed terminal and `timeout` both signal twice, and the second must not cut the saving short.
_PATIENCE_S = 2


def interrupt(number: int) -> None:
    if os.name == "posix":  # a terminal's Ctrl-C reaches the workers of `bench` and `faults`; `kill` does not
        for worker in multiprocessing.active_children():
            threading.excepthook = lambda _: None  # Python 3.11's pool stumbles over its cancelled jobs
            assert worker.pid
            os.kill(worker.pid, signal.SIGINT)
    raise KeyboardInterrupt


def _signals() -> list[int]:
    if threading.current_thread() is not threading.main_thread():
        return []
    hang_up = getattr(signal, "SIGHUP", None)  # Windows has none, and `nohup` ignores it
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]


@contextmanager
def on_stop(ask: Callable[[int], object]) -> Iterator[None]:
    """The first signal calls `ask`. One that comes much later interrupts a command that hangs."""
    asked_at: float | None = None
    command = os.getpid()

    def hear(number: int, frame: object) -> None:
        nonlocal asked_at
        if os.getpid() != command:  # a forked worker has nothing to save, and would take its next job
            os._exit(1)
        if asked_at is None:
            asked_at = time.monotonic()
            ask(number)
        elif time.monotonic() - asked_at > _PATIENCE_S:
            interrupt(number)

    with ExitStack() as stack:
        for number in _signals():
            stack.callback(signal.signal, number, signal.signal(number, hear))
        yield
