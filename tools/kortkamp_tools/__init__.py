"""The `kortkamp` command: simulator, emulator rig, flashing and benchmarks."""

import kortkamp  # noqa: F401  # it forwards the paths that have moved, ours too
