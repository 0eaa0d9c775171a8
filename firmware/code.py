"""Starts Kortkamp, unless a flash was cut short and the files may be of two versions."""

import os
import traceback

import supervisor
from microcontroller import watchdog

# A full heap leaves nothing to draw with, so its error screen comes after a reload. The idle watchdog's
# timeout carries the word: it outlasts a reload on every chip, and setting it takes no memory.
_HEAP_WAS_FULL = 7.125

assert watchdog
started_ms = supervisor.ticks_ms()
if "kortkamp.updating" in os.listdir("/"):
    import time

    print("Update unfinished.\nRun: kortkamp flash")
    while "kortkamp.updating" in os.listdir("/"):  # auto-reload may be off
        time.sleep(1)
    supervisor.reload()
elif watchdog.timeout == _HEAP_WAS_FULL:
    watchdog.timeout = 8
    from kortkamp.halt import main

    main()
else:
    error: MemoryError | None = None  # a full heap has no room for a new name
    try:
        from kortkamp.memory import claim_heap

        claim_heap()
        from kortkamp.boot import run

        run(started_ms)
    except MemoryError as error:  # noqa: F811
        watchdog.timeout = _HEAP_WAS_FULL
        traceback.print_exception(error)
        supervisor.reload()
